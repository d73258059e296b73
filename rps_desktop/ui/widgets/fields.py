"""Drop-downs and text fields that no stray or held key can change."""

from collections.abc import Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QLineEdit

from rps_desktop.ui.widgets.buttons import is_enter
from rps_desktop.ui.widgets.repeats import note_popup_closed

_BACKWARD_KEYS = (Qt.Key.Key_Left, Qt.Key.Key_Up)
_FORWARD_KEYS = (Qt.Key.Key_Right, Qt.Key.Key_Down)

T = TypeVar("T")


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
        if is_alt_down or is_enter(event) or key in (Qt.Key.Key_Space, Qt.Key.Key_F4):
            if not event.isAutoRepeat():
                self.showPopup()
        elif key in _BACKWARD_KEYS + _FORWARD_KEYS:
            self.focusNextPrevChild(key in _FORWARD_KEYS)
        else:
            event.ignore()

    def hidePopup(self) -> None:
        """Close the list, and guard what lay under it."""
        if self.view().isVisible():
            note_popup_closed(self)
        super().hidePopup()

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
        elif event.key() != self._pressed_here or is_enter(event):
            return
        super().keyPressEvent(event)
