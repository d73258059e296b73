"""Lines above the page that tell something without stopping play."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from rps_desktop.ui.announcer import Announcer
from rps_desktop.ui.widgets.buttons import Button
from rps_desktop.ui.widgets.labels import FitLabel
from rps_desktop.ui.widgets.layouts import column, framed, row
from rps_desktop.ui.widgets.painting import LEFT

# More would leave the page no room. The others appear as these are dismissed.
_MOST_SHOWN = 2


class NoticeBar(QWidget):
    """Notices by topic: a new one replaces the last on its topic."""

    def __init__(self, announce: Announcer) -> None:
        super().__init__()
        self._announce = announce
        self._notices: dict[str, tuple[str, QFrame]] = {}
        self._column = column(spacing=1)
        self.setLayout(self._column)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def tell(self, text: str) -> None:
        """Show a notice that is its own topic."""
        self.post(text, text, {})

    def post(
        self,
        topic: str,
        text: str,
        actions: Mapping[str, Callable[[], object]],
        is_lasting: bool = False,
    ) -> None:
        """Show a notice. A lasting one comes first and cannot be dismissed."""
        if topic in self._notices and self._notices[topic][0] == text:
            return
        self.withdraw(topic)
        if not is_lasting:
            actions = {**actions, "Dismiss": partial(self.withdraw, topic)}
        buttons = (Button(label, action, "notice") for label, action in actions.items())
        content = row((FitLabel(text, align=LEFT, lines=2), 1), *buttons, spacing=6)
        frame = framed(content, "warning" if is_lasting else "notice")
        self._notices[topic] = (text, frame)
        self._column.insertWidget(0 if is_lasting else -1, frame)
        self._show_first()
        self._announce(self, text)

    def withdraw(self, topic: str) -> None:
        """Take away the notice on `topic`, if there is one."""
        if topic in self._notices:
            _, frame = self._notices.pop(topic)
            self._column.removeWidget(frame)
            frame.hide()
            frame.deleteLater()
            self._show_first()

    def _show_first(self) -> None:
        for _, frame in self._notices.values():
            frame.setVisible(self._column.indexOf(frame) < _MOST_SHOWN)
