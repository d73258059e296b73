"""Putting a reviewed log in place. A corrected name, "Renée" for "RenÃ©e", keeps its rounds."""

from rps_desktop.classroom.change import becoming, opened
from rps_desktop.errors import LogError
from rps_desktop.language import _
from rps_desktop.storage.backups import Cause
from rps_desktop.storage.log_format import read_log
from rps_desktop.storage.outside_edits import follow_rows
from rps_desktop.storage.repository import CsvRepository


def replace_reviewed(repository: CsvRepository, before: bytes, after: bytes) -> None:
    """Keep a backup and write `after`, unless the file is no longer `before`."""
    with opened(repository, even_if_unreadable=True) as change:
        if change.log.data != before:
            raise LogError(_("{file} has changed meanwhile. Try again.", file=change.path.name))
        reviewed = read_log(after)
        with becoming(change, reviewed, Cause.REVIEW) as record:
            follow_rows(record, change.log, reviewed)
