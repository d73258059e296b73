"""Labels. None reads its text as markup, so a name is always shown as typed."""

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from rps_desktop.engine.rules import Move
from rps_desktop.ui.theme import Theme
from rps_desktop.ui.widgets.painting import AT_FOOT, CENTER, art, draw_fitted, sized, smooth_painter

_IGNORED = QSizePolicy.Policy.Ignored


class Label(QLabel):
    """Plain text. `role` picks its look in the style sheet."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__()
        self.setProperty("textFormat", "PlainText")
        self.setProperty("role", role)
        self.setText(text)


class FitLabel(Label):
    """Text that fits itself into the room it has, so that no text can move the layout."""

    def __init__(
        self, text: str = "", role: str = "", align: int = CENTER, lines: float = 1
    ) -> None:
        super().__init__(text, role)
        self._lines = lines
        self._color: str | None = None
        self._align = align
        self.setSizePolicy(_IGNORED, QSizePolicy.Policy.Maximum)

    def show_text(self, text: str, color: str | None = None) -> None:
        """Set the text, in `color` or else that of the role."""
        self._color = color
        self.setText(text)
        self.update()

    def sizeHint(self) -> QSize:
        """Room for the lines, whatever they say."""
        return QSize(0, round(self._lines * self.fontMetrics().lineSpacing()) + 2)

    def minimumSizeHint(self) -> QSize:
        """Room for one line, since the text can shrink."""
        return QSize(0, self.fontMetrics().lineSpacing() + 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Draw the text as large as it fits."""
        with smooth_painter(self) as painter:
            if self._color:
                painter.setPen(QColor(self._color))
            draw_fitted(painter, self.rect(), self.text(), self.font(), self._align)


class Headline(FitLabel):
    """One text in two sizes: its end, after the last `divider`, stands large below the rest."""

    def __init__(
        self, theme: Theme, divider: str, large_pixels: int, share: float, role: str = ""
    ) -> None:
        super().__init__(role=role)
        self._theme = theme
        self._divider = divider
        self._large_pixels = large_pixels
        self._share = share
        self.setSizePolicy(_IGNORED, _IGNORED)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Draw both parts."""
        small, divider, large = self.text().rpartition(self._divider)
        if not divider:
            super().paintEvent(event)
            return
        upper = QRect(0, 0, self.width(), round(self.height() * (1 - self._share)))
        lower = self.rect().adjusted(0, upper.height(), 0, 0)
        small += divider.strip()
        if self.fontMetrics().horizontalAdvance(small) > self.width():
            small = small.replace(divider, f"{divider.strip()}\n", 1)
        with smooth_painter(self) as painter:
            draw_fitted(painter, upper, small, self.font(), AT_FOOT)
            painter.setPen(QColor(self._color or self._theme.colors.text))
            pixels = min(self._theme.px(self._large_pixels), 0.8 * lower.height())
            draw_fitted(painter, lower, large, sized(self.font(), pixels, bold=True))


class Picture(QWidget):
    """Art, side by side, as large as its room allows."""

    def __init__(self, *subjects: Move | str) -> None:
        super().__init__()
        self._subjects = subjects
        self.setSizePolicy(_IGNORED, _IGNORED)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Draw each picture in a square."""
        count = len(self._subjects)
        side = min(self.height(), self.width() // count)
        left, top = (self.width() - count * side) // 2, (self.height() - side) // 2
        with smooth_painter(self) as painter:
            for index, subject in enumerate(self._subjects):
                art(subject).paint(painter, QRect(left + index * side, top, side, side))
