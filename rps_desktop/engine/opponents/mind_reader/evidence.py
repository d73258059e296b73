"""What a predictor can show for its vote: plain facts about rounds that were really played."""

from enum import Enum, auto
from typing import NamedTuple

from rps_desktop.engine.opponents.mind_reader.history import Situation, Track


class Anchor(Enum):
    """A move that another is measured from, to see "the same again" where the moves differ."""

    YOUR_LAST = auto()
    MY_LAST = auto()
    MY_OBVIOUS = auto()


class Counts(NamedTuple):
    """How often `side` threw each move when `situation` stood as it does now.

    With an `anchor`, `times[move]` counts the throws that were as many steps from the anchor
    of their round as `move` is from `origin`, the anchor of this round.
    """

    side: Track
    situation: Situation
    times: list[int]
    only_latest: bool
    anchor: Anchor | None
    origin: int
