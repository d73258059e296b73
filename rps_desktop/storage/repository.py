"""The CSV repository: it takes a round, keeps it safe while it waits, and saves it once."""

import threading
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection

from rps_desktop.engine.players import Player, name_key
from rps_desktop.engine.rounds import PlayedRound
from rps_desktop.errors import STORAGE_ERRORS, RecordDamaged
from rps_desktop.language import ngettext
from rps_desktop.storage import last_saved
from rps_desktop.storage.backups import original_of
from rps_desktop.storage.migration import old_files, user_data
from rps_desktop.storage.open_log import OpenLog
from rps_desktop.storage.record import player_table, round_table
from rps_desktop.storage.record.facts import read_facts
from rps_desktop.storage.snapshot import Snapshot
from rps_desktop.storage.waiting import Waiting, WaitingRounds


class CsvRepository(OpenLog):
    """One window's log, and the rounds that wait for it in the first of `data_folders`.

    `add`, `unsaved`, `totals` and `has_unsaved_rounds` are for any thread.
    """

    def __init__(
        self, path: Path, data_folders: Sequence[Path], notify: Callable[[str], None]
    ) -> None:
        super().__init__(path, notify)
        self.waiting = WaitingRounds(data_folders[0])
        self.class_codes: Sequence[str] = ()
        """The codes of locked classes that this window knows."""
        self.not_adopted = Counter[Path]()
        """How many rounds still lie in the files of ended processes, for each log."""
        self._data_folders = data_folders
        self._has_looked_for_rounds = False
        self._adopted: set[str] = set()
        self._lost_round = ""
        # A round must stop waiting and enter `snapshot` at one moment, or `totals` would be wrong.
        self._mutex = threading.RLock()

    # A round's way to the disk.

    def add(self, played: PlayedRound, log_id: str) -> None:
        """Take a round, with the id of the log in which its player signed in. It never raises."""
        self.waiting.add(Waiting(self.path, log_id, played))

    def save(self) -> Snapshot:
        """Put every waiting round into the log and its record, exactly once."""
        if self.snapshot is None:
            self.read()
        if self.unsaved():
            try:
                self._save()
            except RecordDamaged:
                self._save()  # The damaged record has been set aside.
        return self._with_waiting_rounds()

    def _save(self) -> None:
        with self.changing() as change:
            # Rounds that the record has already, as after a kill, have just stopped waiting.
            if not (unsaved := self.unsaved()):
                return
            # A row that needs mending holds up no other player's rounds.
            unreadable = {key for key in change.log.unread_keys() if key not in change.log.players}
            rounds = [each for each in unsaved if name_key(each.name) not in unreadable] or unsaved
            record, names = change.record, {played.name for played in rounds}
            new_log = change.log.with_rounds((each.name, each.round.outcome) for each in rounds)
            for name in names:
                player_table.ensure_entry(record, name)
            round_table.insert(record, round_table.with_checked_places(record, rounds))
            facts = read_facts(record)
            change.commit(new_log)
            last_saved.note(self._data_folders[0], self.path, facts, rounds[-1].id)
        self._tell_of_adopted(rounds)
        if len(rounds) < len(unsaved):
            self._save()  # This fails, and says which row it is.

    def _use(self, snapshot: Snapshot, record: Connection) -> None:
        """With a new snapshot, let go of the rounds that are saved or whose player was removed."""
        waiting = self.waiting.rounds
        done = set(round_table.look_up(record, [each.played.id for each in waiting]))
        done.update(each.played.id for each in waiting if _is_of_removed_player(each, snapshot))
        lost = last_saved.find_missing(self._data_folders[0], self.path, snapshot.facts, record)
        lost = lost or self._lost_round
        self._lost_round = "" if round_table.look_up(record, [lost]) else lost
        with self._mutex:
            self.snapshot = snapshot
            self.waiting.forget(done)

    # Opening, reading and closing.

    def read(self) -> Snapshot:
        """Look at the files; and the first time, for rounds that an earlier run has left."""
        super().read()
        if not self._has_looked_for_rounds:
            self._has_looked_for_rounds = True
            self.adopt_waiting_rounds()
            with suppress(OSError):
                old_files.clear_away(self.path)  # A kill may have cut the migration short.
            super().read()
        return self._with_waiting_rounds()

    def adopt_waiting_rounds(self) -> None:
        """Take over the rounds that ended processes have left for this log."""
        own = {each.played.id for each in self.waiting.rounds}
        self.not_adopted = Counter()
        # A data folder that is out of reach must not keep the log from opening.
        with suppress(OSError):
            self.not_adopted += user_data.adopt_waiting_rounds(
                self._data_folders, self, self.waiting
            )
        with suppress(OSError):
            self.not_adopted += self.waiting.adopt(self._may_be_for_this_log)
        if adopted := {each.played.id for each in self.waiting.rounds} - own:
            self._adopted |= adopted
            self._read_from = None  # The record may have some of them already.

    def close(self) -> None:
        """Make a last try, and leave what still waits to the next start."""
        try:
            with suppress(*STORAGE_ERRORS):
                if self.unsaved():
                    self.save()
        finally:
            self.waiting.close()

    # The rounds that wait.

    def unsaved(self) -> list[PlayedRound]:
        """The rounds that the next save takes, with their players' present ids and names."""
        with self._mutex:
            return list(filter(None, map(self._with_current_player, self.waiting.rounds)))

    def held_back(self) -> list[Waiting]:
        """The rounds that need the player's word: the log has moved, or may be another one."""
        rounds = filter(self._may_be_for_this_log, self.waiting.rounds)
        left = [each for each in rounds if not self._with_current_player(each)]
        return [each for each in left if not _is_of_removed_player(each, self.snapshot)]

    @property
    def has_unsaved_rounds(self) -> bool:
        """Whether a round played in this window has yet to reach the log."""
        return any(played.id not in self._adopted for played in self.unsaved())

    def totals(self) -> Mapping[str, Player]:
        """Everyone by `name_key`: the log as last read, plus the rounds not yet saved."""
        with self._mutex:
            totals = dict(self.snapshot.log.players if self.snapshot else {})
            unsaved = self.unsaved()
        for played in unsaved:
            key = name_key(played.name)
            totals[key] = totals.get(key, Player(played.name)).after([played.round.outcome])
        return totals

    def _with_current_player(self, waiting: Waiting) -> PlayedRound | None:
        """Unasked, a round goes only to the same log at the same path, and to its player's row."""
        (log, log_id, played), snapshot = waiting, self.snapshot
        if not (snapshot and log == self.path and snapshot.facts.is_log(log_id)):
            return None
        now = snapshot.current_player(played.player, played.name)
        if not (now and snapshot.log.has_row(now[1])):
            return None
        return played._replace(player=now[0], name=now[1])

    def _may_be_for_this_log(self, waiting: Waiting) -> bool:
        if waiting.log == self.path or waiting.log in self.reader.known_paths:
            return True
        # A past term or a backup has its log's id too, but is not where that has moved to.
        has_its_id = self.snapshot is not None and self.snapshot.facts.is_log(waiting.log_id)
        return has_its_id and original_of(self.path) == self.path

    def _with_waiting_rounds(self) -> Snapshot:
        assert self.snapshot
        return self.snapshot._replace(
            lost_round=self._lost_round,
            held_back=[each.played for each in self.held_back()],
            waiting_elsewhere=self.not_adopted,
        )

    def _tell_of_adopted(self, rounds: Sequence[PlayedRound]) -> None:
        if count := sum(played.id in self._adopted for played in rounds):
            self._notify(
                ngettext(
                    "{count} round from last time has now been saved.",
                    "{count} rounds from last time have now been saved.",
                    count,
                )
            )


def _is_of_removed_player(waiting: Waiting, snapshot: Snapshot | None) -> bool:
    if snapshot is None or not snapshot.facts.is_log(waiting.log_id):
        return False
    return snapshot.ids.was_removed(waiting.played.player)
