"""Two cards that face each other, with the verdict between them and the score below."""

from random import Random

from PySide6.QtCore import QEasingCurve, QRectF, QVariantAnimation
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from rps_desktop.engine import sentences
from rps_desktop.engine.players import Player
from rps_desktop.engine.rounds import Match, Round
from rps_desktop.engine.rules import Outcome
from rps_desktop.ui.theme import Theme
from rps_desktop.ui.widgets.card import Card, Pips
from rps_desktop.ui.widgets.labels import FitLabel, Headline, Picture
from rps_desktop.ui.widgets.layouts import column, framed
from rps_desktop.ui.widgets.painting import fill_rounded, smooth_painter

REVEAL_MILLISECONDS = 320
_CONFETTI_PIECES = 36


class CardTable(QWidget):
    """The left side is the player's, or player one's."""

    def __init__(self, theme: Theme, left: str, right: str) -> None:
        super().__init__()
        self._theme = theme
        self._sides = (left, right)
        self.cards = [Card(theme, f"{side}: card") for side in self._sides]
        self._pips = [Pips(theme, f"{side}: wins in this match") for side in self._sides]
        self._wins = [FitLabel(role="strong") for _ in self._sides]
        self._ties = FitLabel(role="muted")
        self._goal = FitLabel(role="small")
        self._trophy = Picture("trophy")
        self._ending = FitLabel(role="title", lines=1.6)
        self._verdict = Headline(theme, ". ", large_pixels=40, share=0.56, role="verdict")
        self._reason = FitLabel(role="muted", lines=2)
        self._turning: list[Card] = []
        self._is_cheering = False
        self._reveal = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._reveal.setDuration(REVEAL_MILLISECONDS)
        self._reveal.setEasingCurve(QEasingCurve.Type.OutSine)
        self._reveal.valueChanged.connect(self._draw_reveal)

        texts = (self._trophy, 9), self._ending, (self._verdict, 10), self._reason
        middle = framed(column(1, *texts, 1, spacing=0))
        middle.setContentsMargins(8, 0, 8, 0)
        middle.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 10, 0, 0)
        grid.setVerticalSpacing(3)
        columns = [
            (5, (self.cards[0], self._wins[0], self._pips[0])),
            (9, (middle, self._ties, self._goal)),
            (5, (self.cards[1], self._wins[1], self._pips[1])),
        ]
        for x, (stretch, widgets) in enumerate(columns):
            grid.setColumnStretch(x, stretch)
            for y, widget in enumerate(widgets):
                grid.addWidget(widget, y, x)
        grid.setRowStretch(0, 1)

    def show_score(self, total: Player, match: Match) -> None:
        """Show the running total and the pips."""
        for index, side in enumerate(self._sides):
            self._wins[index].setText(
                f"{side}: {sentences.wins((total.wins, total.losses)[index])}"
            )
            self._pips[index].show_score((match.wins, match.losses)[index], match.wins_needed)
        self._ties.setText(sentences.counted(total.ties, "tie"))
        self._goal.setText(f"First to {match.wins_needed}" if match.wins_needed else "")

    def show_waiting(self, line: str, advice: str, chosen: tuple[bool, bool], seal: str) -> None:
        """Show a round that is not decided yet."""
        self.cards[0].show_waiting(chosen[0])
        self.cards[1].show_waiting(chosen[1], seal)
        self._show_texts(line, self._theme.colors.accent_text, advice, "")
        self._cheer(False)

    def show_round(self, played: Round, line: str, color: str, ending: str, cheer: bool) -> str:
        """Show a decided round, and return all that it says."""
        self.cards[0].show_move(played.own, played.outcome)
        self.cards[1].show_move(played.other, Outcome(-played.outcome.value))
        reason = sentences.reason(played, line)
        self._show_texts(line, color, reason, ending)
        self._cheer(bool(ending) and cheer)
        return f"{line} {reason} {ending}"

    def reveal(self, cards: list[Card]) -> None:
        """Turn `cards` over. This is only a picture: the round is counted already."""
        self.finish_reveal()
        self._turning = cards
        if not self._theme.reduce_motion:
            self._reveal.start()
            self._draw_reveal(0.0)

    def finish_reveal(self) -> None:
        """Cut the reveal short."""
        self._reveal.setCurrentTime(REVEAL_MILLISECONDS)

    def _show_texts(self, line: str, color: str, reason: str, ending: str) -> None:
        self.finish_reveal()
        self._verdict.show_text(line, color)
        self._reason.setText(reason)
        self._ending.setText(ending)
        self._ending.setVisible(bool(ending))
        self._trophy.setVisible(bool(ending))

    def _cheer(self, is_cheering: bool) -> None:
        if is_cheering != self._is_cheering:
            self._is_cheering = is_cheering
            self.update()

    def _draw_reveal(self, progress: float) -> None:
        for card in self._turning:
            card.turn(progress)
        if self._is_cheering:
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Throw confetti to both sides of the trophy."""
        if not self._is_cheering:
            return
        colors, px = self._theme.colors, self._theme.px
        center = self._trophy.mapTo(self, self._trophy.rect().center())
        progress = self._reveal.currentValue()
        # The same seed for every frame keeps each piece on its way.
        scatter = Random(1)
        with smooth_painter(self) as painter:
            for piece in range(_CONFETTI_PIECES):
                side = (-1) ** piece * scatter.uniform(0.12, 0.48) * self._trophy.width()
                rise = scatter.uniform(-0.5, 0.4) * self._trophy.height()
                painter.resetTransform()
                painter.translate(center.x() + side * progress, center.y() + rise * progress)
                painter.rotate(scatter.uniform(0, 360) * progress)
                color = scatter.choice((colors.accent_text, colors.win, colors.loss, colors.gold))
                fill_rounded(painter, QRectF(-px(4), -px(2), px(8), px(4)), color, px(1))
