"""Small helpers for widgets that paint themselves."""

from functools import cache
from itertools import product

from PySide6 import QtCore
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QFont, QFontMetrics, QIcon, QPainter, QPen
from PySide6.QtWidgets import QWidget

from rps_desktop.engine.rules import Move
from rps_desktop.paths import resource

# Qt's flags for drawText, by value, so that the menu page needs no `Qt`: see docs/performance.md.
LEFT, RIGHT, CENTER, AT_FOOT = 0x81, 0x82, 0x84, 0x44
_ONE_LINE, NO_CLIP, _WRAP_WORDS, _WRAP_ANYWHERE = 0x100, 0x200, 0x1000, 0x2000
# Or a sentence that begins with an Arabic name would be laid out from the right.
_LEFT_TO_RIGHT = 0x20000
_SMALLEST_PIXELS = 10


@cache
def art(subject: Move | str) -> QIcon:
    """The picture of a move, or another from resources/art. It draws sharp at any size."""
    name = subject.name.lower() if isinstance(subject, Move) else subject
    return QIcon(str(resource(f"art/{name}.svg")))


def smooth_painter(widget: QWidget) -> QPainter:
    """A painter to use in a `with` block."""
    painter = QPainter(widget)
    painter.setRenderHints(
        QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
    )
    return painter


def pen(color: str, width: float) -> QPen:
    """A line with round ends and corners."""
    return QPen(
        QColor(color),
        width,
        QtCore.Qt.PenStyle.SolidLine,
        QtCore.Qt.PenCapStyle.RoundCap,
        QtCore.Qt.PenJoinStyle.RoundJoin,
    )


def fill_rounded(painter: QPainter, area: QRect | QRectF, color: str, radius: float) -> None:
    """Fill a rounded rectangle."""
    painter.setPen(QtCore.Qt.PenStyle.NoPen)
    painter.setBrush(QColor(color))
    painter.drawRoundedRect(area, radius, radius)


def sized(font: QFont, pixels: float, bold: bool = False) -> QFont:
    """`font` at another size."""
    font = QFont(font)
    font.setPixelSize(max(1, round(pixels)))
    if bold:
        font.setWeight(QFont.Weight.Bold)
    return font


def draw_fitted(
    painter: QPainter, area: QRect, text: str, font: QFont, align: int = CENTER
) -> None:
    """Draw plain text inside `area`: wrapped, then smaller, and only at last cut short."""
    largest = max(font.pixelSize(), _SMALLEST_PIXELS)
    sizes = range(largest, max(_SMALLEST_PIXELS, largest // 2) - 1, -1)
    for wrap, pixels in product((_WRAP_WORDS, _WRAP_ANYWHERE), sizes):
        font, flags = sized(font, pixels), align | wrap
        needed = QFontMetrics(font).boundingRect(area, flags, text)
        # One line may overhang with its spacing, which is generous in some scripts.
        is_one_line = needed.height() < 2 * pixels
        fits_height = needed.height() <= area.height() or (is_one_line and pixels < area.height())
        if needed.width() <= area.width() and fits_height:
            break
    else:
        in_middle = QtCore.Qt.TextElideMode.ElideMiddle
        text = QFontMetrics(font).elidedText(text, in_middle, area.width())
        flags = align | _ONE_LINE
    painter.setFont(font)
    painter.drawText(area, flags | NO_CLIP | _LEFT_TO_RIGHT, text)
