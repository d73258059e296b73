"""Opening a player log, and what the window says about the one in use."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QLabel

from rps_desktop.control.controller import GameController
from rps_desktop.engine.sentences import counted
from rps_desktop.ui.widgets.message_box import MessageBox
from rps_desktop.ui.widgets.notices import NoticeBar

CSV_FILES = "Player logs (*.csv *.tsv *.txt);;All files (*)"
_PROBLEMS_IN_BOX = 10
_PROBLEMS_IN_DETAILS = 5000


class LogFlow(QObject):
    """The File menu's actions, the log's `name` in the status bar, and notices about the log."""

    def __init__(self, name: QLabel, controller: GameController, notices: NoticeBar) -> None:
        super().__init__(name.window())
        self._window = name.window()
        self._controller = controller
        self._notices = notices
        self._problems: Sequence[object] = []
        self._name = name
        controller.log_changed.connect(self._begin_log)
        controller.totals_changed.connect(self._show_problems)
        controller.log_refused.connect(self._offer_another)
        controller.log_trouble_changed.connect(self._show_trouble)
        controller.log_vanished.connect(self._ask_to_restore)
        controller.noticed.connect(notices.tell)

    def open_log(self) -> None:
        """Ask for a log and open it."""
        start = str(self._folder())
        path, _ = QFileDialog.getOpenFileName(self._window, "Open Player Log", start, CSV_FILES)
        if path:
            self._controller.open_log(Path(path))

    def new_log(self) -> None:
        """Ask for a name and begin an empty log. An existing file is never replaced."""
        name, _ = QFileDialog.getSaveFileName(
            self._window,
            "New Player Log",
            str(self._folder() / "class.csv"),
            CSV_FILES,
            options=QFileDialog.Option.DontConfirmOverwrite,
        )
        if name:
            path = Path(name)
            self._controller.open_log(
                path if path.suffix else path.with_suffix(".csv"), create=True
            )

    def show_in_folder(self) -> None:
        """Open the log's folder in the file manager."""
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(self._folder())):
            self._notices.tell(f"No file manager could open {self._folder()}.")

    def _folder(self) -> Path:
        return self._controller.log_path.parent if self._controller.log_path else Path.home()

    def _begin_log(self) -> None:
        self._notices.dismiss_all()
        self._problems = []
        self._name.setText(f"Player log: {self._controller.log_path}")

    def _show_problems(self) -> None:
        problems = self._controller.problems
        if problems is self._problems or problems == self._problems:
            return
        self._problems = problems
        self._notices.withdraw("problems")
        if problems:
            text = f"{counted(len(problems), 'row')} of the log could not be read. {problems[0]}"
            self._notices.post("problems", text, {"Details…": self._list_problems})

    def _list_problems(self) -> None:
        lines = [str(problem) for problem in self._problems[:_PROBLEMS_IN_DETAILS]]
        heading = "These rows are left out of the totals, and stay in the file until you mend them."
        text = "\n".join([heading, "", *lines[:_PROBLEMS_IN_BOX]])
        details = ""
        if len(lines) > _PROBLEMS_IN_BOX:
            text += f"\n… and {len(self._problems) - _PROBLEMS_IN_BOX} more"
            details = "\n".join(lines)
        actions = {"Show in Folder": self.show_in_folder, "Close": None}
        MessageBox(self._window, text, actions, details)

    def _offer_another(self, cause: str) -> None:
        MessageBox(self._window, cause, {"Open Another…": self.open_log, "Cancel": None})

    def _show_trouble(self, cause: str) -> None:
        self._notices.withdraw("trouble")
        if cause:
            text = f"The player log cannot be used. {cause}"
            self._notices.post("trouble", text, {"Open Another…": self.open_log}, is_lasting=True)

    def _ask_to_restore(self) -> None:
        actions: dict[str, Callable[[], object]] = {
            "Restore": partial(self._controller.recreate_log, restore=True),
            "Start Empty": partial(self._controller.recreate_log, restore=False),
        }
        text = f"{self._controller.log_path} has vanished."
        self._notices.post("trouble", text, actions, is_lasting=True)
        question = f"{text}\nRestore it as it was last read, or start empty?"
        box = MessageBox(self._window, question, {**actions, "Not Now": None})
        # The question is void once the file is back, or its folder has gone as well.
        self._controller.log_trouble_changed.connect(box.reject)
