"""How to Play."""

from PySide6.QtWidgets import QGridLayout

from rps_desktop.engine.rules import CLASSIC, RULE_SETS
from rps_desktop.ui.pages.page import Context, Page
from rps_desktop.ui.widgets.fields import DropDown
from rps_desktop.ui.widgets.labels import FitLabel, Label
from rps_desktop.ui.widgets.layouts import column, framed, row
from rps_desktop.ui.widgets.painting import LEFT
from rps_desktop.ui.widgets.rule_diagram import RuleDiagram

_KEYS = {
    "R  P  S": "Throw Rock, Paper or Scissors",
    "L  K": "Throw Lizard or Spock",
    "1 \N{EN DASH} 4": "Take a numbered choice",
    "Tab": "Move on; the arrows do too",
    "Enter": "Take the marked choice",
    "Esc": "Go back",
    "F1": "Open this page",
}
_OPPONENTS = (
    "Random cannot be read. Creature of Habit has a secret habit: spot it and win."
    " Mind Reader learns yours."
)
_SEAL = (
    "Before you throw, Mind Reader's card shows a seal: the start of the SHA-256 of a secret text"
    " that names its move. After the round you see the text, and no other move would fit that"
    " seal. To check, copy it and run: printf %s TEXT | sha256sum"
)


class HelpPage(Page):
    """The rules as a diagram, the keys, and the seal."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._rules = DropDown("Rules", {rules: rules.name for rules in RULE_SETS.values()})
        self._diagram = RuleDiagram(self.theme)
        self._sentences = FitLabel(role="small", lines=5)
        self._rules.currentIndexChanged.connect(self.refresh)
        keys = QGridLayout()
        keys.setVerticalSpacing(3)
        keys.setHorizontalSpacing(10)
        keys.setColumnStretch(1, 1)
        for line, (key, meaning) in enumerate(_KEYS.items()):
            keys.addWidget(Label(key, "key"), line, 0)
            keys.addWidget(FitLabel(meaning, "small", LEFT), line, 1)
        rules = column(
            row(Label("What beats what", "strong"), 1, self._rules),
            (self._diagram, 1),
            self._sentences,
        )
        notes = column(
            Label("Keys", "strong"),
            keys,
            1,
            Label("Opponents", "strong"),
            FitLabel(_OPPONENTS, "small", LEFT, lines=3),
            1,
            Label("Proof that it does not peek", "strong"),
            FitLabel(_SEAL, "small", LEFT, lines=5),
            spacing=3,
        )
        panels = row(*((framed(part, "panel"), 1) for part in (rules, notes)))
        self.setLayout(
            column(self.header(FitLabel("How to Play", "title")), (panels, 1), self.hint)
        )

    def reset(self) -> None:
        """Open at the rules in play."""
        game = self.controller.game
        self._rules.show_value(game.settings.rules if game else CLASSIC)

    def refresh(self) -> None:
        """Draw the chosen rules."""
        self._diagram.show_rules(self._rules.value())
        self._sentences.setText(self._diagram.accessibleDescription())
