"""Small predictors, each of which watches one kind of pattern."""

from collections import deque
from collections.abc import Sequence

YOU, ME = 0, 1
WINDOW = 20

Round = tuple[int, int]


class Tally:
    """Counts what one side threw after the same moves by the watched sides."""

    def __init__(self, size: int, side: int, watched: tuple[int, ...], depth: int) -> None:
        self.side = side
        self.seen: deque[int] = deque()
        self._size, self._watched, self._depth = size, watched, depth
        self._table: dict[tuple[int, ...], deque[int]] = {}

    def votes(self, rounds: Sequence[Round]) -> list[float]:
        """Look up the present situation, and vote for each move."""
        recent = list(rounds)[len(rounds) - self._depth :]
        situation = tuple(played[side] for played in recent for side in self._watched)
        self.seen = self._table.setdefault(situation, deque(maxlen=WINDOW))
        total = len(self.seen)
        return [
            (self.seen.count(move) - total / self._size) / (total + 1) for move in range(self._size)
        ]

    def learn(self, played: Round) -> None:
        """Count the round under the situation last looked up."""
        self.seen.append(played[self.side])


def make_predictors(size: int) -> list[Tally]:
    """Every predictor, for a game of `size` moves."""
    return [
        Tally(size, side, watched, depth)
        for side in (YOU, ME)
        for watched, depths in (((YOU,), (0, 1, 2, 3)), ((ME,), (1, 2)), ((YOU, ME), (1, 2)))
        for depth in depths
    ]
