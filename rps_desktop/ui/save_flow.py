"""What the player sees when a save fails, during play or on the way out."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from rps_desktop.control.controller import GameController
from rps_desktop.engine import sentences
from rps_desktop.storage.errors import SaveFailure
from rps_desktop.ui.log_flow import CSV_FILES
from rps_desktop.ui.widgets.message_box import Actions, MessageBox
from rps_desktop.ui.widgets.notices import NoticeBar

_TOPIC, _SLOW = "not saved", "slow save"
_PATIENCE_MILLISECONDS = 400


class SaveFlow(QObject):
    """Opens the box once, then keeps a notice up until a save succeeds."""

    def __init__(
        self,
        window: QWidget,
        controller: GameController,
        notices: NoticeBar,
        quit_anyway: Callable[[], object],
    ) -> None:
        super().__init__(window)
        self._window = window
        self._controller = controller
        self._notices = notices
        self._quit_anyway = quit_anyway
        self._when_saved: Callable[[], object] | None = None
        self._failure: SaveFailure | None = None
        self._has_told = False
        self._box: MessageBox | None = None
        controller.save_ended.connect(self._on_save_ended)
        controller.copy_failed.connect(self._on_copy_failed)
        controller.copy_saved.connect(self._on_copy_saved)
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MILLISECONDS)
        self._patience.timeout.connect(partial(notices.post, _SLOW, "Saving before quitting…", {}))

    def save_and_then(self, leave: Callable[[], object]) -> None:
        """Call `leave` once every round is saved, or ask the player what to do."""
        if self._controller.has_unsaved_rounds:
            self._when_saved = leave
            self._patience.start()
            self._controller.save()
        else:
            leave()

    def stay(self) -> None:
        """The player no longer wants to leave."""
        self._when_saved = None

    def _on_save_ended(self, failure: SaveFailure | None, is_asked_for: bool) -> None:
        self._failure = failure
        if is_asked_for:
            self._patience.stop()
            self._notices.withdraw(_SLOW)
        if failure:
            actions = {"Retry": self._controller.save, "Save a Copy…": self._save_copy}
            text = f"Your latest rounds are not saved yet. {failure.cause}"
            self._notices.post(_TOPIC, text, actions, is_lasting=True)
            if is_asked_for or not (self._has_told or QApplication.activeModalWidget()):
                self._open_box(failure)
            return
        self._has_told = False
        self._notices.withdraw(_TOPIC)
        self._close_box()
        if self._when_saved and not self._controller.has_unsaved_rounds:
            leave, self._when_saved = self._when_saved, None
            leave()

    def _open_box(self, failure: SaveFailure) -> None:
        self._close_box()
        self._has_told = True
        actions: Actions = {
            "Retry": self._controller.save,
            "Save a Copy…": self._save_copy,
            **({"Quit Without Saving": self._quit_anyway} if self._when_saved else {}),
            "Keep Playing": self.stay,
        }
        text = f"{sentences.not_saved(failure.name)}\n{failure.cause}"
        self._box = MessageBox(self._window, text, actions)
        self._box.setIcon(MessageBox.Icon.Warning)
        self._box.finished.connect(self._forget_box)

    def _forget_box(self) -> None:
        self._box = None

    def _close_box(self) -> None:
        if self._box:
            self._box.done(0)

    def _save_copy(self) -> None:
        suggestion = str(Path.home() / "player_log copy.csv")
        path, _ = QFileDialog.getSaveFileName(self._window, "Save a Copy", suggestion, CSV_FILES)
        if path:
            self._controller.save_copy(Path(path))
        elif self._when_saved and self._failure:
            self._open_box(self._failure)

    def _on_copy_failed(self, cause: str) -> None:
        if self._failure:
            self._open_box(self._failure._replace(cause=cause))

    def _on_copy_saved(self, path: Path, another_is_needed: bool) -> None:
        self._notices.tell(f"A copy with the waiting rounds is saved as {path}.")
        if another_is_needed:
            self._controller.save()
        elif self._when_saved:
            self._quit_anyway()
