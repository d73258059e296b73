"""Reads and clicks the topmost dialog and its table."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox, QComboBox, QLabel, QTableView, QWidget


def table(game):
    (view,) = game.visible(QTableView)
    return view


def rows(game):
    model = table(game).model()
    columns = [c for c in range(model.columnCount()) if not table(game).isColumnHidden(c)]
    return [[model.index(r, c).data() for c in columns] for r in range(model.rowCount())]


def said(game):
    """What the topmost dialog says."""
    return "\n".join(label.text() for label in game.visible(QLabel))


def everything_said(game):
    """All that the topmost dialog or the window shows, tells a screen reader or has as a tip."""
    texts = [said(game), *game.buttons]
    for widget in game.visible(QWidget):
        texts += [widget.accessibleName(), widget.accessibleDescription(), widget.toolTip()]
    return "\n".join(filter(None, texts))


def select(game, name, column=0):
    """Click on a player's row."""
    game.top.activateWindow()
    assert QTest.qWaitForWindowActive(game.top)
    view = table(game)
    cell = view.model().index([row[column] for row in rows(game)].index(name), view.columnAt(1))
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualRect(cell).center())


def tick(game, label):
    """Click on a check box."""
    (box,) = [box for box in game.visible(QCheckBox) if box.text() == label]
    QTest.mouseClick(box, Qt.MouseButton.LeftButton, pos=QPoint(8, box.height() // 2))
    game.settle()


def give_roles(game, *roles):
    """Choose Review's open roles, from the left."""
    boxes = [box for box in game.visible(QComboBox) if box.currentIndex() < 0]
    for box, role in zip(boxes, roles, strict=False):
        box.setCurrentText(role)
    game.settle()
