"""The two charts of the statistics page."""

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from rps_desktop.engine import sentences
from rps_desktop.engine.insights import Insights
from rps_desktop.ui.theme import Theme
from rps_desktop.ui.widgets.painting import CENTER, LEFT, NO_CLIP, RIGHT, pen, sized, smooth_painter

# More points than this cannot be told apart, and only slow the drawing.
_MOST_POINTS = 240


class Chart(QWidget):
    """A titled plot that tells its values on hover, and in words to a screen reader."""

    insights: Insights
    _left_margin = 0

    def __init__(self, theme: Theme, title: str) -> None:
        super().__init__()
        self.theme = theme
        self.setAccessibleName(title)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_insights(self, insights: Insights) -> None:
        """Plot these figures, which must cover at least one round."""
        self.insights = insights
        self.setAccessibleDescription(self.description())
        self.update()

    def description(self) -> str:
        """The chart in words."""
        raise NotImplementedError

    def value_at(self, point: QPoint) -> str:
        """What is plotted under the pointer."""
        raise NotImplementedError

    def draw(self, painter: QPainter, plot: QRectF) -> None:
        """Draw the data and the axes."""
        raise NotImplementedError

    def plot(self) -> QRectF:
        """The area inside the axes."""
        px = self.theme.px
        return QRectF(self.rect()).adjusted(px(self._left_margin), px(28), -px(4), -px(17))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Tell the value under the pointer."""
        text = self.value_at(event.position().toPoint())
        QToolTip.showText(event.globalPosition().toPoint(), text, self)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Draw the title, then the rest."""
        with smooth_painter(self) as painter:
            painter.setFont(sized(self.font(), self.theme.px(13), bold=True))
            painter.drawText(self._title_row(), LEFT, self.accessibleName())
            painter.setFont(sized(self.font(), self.theme.px(11)))
            self.draw(painter, self.plot())

    def write(self, painter: QPainter, area: QRectF, align: int, text: str) -> None:
        """Draw a label."""
        painter.setPen(QColor(self.theme.colors.muted))
        painter.drawText(area, align | NO_CLIP, text)

    def draw_x_axis(self, painter: QPainter, plot: QRectF, name: str, end: int) -> None:
        """Draw the lower axis from 0 to `end`."""
        painter.setPen(pen(self.theme.colors.line, 1))
        painter.drawLine(plot.bottomLeft(), plot.bottomRight())
        below = QRectF(plot.left(), plot.bottom(), plot.width(), self.theme.px(18))
        for align, text in ((LEFT, "0"), (CENTER, name), (RIGHT, str(end))):
            self.write(painter, below, align, text)

    def draw_legend(self, painter: QPainter, entries: dict[str, QBrush]) -> None:
        """Draw samples with their meanings, at the right of the title."""
        area, side = QRectF(self._title_row()), self.theme.px(10)
        for text, brush in reversed(entries.items()):
            self.write(painter, area, RIGHT, text)
            left = area.right() - painter.fontMetrics().horizontalAdvance(text) - 1.3 * side
            painter.fillRect(QRectF(left, area.center().y() - side / 2, side, side), brush)
            area.setRight(left - 0.7 * side)

    def _title_row(self) -> QRect:
        return QRect(0, 0, self.width(), self.theme.px(20))


class LeadChart(Chart):
    """Wins minus losses over the rounds, inside or outside the band of luck."""

    _left_margin = 50

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme, "Your lead")

    def description(self) -> str:
        """The chart in words."""
        lead = self.insights.lead
        return (
            f"Wins minus losses. {self._value_after(self.insights.rounds)}."
            f" Highest {max(lead):+}, lowest {min(lead):+}."
        )

    def value_at(self, point: QPoint) -> str:
        """The lead in the round under the pointer."""
        share = (point.x() - self.plot().left()) / self.plot().width()
        return self._value_after(round(min(1, max(0, share)) * self.insights.rounds))

    def _value_after(self, rounds: int) -> str:
        return (
            f"After {sentences.counted(rounds, 'round')}: {self.insights.lead[rounds]:+}"
            f" (luck stays within ±{self.insights.luck[rounds]:.0f})"
        )

    def draw(self, painter: QPainter, plot: QRectF) -> None:
        """Draw the band, the axes and the line."""
        colors, px = self.theme.colors, self.theme.px
        lead, luck, rounds = self.insights.lead, self.insights.luck, self.insights.rounds
        top, bottom = max(max(lead), int(luck[-1]) + 1), min(min(lead), -int(luck[-1]) - 1)
        shown = [*range(0, rounds, 1 + rounds // _MOST_POINTS), rounds]

        def at(after: int, value: float) -> QPointF:
            height = (top - value) / (top - bottom) * plot.height()
            return plot.topLeft() + QPointF(after / rounds * plot.width(), height)

        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colors.accent_soft))
        painter.drawPolygon(
            [at(n, luck[n]) for n in shown] + [at(n, -luck[n]) for n in reversed(shown)]
        )
        self.draw_legend(painter, {"luck, 19 times in 20": painter.brush()})
        self.draw_x_axis(painter, plot, "Rounds", rounds)
        for value in (top, 0, bottom):
            label = QRectF(0, at(0, value).y() - px(8), plot.left() - px(5), px(16))
            self.write(painter, label, RIGHT, f"{value:+}" if value else "0")
        painter.setPen(pen(colors.tie, 1))
        painter.drawLine(at(0, 0), at(rounds, 0))
        painter.setPen(pen(colors.accent_text, px(2)))
        painter.drawPolyline([at(n, lead[n]) for n in shown])
        painter.translate(0, plot.center().y())
        painter.rotate(-90)
        self.write(painter, QRectF(0, 0, 1, px(12)), CENTER, "Wins \N{MINUS SIGN} losses")


class MovesChart(Chart):
    """How often each move was thrown, split by how it fared."""

    _left_margin = 56

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme, "Your moves")

    def description(self) -> str:
        """The chart in words."""
        return " ".join(f"{self._value_of(index)}." for index in range(len(self.insights.by_move)))

    def value_at(self, point: QPoint) -> str:
        """The record of the move under the pointer."""
        share = (point.y() - self.plot().top()) / self.plot().height()
        return self._value_of(int(min(0.99, max(0, share)) * len(self.insights.by_move)))

    def _value_of(self, index: int) -> str:
        move = self.insights.by_move[index]
        thrown = sentences.counted(move.games, "time")
        return f"{move.name}, thrown {thrown}: {sentences.record(move)}"

    def draw(self, painter: QPainter, plot: QRectF) -> None:
        """Draw a bar of three parts for each move."""
        colors, moves = self.theme.colors, self.insights.by_move
        # Solid, pale and hatched, so that the parts differ by more than colour.
        parts = {
            "won": QBrush(QColor(colors.win)),
            "tied": QBrush(QColor(colors.line)),
            "lost": QBrush(QColor(colors.loss), Qt.BrushStyle.Dense4Pattern),
        }
        most, step = max(move.games for move in moves), plot.height() / len(moves)
        self.draw_legend(painter, parts)
        self.draw_x_axis(painter, plot, "Times thrown", most)
        for index, move in enumerate(moves):
            top = plot.top() + index * step
            self.write(painter, QRectF(0, top, plot.left(), step), LEFT, move.name)
            left = plot.left()
            for count, brush in zip(
                (move.wins, move.ties, move.losses), parts.values(), strict=True
            ):
                width = count / most * plot.width()
                painter.fillRect(QRectF(left, top + 0.17 * step, width, 0.66 * step), brush)
                left += width
