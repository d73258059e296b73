"""What versions 1 and 2 left in a user's data folder: waiting rounds, and players' settings."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from rps_desktop.engine.challenge import counting_tries
from rps_desktop.engine.players import name_key
from rps_desktop.engine.rounds import PlayedRound
from rps_desktop.errors import STORAGE_ERRORS
from rps_desktop.storage import backups, waiting
from rps_desktop.storage.backups import Cause
from rps_desktop.storage.disk import files
from rps_desktop.storage.disk.journal import Journal
from rps_desktop.storage.log_format import read_or_empty
from rps_desktop.storage.migration import old_files
from rps_desktop.storage.migration.upgrade import OldPlayers, marked, round_id
from rps_desktop.storage.open_log import OpenLog
from rps_desktop.storage.record import player_table, round_table, versions
from rps_desktop.storage.record.facts import read_facts
from rps_desktop.storage.waiting import Waiting, WaitingRounds

_SETTINGS = ("rules", "opponent", "best_of", "rounds_against_random", "solved_habits")


class _OldQueue(NamedTuple):
    """A file of waiting rounds. They are numbered, and notes say how far they have come."""

    file: Path
    log: Path
    rounds: dict[int, tuple[PlayedRound, object]]
    """Those that the history may lack, each with the head of the changes at signing in."""
    logged: int
    """The number of the last that the log has counted."""
    saving: int
    """The number of the last in a save that was cut short, or 0."""
    term: int

    @property
    def temporary_file(self) -> Path:
        """The file of that save. It had happened once this was renamed over the log."""
        queue_id = self.file.stem.partition("-")[2]
        return self.log.with_name(f".{self.log.name}.{queue_id}-{self.saving}.tmp")

    def is_counted(self, number: int) -> bool:
        """Whether the log has counted this round. Hold the log's lock."""
        return number <= self.logged or (
            number <= self.saving and not files.is_there(self.temporary_file, self.log)
        )


def adopt_waiting_rounds(
    folders: Sequence[Path], open_log: OpenLog, queue: WaitingRounds
) -> Counter[Path]:
    """Move the old rounds for a log into `queue`. Returns how many are left for each log."""
    found = []
    with ExitStack() as opened:
        for path in sorted({path for folder in folders for path in folder.glob("waiting/*.jsonl")}):
            # The file of a live process is locked, and cannot be opened.
            with suppress(OSError):
                journal = Journal(path, create=False)
                opened.callback(journal.close)
                if old := _read_queue(path, journal.read()):
                    found.append(old)
        if own := [old for old in found if old.log == open_log.path]:
            with suppress(*STORAGE_ERRORS), open_log.in_step() as change:
                rounds = list(_still_waiting(own, change.path, change.record))
                change.record.commit()
                queue.put_first(rounds)
                found = [old for old in found if old not in own]
                opened.close()
                for old in own if queue.is_kept else ():
                    # In this order, or the save would seem to have happened.
                    old.file.unlink()
                    old.temporary_file.unlink(missing_ok=True)
    return Counter(old.log for old in found for number in old.rounds if number > old.logged)


def _read_queue(file: Path, lines: Sequence[object]) -> _OldQueue | None:
    match lines[:1]:
        case [{"format": 1, "log": str(log)}]:
            rounds, recorded, progress = {}, 0, (0, 0, 0)
        case _:
            return None
    blank = {"format": 2, "log": "", "log_id": ""} | PlayedRound._field_defaults
    for line in lines:
        match line:
            case {"progress": [int(recorded), int(logged), int(saving)], "term": int(term)}:
                progress = logged, saving, term
            case {"number": int(number), "head": str() | None as head, **cells}:
                if each := waiting.from_line(blank | cells):
                    challenge = marked(each.played.challenge)
                    rounds[number] = each.played._replace(challenge=challenge), head
    return _OldQueue(file, Path(log), {n: e for n, e in rounds.items() if n > recorded}, *progress)


