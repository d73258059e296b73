"""Mind Reader: an opponent that learns the player's patterns."""

from collections import Counter, defaultdict
from random import Random

from rps_desktop.engine.opponents.base import Opponent
from rps_desktop.engine.rules import Move, RuleSet


class MindReader(Opponent):
    """Counts what the player throws after each move, and answers the likeliest."""

    def __init__(self, rules: RuleSet, rng: Random) -> None:
        super().__init__(rules, rng)
        self._after: defaultdict[Move | None, Counter[Move]] = defaultdict(Counter)
        self._last: Move | None = None
        self._reason = ""

    def choose(self) -> Move:
        """Answer what the player has most often thrown after their last move."""
        seen = self._after[self._last]
        if self._last is None or not seen:
            self._reason = "I had nothing to go on yet, so I played at random."
            return super().choose()
        [(expected, count)] = seen.most_common(1)
        self._reason = (
            f"After {self._last.value} you had played {expected.value}"
            f" {count} of {seen.total()} times."
        )
        return max(self._rules.moves, key=lambda move: self._rules.outcome(move, expected).value)

    def observe(self, move: Move, players_move: Move) -> None:
        """Count the player's move."""
        self._rules.outcome(move, players_move)
        self._after[self._last][players_move] += 1
        self._last = players_move

    def explain(self) -> str:
        """Say what the latest choice went on."""
        return self._reason
