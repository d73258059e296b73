"""The little arithmetic that Mind Reader needs, on plain lists."""

from collections.abc import Iterable
from itertools import repeat
from math import exp
from operator import add, mul


def dot(left: Iterable[float], right: Iterable[float]) -> float:
    """The sum of the products."""
    return sum(map(mul, left, right), 0.0)


def add_scaled(base: Iterable[float], factor: float, extra: Iterable[float]) -> list[float]:
    """`base` plus `factor` times `extra`."""
    return list(map(add, base, map(mul, extra, repeat(factor))))


def convolve(votes: list[float], weights: list[float]) -> list[float]:
    """The sum of `votes` turned 0, 1, 2... steps round the circle, each times its weight."""
    size, backwards = len(votes), (votes * 2)[::-1]
    return [sum(map(mul, weights, backwards[size - 1 - move :])) for move in range(size)]


def softmax(scores: list[float]) -> list[float]:
    """Turn scores into chances."""
    highest = max(scores)
    odds = [exp(score - highest) for score in scores]
    total = sum(odds)
    return [odd / total for odd in odds]
