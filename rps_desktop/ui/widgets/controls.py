"""Buttons and fields for which one press is one action.

A held key does not repeat in them, and the second half of a double-click does not land on them.
"""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QPushButton, QSizePolicy

from rps_desktop.engine.rules import Move
from rps_desktop.ui.theme import Theme
from rps_desktop.ui.widgets.painting import CENTER, art, fill_rounded, sized, smooth_painter

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_BACKWARD_KEYS = (Qt.Key.Key_Left, Qt.Key.Key_Up)
_FORWARD_KEYS = (Qt.Key.Key_Right, Qt.Key.Key_Down)

T = TypeVar("T")


class Button(QPushButton):
    """A button that Enter presses too. `role` picks its look in the style sheet."""

    def __init__(self, text: str, action: Callable[[], object], role: str = "quiet") -> None:
        super().__init__(text)
        self.setProperty("role", role)
        self.setAccessibleName(text)
        self.setAutoDefault(False)
        # A click leaves the focus alone: between two players it would mark the secret move.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: action())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Press on Enter, once."""
        if event.key() not in ENTER_KEYS:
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
        self.setAccessibleDescription(f"Key {key}")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Draw the key and the picture over the standard button."""
        super().paintEvent(event)
        px, colors = self._theme.px, self._theme.colors
        top = px(8) if self._move else (self.height() - px(20)) // 2
        cap = QRect(px(9), top, px(20), px(20))
        with smooth_painter(self) as painter:
            fill_rounded(painter, cap, colors.accent, px(6))
            painter.setPen(QColor(colors.on_accent))
            painter.setFont(sized(self.font(), px(12)))
            painter.drawText(cap, CENTER, self.key)
            if self._move:
                side = px(50)
                art(self._move).paint(painter, QRect((self.width() - side) // 2, px(7), side, side))


class DropDown(QComboBox, Generic[T]):
    """A setting that changes only through its open list: no stray key or wheel reaches it."""

    def __init__(self, name: str, options: Mapping[T, str]) -> None:
        super().__init__()
        self._values = list(options)
        self.addItems(list(options.values()))
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def value(self) -> T:
        """The chosen option."""
        return self._values[self.currentIndex()]

    def show_value(self, value: T) -> None:
        """Show an option as chosen."""
        self.setCurrentIndex(self._values.index(value))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Open on Space, Enter, F4 or Alt+Down; move on with arrows; pass the rest up."""
        key = event.key()
        is_alt_down = key == Qt.Key.Key_Down and event.modifiers() & Qt.KeyboardModifier.AltModifier
        if is_alt_down or key in (*ENTER_KEYS, Qt.Key.Key_Space, Qt.Key.Key_F4):
            if not event.isAutoRepeat():
                self.showPopup()
        elif key in _BACKWARD_KEYS + _FORWARD_KEYS:
            self.focusNextPrevChild(key in _FORWARD_KEYS)
        else:
            event.ignore()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Do nothing."""

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Do nothing: the first half of the double-click has acted."""


class TextField(QLineEdit):
    """A field into which the key that opened its page, if still held, types nothing."""

    def __init__(self, name: str, role: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("role", role)
        # A dropped log is for the window.
        self.setAcceptDrops(False)
        self._pressed_here: int | None = None

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Forget the last key."""
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._pressed_here = None
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Let a key repeat only if it was first pressed here, and Enter never."""
        if not event.isAutoRepeat():
            self._pressed_here = event.key()
        elif event.key() != self._pressed_here or event.key() in ENTER_KEYS:
            return
        super().keyPressEvent(event)
