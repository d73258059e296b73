"""Two ways to decide how far each predictor is to be believed.

Both consider every predictor in every rotation: turned by one step, "you will play Rock"
becomes "you know that I expect Rock, or saw me play it, so you will play Paper".
"""

from abc import ABC, abstractmethod
from math import exp, log, sinh
from operator import mul

from rps_desktop.engine.opponents.mind_reader.predictors.base import Predictor

LEARNING_RATE = 0.3
WEIGHT_UNIT = 0.03


def softmax(scores: list[float]) -> list[float]:
    """Turn scores into chances."""
    highest = max(scores)
    odds = [exp(score - highest) for score in scores]
    total = sum(odds)
    return [odd / total for odd in odds]


class Judge(ABC):
    """Turns votes into a score for each of your moves. Each `weigh` is followed by a `learn`."""

    scores: list[float]

    @abstractmethod
    def weigh(self) -> None:
        """Set `scores` from the predictors' present votes."""

    @abstractmethod
    def learn(self, thrown: int) -> None:
        """Take in the move that you threw."""

    @abstractmethod
    def influence(self, values: list[int]) -> list[float]:
        """Each predictor's share of the sum of `scores` times `values`."""


class Committee(Judge):
    """Hears everyone: online softmax regression, with a weight per predictor and rotation."""

    def __init__(self, predictors: list[Predictor], prior: list[list[float]], size: int) -> None:
        self._predictors, self._size = predictors, size
        self._prior = [weight for turn in zip(*prior, strict=True) for weight in turn]
        self._credits = [0.0] * len(self._prior)
        self._weights = self._prior
        self._support: list[list[float]] = []

    def weigh(self) -> None:
        """Add up the weighted votes."""
        self._support = support_for_each_move(self._predictors, self._size)
        self.scores = [sum(map(mul, self._weights, support)) for support in self._support]

    def learn(self, thrown: int) -> None:
        """Credit the votes that foresaw the throw better than the committee as a whole."""
        steps = [-LEARNING_RATE * chance for chance in softmax(self.scores)]
        steps[thrown] += LEARNING_RATE
        for step, support in zip(steps, self._support, strict=True):
            self._credits = [c + step * s for c, s in zip(self._credits, support, strict=True)]
        # sinh is flat near nought and steep beyond: luck barely moves a weight from the prior,
        # and the few predictors that keep earning credit soon outweigh all the rest.
        self._weights = [
            prior + WEIGHT_UNIT * sinh(credit)
            for prior, credit in zip(self._prior, self._credits, strict=True)
        ]

    def influence(self, values: list[int]) -> list[float]:
        """Each predictor's weighted votes, over all its rotations."""
        shares = [0.0] * len(self._weights)
        for value, support in zip(values, self._support, strict=True):
            if value:
                shares = [share + value * s for share, s in zip(shares, support, strict=True)]
        weighted, count = list(map(mul, shares, self._weights)), len(self._predictors)
        return [sum(weighted[index::count]) for index in range(count)]


def support_for_each_move(predictors: list[Predictor], size: int) -> list[list[float]]:
    """For each move, its votes from all predictors unturned, then turned one step, and so on."""
    silence = [0.0] * size
    by_move = list(zip(*(predictor.votes or silence for predictor in predictors), strict=True))
    return [[vote for turn in range(size) for vote in by_move[move - turn]] for move in range(size)]


class Scout(Judge):
    """Hears only the predictor with the best record, where older rounds count for less."""

    def __init__(self, predictors: list[Predictor], fade: float, size: int) -> None:
        self._predictors, self._fade, self._size = predictors, fade, size
        self._records = [0.0] * len(predictors)
        # For each predictor, how often your throw was 0, 1, 2... steps on from its guess.
        self._offsets = [[0.0] * size for _ in predictors]
        self._best = 0

    def weigh(self) -> None:
        """Expect you to land as far from the best predictor's guess as you did before."""
        self._best = self._records.index(max(self._records))
        guess, offsets = self._predictors[self._best].guess, self._offsets[self._best]
        self.scores = [
            0.0 if guess is None else self._log_odds(offsets, move - guess)
            for move in range(self._size)
        ]

    def learn(self, thrown: int) -> None:
        """Add to each record how much likelier than by chance the throw was on its word."""
        fade = self._fade
        self._records = [record * fade for record in self._records]
        for index, predictor in enumerate(self._predictors):
            if predictor.guess is not None:
                offset = thrown - predictor.guess
                self._records[index] += self._log_odds(self._offsets[index], offset)
                self._offsets[index] = [times * fade for times in self._offsets[index]]
                self._offsets[index][offset] += 1

    def influence(self, values: list[int]) -> list[float]:
        """All of it is the best predictor's."""
        shares = [0.0] * len(self._predictors)
        shares[self._best] = sum(map(mul, self.scores, values))
        return shares

    def _log_odds(self, offsets: list[float], offset: int) -> float:
        return log(self._size * (offsets[offset] + 1) / (sum(offsets) + self._size))
