"""What all pages share: the way back, numbered choices, and the line about a wrong key."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from PySide6 import QtCore
from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QWidget

from rps_desktop.control.controller import GameController
from rps_desktop.ui.announcer import Announcer
from rps_desktop.ui.theme import Theme
from rps_desktop.ui.widgets.buttons import Button, Choice
from rps_desktop.ui.widgets.labels import FitLabel
from rps_desktop.ui.widgets.layouts import Item, column, framed, row, zoom_spacing

WHAT_NEXT = "What would you like to do?"
_WIDEST_CONTENT = 900


class Place(Enum):
    """Where a page can ask to go."""

    MENU = auto()
    NEW_GAME = auto()
    LOAD_GAME = auto()
    ROUND = auto()
    TWO_PLAYERS = auto()
    STATISTICS = auto()
    LEADERBOARD = auto()
    HELP = auto()
    GOODBYE = auto()
    BACK = auto()
    QUIT = auto()


class Context(NamedTuple):
    """What every page is given."""

    controller: GameController
    theme: Theme
    announce: Announcer


class Page(QWidget):
    """One screen of the game. The window hands it every key that no control has used."""

    navigate = Signal(object)  # Place
    back = Place.BACK

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.controller, self.theme, self._announce = context
        self.hint = FitLabel(role="hint")
        self.theme.changed.connect(self._restyle)

    def reset(self) -> None:
        """Forget the last visit. Not called when the player only comes back from a side trip."""

    def enter(self) -> None:
        """Called whenever the page comes to the front."""
        self.refresh()
        self.reset_hint()
        self.default_focus().setFocus()

    def refresh(self) -> None:
        """Draw the state of the game."""

    def follow_totals(self, draw: Callable[[], None]) -> None:
        """Call `draw` whenever the totals change while this page is on show."""
        self.controller.totals_changed.connect(lambda: draw() if self.isVisible() else None)

    def default_focus(self) -> QWidget:
        """The control that has the focus at first."""
        buttons: list[Button] = self.findChildren(Button)
        return next(iter(self.choices()), buttons[0])

    def choices(self) -> list[Choice]:
        """The choices on show."""
        return [choice for choice in self.findChildren(Choice) if choice.isVisibleTo(self)]

    def keys(self) -> dict[str, Callable[[], object]]:
        """What each valid key does just now, in upper case."""
        return {choice.key: choice.click for choice in self.choices()}

    def valid_keys(self) -> str:
        """A sentence that lists `keys`."""
        if not (keys := list(self.keys())):
            return "Press Esc to go back."
        return f"Enter choice: {', '.join(keys[:-1])} or {keys[-1]}."

    def handle_key(self, event: QKeyEvent) -> None:
        """Act on a key, or say that it is no choice."""
        text = event.text()
        modifier = QtCore.Qt.KeyboardModifier
        shortcut = modifier.ControlModifier | modifier.MetaModifier
        if event.key() == QtCore.Qt.Key.Key_Escape:
            self.navigate.emit(self.back)
        elif text.strip() and text.isprintable() and not event.modifiers() & shortcut:
            if action := self.keys().get(text.upper()):
                action()
            else:
                self.tell(f'"{text}" is not a valid choice. {self.valid_keys()}')

    def reset_hint(self) -> None:
        """Put the list of keys back in place of what `tell` has shown."""
        self.hint.show_text(self.valid_keys())

    def tell(self, text: str) -> None:
        """Show and speak a line that must not be missed."""
        self.hint.show_text(text, self.theme.colors.loss)
        self.announce(text)

    def greet(self, greeting: str) -> None:
        """Meet the player with a line about how they got here."""
        self.tell(greeting)

    def announce(self, text: str) -> None:
        """Tell a screen reader."""
        self._announce(self, " ".join(text.split()))

    def going_to(self, place: Place) -> Callable[[], None]:
        """An action that asks to go to `place`."""
        return partial(self.navigate.emit, place)

    def header(self, title: QWidget, end: Item = 0, back: str = "Back") -> QBoxLayout:
        """A title in the middle, after the way back."""
        button = Button(back, self.going_to(self.back), "back")
        share = 1 if back == "Back" and not end else 2
        return row((row(button, 1), share), (title, 5 + (share == 1)), (row(end), share))

    def numbered(self, options: Sequence[tuple[str, Callable[[], object]]]) -> list[Choice]:
        """Choices with the keys 1, 2, 3 and so on."""
        return [Choice(self.theme, str(key), *option) for key, option in enumerate(options, 1)]

    def what_next(self) -> QFrame:
        """The four choices that follow a result, the statistics and the leaderboard."""

        def play_again() -> None:
            self.controller.next_round()
            self.navigate.emit(Place.ROUND)

        choices = self.numbered(
            [
                ("Play Again", play_again),
                ("View Player Statistics", self.going_to(Place.STATISTICS)),
                ("View Leaderboard", self.going_to(Place.LEADERBOARD)),
                ("Quit", self.going_to(Place.QUIT)),
            ]
        )
        return asking(WHAT_NEXT, row(*choices))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Keep the content from spreading over a wide window."""
        self._set_margins()

    def _restyle(self) -> None:
        self._set_margins()
        if self.isVisible():
            self.refresh()
            self.reset_hint()

    def _set_margins(self) -> None:
        px = self.theme.px
        side = max(px(18), (self.width() - px(_WIDEST_CONTENT)) // 2)
        if layout := self.layout():
            layout.setContentsMargins(side, px(6), side, px(2))
        zoom_spacing(self, self.theme.zoom)


def asking(question: str, answers: QBoxLayout) -> QFrame:
    """A question over its choices."""
    return framed(column(FitLabel(question, "strong"), 1, answers, 1, spacing=3))
