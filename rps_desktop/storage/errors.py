"""What can go wrong with a player log. Every message is meant for the user."""

from typing import NamedTuple


class LogError(Exception):
    """The log cannot be read or saved, for a reason other than the system's."""


class NotALog(LogError):
    """The file is something else, or could mean two things. It is never written to."""


class LogVanished(LogError):
    """The file was there and is gone, while its folder is still in reach."""


class NameRefused(LogError):
    """The name is taken, or its row needs mending."""


class BadRow(ValueError):
    """One line cannot be read as a player."""


class SaveFailure(NamedTuple):
    """Whose rounds are waiting, and the exception's text."""

    name: str
    cause: str


STORAGE_ERRORS = (LogError, OSError)
