"""What the opponent benchmarks share: a baseline player, parallel runs and error bars."""

from collections import Counter, defaultdict
from math import sqrt
from multiprocessing import Pool
from statistics import fmean, stdev

from tqdm import tqdm

from rps_desktop.engine import CLASSIC, create_opponent
from rps_desktop.engine.opponents.base import Opponent


class SecondOrderMarkov(Opponent):
    """The baseline: beats what most often followed the player's last two moves."""

    def __init__(self, rules, rng):
        super().__init__(rules, rng)
        self._counts = defaultdict(Counter)
        self._last_two = ()

    def choose(self):
        counts, moves = self._counts[self._last_two], self._rules.moves
        most = max(counts.values(), default=0)
        expected = self._rng.choice([move for move in moves if counts[move] == most])
        return max(moves, key=lambda move: self._rules.outcome(move, expected).value)

    def observe(self, move, players_move):
        self._counts[self._last_two][players_move] += 1
        self._last_two = (*self._last_two[-1:], players_move)


def mind_reader(rng):
    return create_opponent("mind-reader", CLASSIC, rng)


def markov(rng):
    return SecondOrderMarkov(CLASSIC, rng)


def run_jobs(jobs, label, processes):
    """Call each job behind a progress bar, and return the results in order."""
    # Processes, not threads: the tournament bots share the C library's random().
    with Pool(processes) as pool:
        return list(tqdm(pool.imap(_call, jobs), desc=label, total=len(jobs), leave=False))


def _call(job):
    return job()


def mean_and_error(samples):
    """The mean of independent samples, plus or minus its standard error."""
    return f"{fmean(samples):.1f} ± {stdev(samples) / sqrt(len(samples)):.1f}"


def differences(samples, baseline):
    return [sample - base for sample, base in zip(samples, baseline, strict=True)]
