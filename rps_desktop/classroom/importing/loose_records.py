"""Finding the record of a log that was handed in, also if a learning platform has renamed both.

A record is loose if no file beside it has the name that it is named after. It then goes to the
log beside it that it fits. Where several fit, those two belong together whose names begin most
alike, since a platform puts the pupil's name first. If that leaves a choice, nothing is paired.
"""

import os
import re
import shutil
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from rps_desktop.classroom.importing.known import Counts, as_counts
from rps_desktop.errors import STORAGE_ERRORS
from rps_desktop.storage import opening
from rps_desktop.storage.log_format import PlayerLog, read_log
from rps_desktop.storage.migration import old_files
from rps_desktop.storage.record import database

# Versions 1 and 2 kept the rounds in a history. A platform may add "-1" or " (2)" to the name.
_RECORD = re.compile(r"(?P<log>.*)\.(?P<kind>record|history)(?P<addition>.*)\.sqlite3")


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
    """For logs without a record of their own, the loose record of each that has one."""
    folders = defaultdict(list)
    for path in logs:
        folders[path.parent].append(path)
    likeness: dict[tuple[Path, Path], int] = {}
    for folder, paths in folders.items():
        for record in filter(is_loose, folder.glob("*.sqlite3")):
            with suppress(*STORAGE_ERRORS):
                fits = _test_of_fit(record)
                for log in (path for path in paths if fits(logs[path])):
                    likeness[log, record] = len(os.path.commonprefix([log.name, record.name]))  # noqa: RUF071
    of_file = defaultdict(list)
    for pair, alike in likeness.items():
        for file in pair:
            of_file[file].append(alike)
    return {
        log: record
        for (log, record), alike in likeness.items()
        if all(sum(other >= alike for other in of_file[file]) == 1 for file in (log, record))
    }


@contextmanager
def as_if_beside(record: Path | None) -> Iterator[Path]:
    """A log's path in a temporary folder, beside which is nothing but a copy of `record`."""
    with TemporaryDirectory() as folder:
        if record and (parts := _RECORD.fullmatch(record.name)):
            shutil.copyfile(record, Path(folder, f"log.csv.{parts['kind']}.sqlite3"))
        yield Path(folder, "log.csv")


def _test_of_fit(record: Path) -> Callable[[PlayerLog], bool]:
    """A record fits the rows that it remembers, and a history the totals that hold its rounds."""
    if ".record" in record.name:
        remembered = opening.remembered_players(record)
        return lambda log: bool(log.players) and log.players in remembered
    recorded: defaultdict[str, Counts] = defaultdict(Counts)
    with as_if_beside(record) as path:
        for played in opening.read_rounds(path, read_log(b"")):
            recorded[played.name][played.round.outcome] += 1
    return lambda log: (
        bool(recorded)
        and all(
            key in log.players and counts <= as_counts(log.players[key].record)
            for key, counts in recorded.items()
        )
    )
