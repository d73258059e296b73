"""What a player's recorded rounds say about them."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from rps_desktop.engine.opponents import OPPONENT_NAMES
from rps_desktop.engine.players import Player
from rps_desktop.engine.rounds import Round
from rps_desktop.engine.rules import Move, Outcome, RuleSet

# Luck alone stays inside the band, and passes the binomial test, 19 times in 20.
SIGNIFICANCE = 0.05
_BAND_DEVIATIONS = 1.96


class Insights(NamedTuple):
    """The figures of the statistics page. `lead` and `luck` start at round 0."""

    lead: list[int]
    luck: list[float]
    by_move: list[Player]
    by_opponent: list[Player]
    current_streak: int
    longest_streak: int
    matches_won: int
    matches_lost: int

    @property
    def rounds(self) -> int:
        """How many rounds the figures cover."""
        return len(self.lead) - 1


def rounds_within(player: Player, rounds: Sequence[Round]) -> Sequence[Round]:
    """The latest `rounds` that fit into the player's totals: the log has the last word."""
    left = {Outcome.WIN: player.wins, Outcome.LOSS: player.losses, Outcome.TIE: player.ties}
    for kind, count in Counter(rounds).items():
        left[kind.outcome] -= count
    start = 0
    while min(left.values()) < 0:
        left[rounds[start].outcome] += 1
        start += 1
    return rounds[start:]


def gather_insights(rounds: Sequence[Round]) -> Insights:
    """Work out every figure from a player's rounds, oldest first."""
    # Thousands of rounds are of a few dozen kinds, so each kind is judged once.
    kinds = Counter(rounds)
    judged = {kind: (kind.outcome.value, _decisive_share(kind.rules)) for kind in kinds}
    by_move = {move: Player(move.value) for move in Move}
    by_opponent = {key: Player(name) for key, name in OPPONENT_NAMES.items()}
    matches: Counter[Outcome] = Counter()
    for kind, count in kinds.items():
        by_move[kind.own] = by_move[kind.own].after([kind.outcome] * count)
        by_opponent[kind.opponent] = by_opponent[kind.opponent].after([kind.outcome] * count)
        if kind.decided_match:
            matches[kind.outcome] += count
    steps = [judged[played] for played in rounds]
    gains = [gain for gain, _ in steps]
    variances = accumulate((variance for _, variance in steps), initial=0.0)
    streaks = [len(list(run)) if gain == 1 else 0 for gain, run in groupby(gains)] or [0]
    offered = {move for kind in kinds for move in kind.rules.moves}
    return Insights(
        lead=list(accumulate(gains, initial=0)),
        luck=[_BAND_DEVIATIONS * math.sqrt(variance) for variance in variances],
        by_move=[record for move, record in by_move.items() if move in offered],
        by_opponent=[record for record in by_opponent.values() if record.games],
        current_streak=streaks[-1],
        longest_streak=max(streaks),
        matches_won=matches[Outcome.WIN],
        matches_lost=matches[Outcome.LOSS],
    )


def _decisive_share(rules: RuleSet) -> float:
    """How often a random round is no tie, which is also the variance it adds to the lead."""
    return 1 - 1 / len(rules.moves)


def chance_of_luck(wins: int, losses: int) -> float:
    """Two-sided binomial test: how often fair coins split at least this unevenly."""
    tosses = wins + losses
    all_orders = math.lgamma(tosses + 1) - tosses * math.log(2)
    tail = math.fsum(
        math.exp(all_orders - math.lgamma(heads + 1) - math.lgamma(tosses - heads + 1))
        for heads in range(min(wins, losses) + 1)
    )
    return min(1.0, 2 * tail)


def luck_verdict(record: Player) -> str:
    """Whether luck can explain a record."""
    if chance_of_luck(record.wins, record.losses) >= SIGNIFICANCE:
        return "within luck"
    return "better than luck" if record.wins > record.losses else "worse than luck"
