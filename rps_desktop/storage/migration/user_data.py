"""What versions 1 and 2 left in a user's data folder: waiting rounds, and players' settings."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from rps_desktop.engine.challenge import counting_tries
from rps_desktop.engine.players import name_key
from rps_desktop.engine.rounds import PlayedRound
from rps_desktop.errors import STORAGE_ERRORS
from rps_desktop.storage import waiting
from rps_desktop.storage.disk import files
from rps_desktop.storage.disk.journal import Journal
from rps_desktop.storage.migration import old_files
from rps_desktop.storage.migration.upgrade import OldPlayers, round_id
from rps_desktop.storage.open_log import OpenLog
from rps_desktop.storage.record import player_table, round_table
from rps_desktop.storage.record.facts import read_facts
from rps_desktop.storage.waiting import Waiting, WaitingRounds

_SETTINGS = ("rules", "opponent", "best_of", "rounds_against_random", "solved_habits")


class _OldQueue(NamedTuple):
    """A file of waiting rounds. They are numbered, and notes say how far they have come."""

    log: Path
    rounds: dict[int, tuple[PlayedRound, object]]
    """Those that the history may lack, each with the head of the changes at signing in."""
    logged: int
    """The number of the last that the log has counted."""
    saving: int
    """The number of the last in a save that was cut short, or 0."""
    term: int


def adopt_waiting_rounds(
    folders: Sequence[Path], open_log: OpenLog, queue: WaitingRounds
) -> Counter[Path]:
    """Move the old rounds for a log into `queue`. Returns how many wait for each other log."""
    log, others = open_log.path, Counter[Path]()
    for path in sorted({path for folder in folders for path in folder.glob("waiting/*.jsonl")}):
        with suppress(*STORAGE_ERRORS):
            journal, is_spent = Journal(path, create=False), False
            try:
                old = _read_queue(journal.read())
                if old and old.log == log:
                    with open_log.in_step() as change:
                        name = f".{log.name}.{path.stem.partition('-')[2]}-{old.saving}.tmp"
                        # A save had happened once its temporary file was renamed over the log.
                        if old.saving and not files.is_there(log.with_name(name), log):
                            old = old._replace(logged=old.saving)
                        queue.put_first(list(_still_waiting(old, change.record)))
                        change.record.commit()
                    is_spent = queue.is_kept
                elif old:
                    others[old.log] += sum(number > old.logged for number in old.rounds)
            finally:
                journal.close(delete=is_spent)
    return +others


def _read_queue(lines: Sequence[object]) -> _OldQueue | None:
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
                    rounds[number] = each.played, head
    return _OldQueue(Path(log), {n: e for n, e in rounds.items() if n > recorded}, *progress)


def _still_waiting(old: _OldQueue, record: Connection) -> Iterator[Waiting]:
    """Give each round its ids. Those that the log has counted go straight into the record."""
    changes = old_files.changes_at_upgrade(old.log)
    players, ids = OldPlayers(changes), player_table.read_ids(record)
    tries: dict[tuple[str, str], list[PlayedRound]] = {}
    for number, (played, head) in old.rounds.items():
        own_id = round_id(float(played.played_at), played.round.own.value, played.round.other.value)
        player = players.id_of(played.name, head)
        entry = ids.survivor(player)
        played = played._replace(id=own_id, player=entry.id if entry else player)
        if round_table.look_up(record, [own_id]):
            continue
        if played.challenge:
            whose = played.player, played.challenge
            if whose not in tries:
                recorded = round_table.select(record, player=whose[0], challenge=whose[1])
                tries[whose] = counting_tries(recorded).get(played.challenge, [])
            try_id = tries[whose][0].try_id if tries[whose] else own_id
            played = played._replace(try_id=try_id, place=len(tries[whose]))
            tries[whose].append(played)
        if number > old.logged:
            yield Waiting(old.log, read_facts(record).id, played)
        elif old.term < len(changes.archives) or ids.was_removed(player):
            round_table.insert_ids(record, [(own_id, played.player)])
        else:
            owner = entry.id if entry else player_table.enter(record, played.name)
            round_table.insert(record, [played._replace(player=owner)])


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
    changes = old_files.changes_at_upgrade(log)
    players = OldPlayers(changes)
    # The settings had followed the log's renames up to this head.
    followed = old.get(f"followed/{os.fsencode(log).hex()}")
    head = followed.removeprefix("to-") if followed else changes.head
    settings = {}
    for name in {*names, *(step.old for step in changes.steps.values())}:
        group = f"player_{name_key(name).encode().hex()}"
        if own := {key: old[f"{group}/{key}"] for key in _SETTINGS if f"{group}/{key}" in old}:
            settings[players.id_of(name, head)] = own
    last = old.get(f"last_player/{os.fsencode(f'{host}:{log}').hex()}")
    return OldSettings(settings, (players.id_of(last, head), last) if last else None)
