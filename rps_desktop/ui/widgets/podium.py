"""The best three of a challenge, large enough for the back of a room."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QWidget

from rps_desktop.engine.standings import Place
from rps_desktop.language import _, localized
from rps_desktop.sentences.challenge import score_in
from rps_desktop.sentences.players import captioned
from rps_desktop.ui.theme import Theme
from rps_desktop.ui.widgets.labels import Drawing, FitLabel
from rps_desktop.ui.widgets.layouts import column, keep_room_of, row
from rps_desktop.ui.widgets.painting import (
    AT_FOOT,
    art,
    draw_fitted,
    fill_rounded,
    sized,
    square_in,
)

_STEP_HEIGHTS = {1: 0.52, 2: 0.42, 3: 0.34}
_LINES = 4


class PodiumStep(Drawing):
    """One step of the podium. Its height follows the rank, so equal scores stand level."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self._place = Place(1, "", 0)
        self._score = ""

    def show_place(self, place: Place, challenge: str) -> None:
        """Put someone on the step."""
        self._place, self._score = place, score_in(challenge, place.score)
        self.setText(place_line(place, challenge))

    def draw(self, painter: QPainter) -> None:
        """Draw the name over a block with the rank and the score."""
        colors, px, (rank, name, _score) = self.theme.colors, self.theme.px, self._place
        top = round(self.height() * (1 - _STEP_HEIGHTS[rank]))
        block = self.rect().adjusted(0, top, 0, 0)
        name_area = QRect(0, top - self.height() // 5, self.width(), self.height() // 5 - px(4))
        upper = block.adjusted(0, 0, 0, -block.height() * 2 // 5)
        large = sized(self.font(), px(30), bold=True)
        draw_fitted(painter, name_area, localized(name), large, AT_FOOT)
        if rank == 1:
            art("trophy").paint(painter, square_in(QRect(0, 0, self.width(), name_area.top())))
        fill_rounded(painter, block, colors.accent if rank == 1 else colors.bar, px(12))
        painter.setPen(QColor(colors.on_accent if rank == 1 else colors.text))
        draw_fitted(painter, upper, localized(rank), sized(large, px(46)))
        lower = block.adjusted(0, upper.height(), 0, -px(4))
        draw_fitted(painter, lower, self._score, sized(large, px(26)))


class Podium(QWidget):
    """Three steps, and the other places in columns below."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        first, second, third = self._steps = [PodiumStep(theme) for _step in range(3)]
        align = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop
        self._rest = [FitLabel(role="title", align=align, lines=_LINES) for _column in range(4)]
        keep_room_of(*self._steps)
        steps = row((second, 1), (first, 1), (third, 1), spacing=10)
        self.setLayout(column((steps, 1), row(*((each, 1) for each in self._rest))))

    def show_places(self, places: Sequence[Place], challenge: str) -> None:
        """Show the places, best first. Many that tie get more columns, and then smaller type."""
        for index, step in enumerate(self._steps):
            step.setVisible(index < len(places))
            if index < len(places):
                step.show_place(places[index], challenge)
        lines = [place_line(place, challenge) for place in places[len(self._steps) :]]
        height = max(_LINES, math.ceil(len(lines) / len(self._rest)))
        for index, label in enumerate(self._rest):
            label.setText("\n".join(lines[index * height : (index + 1) * height]))
            label.setVisible(index == 0 or bool(label.text()))


def place_line(place: Place, challenge: str) -> str:
    """4. Ada: 27."""
    entry = captioned(place.name, score_in(challenge, place.score))
    # Translators: a line of a ranking, such as "4. Ada: 27".
    return _("{rank}. {entry}", rank=place.rank, entry=entry)
