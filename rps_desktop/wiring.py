"""The one place where the parts are wired together."""

from functools import cache
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from rps_desktop import paths
from rps_desktop.control.controller import GameController
from rps_desktop.control.preferences import Preferences
from rps_desktop.language import _
from rps_desktop.ui.log_flow import LogFlow
from rps_desktop.ui.main_window import MainWindow
from rps_desktop.ui.menus import Menus
from rps_desktop.ui.navigator import Navigator
from rps_desktop.ui.quitting import Quitting
from rps_desktop.ui.save_flow import SaveFlow
from rps_desktop.ui.widgets.painting import art

if TYPE_CHECKING:
    from rps_desktop.ui.classroom.class_tools import ClassTools


def wire(window: MainWindow, preferences: Preferences, log: Path | None, seed: int | None) -> None:
    """Put the game behind the window's menu page, and open the log. The window owns the parts."""
    window.setWindowIcon(art("icon"))
    controller = GameController(preferences, Random(seed))
    controller.setParent(window)

    @cache
    def class_tools() -> "ClassTools":
        # Loaded on first use, since most players never open a teacher's tool.
        from rps_desktop.ui.classroom.class_tools import ClassTools

        return ClassTools(window, controller, preferences)

    logs = LogFlow(window, controller, class_tools)
    saving = SaveFlow(window, controller)
    controller.open_first_log(preferences.choose_log(log))
    navigator = Navigator(window, controller)
    Quitting(window, controller, navigator, saving)
    Menus(window, controller, preferences, navigator, logs, class_tools)
    if paths.is_translocated():
        window.notices.tell(
            _(
                "macOS is running a hidden copy of the game, which cannot see a player log beside"
                " it. Move the game in the Finder, or use Open Player Log."
            )
        )
