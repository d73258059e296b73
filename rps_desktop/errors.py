"""What can go wrong with a player log. Every message is meant for the user."""

from collections.abc import Callable

from rps_desktop.language import _
from rps_desktop.sentences.players import name_taken


class LogError(Exception):
    """The log cannot be read or saved, for a reason other than the system's."""


class NotALog(LogError):
    """The file is something else, or could mean two things. It is never written to."""


class UnreadableTable(NotALog):
    """The file is no log as it stands, but Review could make it one."""


class LogVanished(LogError):
    """The file was there and is gone, while its folder is still in reach."""


class FolderGone(LogError):
    """The folder has vanished, or both the log and its lock file have, as when a share drops."""


class RecordError(LogError):
    """The file with the log's players and rounds cannot be used, for the cause that is given."""

    def __str__(self) -> str:
        # Translators: the record is the file beside a player log that holds every round.
        return _("The log's record cannot be used: {cause}", cause=super().__str__())


class RecordBusy(RecordError):
    """Another program is using the record just now."""


class RecordDamaged(RecordError):
    """The record is broken, or some other program's file."""


class PlayerMissing(LogError):
    """The log has nobody of that name."""


class NameRefused(LogError):
    """The name cannot be used, for instance because its row needs mending."""


class NeedsReview(NameRefused):
    """A doubt about the file must be settled first."""


class NameTaken(NameRefused):
    """Somebody has this name. `name` is as the log has it."""

    def __init__(self, name: str) -> None:
        super().__init__(name_taken(name))
        self.name = name


class TooManyRounds(LogError):
    """A workbook's sheet cannot hold them all."""


STORAGE_ERRORS = (LogError, OSError)
OnError = Callable[[Exception], object]
