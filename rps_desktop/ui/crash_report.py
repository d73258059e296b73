"""The last resort for an exception that nothing expected."""

import sys
import time
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, QTimer, Signal

from rps_desktop import __version__
from rps_desktop.ui.main_window import MainWindow


class CrashReporter(QObject):
    """Saves what is unsaved, writes the traceback to a file, and says where."""

    _reported = Signal(str)

    def __init__(self, window: MainWindow, file: Path) -> None:
        super().__init__(window)
        self._window = window
        self._file = file
        self._is_showing = False
        # The signal leaves the worker's thread, and the timer a paint, if the fault was in one.
        self._reported.connect(self._show_soon)

    def report(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """A `sys.excepthook`."""
        self._reported.emit(_write_down(error, self._file))

    def _show_soon(self, text: str) -> None:
        QTimer.singleShot(0, self, partial(self._show, text))

    def _show(self, text: str) -> None:
        from rps_desktop.ui.widgets.message_box import MessageBox

        # One box at a time: a fault in painting comes again with every frame.
        if not self._is_showing:
            self._is_showing = True
            # The box first: saving may be the very thing that fails.
            MessageBox(self._window, text, {"Close": self._allow_another})
            self._window.controller.save()

    def _allow_another(self) -> None:
        self._is_showing = False


def report_failed_start(error: BaseException, file: Path) -> None:
    """The same report where there is no window. It returns when the box is closed."""
    from rps_desktop.ui.widgets.message_box import MessageBox

    MessageBox(None, _write_down(error, file), {"Close": None}).exec()


def _write_down(error: BaseException, file: Path) -> str:
    """Add the traceback to `file`, and return what to tell the player."""
    import traceback

    details = "".join(traceback.format_exception(error))
    sys.stderr.write(details)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {__version__}\n{details}\n")
        where = f"The details are in {file}."
    except OSError as failure:
        where = f"The details could not be written down: {failure}"
    return f"Something went wrong: {type(error).__name__}: {error}\n{where}"
