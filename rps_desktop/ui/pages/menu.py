"""The first page."""

from rps_desktop.engine.rules import CLASSIC
from rps_desktop.ui.pages.page import Context, Page, Place
from rps_desktop.ui.widgets.buttons import Button
from rps_desktop.ui.widgets.labels import FitLabel, Picture
from rps_desktop.ui.widgets.layouts import column, row


class MenuPage(Page):
    """Start, load or quit."""

    back = Place.MENU

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        choices = self.numbered(
            [
                ("Start New Game", self.going_to(Place.NEW_GAME)),
                ("Load Game", self.going_to(Place.LOAD_GAME)),
                ("Quit", self.going_to(Place.QUIT)),
            ]
        )
        extras = [
            Button("Two Players", self.going_to(Place.TWO_PLAYERS)),
            Button("Leaderboard", self.going_to(Place.LEADERBOARD)),
            Button("How to Play", self.going_to(Place.HELP)),
        ]
        self.setLayout(
            column(
                2,
                (Picture(*CLASSIC.moves), 9),
                1,
                FitLabel("Welcome to Rock, Paper, Scissors!", "hero"),
                FitLabel("Outguess a computer that chooses first and never peeks.", "muted"),
                2,
                row(3, (column(*choices), 4), 3),
                self.hint,
                1,
                row(1, *extras, 1),
                2,
            )
        )
