"""Buttons for which one press is one action.

A held key does not repeat in them, and the second half of a double-click does not land on them.
"""

from collections.abc import Callable

from PySide6 import QtCore
from PySide6.QtCore import QRect
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy

from rps_desktop.engine.rules import Move
from rps_desktop.ui.theme import Theme
from rps_desktop.ui.widgets.labels import Label
from rps_desktop.ui.widgets.painting import art, smooth_painter


def is_enter(event: QKeyEvent) -> bool:
    """Whether the key is Enter, on either part of the keyboard."""
    return event.key() in (QtCore.Qt.Key.Key_Return, QtCore.Qt.Key.Key_Enter)


class Button(QPushButton):
    """A button that Enter presses too. `role` picks its look in the style sheet."""

    def __init__(self, text: str, action: Callable[[], object], role: str = "quiet") -> None:
        super().__init__(text)
        self.setProperty("role", role)
        self.setAccessibleName(text)
        self.setAutoDefault(False)
        # A click leaves the focus alone: between two players it would mark the secret move.
        self.setProperty("focusPolicy", "TabFocus")
        self.clicked.connect(lambda: action())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Press on Enter, once."""
        if not is_enter(event):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.click()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Do nothing: the first half of the double-click has acted."""


class Choice(Button):
    """A button that shows the key that presses it, and perhaps the picture of a move."""

    def __init__(
        self, theme: Theme, key: str, subject: str | Move, action: Callable[[], object]
    ) -> None:
        self._move = subject if isinstance(subject, Move) else None
        text = subject.value if isinstance(subject, Move) else subject
        super().__init__(text, action, "move" if self._move else "choice")
        self.key = key
        self._theme = theme
        self._cap = Label(key, "cap")
        self._cap.setParent(self)
        self.setAccessibleDescription(f"Key {key}")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Keep the key at the left."""
        px = self._theme.px
        top = px(8) if self._move else (self.height() - px(20)) // 2
        self._cap.setGeometry(px(9), top, px(20), px(20))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Draw the picture over the standard button."""
        super().paintEvent(event)
        if self._move:
            side, top = self._theme.px(50), self._theme.px(7)
            with smooth_painter(self) as painter:
                art(self._move).paint(painter, QRect((self.width() - side) // 2, top, side, side))
