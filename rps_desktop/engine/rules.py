"""Moves and rule sets. A rule set is a table, so another one needs no code."""

from collections.abc import Mapping
from enum import Enum
from typing import NamedTuple


class Move(Enum):
    """What a player can throw. The value is the name that players read."""

    ROCK = "Rock"
    PAPER = "Paper"
    SCISSORS = "Scissors"
    LIZARD = "Lizard"
    SPOCK = "Spock"

    # Enum's own hash is written in Python, and a long history is looked up move by move.
    __hash__ = object.__hash__


class Outcome(Enum):
    """How a round went for the side that is named first."""

    WIN = 1
    TIE = 0
    LOSS = -1


class RuleSet(NamedTuple):
    """The moves of one game, with a verb for each (winner, loser) pair."""

    key: str
    name: str
    moves: tuple[Move, ...]
    verbs: Mapping[tuple[Move, Move], str]
    greeting: str = ""
    win_line: str = "You chose {own}. The computer chose {other}. You win!"
    loss_line: str = "You chose {own}. The computer chose {other}. You lose!"
    tie_line: str = "You chose {own}. The computer chose {other}. You tie!"

    def __hash__(self) -> int:
        return hash(self.key)

    def outcome(self, own: Move, other: Move) -> Outcome:
        """How `own` fares against `other`."""
        if (own, other) in self.verbs:
            return Outcome.WIN
        if (other, own) in self.verbs:
            return Outcome.LOSS
        for move in (own, other):
            if move not in self.moves:
                raise ValueError(f"{move} is not a move under {self.name} rules")
        return Outcome.TIE


CLASSIC = RuleSet(
    key="classic",
    name="Classic",
    moves=(Move.ROCK, Move.PAPER, Move.SCISSORS),
    verbs={
        (Move.ROCK, Move.SCISSORS): "smashes",
        (Move.SCISSORS, Move.PAPER): "cuts",
        (Move.PAPER, Move.ROCK): "wraps",
    },
)

LIZARD_SPOCK = RuleSet(
    key="lizard-spock",
    name="Lizard-Spock",
    moves=(*CLASSIC.moves, Move.LIZARD, Move.SPOCK),
    verbs={
        **CLASSIC.verbs,
        (Move.ROCK, Move.LIZARD): "crushes",
        (Move.LIZARD, Move.SPOCK): "poisons",
        (Move.SPOCK, Move.SCISSORS): "smashes",
        (Move.SCISSORS, Move.LIZARD): "decapitates",
        (Move.LIZARD, Move.PAPER): "eats",
        (Move.PAPER, Move.SPOCK): "disproves",
        (Move.SPOCK, Move.ROCK): "vaporizes",
    },
    greeting=(
        "Welcome one and all to a round of Rock, Paper, Scissors, Lizard, Spock!"
        " (Enter P, R, S, L, or K)"
    ),
    win_line="{own} beats {other}. You win!",
    loss_line="{other} beats {own}. Computer wins!",
    tie_line="{tie}",
)

RULE_SETS = {rules.key: rules for rules in (CLASSIC, LIZARD_SPOCK)}
