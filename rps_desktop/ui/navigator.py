"""The stack of pages, and the one function that switches between them."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from rps_desktop.ui.pages.page import Context, Page, Place

# From these, Back leads to wherever the player was before.
_SIDE_TRIPS = (Place.STATISTICS, Place.LEADERBOARD, Place.HELP)


class Navigator(QStackedWidget):
    """Builds each page on its first use, and remembers the way back."""

    quit_chosen = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._pages: dict[Place, Page] = {}
        self._trail: list[Place] = []
        context.controller.game_started.connect(self._begin_game)
        context.controller.player_missing.connect(self._report_missing)
        context.controller.game_ended.connect(self._show_menu)
        self.go(Place.MENU)

    @property
    def place(self) -> Place:
        """Where the player is."""
        return self._trail[-1]

    @property
    def page(self) -> Page:
        """The page on show."""
        return self._pages[self.place]

    def go(self, place: Place) -> None:
        """Show a page."""
        if place is Place.QUIT or Place.GOODBYE in self._trail:
            self.quit_chosen.emit()
            return
        if place is Place.BACK:
            self._trail.pop()
        elif place in self._trail:
            del self._trail[self._trail.index(place) + 1 :]
        elif place in _SIDE_TRIPS:
            self._trail.append(place)
        else:
            self._trail = [place]
        if place is Place.MENU:
            self._context.controller.leave_game()
        elif place is Place.TWO_PLAYERS:
            self._context.controller.start_two_players()
        if self.place not in self._pages:
            self._pages[self.place] = _page_class(self.place)(self._context)
            self.page.navigate.connect(self.go)
            self.addWidget(self.page)
        if place is not Place.BACK:
            self.page.reset()
        self.setCurrentWidget(self.page)
        self.page.enter()

    def _show_menu(self) -> None:
        if self._trail[0] is not Place.MENU:
            self.go(Place.MENU)

    def _begin_game(self, greeting: str) -> None:
        self.go(Place.ROUND)
        self.page.greet(greeting)

    def _report_missing(self, line: str) -> None:
        if self.place is Place.LOAD_GAME:
            self.go(Place.MENU)
            self.page.greet(line)


def _page_class(place: Place) -> type[Page]:
    """Import a page only when it is wanted, so that the menu waits for no other."""
    match place:
        case Place.MENU:
            from rps_desktop.ui.pages.menu import MenuPage

            return MenuPage
        case Place.NEW_GAME | Place.LOAD_GAME:
            from rps_desktop.ui.pages.name import LoadGamePage, NewGamePage

            return NewGamePage if place is Place.NEW_GAME else LoadGamePage
        case Place.ROUND:
            from rps_desktop.ui.pages.round import RoundPage

            return RoundPage
        case Place.TWO_PLAYERS:
            from rps_desktop.ui.pages.two_players import TwoPlayersPage

            return TwoPlayersPage
        case Place.STATISTICS:
            from rps_desktop.ui.pages.statistics import StatisticsPage

            return StatisticsPage
        case Place.LEADERBOARD:
            from rps_desktop.ui.pages.leaderboard import LeaderboardPage

            return LeaderboardPage
        case Place.HELP:
            from rps_desktop.ui.pages.help import HelpPage

            return HelpPage
        case _:
            from rps_desktop.ui.pages.goodbye import GoodbyePage

            return GoodbyePage
