"""A rule set as a picture: an arrow from each move to those it beats."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rps_desktop.engine import sentences
from rps_desktop.engine.rules import CLASSIC, Move, RuleSet
from rps_desktop.ui.theme import Theme
from rps_desktop.ui.widgets.painting import CENTER, art, fill_rounded, pen, sized, smooth_painter


class RuleDiagram(QWidget):
    """The moves on a circle, each beating the next."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.setAccessibleName("Diagram of the rules")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.show_rules(CLASSIC)

    def show_rules(self, rules: RuleSet) -> None:
        """Draw these rules."""
        self._rules = rules
        self.setAccessibleDescription(" ".join(sentences.rule(rules, *p) for p in rules.verbs))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Draw the arrows, then the moves."""
        colors = self._theme.colors
        side = min(self.width(), self.height())
        radius = side * (0.1 + 0.2 / len(self._rules.moves))
        places = self._places(side / 2 - radius)
        with smooth_painter(self) as painter:
            for winner, loser in self._rules.verbs:
                self._draw_arrow(painter, QLineF(places[winner], places[loser]), radius * 1.1)
            painter.setFont(sized(self.font(), radius * 0.29, bold=True))
            for move, center in places.items():
                disc = QRectF(center.x() - radius, center.y() - radius, 2 * radius, 2 * radius)
                fill_rounded(painter, disc, colors.accent_soft, radius)
                picture = disc.adjusted(0.42 * radius, 0.14 * radius, -0.42 * radius, -0.7 * radius)
                art(move).paint(painter, picture.toRect())
                painter.setPen(QColor(colors.text))
                painter.drawText(disc.adjusted(0, radius, 0, 0), CENTER, move.value)

    def _places(self, reach: float) -> dict[Move, QPointF]:
        ring = [self._rules.moves[0]]
        while beaten := [b for a, b in self._rules.verbs if a is ring[-1] and b not in ring]:
            ring.append(beaten[0])
        ring += [move for move in self._rules.moves if move not in ring]
        step = math.tau / len(ring)
        # A corner is at the top and a side at the bottom, so the shape is lowered to look centred.
        middle = QRectF(self.rect()).center() + QPointF(0, reach * (1 - math.cos(step / 2)) / 2)
        return {
            move: middle + QPointF(math.sin(index * step), -math.cos(index * step)) * reach
            for index, move in enumerate(ring)
        }

    def _draw_arrow(self, painter: QPainter, between: QLineF, gap: float) -> None:
        share = gap / max(1.0, between.length())
        shaft = QLineF(between.pointAt(1 - share), between.pointAt(share))
        painter.setPen(pen(self._theme.colors.accent_text, self._theme.px(2)))
        painter.drawLine(shaft)
        for turn in (-25, 25):
            barb = QLineF.fromPolar(self._theme.px(9), shaft.angle() + turn)
            painter.drawLine(barb.translated(shaft.p1()))
