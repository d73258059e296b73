"""Speech for screen readers."""

import unicodedata

from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QLabel, QWidget


def announce(source: QWidget, *texts: str) -> None:
    """Have a screen reader, if one is running, say the texts."""
    if speech := spoken(*texts):
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(source, speech))


def spoken(*texts: str) -> str:
    """The texts as one, with a full stop to make a pause after each line."""
    lines = [line.strip() for text in texts for line in text.splitlines() if line.strip()]
    return " ".join([*map(_with_full_stop, lines[:-1]), *lines[-1:]])


def texts_in(area: QWidget) -> list[str]:
    """What the labels on show in `area` say. They take no focus, so Tab never leads to them."""
    texts = []
    for label in area.findChildren(QLabel):
        if label.isVisibleTo(area):
            # A label without text is a picture, such as a chart.
            picture = [label.accessibleName(), label.accessibleDescription()]
            texts += [label.text()] if label.text() else picture
    return texts


def _with_full_stop(line: str) -> str:
    is_punctuated = unicodedata.category(line[-1]) == "Po"
    return line if is_punctuated else f"{line}."
