"""The page after a challenge: the score, the stars, and what the habits were."""

from collections.abc import Sequence

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from rps_desktop.control.controller import GameController
from rps_desktop.engine.challenge import HABITS, ChallengeGame, Try, day_of, tries_in
from rps_desktop.engine.standings import finishers, place_of
from rps_desktop.language import _, localized
from rps_desktop.sentences import challenge as sentences
from rps_desktop.sentences.players import captioned, signed
from rps_desktop.ui.announcer import announce
from rps_desktop.ui.locale import long_date
from rps_desktop.ui.main_window import TITLE
from rps_desktop.ui.pages.page import Page
from rps_desktop.ui.pages.what_next import four_choices
from rps_desktop.ui.theme import Theme
from rps_desktop.ui.widgets.buttons import Button
from rps_desktop.ui.widgets.challenge_parts import OutcomeRow, Week, star_art
from rps_desktop.ui.widgets.labels import FitLabel, Headline, Picture
from rps_desktop.ui.widgets.layouts import column, framed, row
from rps_desktop.ui.widgets.painting import LEADING


class ChallengeEndPage(Page):
    """The week lies where the moves were, so that one click too many does nothing."""

    def __init__(self, theme: Theme, controller: GameController) -> None:
        super().__init__(theme)
        self._controller = controller
        self._tries: Sequence[Try] = []
        self._title, self._date = FitLabel(role="title"), FitLabel(role="muted")
        self._score = Headline(theme, 60, share=0.74, role="small")
        self._stars = Picture()
        self._best, self._place = FitLabel(role="strong"), FitLabel(role="strong")
        self._habits = [
            (Picture(), FitLabel(role="fact", align=LEADING, lines=2), OutcomeRow(theme))
            for _habit in range(HABITS)
        ]
        self._week = Week()
        self._what_next = four_choices(self, controller)

        copy = Button(_("Copy Result"), self._copy, "")
        tomorrow = FitLabel(_("Come back tomorrow for a new puzzle!"), "small", lines=2)
        others = column(1, self._best, self._place, tomorrow, 1, spacing=2)
        habits = (
            row((star, 1), (words, 11), (marks, 9), spacing=8)
            for star, words, marks in self._habits
        )
        self.setLayout(
            column(
                column(
                    self.header(self._title, copy, back=_("Switch Player")), self._date, spacing=0
                ),
                (row((self._score, 3), (self._stars, 4), (others, 3)), 2),
                (framed(column(*((habit, 1) for habit in habits), spacing=2), "panel"), 3),
                self._week,
                column(self._what_next, self.hint, spacing=0),
                spacing=10,
            )
        )
        controller.log_changed.connect(self.refresh_if_shown)

    @property
    def _game(self) -> ChallengeGame:
        assert isinstance(self._controller.game, ChallengeGame)
        return self._controller.game

    def enter(self) -> None:
        """Show the try at once, and the earlier ones when they have been looked up."""
        self._tries = []
        super().enter()
        self._controller.study_past(tries_in, self._show_tries)

    def refresh(self) -> None:
        """Draw the result."""
        game, result = self._game, self._game.so_far
        self._title.setText(sentences.title(game.challenge))
        self._date.setText(long_date(day_of(game.challenge)))
        score = (_("Score"), signed(result.score))
        self._score.show_parts(*score, self.theme.colors.accent_text, captioned(*score))
        self._stars.show_art(*star_art(*result.stars))
        # A stored try may have been against other habits than this puzzle has.
        is_known = game.puzzle.fits(game.rounds)
        for index, (star, words, marks) in enumerate(self._habits):
            star.show_art(*star_art(result.stars[index]))
            words.setText(sentences.habit(game.puzzle[index]) if is_known else "")
            marks.show_outcomes(result.by_habit[index])
        tries = [*self._tries, result]
        self._week.show_tries(tries, day_of(game.challenge))
        best = max(each.score for each in tries if each.is_finished)
        self._best.setText(captioned(_("Personal best"), signed(best)) if self._tries else "")
        self._place.setText(self._place_among_others())
        self._place.setVisible(bool(self._place.text()))

    def default_focus(self) -> QWidget:
        """Play Again."""
        return self._what_next.choices[0]

    def leave(self) -> None:
        """Make room for the next person."""
        self._controller.leave_game()

    def _place_among_others(self) -> str:
        snapshot, player = self._controller.snapshot, self._controller.player
        if not (snapshot and player and snapshot.challenge == self._game.challenge):
            return ""
        scores = finishers(snapshot.challenge_scores) | {player.name: self._game.so_far.score}
        rank = place_of(player.name, scores[player.name], scores.values()).rank
        return captioned(_("Your place"), localized(rank)) if len(scores) > 1 else ""

    def _show_tries(self, tries: Sequence[Try]) -> None:
        self._tries = tries or [self._game.so_far]
        self.refresh()
        figures = (self._score.text(), sentences.stars(self._game.so_far), self._best.text())
        habits = (words.text() for _star, words, _marks in self._habits)
        announce(self, *figures, self._place.text(), *habits)

    def _copy(self) -> None:
        heading = captioned(_(TITLE), self._date.text())
        QGuiApplication.clipboard().setText(sentences.result_text(self._game.so_far, heading))
        self.hint.show_text(_("Copied. It gives no move away."))
        announce(self, self.hint.text())
