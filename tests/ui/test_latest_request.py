"""At most one request is under way, and the last answer is about the latest state."""

import pytest
from PySide6.QtCore import QObject
from shiboken6 import delete

from rps_desktop.ui.latest_request import LatestRequest


class Asker(QObject):
    def __init__(self):
        super().__init__()
        self.open, self.answers = [], []
        self.request = LatestRequest(self, self._ask, self._note, self._note)

    def _ask(self, *callbacks):
        self.open.append(callbacks)

    def _note(self, answer):
        self.answers.append((answer, self.request.is_outdated))


@pytest.mark.parametrize("callback", [0, 1], ids=["after an answer", "after a failure"])
def test_many_changes_during_one_request_give_one_more(callback):
    asker = Asker()
    for _ in range(3):
        asker.request.renew()
    asker.open.pop()[callback]("old")
    asker.open.pop()[0]("new")
    assert (asker.answers, asker.open) == ([("old", True), ("new", False)], [])


def test_a_widget_that_is_gone_gets_no_answer():
    asker = Asker()
    asker.request.renew()
    asker.request.renew()
    delete(asker)
    asker.open.pop()[0]("late")
    assert (asker.answers, asker.open) == ([], [])
