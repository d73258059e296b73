"""Small helpers for widgets that paint themselves."""

from functools import cache
from itertools import product

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QIcon, QPainter, QPen
from PySide6.QtWidgets import QWidget

from rps_desktop.engine.rules import Move
from rps_desktop.paths import resource

CENTER = Qt.AlignmentFlag.AlignCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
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
    # Or a sentence that begins with an Arabic name would be laid out from the right.
    painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
    return painter


def pen(color: str, width: float) -> QPen:
    """A line with round ends and corners."""
    return QPen(
        QColor(color),
        width,
        Qt.PenStyle.SolidLine,
        Qt.PenCapStyle.RoundCap,
        Qt.PenJoinStyle.RoundJoin,
    )


def fill_rounded(painter: QPainter, area: QRect | QRectF, color: str, radius: float) -> None:
    """Fill a rounded rectangle."""
    painter.setPen(Qt.PenStyle.NoPen)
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
    painter: QPainter, area: QRect, text: str, font: QFont, align: Qt.AlignmentFlag = CENTER
) -> None:
    """Draw plain text inside `area`: wrapped, then smaller, and only at last cut short."""
    largest = max(font.pixelSize(), _SMALLEST_PIXELS)
    sizes = range(largest, max(_SMALLEST_PIXELS, largest // 2) - 1, -1)
    for wrap, pixels in product((Qt.TextFlag.TextWordWrap, Qt.TextFlag.TextWrapAnywhere), sizes):
        font, flags = sized(font, pixels), align.value | wrap.value
        needed = QFontMetrics(font).boundingRect(area, flags, text)
        # One line may overhang with its spacing, which is generous in some scripts.
        is_one_line = needed.height() < 2 * pixels
        fits_height = needed.height() <= area.height() or (is_one_line and pixels < area.height())
        if needed.width() <= area.width() and fits_height:
            break
    else:
        text = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideMiddle, area.width())
        flags = align.value | Qt.TextFlag.TextSingleLine.value
    painter.setFont(font)
    painter.drawText(area, flags | Qt.TextFlag.TextDontClip.value, text)
