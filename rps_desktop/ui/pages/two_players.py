"""The page on which two people play each other."""

from rps_desktop.engine import sentences
from rps_desktop.engine.game import TwoPlayerGame
from rps_desktop.engine.rules import Outcome
from rps_desktop.engine.sentences import PLAYER_ONE, PLAYER_TWO
from rps_desktop.ui.pages.page import WHAT_NEXT, Context, Place, asking
from rps_desktop.ui.pages.play import PlayPage
from rps_desktop.ui.widgets.layouts import column, row

_ADVICE = "Use the keys: a pointer gives you away."


class TwoPlayersPage(PlayPage):
    """Player one chooses, then player two. Nothing shows what the first move was."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, PLAYER_ONE, PLAYER_TWO)
        self.title.setText("Two Players")
        for choice in self.moves.values():
            choice.setProperty("role", "secret")
        again, menu = self.numbered(
            [("Play Again", self.controller.next_round), ("Menu", self.going_to(Place.MENU))]
        )
        self.setLayout(
            column(
                self.header(self.title, self.round_number),
                (self.table, 1),
                self.questions(asking(WHAT_NEXT, row(1, (again, 1), (menu, 1), 1))),
                self.hint,
                row(1, self.settings(with_opponent=False), 1),
            )
        )

    def draw_table(self) -> str:
        """Show the round on the table, and return what a screen reader should hear."""
        game, colors = self.game, self.theme.colors
        assert isinstance(game, TwoPlayerGame)
        self.round_number.setText(f"Round {game.total.games + (not game.result)}")
        self.table.show_score(game.total, game.match)
        if not game.result:
            if game.awaits_player_two:
                self._greeting = ""
            line = f"{_ADVICE} {PLAYER_TWO if game.awaits_player_two else PLAYER_ONE}"
            note = f"{PLAYER_ONE} has chosen." if game.awaits_player_two else self._greeting
            self.table.show_waiting(line, note, (game.awaits_player_two, False), "")
            return line
        played = game.result.round
        match = played.decided_match
        ending = sentences.match_result(match, PLAYER_ONE, PLAYER_TWO) if match else ""
        color = colors.tie if played.outcome is Outcome.TIE else colors.win
        line = sentences.two_player_result(played)
        return self.table.show_round(played, line, color, ending, cheer=True)

    def reveal(self) -> None:
        """Turn both cards."""
        self.table.reveal(self.table.cards)
