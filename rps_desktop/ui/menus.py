"""The menu bar."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, qVersion
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from rps_desktop import __version__
from rps_desktop.control.preferences import THEMES, Preferences
from rps_desktop.ui.log_flow import LogFlow
from rps_desktop.ui.theme import Theme
from rps_desktop.ui.widgets.message_box import MessageBox
from rps_desktop.ui.widgets.repeats import note_popup_closed

_Standard = QKeySequence.StandardKey


def fill_menus(
    window: QWidget,
    menus: Sequence[QMenu],
    logs: LogFlow,
    theme: Theme,
    preferences: Preferences,
    show_help: Callable[[], object],
) -> None:
    """Give the File, View and Help menus their entries."""
    for menu in menus:
        menu.aboutToHide.connect(partial(note_popup_closed, window))
    file, view, help_ = menus
    _add(file, "&New Player Log…", logs.new_log, _Standard.New)
    _add(file, "&Open Player Log…", logs.open_log, _Standard.Open)
    _add(file, "Show in &Folder", logs.show_in_folder)
    file.addSeparator()
    _add(file, "&Quit", window.close, _Standard.Quit, "Ctrl+Q")

    _add(view, "&Full Screen", partial(_toggle_full_screen, window), _Standard.FullScreen, "F11")
    themes, group = view.addMenu("&Theme"), QActionGroup(window)
    for name in THEMES:
        action = group.addAction(_add(themes, f"&{name}", partial(theme.choose, name)))
        action.setCheckable(True)
        action.setChecked(name == preferences.theme)

    def toggle_motion() -> None:
        preferences.reduce_motion = still.isChecked()

    still = _add(view, "&Reduce Motion", toggle_motion)
    still.setCheckable(True)
    still.setChecked(preferences.reduce_motion)

    _add(help_, "&How to Play", show_help, _Standard.HelpContents, "F1")
    _add(help_, "&About", partial(_show_about, window))


def _add(
    menu: QMenu,
    text: str,
    act: Callable[[], object],
    standard: _Standard = _Standard.UnknownKey,
    everywhere: str = "",
) -> QAction:
    """Add an entry with the platform's own shortcuts, and one that is the same everywhere."""
    action = menu.addAction(text)
    shortcuts = [QKeySequence(everywhere)] if everywhere else []
    shortcuts += [keys for keys in QKeySequence.keyBindings(standard) if keys not in shortcuts]
    action.setShortcuts(shortcuts)
    action.setAutoRepeat(False)
    action.triggered.connect(lambda: act())
    return action


def _toggle_full_screen(window: QWidget) -> None:
    window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)


def _show_about(window: QWidget) -> None:
    text = (
        f"{window.windowTitle()} {__version__}\n\n"
        "The old game, with an opponent that reads you and proves that it did not peek.\n\n"
        f"Made with Python and with Qt {qVersion()} and PySide6, which are used under the LGPL v3."
    )
    MessageBox(window, text, {"Close": None}).setIconPixmap(window.windowIcon().pixmap(64))
