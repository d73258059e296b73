"""Speech for screen readers. It is passed to the pages, so that tests can listen."""

from collections.abc import Callable

from PySide6 import QtGui
from PySide6.QtWidgets import QWidget

Announcer = Callable[[QWidget, str], None]


def announce(source: QWidget, text: str) -> None:
    """Have a screen reader, if one is running, say `text`."""
    # Not imported by name: PySide6 builds a class when it is first named, and this one is large.
    QtGui.QAccessible.updateAccessibility(QtGui.QAccessibleAnnouncementEvent(source, text))
