"""The window: notices above a stack of pages."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QSize, QTimer, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeyEvent,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QMainWindow

from rps_desktop.control.controller import GameController
from rps_desktop.control.preferences import Preferences
from rps_desktop.ui.announcer import Announcer
from rps_desktop.ui.navigator import Navigator
from rps_desktop.ui.pages.page import Context, Place
from rps_desktop.ui.theme import SMALLEST_WINDOW, Theme
from rps_desktop.ui.widgets.labels import FitLabel
from rps_desktop.ui.widgets.layouts import column, framed
from rps_desktop.ui.widgets.notices import NoticeBar
from rps_desktop.ui.widgets.painting import art

TITLE = "Rock, Paper, Scissors"
_FIRST_SIZE = QSize(900, 660)
_TITLE_BAR = QSize(0, 32)


class MainWindow(QMainWindow):
    """Holds the pages, hands them the keys, and closes only when nothing would be lost."""

    appeared = Signal()
    """The first frame is on the screen, so work that the menu does not need can begin."""

    def __init__(
        self,
        controller: GameController,
        theme: Theme,
        preferences: Preferences,
        announce: Announcer,
    ) -> None:
        super().__init__()
        self.controller = controller
        self._theme = theme
        self._preferences = preferences
        self._may_lose_rounds = False
        self._has_appeared = False
        controller.setParent(self)
        theme.setParent(self)
        self.setWindowTitle(TITLE)
        self.setAcceptDrops(True)
        self._restore_size()

        self._notices = NoticeBar(announce)
        self.pages = Navigator(Context(controller, theme, announce))
        self.pages.quit_chosen.connect(self._quit)
        self.setCentralWidget(framed(column(self._notices, (self.pages, 1), spacing=0)))
        self._menus = [self.menuBar().addMenu(title) for title in ("&File", "&View", "&Help")]
        self._log_name = FitLabel(role="proof")
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().addPermanentWidget(self._log_name, 1)
        # Styled last, because Qt would style a widget again each time it is put into another.
        theme.fit(self.size())
        self.pages.page.default_focus().setFocus()

    def _complete(self) -> None:
        """Load and add what the first frame could do without."""
        from rps_desktop.ui.log_flow import LogFlow
        from rps_desktop.ui.menus import fill_menus
        from rps_desktop.ui.save_flow import SaveFlow
        from rps_desktop.ui.widgets.repeats import RepeatFilter

        self.windowHandle().installEventFilter(RepeatFilter(self))
        self._theme.follow_system()
        self.setWindowIcon(art("icon"))
        self._saving = SaveFlow(self, self.controller, self._notices, self._quit_without_saving)
        self.pages.currentChanged.connect(self._saving.stay)
        logs = LogFlow(self._log_name, self.controller, self._notices)
        show_help = partial(self.pages.go, Place.HELP)
        fill_menus(self, self._menus, logs, self._theme, self._preferences, show_help)
        self.appeared.emit()

    def _restore_size(self) -> None:
        zoom, screen = self._theme.font_zoom, self.screen().availableSize() - _TITLE_BAR
        self.setMinimumSize((SMALLEST_WINDOW * zoom).boundedTo(screen))
        if not self.restoreGeometry(self._preferences.geometry):
            self.resize((_FIRST_SIZE * zoom).boundedTo(screen))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Complete the window once its first frame is out."""
        if not self._has_appeared:
            self._has_appeared = True
            QTimer.singleShot(0, self, self._complete)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Zoom the pages with the window."""
        self._theme.fit(self.size())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Give the page each key that no control has used, wherever the focus is."""
        if not event.isAutoRepeat():
            self.pages.page.handle_key(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """Welcome a file."""
        if _dropped_file(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        """Open a dropped file as the log."""
        if path := _dropped_file(event.mimeData()):
            self.controller.open_log(path)

    def closeEvent(self, event: QCloseEvent) -> None:
        """Stay open until every round is saved or given up."""
        if self.controller.has_unsaved_rounds and not self._may_lose_rounds:
            event.ignore()
            self._saving.save_and_then(self.close)
        else:
            self._preferences.geometry = self.saveGeometry()
            # The worker may be waiting for a lock, and the window must not seem frozen.
            self.hide()
            self.controller.shut_down()

    def _quit(self) -> None:
        if self.controller.player and self.pages.place is not Place.GOODBYE:
            self._saving.save_and_then(partial(self.pages.go, Place.GOODBYE))
        else:
            self.close()

    def _quit_without_saving(self) -> None:
        self._may_lose_rounds = True
        self.close()


def _dropped_file(data: QMimeData) -> Path | None:
    files = [url.toLocalFile() for url in data.urls() if url.isLocalFile()]
    return Path(files[0]) if len(files) == 1 else None
