"""A predictor that expects history to repeat itself."""

from rps_desktop.engine.opponents.mind_reader.evidence import Precedent
from rps_desktop.engine.opponents.mind_reader.history import (
    History,
    Track,
)
from rps_desktop.engine.opponents.mind_reader.predictors.base import Predictor, vote_for

LONGEST_MATCH = 20
HALF_TRUSTED_LENGTH = 3


class LongestMatch(Predictor):
    """Finds the longest earlier run like the latest rounds, and votes for what came next."""

    def __init__(self, side: Track, track: Track) -> None:
        super().__init__()
        self._found = Precedent(side, track, length=0, move=0)

    def learn(self, history: History) -> None:
        """The history is all it needs."""

    def evidence(self, history: History) -> Precedent:
        """The run that it found."""
        return self._found

    def _vote(self, history: History) -> list[float]:
        side, track, length_before, _ = self._found
        rounds = history.tracks[track]
        # One more round can make the longest match at most one round longer.
        for length in range(min(length_before + 1, LONGEST_MATCH, len(rounds)), 0, -1):
            start = rounds.rfind(rounds[-length:], 0, -1)
            if start >= 0:
                self._found = Precedent(side, track, length, history.tracks[side][start + length])
                strength = length / (length + HALF_TRUSTED_LENGTH)
                return vote_for(self._found.move, history.size, strength)
        self._found = Precedent(side, track, length=0, move=0)
        return []
