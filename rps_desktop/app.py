"""The one place where the parts are wired together."""

import os
import sys
from functools import partial
from pathlib import Path
from random import Random

from PySide6.QtCore import QMessageLogContext, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from rps_desktop import __version__
from rps_desktop.control.controller import GameController
from rps_desktop.control.preferences import Preferences, data_folder
from rps_desktop.ui.announcer import Announcer, announce
from rps_desktop.ui.crash_report import CrashReporter, report_failed_start
from rps_desktop.ui.main_window import TITLE, MainWindow
from rps_desktop.ui.theme import Theme


def create_window(
    log: Path | None, seed: int | None, preferences: Preferences, announcer: Announcer = announce
) -> MainWindow:
    """Build the game's window. It needs a QApplication, and must be closed in the end."""
    controller = GameController(preferences, Random(seed))
    window = MainWindow(controller, Theme(preferences), preferences, announcer)
    window.appeared.connect(partial(controller.open_first_log, preferences.choose_log(log)))
    return window


def run(log: Path | None, seed: int | None) -> int:
    """Show the window until it is closed, and return the exit status."""
    preferences = Preferences()
    application = _start_qt()
    application.setApplicationDisplayName(TITLE)
    application.setApplicationVersion(__version__)
    application.setDesktopFileName("rps-desktop")
    error_log = data_folder() / "errors.log"
    try:
        window = create_window(log, seed, preferences)
    except Exception as error:
        report_failed_start(error, error_log)
        return 1
    sys.excepthook = CrashReporter(window, error_log).report
    window.show()
    return application.exec()


def _start_qt() -> QApplication:
    """Make the application. Where no window can open, say so in one line: Qt would abort."""
    messages: list[str] = []

    def collect(kind: QtMsgType, _context: QMessageLogContext, message: str) -> None:
        messages.append(message)
        if kind == QtMsgType.QtFatalMsg:
            print(f"rps-desktop cannot open a window: {_cause(messages)}", file=sys.stderr)
            sys.stderr.flush()
            os._exit(1)

    previous = qInstallMessageHandler(collect)
    # As an argument, because setStyle would have PySide6 build QStyle's many enums.
    application = QApplication([*sys.argv[:1], "-style", "Fusion"])
    qInstallMessageHandler(previous)
    for message in messages:
        print(message, file=sys.stderr)
    return application


def _cause(messages: list[str]) -> str:
    has_display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if sys.platform == "linux" and not has_display:
        return "there is no display. --leaderboard and --stats need none."
    return " ".join(messages[0].split())
