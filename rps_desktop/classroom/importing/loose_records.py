"""Finding the record of a log that was handed in, also if a learning platform has renamed both.

A record is loose if no file beside it has the name that it is named after. It then goes to the
log beside it that it fits. Where several fit, those two belong together whose names begin most
alike, since a platform puts the pupil's name first. If that leaves a choice, nothing is paired.
"""

import os
import re
import shutil
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from rps_desktop.classroom.importing.known import Counts, as_counts
from rps_desktop.engine.players import Player
from rps_desktop.errors import STORAGE_ERRORS
from rps_desktop.storage import opening
from rps_desktop.storage.log_format import PlayerLog, read_log
from rps_desktop.storage.migration import old_files
from rps_desktop.storage.record import database

# Versions 1 and 2 kept the rounds in a history. A platform may add "-1" or " (2)" to the name.
_RECORD = re.compile(r"(?P<log>.*)\.(?P<kind>record|history)(?P<addition>.*)\.sqlite3")

_LogsByRows = dict[frozenset[Player], list[Path]]


def is_loose(path: Path) -> bool:
    """Whether this is a record that is not named after a file beside it."""
    parts = _RECORD.fullmatch(path.name)
    if not parts or ".damaged-" in path.name:
        return False
    return bool(parts["addition"]) or not os.path.isfile(path.parent / parts["log"])  # noqa: PTH113


def has_own_record(log: Path) -> bool:
    """Whether a record is named after this log."""
    with suppress(OSError):
        return database.record_of(log).exists() or old_files.are_beside(log)
    return False  # Its name is too long to have one.


def pair_up(logs: Mapping[Path, PlayerLog]) -> dict[Path, Path]:
    """For logs without a record of their own that fits, the loose record of each that has one."""
    # A browser numbers downloads as they come, so a record can get another pupil's name.
    misnamed = {database.record_of(path) for path, log in logs.items() if _misfits(path, log)}
    folders: defaultdict[Path, _LogsByRows] = defaultdict(dict)
    for path, log in logs.items():
        # All empty logs are alike, so no record can be told to belong to one.
        if log.players and (database.record_of(path) in misnamed or not has_own_record(path)):
            folders[path.parent].setdefault(frozenset(log.players.values()), []).append(path)
    likeness: dict[tuple[Path, Path], int] = {}
    for folder, by_rows in folders.items():
        for record in (e for e in folder.glob("*.sqlite3") if e in misnamed or is_loose(e)):
            with suppress(*STORAGE_ERRORS):
                for path in _logs_that_fit(record, by_rows, logs):
                    start = os.path.commonprefix([path.name, record.name])  # noqa: RUF071
                    likeness[path, record] = len(start)
    of_file = defaultdict(list)
    for pair, alike in likeness.items():
        for file in pair:
            of_file[file].append(alike)
    return {
        log: record
        for (log, record), alike in likeness.items()
        if all(sum(other >= alike for other in of_file[file]) == 1 for file in (log, record))
    }


def _misfits(path: Path, log: PlayerLog) -> bool:
    """Whether the record that is named after a log remembers other rows."""
    with suppress(*STORAGE_ERRORS):
        return log.players not in opening.remembered_players(database.record_of(path))
    return False


@contextmanager
def as_if_beside(record: Path | None) -> Iterator[Path]:
    """A log's path in a temporary folder, beside which is nothing but a copy of `record`."""
    with TemporaryDirectory() as folder:
        if record and (parts := _RECORD.fullmatch(record.name)):
            shutil.copyfile(record, Path(folder, f"log.csv.{parts['kind']}.sqlite3"))
        yield Path(folder, "log.csv")


def _logs_that_fit(
    record: Path, by_rows: _LogsByRows, logs: Mapping[Path, PlayerLog]
) -> list[Path]:
    """A record fits the rows that it remembers, and a history the totals that hold its rounds."""
    if ".record" in record.name:
        remembered = (frozenset(each.values()) for each in opening.remembered_players(record))
        return [path for rows in remembered for path in by_rows.get(rows, ())]
    recorded: defaultdict[str, Counts] = defaultdict(Counts)
    with as_if_beside(record) as place:
        for played in opening.read_rounds(place, read_log(b"")):
            recorded[played.name][played.round.outcome] += 1

    def holds_them(log: PlayerLog) -> bool:
        return bool(recorded) and all(
            key in log.players and counts <= as_counts(log.players[key].record)
            for key, counts in recorded.items()
        )

    return [path for paths in by_rows.values() for path in paths if holds_them(logs[path])]
