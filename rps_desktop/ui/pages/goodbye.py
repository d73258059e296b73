"""The moment between Quit and the end."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from rps_desktop.engine import sentences
from rps_desktop.engine.rules import CLASSIC
from rps_desktop.ui.pages.page import Context, Page, Place
from rps_desktop.ui.widgets.labels import FitLabel, Picture
from rps_desktop.ui.widgets.layouts import column

_MILLISECONDS = 1500


class GoodbyePage(Page):
    """Says that the game is saved, until time is up or a key is pressed."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._farewell = FitLabel(role="hero", lines=3)
        self._timer = QTimer(self, singleShot=True, interval=_MILLISECONDS)
        self._timer.timeout.connect(self.going_to(Place.QUIT))
        self.setLayout(column(3, (Picture(*CLASSIC.moves), 3), self._farewell, 3))

    def enter(self) -> None:
        """Say goodbye and start the clock."""
        if player := self.controller.player:
            self._farewell.setText(sentences.saved(player.name))
            self.announce(self._farewell.text())
        self._timer.start()
        super().enter()

    def default_focus(self) -> QWidget:
        """The page itself: it has no controls."""
        return self

    def handle_key(self, event: QKeyEvent) -> None:
        """End it sooner."""
        self.navigate.emit(Place.QUIT)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab is a key like any other here."""
        return False
