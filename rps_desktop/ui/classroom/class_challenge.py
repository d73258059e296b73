"""Beginning and ending a class's challenge."""

from functools import partial

from rps_desktop import classroom
from rps_desktop.control.controller import GameController, Job
from rps_desktop.language import _
from rps_desktop.ui.classroom.progress import ProgressDialog
from rps_desktop.ui.main_window import MainWindow
from rps_desktop.ui.widgets.message_box import MessageBox


class ClassChallenge:
    """The File menu's entries for it. Each asks first."""

    def __init__(self, window: MainWindow, controller: GameController) -> None:
        self._window = window
        self._controller = controller

    def begin(self) -> None:
        """Start another challenge for everyone who shares the log."""
        start = partial(self._change, classroom.new_challenge, _("A new challenge has begun."))
        question = _("Start another challenge for everyone who shares this log?")
        MessageBox(self._window, question, {_("New Challenge"): start, _("Cancel"): None})

    def _change(self, job: Job[None], news: str) -> None:
        progress = ProgressDialog(self._window, _("Changing the log…"))
        self._controller.ask(job, *progress.callbacks(lambda _: self._window.notices.tell(news)))
