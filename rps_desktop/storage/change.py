"""How every change to the log reaches the disk, whether it is a round, a rename or a new term.

1. Take the lock and read the log. Finish or undo a change that was cut short. Apply outside edits.
2. Make the change in the record. This step is the caller's.
3. Write the new log to a temporary file, note it in the record as the next version, and commit.
4. Rename the file over the log. This is the moment at which the change has happened.
5. Forget the old version.

If the process dies between 3 and 5, the next to take the lock finds two versions in the record.
`finish_or_undo` then does step 5, or undoes the change.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rps_desktop.errors import STORAGE_ERRORS, NotALog
from rps_desktop.storage import backups, opening
from rps_desktop.storage.backups import Cause
from rps_desktop.storage.disk import files
from rps_desktop.storage.log_format import PlayerLog, read_or_empty
from rps_desktop.storage.outside_edits import OutsideEdit, finish_or_undo
from rps_desktop.storage.reader import LogReader
from rps_desktop.storage.record import round_table, versions
from rps_desktop.storage.record.facts import read_facts, write_facts
from rps_desktop.storage.record.versions import Version


@contextmanager
def changing(
    reader: LogReader,
    notify: Callable[[str], None],
    even_if_unreadable: bool = False,
) -> Iterator["Change"]:
    """Step 1. A log that cannot be read raises `NotALog`, or else counts as one without rows."""
    reader.require_file()
    with files.locked(reader.path):
        try:
            log = reader.load()
        except NotALog:
            if not even_if_unreadable:
                raise
            log = read_or_empty(reader.read_bytes())
        with opening.own_record(reader.path, log, notify) as record:
            yield Change(reader.path, log, record)


class Change:
    """A log and its record, in step with each other, while this process holds the lock."""

    def __init__(self, path: Path, log: PlayerLog, record: sqlite3.Connection) -> None:
        self.path, self.log, self.record = path, log, record
        self._finish_or_undo(log.data)
        edit = OutsideEdit(record, log)
        self.has_found_loss = edit.has_lost_scores
        if self.has_found_loss:
            backup = backups.free_path(path, Cause.OUTSIDE_EDIT)
            backups.write_copy(backup, edit.remembered.csv, record, path)
            write_facts(record, read_facts(record)._replace(last_edit=backup.name))
        edit.apply()
        self._number = edit.remembered.number
        self._rounds_before = round_table.last_number(record)

    def commit(self, log: PlayerLog, backup: Path | None = None) -> None:
        """Steps 3 to 5. A change that does more than add rounds needs a `backup` to be undone."""
        name, last_row = backup.name if backup else "", versions.last_row_of(log)
        new = Version(self._number + 1, last_row, self._rounds_before, name, log.data)
        temporary = new.temporary_file(self.path)
        temporary.unlink(missing_ok=True)
        with files.removed_on_failure(temporary):
            files.write_new(temporary, log.data, self.path)
            versions.store(self.record, new)
        self.record.commit()
        try:
            files.put_in_place(temporary, self.path)
        except OSError:
            # A share can report an error for a rename that it has carried out.
            if not self._finish_or_undo(self.path.read_bytes()):
                raise
        else:
            # The change has happened. If this fails, the next to take the lock does it.
            with suppress(sqlite3.Error, *STORAGE_ERRORS), self.record:
                versions.keep_only(self.record, new)
        self.log = log

    def _finish_or_undo(self, data: bytes) -> bool:
        is_done = finish_or_undo(self.record, self.path, data)
        if not is_done:
            (old,) = versions.read_versions(self.record)
            old._replace(number=old.number + 1).temporary_file(self.path).unlink(missing_ok=True)
        return is_done
