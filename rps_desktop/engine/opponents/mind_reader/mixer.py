"""Online softmax regression over every predictor in every rotation."""

from math import exp
from operator import mul

LEARNING_RATE = 0.08


class Mixer:
    """Learns how far to trust each predictor."""

    def __init__(self, size: int, trust: list[float]) -> None:
        self.weights = trust + [0.0] * len(trust) * (size - 1)
        self.chances = [1 / size] * size
        self.support: list[list[float]] = []

    def forecast(self, votes: list[list[float]]) -> None:
        """Turn the predictors' votes into a chance for each of the player's moves."""
        moves = range(len(self.chances))
        self.support = [[v[move - turn] for turn in moves for v in votes] for move in moves]
        scores = [sum(map(mul, self.weights, support)) for support in self.support]
        odds = [exp(score - max(scores)) for score in scores]
        self.chances = [odd / sum(odds) for odd in odds]

    def learn(self, thrown: int) -> None:
        """Move trust towards the predictors that voted for the move thrown."""
        for move, support in enumerate(self.support):
            step = LEARNING_RATE * ((move == thrown) - self.chances[move])
            self.weights = [w + step * s for w, s in zip(self.weights, support, strict=True)]
