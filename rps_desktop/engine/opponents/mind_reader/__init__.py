"""Mind Reader: an opponent that learns the player's patterns."""

from collections import deque
from operator import mul
from random import Random

from rps_desktop.engine.opponents.base import Opponent
from rps_desktop.engine.opponents.circle import circle_of
from rps_desktop.engine.opponents.mind_reader.mixer import Mixer
from rps_desktop.engine.opponents.mind_reader.predictors import YOU, Round, make_predictors
from rps_desktop.engine.rules import Move, RuleSet


class MindReader(Opponent):
    """Mixes many small predictors, and answers the forecast."""

    def __init__(self, rules: RuleSet, rng: Random) -> None:
        super().__init__(rules, rng)
        self._circle = circle = circle_of(rules)
        self._payoffs = [[rules.outcome(a, b).value for b in circle] for a in circle]
        self._rounds: deque[Round] = deque(maxlen=3)
        self._predictors = make_predictors(len(circle))
        self._mixer = Mixer(len(circle), [0.3 * (p.side == YOU) for p in self._predictors])
        self._reason = ""
        self._look_ahead()

    def choose(self) -> Move:
        """Play the move that does best against the forecast."""
        gains = [sum(map(mul, row, self._mixer.chances)) for row in self._payoffs]
        if max(gains) < 1e-9:
            self._reason = "I had nothing to go on yet, so I played at random."
            return super().choose()
        best = gains.index(max(gains))
        pulls = [
            self._mixer.weights[index] * self._mixer.support[best - 1][index]
            for index in range(len(self._predictors))
        ]
        predictor = self._predictors[pulls.index(max(pulls))]
        self._reason = (
            f"In spots like this {'you' if predictor.side == YOU else 'I'} played"
            f" {self._circle[best - 1].value} {predictor.seen.count((best - 1) % len(gains))}"
            f" of the last {len(predictor.seen)} times."
        )
        return self._circle[best]

    def observe(self, move: Move, players_move: Move) -> None:
        """Let the predictors and the mixer learn from the round."""
        self._rules.outcome(move, players_move)
        played = (self._circle.index(players_move), self._circle.index(move))
        self._mixer.learn(played[YOU])
        for predictor in self._predictors:
            predictor.learn(played)
        self._rounds.append(played)
        self._look_ahead()

    def explain(self) -> str:
        """Say what the latest choice went on."""
        return self._reason

    def _look_ahead(self) -> None:
        self._mixer.forecast([predictor.votes(self._rounds) for predictor in self._predictors])
