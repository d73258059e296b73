"""Catches the repeats of a held key that Qt takes for new presses."""

from PySide6.QtCore import QCoreApplication, QEvent, QObject
from PySide6.QtGui import QKeyEvent


class HeldKeyFilter(QObject):
    """Marks every repeat that reaches a QWindow as one.

    X11 repeats a key as a release and a press with the same time stamp. Qt sees that only if the
    press is already waiting when it reads the release, so on a busy computer it misses many.
    """

    _last_release: tuple[int, int] | None = None

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        """Swap an unmarked repeat for a marked one."""
        if not isinstance(event, QKeyEvent) or event.isAutoRepeat() or not event.timestamp():
            return False
        stroke = (event.key(), event.timestamp())
        if event.type() == QEvent.Type.KeyRelease:
            self._last_release = stroke
            return False
        if stroke != self._last_release:
            return False
        # Accepting a ShortcutOverride keeps the menu bar from acting on it.
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            marked = QKeyEvent(event.type(), event.key(), event.modifiers(), event.text(), True)
            QCoreApplication.sendEvent(window, marked)
        return True
