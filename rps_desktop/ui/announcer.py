"""Speech for screen readers. It is passed to the pages, so that tests can listen."""

from collections.abc import Callable

from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QWidget

Announcer = Callable[[QWidget, str], None]


def announce(source: QWidget, text: str) -> None:
    """Have a screen reader, if one is running, say `text`."""
    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(source, text))
