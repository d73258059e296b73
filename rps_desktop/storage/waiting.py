"""The rounds that are on their way into a log, kept in a file in the user's data folder.

A round counts as saved only when the log's record is seen to have its id. So after a kill it is
either saved now or found to be saved already, and never counts twice.
"""

import threading
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from rps_desktop.engine.players import BadName, clean_name
from rps_desktop.engine.rounds import PlayedRound
from rps_desktop.storage.disk import files
from rps_desktop.storage.disk.journal import Journal
from rps_desktop.storage.record import round_table

FORMAT_VERSION = 2
# A younger file may be empty because its maker is about to lock it.
_ABANDONED_AFTER_SECONDS = 60


class Waiting(NamedTuple):
    """A round, with the path and the id of the log in which it was played."""

    log: Path
    log_id: str
    played: PlayedRound


class WaitingRounds:
    """One window's waiting rounds. `add` is for the GUI thread, the rest for the worker."""

    def __init__(self, data_folder: Path) -> None:
        self.rounds: list[Waiting] = []
        """Oldest first. The list is replaced and never changed, so any thread can go through it."""
        self.is_kept = True
        """False if rounds are only in memory, because their file could not be written."""
        self._folder = data_folder / "waiting"
        self._journal: Journal | None = None
        self._mutex = threading.Lock()

    def add(self, waiting: Waiting) -> None:
        """Take a round. If it `is_kept`, no crash can lose it."""
        with self._mutex:
            self.rounds = [*self.rounds, waiting]
            self._append([waiting])

    def forget(self, ids: Collection[str]) -> None:
        """Let go of rounds that are saved. The file is emptied once none is left."""
        with self._mutex:
            self.rounds = [each for each in self.rounds if each.played.id not in ids]
            if ids and not self.rounds:
                with suppress(OSError):
                    if self._journal:
                        self._journal.clear()
                    self.is_kept = True

    def rewrite(self, edit: Callable[[list[Waiting]], Iterable[Waiting]]) -> None:
        """Change which rounds wait, and for what. The old file goes once the new one is whole."""
        with self._mutex:
            self.rounds = list({each.played.id: each for each in edit(self.rounds)}.values())
            old, self._journal, self.is_kept = self._journal, None, True
            self._append(self.rounds)
            try:
                if self._journal:
                    self._journal.sync()
            except OSError:
                self.is_kept = False
            if old and not self.is_kept:
                # The old file stays in use, so that it is emptied when its rounds are saved.
                old, self._journal = self._journal, old
            if old:
                old.close(delete=True)

    def put_first(self, earlier: list[Waiting]) -> None:
        """Take rounds from an earlier run."""
        self.rewrite(lambda rounds: earlier + rounds)

    def adopt(self, is_wanted: Callable[[Waiting], bool]) -> Counter[Path]:
        """Take over what ended processes have left. Returns how many wait for each other log."""
        others = Counter[Path]()
        for path in sorted(self._folder.glob("*.rounds")):
            # The file of a live process is locked, and cannot be opened.
            with suppress(OSError):
                status, journal = path.stat(), Journal(path, create=False)
                is_old = time.time() - status.st_mtime > _ABANDONED_AFTER_SECONDS
                can_delete = is_old and status.st_size == 0
                try:
                    left = list(filter(None, map(from_line, journal.read())))
                    if any(map(is_wanted, left)):
                        self.put_first(left)
                        can_delete = self.is_kept
                    others.update(each.log for each in left if not is_wanted(each))
                finally:
                    journal.close(delete=can_delete)
        return others

    def close(self) -> None:
        """Leave what still waits to whoever opens the log next."""
        # Without the lines of rounds that are saved, or they would be reported as waiting.
        self.rewrite(list)
        if self._journal:
            self._journal.close()
        self._journal, self.rounds = None, []

    def _append(self, rounds: list[Waiting]) -> None:
        try:
            for each in rounds:
                if self._journal is None:
                    self._folder.mkdir(parents=True, exist_ok=True)
                    self._journal = Journal(self._folder / f"{files.new_id()}.rounds", create=True)
                self._journal.append(_as_line(each))
        except OSError:
            self.is_kept = False


def _as_line(waiting: Waiting) -> object:
    log, log_id, played = waiting
    address = {"format": FORMAT_VERSION, "log": str(log), "log_id": log_id}
    return address | played._asdict() | {"round": round_table.as_cells(played.round)}


def from_line(line: object) -> Waiting | None:
    """The round on one line of a file, or None if the line is damaged."""
    match line:
        case {
            "format": 2,
            "log": str(log),
            "log_id": str(log_id),
            "name": str(name),
            "round": [str(), str(), str(), str(), *score] as cells,
            "played_at": float() | int() as played_at,
            "challenge": str(challenge),
            "id": str(round_id),
            "player": str(player),
            "try_id": str(try_id),
            "place": int() | None as place,
            "puzzle": str(puzzle),
            "scene": str(scene),
        } if (
            all(map(_is_count_or_none, (place, *score)))
            and 0 <= played_at <= round_table.LATEST_TIME
            and _is_name(name)
            and (challenge + round_id + player + try_id + puzzle + scene).isprintable()
            and (played := round_table.as_round(tuple(cells)))
        ):
            details = (challenge, round_id, player, try_id, place, puzzle, scene)
            return Waiting(Path(log), log_id, PlayedRound(name, played, played_at, *details))
    return None


def _is_count_or_none(cell: object) -> bool:
    return cell is None or (isinstance(cell, int) and 0 <= cell < 10**9)


def _is_name(text: str) -> bool:
    try:
        return clean_name(text) == text
    except BadName:
        return False
