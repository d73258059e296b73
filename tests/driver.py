"""Plays the real window as a user does: keys, clicks, and reading what it shows."""

from contextlib import contextmanager

from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLabel, QMenu, QMessageBox, QPushButton

from rps_desktop.app import create_window
from rps_desktop.control.preferences import Preferences
from rps_desktop.engine.rules import Outcome
from rps_desktop.ui.pages.play import LETTERS

LEFT_BUTTON, NO_MODIFIER = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


@contextmanager
def waiting_for(signal, seconds=15):
    """Run the event loop after the block until `signal` has come."""
    loop, came = QEventLoop(), []
    loop.connection = signal.connect(lambda *_: (came.append(True), loop.quit()))
    timer = QTimer(singleShot=True, interval=seconds * 1000)
    timer.timeout.connect(loop.quit)
    timer.start()
    try:
        yield
        if not came:
            loop.exec()
    finally:
        timer.stop()
        QObject.disconnect(loop.connection)
    assert came, f"{signal} did not come"


def pause(milliseconds):
    """Let the window run for a while. For screenshots and benchmarks: tests wait on signals."""
    timer = QTimer(singleShot=True, interval=milliseconds)
    with waiting_for(timer.timeout):
        timer.start()


class Driver(QObject):
    """One window. Each action returns once the storage thread has caught up with it."""

    _worker_is_idle = Signal()
    _settled = Signal()

    def __init__(self, log, settings_folder, seed=1):
        super().__init__()
        self.spoken = []
        self.window = create_window(
            log, seed, Preferences(settings_folder), lambda _, text: self.spoken.append(text)
        )
        self.controller = self.window.controller
        self._worker_is_idle.connect(self._settled, Qt.ConnectionType.QueuedConnection)
        with waiting_for(self.controller.log_changed):
            self.window.show()
        self.activate()
        self.settle()

    def activate(self):
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window)

    def settle(self):
        worker = self.controller._worker
        # Twice, because a job may post another.
        for _ in range(2):
            if self.window.isVisible():
                with waiting_for(self._settled):
                    worker.post(self._worker_is_idle.emit)
        if self.window.isVisible() and not self.box:
            self.activate()

    def shut_down(self):
        self.controller.shut_down()
        self.window.hide()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    @property
    def focus(self):
        top = self.box or self.window
        return QApplication.activePopupWidget() or top.focusWidget() or top

    def press(self, *keys):
        """Press keys named as in a menu: "r", "Enter", "Ctrl+Q"."""
        for key in keys:
            if len(key) == 1:
                self.type(key)
            else:
                keys = QKeySequence(key.replace("Enter", "Return"))[0]
                QTest.keyClick(self.focus, keys.key(), keys.keyboardModifiers())
            self.settle()

    def type(self, text, held=False):
        """Send characters of any script, without waiting for anything."""
        for char in text:
            key = {"\r": Qt.Key.Key_Return, "\x1b": Qt.Key.Key_Escape}.get(char, ord(char.upper()))
            for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
                QApplication.sendEvent(self.focus, QKeyEvent(kind, key, NO_MODIFIER, char, held))

    def click(self, label, how=QTest.mouseClick):
        """Click on the window at the place where a button is."""
        button = self.button(label)
        top = button.window()
        QApplication.processEvents()
        how(top.windowHandle(), LEFT_BUTTON, NO_MODIFIER, button.mapTo(top, button.rect().center()))
        self.settle()

    def choose(self, setting, value):
        """Pick a value from a drop-down with the keyboard."""
        box = self.drop_down(setting)
        box.setFocus()
        self.press("Space")
        view = box.view()
        for key in [Qt.Key.Key_Home, *[Qt.Key.Key_Down] * box.findText(value), Qt.Key.Key_Return]:
            QTest.keyClick(view, key)
        self.settle()
        assert box.currentText() == value

    def menu(self, label):
        """Take an entry of the menu bar."""
        actions = [a for menu in self.window.findChildren(QMenu) for a in menu.actions()]
        next(action for action in actions if action.text().replace("&", "") == label).trigger()
        self.settle()

    def start(self, name, key="1"):
        self.press(key)
        self.type(name)
        self.press("Enter")

    def load(self, name):
        self.start(name, key="2")

    def key_for(self, outcome):
        """The letter that gets `outcome`, found by peeking at the computer's move."""
        game = self.controller.game
        rules = game.settings.rules
        return next(
            LETTERS[move].lower()
            for move in rules.moves
            if rules.outcome(move, game._computers_move) is outcome
        )

    def play(self, outcomes):
        """Play a round for each W, L or T."""
        for letter in outcomes:
            self.press(
                self.key_for({"W": Outcome.WIN, "L": Outcome.LOSS, "T": Outcome.TIE}[letter])
            )

    def visible(self, kind):
        top = self.box or self.window
        return [widget for widget in top.findChildren(kind) if widget.isVisible()]

    def button(self, label):
        return next(button for button in self.visible(QPushButton) if button.text() == label)

    def drop_down(self, name):
        return next(box for box in self.visible(QComboBox) if box.accessibleName() == name)

    @property
    def box(self):
        boxes = [box for box in self.window.findChildren(QMessageBox) if box.isVisible()]
        return boxes[-1] if boxes else None

    @property
    def buttons(self):
        return [button.text() for button in self.visible(QPushButton)]

    @property
    def lines(self):
        """Every line of text on show in the window."""
        labels = (label for label in self.window.findChildren(QLabel) if label.isVisible())
        return [
            line
            for label in labels
            if label.window() is self.window
            for line in label.text().splitlines()
        ]

    @property
    def text(self):
        return "\n".join(self.lines)
