"""Rows and columns in one expression."""

from PySide6.QtWidgets import QBoxLayout, QFrame, QHBoxLayout, QLayout, QVBoxLayout, QWidget

Item = QWidget | QLayout | int | tuple[QWidget | QLayout, int]
"""A widget or layout, alone or with its stretch factor; a bare number is empty stretch."""


def row(*items: Item, spacing: int = 6) -> QBoxLayout:
    """Items from left to right."""
    return _filled(QHBoxLayout(), items, spacing)


def column(*items: Item, spacing: int = 6) -> QBoxLayout:
    """Items from top to bottom."""
    return _filled(QVBoxLayout(), items, spacing)


def framed(layout: QLayout, role: str = "") -> QFrame:
    """A widget around `layout`. `role` picks its look and padding in the style sheet."""
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(layout)
    return frame


def zoom_spacing(widget: QWidget, zoom: float) -> None:
    """Scale the gaps of the rows and columns in `widget`, which no style sheet reaches."""
    for layout in widget.findChildren(QBoxLayout):
        layout.setSpacing(round(zoom * (layout.property("unzoomed_spacing") or 0)))


def keep_room_of(*widgets: QWidget) -> None:
    """Have widgets keep their place while hidden, so that nothing jumps."""
    for widget in widgets:
        policy = widget.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        widget.setSizePolicy(policy)


def _filled(layout: QBoxLayout, items: tuple[Item, ...], spacing: int) -> QBoxLayout:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    layout.setProperty("unzoomed_spacing", spacing)
    for item in items:
        content, stretch = item if isinstance(item, tuple) else (item, 0)
        if isinstance(content, int):
            layout.addStretch(content)
        elif isinstance(content, QWidget):
            layout.addWidget(content, stretch)
        else:
            layout.addLayout(content, stretch)
    return layout
