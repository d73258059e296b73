"""A playing card, and the pips of a match."""

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rps_desktop.engine.rules import Move, Outcome
from rps_desktop.ui.theme import Theme
from rps_desktop.ui.widgets.labels import FitLabel
from rps_desktop.ui.widgets.painting import AT_FOOT, art, fill_rounded, pen, sized, smooth_painter

_WIDTH_PER_HEIGHT = 0.84
# A tick, a cross and an equals sign, as lines in a circle of radius 10.
_MARKS = {
    Outcome.WIN: (QLineF(-4.5, 0.5, -1.5, 3.5), QLineF(-1.5, 3.5, 4.5, -3.5)),
    Outcome.LOSS: (QLineF(-3.5, -3.5, 3.5, 3.5), QLineF(-3.5, 3.5, 3.5, -3.5)),
    Outcome.TIE: (QLineF(-4, -2.5, 4, -2.5), QLineF(-4, 2.5, 4, 2.5)),
}


class Card(QWidget):
    """An empty place, a card that lies face down, or a move with how it fared."""

    def __init__(self, theme: Theme, name: str) -> None:
        super().__init__()
        self._theme = theme
        self._is_chosen = False
        self._face: tuple[Move, Outcome] | None = None
        self._turned = 1.0
        self._seal = FitLabel(role="seal", lines=2)
        self._seal.setParent(self)
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_waiting(self, is_chosen: bool, seal: str = "") -> None:
        """Lie face down if a move is chosen, and else leave the place empty."""
        self._is_chosen, self._face = is_chosen, None
        self._describe("Face down" if is_chosen else "Not chosen yet", seal)

    def show_move(self, move: Move, outcome: Outcome) -> None:
        """Lie face up."""
        self._face = (move, outcome)
        self._describe(move.value, "")

    def turn(self, progress: float) -> None:
        """Draw the card part of the way from face down (0) to face up (1)."""
        self._turned = progress
        self.update()

    def _describe(self, state: str, seal: str) -> None:
        self._seal.setText(seal)
        self._seal.setVisible(bool(seal))
        self.setAccessibleDescription(state)
        self.update()

    def _outline(self) -> QRect:
        width = min(self.width(), round(self.height() * _WIDTH_PER_HEIGHT))
        # A low card is widened, to hold its seal.
        width = min(self.width(), max(width, self._theme.px(132)))
        outline = QRect(0, 0, width, min(self.height(), round(width / _WIDTH_PER_HEIGHT)))
        outline.moveCenter(self.rect().center())
        return outline

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Keep the seal at the card's foot."""
        card, px = self._outline(), self._theme.px
        self._seal.setGeometry(card.adjusted(px(7), card.height() - px(42), -px(7), -px(9)))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Draw the side that faces the player."""
        card = self._outline()
        with smooth_painter(self) as painter:
            if self._face and self._turned < 1:
                painter.translate(self.width() / 2, 0)
                painter.scale(max(0.02, abs(2 * self._turned - 1)), 1)
                painter.translate(-self.width() / 2, 0)
            if self._face and self._turned > 0.5:
                self._draw_face(painter, card, *self._face)
            elif self._face or self._is_chosen:
                fill_rounded(painter, card, self._theme.colors.accent, self._theme.px(16))
                seal_room = self._theme.px(26) if self._seal.isVisible() else 0
                art("card_back").paint(painter, _square_in(card, 0.7, seal_room))
            else:
                dashes = pen(self._theme.colors.line, self._theme.px(3))
                dashes.setDashPattern([2, 3])
                painter.setPen(dashes)
                self._draw_edge(painter, card)
                painter.setOpacity(0.16)
                art("icon").paint(painter, _square_in(card, 0.5, 0))

    def _draw_edge(self, painter: QPainter, card: QRect) -> None:
        inset, radius = self._theme.px(2), self._theme.px(14)
        painter.drawRoundedRect(QRectF(card).adjusted(inset, inset, -inset, -inset), radius, radius)

    def _draw_face(self, painter: QPainter, card: QRect, move: Move, outcome: Outcome) -> None:
        colors, px = self._theme.colors, self._theme.px
        painter.setBrush(QColor(colors.surface))
        painter.setPen(
            pen(colors.win, px(4)) if outcome is Outcome.WIN else pen(colors.line, px(2))
        )
        self._draw_edge(painter, card)
        art(move).paint(painter, _square_in(card, 0.8, px(20)))
        painter.setPen(QColor(colors.text))
        painter.setFont(sized(self.font(), px(15), bold=True))
        painter.drawText(card.adjusted(0, 0, 0, -px(10)), AT_FOOT, move.value)
        painter.translate(card.left() + px(19), card.top() + px(19))
        painter.scale(self._theme.zoom, self._theme.zoom)
        fill_rounded(painter, QRectF(-10, -10, 20, 20), colors.of(outcome), 10)
        painter.setPen(pen(colors.surface, 2.4))
        painter.drawLines(_MARKS[outcome])


def _square_in(card: QRect, share: float, foot: int) -> QRect:
    room = card.adjusted(0, 0, 0, -foot)
    side = round(share * min(room.width(), room.height()))
    square = QRect(0, 0, side, side)
    square.moveCenter(room.center())
    return square


class Pips(QWidget):
    """One ring for each win that a match needs, filled as the wins come."""

    def __init__(self, theme: Theme, name: str) -> None:
        super().__init__()
        self._theme = theme
        self._won = self._needed = 0
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_score(self, won: int, needed: int) -> None:
        """Fill `won` of `needed` rings; an endless match needs none."""
        self._won, self._needed = won, needed
        self.setAccessibleDescription(f"{won} of {needed}" if needed else "")
        self.update()

    def sizeHint(self) -> QSize:
        """Room for one row of rings."""
        return QSize(0, self._theme.px(18))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Draw the rings."""
        color = self._theme.colors.accent_text
        step = min(self._theme.px(20), self.width() / max(1, self._needed))
        with smooth_painter(self) as painter:
            painter.setPen(pen(color, step / 10))
            for index in range(self._needed):
                painter.setBrush(QColor(color) if index < self._won else Qt.BrushStyle.NoBrush)
                x = self.width() / 2 + (index - (self._needed - 1) / 2) * step
                painter.drawEllipse(QPointF(x, self.height() / 2), step * 0.32, step * 0.32)
