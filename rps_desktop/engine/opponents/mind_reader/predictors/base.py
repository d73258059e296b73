"""What every predictor can do."""

from abc import ABC, abstractmethod

from rps_desktop.engine.opponents.mind_reader.evidence import Counts
from rps_desktop.engine.opponents.mind_reader.history import (
    History,
)

LOUDEST = 0.6


class Predictor(ABC):
    """Votes on the next round. Each round brings one `look`, then one `learn`."""

    def __init__(self) -> None:
        self.votes: list[float] = []
        """For or against each move, adding up to nought; empty with nothing to say."""
        self.guess: int | None = None
        """The move with the most votes."""

    def look(self, history: History) -> None:
        """Vote on the coming round."""
        votes = self._vote(history)
        self.votes, self.guess = (votes, votes.index(max(votes))) if any(votes) else ([], None)

    @abstractmethod
    def _vote(self, history: History) -> list[float]: ...

    @abstractmethod
    def learn(self, history: History) -> None:
        """Take in the round that was just added to `history`."""

    @abstractmethod
    def evidence(self, history: History) -> Counts:
        """The facts behind the present vote."""


def vote_for(guess: int, size: int, strength: float) -> list[float]:
    """Votes for one move, and evenly against the others."""
    votes = [-strength / size] * size
    votes[guess] += strength
    return votes
