"""Mind Reader's scores without each of its parts, as a table for the docs.

The people are the training half, so that no choice made from this table touches the others.
"""

import argparse
from collections import defaultdict
from functools import partial
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

from rps_desktop.engine import CLASSIC
from rps_desktop.engine.opponents import mind_reader
from rps_desktop.engine.opponents.mind_reader import lineup, mixer
from tests.benchmarks.bots import BOTS, play_tournaments
from tests.benchmarks.harness import differences, mean_and_error
from tests.benchmarks.make_prior import fit, training_games
from tests.benchmarks.people import files_in, read_games, replay_all

FAMILIES = list(dict.fromkeys(name.split(":")[0] for name in lineup.line_up(3)))
PARTS = [*FAMILIES, "prior", "scouts"]


def line_up_without(family, size):
    def others(predictors):
        return {name: p for name, p in predictors.items() if not name.startswith(f"{family}:")}

    return others(lineup.add_second_guesses(others(lineup.watchers()), size))


def reader_without(part, prior, rng):
    with (
        patch.object(mind_reader, "line_up", partial(line_up_without, part)),
        patch.object(mind_reader, "PRIOR", prior),
        patch.object(mixer, "SCOUT_FADES", () if part == "scouts" else mixer.SCOUT_FADES),
    ):
        return mind_reader.MindReader(CLASSIC, rng)


def prior_without(part, folder):
    """The prior is fitted afresh, so that the other families can make up for a missing one."""
    if part in FAMILIES:
        return fit(training_games(folder), partial(line_up_without, part))
    if part == "prior":
        return defaultdict(partial(tuple, [0.0] * 3))
    return mind_reader.PRIOR


def measure(part, args):
    """Samples of the scores: against all bots, Greenberg, people at first, people overall."""
    player = partial(reader_without, part, prior_without(part, args.folder))
    people = read_games(files_in(args.folder)[0], held_out=False)
    return (
        play_tournaments(player, BOTS, range(args.tournaments), args.processes),
        play_tournaments(player, ["greenberg"], range(args.duels), args.processes),
        *replay_all(player, people, args.processes),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder of recorded games")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--tournaments", type=int, default=3, help="each is one match a bot")
    parser.add_argument("--duels", type=int, default=30, help="matches against Greenberg")
    parser.add_argument("--processes", type=int, default=2)
    args = parser.parse_args()
    whole = measure("nothing", args)
    print("| Without | All bots | Greenberg | People, first 30 | People, overall |")
    print("|---|---|---|---|---|")
    print("| (whole) |", " | ".join(f"{fmean(samples):.1f}" for samples in whole), "|", flush=True)
    for part in args.parts:
        changes = map(differences, measure(part, args), whole)
        print(f"| {part} |", " | ".join(map(mean_and_error, changes)), "|", flush=True)


if __name__ == "__main__":
    main()
