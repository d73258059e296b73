"""A teacher's change: with the class's code, after a backup, and whole or not at all."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rps_desktop.classroom.locking import require_code
from rps_desktop.errors import STORAGE_ERRORS
from rps_desktop.storage import backups
from rps_desktop.storage.backups import Cause, NamesChanged
from rps_desktop.storage.change import Change
from rps_desktop.storage.log_format import PlayerLog
from rps_desktop.storage.record import versions
from rps_desktop.storage.repository import CsvRepository

Progress = Callable[[int, int], None]
"""Is told how many steps are done, and how many there are."""


@contextmanager
def opened(repository: CsvRepository, *, even_if_unreadable: bool = False) -> Iterator[Change]:
    """Hold the lock of a log that this window may change."""
    # This window's own rounds belong in the backup, and in the term that ends.
    with suppress(*STORAGE_ERRORS):
        repository.save()
    with repository.changing(even_if_unreadable=even_if_unreadable) as change:
        require_code(repository, change)
        if not even_if_unreadable:
            change.log.require_playable()
        yield change


@contextmanager
def becoming(
    change: Change,
    log: PlayerLog,
    cause: Cause,
    names: NamesChanged = (),
    archive: Path | None = None,
) -> Iterator[sqlite3.Connection]:
    """Make a backup and any `archive`, give the record to be edited, and commit it with `log`."""
    copies = [backups.free_path(change.path, cause), *filter(None, [archive])]
    before = versions.read_versions(change.record)
    try:
        for copy in copies:
            backups.write_copy(copy, change.log.data, change.record, change.path, names)
        yield change.record
        change.commit(log, backup=copies[0])
    except Exception:
        with suppress(sqlite3.Error, *STORAGE_ERRORS):
            change.record.rollback()
            # Otherwise the backup is still needed to undo the change.
            if versions.read_versions(change.record) == before:
                for copy in copies:
                    backups.delete_copy(copy)
        raise
    with suppress(sqlite3.Error, OSError):
        if cause in (Cause.REMOVE, Cause.NEW_TERM):
            # Deleted rows are overwritten, but SQLite may have left older copies of them about.
            change.record.execute("VACUUM")
        backups.delete_old(change.path)
