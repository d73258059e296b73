"""The page on which one plays the computer."""

from PySide6.QtGui import QGuiApplication

from rps_desktop.engine import sentences
from rps_desktop.engine.game import Result, SoloGame
from rps_desktop.engine.opponents import HABIT, RANDOM
from rps_desktop.engine.rules import Outcome
from rps_desktop.engine.seal import Seal
from rps_desktop.ui.pages.page import Context
from rps_desktop.ui.pages.play import PlayPage
from rps_desktop.ui.widgets.buttons import Button
from rps_desktop.ui.widgets.labels import FitLabel, Label
from rps_desktop.ui.widgets.layouts import column, framed, keep_room_of, row

_HABIT_HINT = "This opponent has a secret habit. Can you spot it?"


class RoundPage(PlayPage):
    """The player's card, the computer's, and what the computer has to say for itself."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, "You", "Computer")
        self._remark = FitLabel()
        self._opened_seal = Label(role="proof")
        self._next_seal = Label(role="proof")
        copy = Button("Copy", self._copy_proof, "tiny")
        copy.setAccessibleName("Copy the sealed text")
        self._proof = framed(row(1, self._opened_seal, copy, self._next_seal, 1, spacing=4))
        self._reveal_habit = Button("Reveal Habit", self.controller.reveal_habit)
        keep_room_of(self._proof)
        self._proof_room = framed(row(self._proof))
        self.setLayout(
            column(
                self.header(self.title, self.round_number, back="Switch Player"),
                (self.table, 1),
                column(self._remark, self._proof_room, spacing=0),
                self.questions(self.what_next()),
                self.hint,
                row(1, self.settings(with_opponent=True), self._reveal_habit, 1),
            )
        )
        self.controller.habit_revealed.connect(self._tell_habit)
        self.follow_totals(self._draw_totals)

    def greet(self, greeting: str) -> None:
        """Open a game with this line, between the cards."""
        self._greeting = greeting
        self.refresh()
        self.announce(greeting)

    def draw_table(self) -> str:
        """Show the round on the table, and return what a screen reader should hear."""
        game = self.game
        assert isinstance(game, SoloGame)
        self._draw_totals()
        self._reveal_habit.setVisible(game.settings.opponent == HABIT)
        self._remark.setVisible(game.settings.opponent != RANDOM)
        self._proof_room.setVisible(game.seal is not None)
        remark = _HABIT_HINT if game.settings.opponent == HABIT else ""
        self._remark.setText((game.result and game.result.explanation) or remark)
        self._draw_proof(game.result.seal if game.result else None, game.seal)
        if game.result:
            return f"{self._draw_result(game.result)} {game.result.explanation}"
        line = self._greeting or "The computer has chosen. Your move"
        self.table.show_waiting(line, "", (False, True), _sealed(game.seal))
        return f"{self.round_number.text()}. {line}"

    def reveal(self) -> None:
        """Turn the computer's card."""
        self.table.reveal(self.table.cards[1:])

    def _draw_totals(self) -> None:
        if player := self.controller.player:
            self.title.setText(player.name)
            self.round_number.setText(f"Round {max(1, player.games + (not self.game.result))}")
            self.table.show_score(player, self.game.match)

    def _draw_result(self, result: Result) -> str:
        played = result.round
        ending = ""
        if played.decided_match:
            ending = sentences.match_result(played.decided_match, self.title.text(), "The computer")
        color = self.theme.colors.of(played.outcome)
        cheer = played.outcome is Outcome.WIN
        return self.table.show_round(played, sentences.solo_result(played), color, ending, cheer)

    def _draw_proof(self, opened: Seal | None, upcoming: Seal | None) -> None:
        self._proof.setVisible(opened is not None)
        if opened:
            self._opened_seal.setText(f"{_sealed(opened)} was {opened.text}")
            self._next_seal.setText(f"Next \N{MIDDLE DOT} {_sealed(upcoming)}")

    def _copy_proof(self) -> None:
        result = self.game.result
        if result and result.seal:
            QGuiApplication.clipboard().setText(result.seal.text)
            self.hint.show_text("Copied. How to Play tells how to check it.")
            self.announce("Copied.")

    def _tell_habit(self, habit: str) -> None:
        self._remark.setText(f"{habit} Now I have a new habit.")
        self.announce(self._remark.text())


def _sealed(seal: Seal | None) -> str:
    return f"Sealed: {seal.digest}" if seal else ""
