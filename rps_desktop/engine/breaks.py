"""Noticing that a player has dropped a tell, and that it has come back."""

from collections.abc import Iterable
from math import log
from typing import NamedTuple

from rps_desktop.engine.patterns import Count, Pattern, Turn

# Evidence is the logarithm of how much likelier some rounds are with a habit than by luck.
EVIDENCE_FOR_HABIT = 13.0
EVIDENCE_FOR_DROP = 6.0
EVIDENCE_FOR_RETURN = 9.0
# A habit from the very first rounds is one stretch tried, not one picked from hundreds.
HEAD_START, HEAD_START_ROUNDS = 5.0, 20
FEWEST_ROUNDS_SINCE = 25
LONG_PAST_ROUNDS = 300
# A habit's cases are counted no further than this. With `LONG_PAST_ROUNDS` it keeps every count
# below 1,000, beyond which the binomial test would overflow a float.
MOST_CASES = 400
# What follows a break must look like luck. If it stops doing so, the tell is back.
LOOKS_LIKE_LUCK, NO_LONGER_LUCK = 0.1, 0.002


class Stretch(NamedTuple):
    """Rounds in which the player kept to a pattern, and what they have done since."""

    pattern: Pattern
    kept: Count
    since: Count
    rounds_ago: range
    """The latest round is 0."""
    is_broken: bool


class _Watch:
    """Follows one pattern, and knows the stretch of its cases that looks most like a habit."""

    def __init__(self, pattern: Pattern, chance: float) -> None:
        self.was_a_habit = self.is_broken = False
        self.kept = self.since = self._lately = self._none = Count(0, 0, chance)
        self.kept_from = self.kept_until = self._lately_from = 0
        self._pattern = pattern
        # How often somebody with this habit is taken to throw the pattern's moves.
        share = chance / 12 if pattern.is_avoidance else (1 + chance) / 2
        self._weights = _weights(share, chance)

    def add(self, is_hit: bool, number: int) -> None:
        if not self._lately.total:
            self._lately_from = number
        self.since, self._lately = self.since.after(is_hit), self._lately.after(is_hit)
        lately = self._evidence(self._lately)
        if self._evidence(self.since) > 0:
            kept = self.kept.plus(self.since) if self.kept.total < MOST_CASES else self.kept
            self._keep(kept, self.kept_from, number)
        elif lately > min(self._evidence(self.kept), EVIDENCE_FOR_RETURN):
            self._keep(self._lately, self._lately_from, number)
        elif number - self.kept_until > LONG_PAST_ROUNDS:
            self._keep(self._none, number, number)
        else:
            if lately <= 0:
                self._lately = self._none
            self.is_broken = self._has_dropped(number)

    def _keep(self, stretch: Count, first: int, last: int) -> None:
        self.kept, self.kept_from, self.kept_until = stretch, first, last
        self.since = self._lately = self._none
        head_start = HEAD_START * max(0, 1 - first / HEAD_START_ROUNDS)
        is_proven = self._evidence(stretch) + head_start >= EVIDENCE_FOR_HABIT
        self.was_a_habit, self.is_broken = is_proven and self._pattern.suits(stretch), False

    def _has_dropped(self, number: int) -> bool:
        if self.is_broken:
            return self.since.luck(self._pattern) > NO_LONGER_LUCK
        if number - self.kept_until < FEWEST_ROUNDS_SINCE or not self.was_a_habit:
            return False
        former_share = (self.kept.times + 1) / (self.kept.total + 2)
        return (
            _evidence(self.since, _weights(former_share, self.kept.chance)) < -EVIDENCE_FOR_DROP
            and self.since.luck(self._pattern) > LOOKS_LIKE_LUCK
        )

    def _evidence(self, count: Count) -> float:
        return _evidence(count, self._weights)


def _weights(share: float, chance: float) -> tuple[float, float]:
    """The evidence of a hit and of a miss, for a habit with this `share` against luck."""
    return log(share / chance), log((1 - share) / (1 - chance))


def _evidence(count: Count, weights: tuple[float, float]) -> float:
    return count.times * weights[0] + (count.total - count.times) * weights[1]


class BreakWatch:
    """Follows every pattern through a player's rounds, one round at a time."""

    def __init__(self, moves: int, turns: Iterable[Turn] = ()) -> None:
        self._moves = moves
        self._watches: dict[Pattern, _Watch] = {}
        self._number = -1
        for turn in turns:
            self.add(turn)

    def add(self, turn: Turn) -> None:
        """Take the next round."""
        self._number += 1
        for pattern, moves in turn.patterns.items():
            if pattern not in self._watches:
                self._watches[pattern] = _Watch(pattern, len(moves) / self._moves)
            self._watches[pattern].add(turn.thrown in moves, self._number)

    def stretches(self) -> list[Stretch]:
        """Every pattern that has been a habit. One habit may show as several of them."""
        now = self._number
        return [
            Stretch(
                pattern,
                w.kept,
                w.since,
                range(now - w.kept_until, now - w.kept_from + 1),
                w.is_broken,
            )
            for pattern, w in self._watches.items()
            if w.was_a_habit
        ]

    def dropped(self) -> set[Pattern]:
        """The patterns that are broken now."""
        return {pattern for pattern, watch in self._watches.items() if watch.is_broken}
