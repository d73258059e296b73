"""Predictors that go by what followed the same situation before."""

from collections import deque
from math import hypot
from typing import NamedTuple

from rps_desktop.engine.opponents.mind_reader.evidence import Anchor, Counts
from rps_desktop.engine.opponents.mind_reader.history import History, Situation, Track
from rps_desktop.engine.opponents.mind_reader.predictors.base import LOUDEST, Predictor, vote_for

ANCHOR_TRACKS = {Anchor.YOUR_LAST: Track.YOURS, Anchor.MY_LAST: Track.MINE}
KEPT_ROUNDS = 1000
# The larger this is, the more throws a move must lead by before the vote is loud.
DOUBT = 1.4


class Memory(NamedTuple):
    """Look at the latest `span` cases, each worth `fade` times the one after it."""

    span: int
    fade: float


SHORT, MEDIUM, LONG = Memory(5, 0.5), Memory(20, 0.875), Memory(KEPT_ROUNDS, 1)


class Tally(Predictor):
    """Counts what one side threw in each situation, and votes for more of the same."""

    def __init__(
        self, side: Track, situation: Situation, memory: Memory, anchor: Anchor | None = None
    ) -> None:
        super().__init__()
        self._side, self._situation, self._memory, self._anchor = side, situation, memory, anchor
        self._throws: dict[bytes, bytearray] = {}
        self._cases_in_order: deque[bytes] = deque()
        self._case: bytes | None = None
        self._origin = 0

    def learn(self, history: History) -> None:
        """File the throw under the case it was made in, as steps from the anchor."""
        if self._case is None:
            return
        steps = (history.last(self._side) - self._origin) % history.size
        self._throws.setdefault(self._case, bytearray()).append(steps)
        self._cases_in_order.append(self._case)
        if len(self._cases_in_order) > KEPT_ROUNDS:
            oldest = self._cases_in_order.popleft()
            del self._throws[oldest][0]
            if not self._throws[oldest]:
                del self._throws[oldest]

    def evidence(self, history: History) -> Counts:
        """The throws that the vote looked at, counted without any fading."""
        throws = self._throws.get(self._case or b"", bytearray())
        latest = throws[-self._memory.span :]
        times = [latest.count((move - self._origin) % history.size) for move in range(history.size)]
        only_latest = len(latest) < len(throws) or history.rounds_played > KEPT_ROUNDS
        return Counts(self._side, self._situation, times, only_latest, self._anchor, self._origin)

    def _vote(self, history: History) -> list[float]:
        lacks_anchor = self._anchor and not history.rounds_played
        self._case = None if lacks_anchor else history.read(self._situation)
        if self._case is None:
            return []
        if self._anchor:
            self._origin = history.last(ANCHOR_TRACKS[self._anchor])
        throws, size = self._throws.get(self._case), history.size
        if not throws:
            return []
        span, fade = self._memory
        if fade == 1:
            counts: list[float] = [throws.count((m - self._origin) % size) for m in range(size)]
        else:
            counts, worth = [0.0] * size, 1.0
            for steps in reversed(throws[-span:]):
                counts[(self._origin + steps) % size] += worth
                worth *= fade
        fair_share = sum(counts) / size
        leads = [count - fair_share for count in counts]
        # A clear lead votes at full strength however long the tally; a slim one barely at all.
        scale = LOUDEST / hypot(DOUBT, *leads)
        return [lead * scale for lead in leads]


class Reflex(Tally):
    """Points at your last move whenever one case comes up, such as "you lost".

    It needs no counts to vote, so the prior can speak through it from the second round on.
    """

    def __init__(self, situation: Situation, trigger: int) -> None:
        super().__init__(Track.YOURS, situation, MEDIUM, Anchor.YOUR_LAST)
        self._trigger = bytes([trigger])

    def _vote(self, history: History) -> list[float]:
        if history.read(self._situation) != self._trigger:
            self._case = None
            return []
        self._case, self._origin = self._trigger, history.last(Track.YOURS)
        return vote_for(self._origin, history.size, LOUDEST)