def _still_waiting(queues: Sequence[_OldQueue], log: Path, record: Connection) -> Iterator[Waiting]:
    """Give each round its ids. Those that the log has counted go straight into the record."""
    changes = old_files.read_changes(old_files.as_at_upgrade(log))
    players, ids = OldPlayers(changes), player_table.read_ids(record)
    terms_ended = len(changes.archives) + _has_ended_a_term_since_upgrade(log)
    # A try may have gone on in another file, after a restart.
    rounds = [(old, number, *each) for old in queues for number, each in old.rounds.items()]
    rounds.sort(key=lambda each: each[2].played_at)
    tries: dict[tuple[str, str], list[PlayedRound]] = {}
    for old, number, played, head in rounds:
        is_counted, player = old.is_counted(number), players.id_of(played.name, head)
        own_id = round_id(float(played.played_at), played.round.own.value, played.round.other.value)
        entry = ids.survivor(player)
        played = played._replace(id=own_id, player=entry.id if entry else player)
        known = round_table.look_up(record, [own_id]).get(own_id)
        if known and (is_counted or known.player == played.player):
            continue
        if not is_counted:
            # On a coarse clock, another pupil's round can have the same time and moves.
            played = played._replace(id=versions.checksum(f"{own_id}:{player}".encode()))
            if round_table.look_up(record, [played.id]):
                continue
        if is_counted and (old.term < terms_ended or ids.was_removed(player)):
            round_table.insert_ids(record, [(own_id, played.player)])
            continue
        if played.challenge:
            whose = played.player, played.challenge
            if whose not in tries:
                recorded = round_table.select(record, player=whose[0], challenge=whose[1])
                tries[whose] = counting_tries(recorded).get(played.challenge, [])
            try_id = tries[whose][0].try_id if tries[whose] else played.id
            played = played._replace(try_id=try_id, place=len(tries[whose]))
            tries[whose].append(played)
        if is_counted:
            owner = entry.id if entry else player_table.ensure_entry(record, played.name)
            round_table.insert(record, [played._replace(player=owner)])
        else:
            yield Waiting(log, read_facts(record).id, played)


def _has_ended_a_term_since_upgrade(log: Path) -> bool:
    """The latest backup of each kind is always kept, so their order tells."""
    causes = (each.cause for each in backups.list_backups(log))
    return next((c for c in causes if c in (Cause.NEW_TERM, Cause.UPGRADE)), None) is Cause.NEW_TERM


class OldSettings(NamedTuple):
    """What the settings file has under players' names."""

    by_player: dict[str, dict[str, str]]
    """Each player's keys and values, by their id."""
    last_player: tuple[str, str] | None
    """The id and the name of who played this log last."""


def has_old_settings(keys: Iterable[str]) -> bool:
    """Whether anything is stored under a player's name."""
    return any(key.startswith(("player_", "last_player/")) for key in keys)


def read_settings(
    old: Mapping[str, str], log: Path, names: Iterable[str], host: str
) -> OldSettings:
    """Pick out of all the `old` settings those of the players of one log, who have `names` now."""
    at_upgrade = old_files.as_at_upgrade(log)
    changes = old_files.read_changes(at_upgrade)
    players = OldPlayers(changes)
    # Each name that a player has had, oldest first, with a head at which they had it.
    had = [(step.old, step.parent) for step in changes.steps.values()]
    had += [(step.new, key) for key, step in changes.steps.items() if step.new]
    with suppress(OSError):
        names = [*read_or_empty(at_upgrade.read_bytes()).players, *names]
    had += [(name, changes.head) for name in names]
    # Unless they are of version 2.0.0 or before, the settings had followed renames up to a head.
    followed = old.get(f"followed/{os.fsencode(log).hex()}")
    head = followed.removeprefix("to-") if followed else changes.head
    settings = {}
    for name, then in had:
        group = f"player_{name_key(name).encode().hex()}"
        own = {key: old[f"{group}/{key}"] for key in _SETTINGS if f"{group}/{key}" in old}
        if own and not (followed and players.id_of(name, head) != players.id_of(name, then)):
            settings[players.id_of(name, then)] = own
    last = old.get(f"last_player/{os.fsencode(f'{host}:{log}').hex()}")
    return OldSettings(settings, (players.id_of(last, head), last) if last else None)
