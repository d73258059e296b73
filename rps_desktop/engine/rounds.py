"""The frozen values that a game hands out: settings, match scores and finished rounds."""

from typing import NamedTuple

from rps_desktop.engine.opponents import RANDOM
from rps_desktop.engine.rules import CLASSIC, Move, Outcome, RuleSet

ENDLESS = 0
MATCH_LENGTHS = (ENDLESS, 3, 5, 7, 21)


class Settings(NamedTuple):
    """What a player can choose on the round page."""

    rules: RuleSet = CLASSIC
    opponent: str = RANDOM
    best_of: int = ENDLESS


class Match(NamedTuple):
    """The score of a match, seen by the player (or player one). Ties do not count."""

    best_of: int
    wins: int = 0
    losses: int = 0

    @property
    def wins_needed(self) -> int:
        """How many rounds win the match; 0 if it is endless."""
        return (self.best_of + 1) // 2

    @property
    def is_over(self) -> bool:
        """Whether one side has won."""
        return self.best_of != ENDLESS and max(self.wins, self.losses) >= self.wins_needed

    def after(self, outcome: Outcome) -> "Match":
        """The score one round later."""
        return self._replace(
            wins=self.wins + (outcome is Outcome.WIN),
            losses=self.losses + (outcome is Outcome.LOSS),
        )


class Round(NamedTuple):
    """A finished round, seen by the player (or player one)."""

    rules: RuleSet
    opponent: str
    own: Move
    other: Move
    decided_match: Match | None = None
    """The final score, if this round ended a match."""

    @property
    def outcome(self) -> Outcome:
        """How it went for the player."""
        return self.rules.outcome(self.own, self.other)


class Entry(NamedTuple):
    """A round with its player and its time in seconds since 1970."""

    name: str
    round: Round
    played_at: float
