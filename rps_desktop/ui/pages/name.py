"""The pages that ask for a name."""

from PySide6.QtCore import QStringListModel, Signal
from PySide6.QtWidgets import QCompleter, QWidget

from rps_desktop.engine.players import alphabetical, single_spaced
from rps_desktop.engine.rules import Move
from rps_desktop.ui.pages.page import Context, Page, Place
from rps_desktop.ui.widgets.buttons import Button
from rps_desktop.ui.widgets.fields import TextField
from rps_desktop.ui.widgets.labels import FitLabel, Picture
from rps_desktop.ui.widgets.layouts import column, row
from rps_desktop.ui.widgets.repeats import note_popup_closed

_QUESTION = "What is your name?"
_MOST_SUGGESTIONS = 50


class NamePage(Page):
    """Asks for a name, and stays until the controller has accepted it."""

    name_entered = Signal(str)
    back = Place.MENU

    def __init__(self, context: Context, title: str, picture: Move) -> None:
        super().__init__(context)
        self.hint = FitLabel(role="muted", lines=3)
        self.field = TextField(_QUESTION, "name")
        self._is_waiting = False
        self.field.returnPressed.connect(self._submit)
        self.field.textEdited.connect(self.reset_hint)
        self.controller.name_refused.connect(self._refuse)
        self.setLayout(
            column(
                self.header(FitLabel(title, "round")),
                2,
                (Picture(picture), 5),
                FitLabel(_QUESTION, "hero"),
                row(1, (self.field, 4), 1),
                self.hint,
                row(1, Button("Continue", self._submit, "primary"), 1),
                5,
            )
        )

    def reset(self) -> None:
        """Begin with an empty field."""
        self.field.clear()
        self.controller.prepare_to_save()

    def enter(self) -> None:
        """Take a name again, even if the answer to the last one came while the page was away."""
        self._is_waiting = False
        super().enter()

    def default_focus(self) -> QWidget:
        """The field."""
        return self.field

    def valid_keys(self) -> str:
        """What to do here."""
        return "Type your name and press Enter."

    def _submit(self) -> None:
        # A second Enter must not find the name taken by the first.
        if self.isVisible() and not self._is_waiting:
            self._is_waiting = True
            self.name_entered.emit(self.field.text())

    def _refuse(self, reason: str) -> None:
        if self.isVisible():
            self._is_waiting = False
            self.tell(reason)
            self.field.setFocus()
            self.field.selectAll()


class NewGamePage(NamePage):
    """Asks for a name that is free."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, "Start New Game", Move.PAPER)
        self.name_entered.connect(self.controller.start_new_game)


class LoadGamePage(NamePage):
    """Asks for a name from the log, and suggests some."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, "Load Game", Move.ROCK)
        self.name_entered.connect(self.controller.load_game)
        self._suggestions = QStringListModel(self)
        # Filtered here, by the game's own idea of which names are alike.
        self._completer = QCompleter(self._suggestions, self)
        self._completer.setWidget(self.field)
        self._completer.highlighted[str].connect(self.field.setText)  # type: ignore[index]
        self._completer.activated[str].connect(self._pick)  # type: ignore[index]
        self.field.textEdited.connect(self._suggest)

    def _suggest(self, text: str) -> None:
        start = alphabetical(single_spaced(text))
        names = (player.name for player in self.controller.players())
        found = [name for name in names if alphabetical(name).startswith(start)] if start else []
        self._suggestions.setStringList(sorted(found, key=alphabetical)[:_MOST_SUGGESTIONS])
        self._completer.complete()
        if popup := self._completer.popup():
            popup.setAccessibleName("Suggested names")

    def _pick(self, name: str) -> None:
        note_popup_closed(self)
        self.field.setText(name)
        self._submit()
