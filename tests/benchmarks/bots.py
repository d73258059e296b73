"""Net wins per 1,000 throws against the 43 RoShamBo tournament bots and against pure chance."""

import argparse
import ctypes
from functools import partial
from random import Random
from statistics import fmean

import pyspiel

from rps_desktop.engine import CLASSIC
from tests.benchmarks.harness import markov, mean_and_error, mind_reader, run_jobs

THROWS = 1000
BOTS = pyspiel.roshambo_bot_names()
OUR_PLAYERS = {"mind-reader": mind_reader, "markov": markov}


def play_match(player, bot_name, seed):
    """Net wins of `player`: the name of a bot, or a function from a Random to an opponent."""
    luck = Random(f"{bot_name} {seed}")
    ctypes.CDLL(None).srandom(luck.getrandbits(31))
    game = pyspiel.load_game(f"repeated_game(stage_game=matrix_rps(),num_repetitions={THROWS})")
    state = game.new_initial_state()
    bot = pyspiel.make_roshambo_bot(1, bot_name)
    if isinstance(player, str):
        rival = pyspiel.make_roshambo_bot(0, player)
        while not state.is_terminal():
            state.apply_actions([rival.step(state), bot.step(state)])
    else:
        opponent = player(luck)
        while not state.is_terminal():
            move, action = opponent.choose(), bot.step(state)
            state.apply_actions([CLASSIC.moves.index(move), action])
            opponent.observe(move, CLASSIC.moves[action])
    return state.returns()[0]


def play_tournaments(player, bots, seeds, processes):
    """For each seed, the mean over one match against each of `bots`."""
    jobs = [partial(play_match, player, bot, seed) for seed in seeds for bot in bots]
    scores = run_jobs(jobs, "Matches", processes)
    return [fmean(scores[start : start + len(bots)]) for start in range(0, len(jobs), len(bots))]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--player", choices=[*OUR_PLAYERS, *BOTS], default="mind-reader")
    parser.add_argument("--tournaments", type=int, default=20, help="each is one match a bot")
    parser.add_argument("--duels", type=int, default=200, help="matches in each head to head")
    parser.add_argument("--first-seed", type=int, default=1000)
    parser.add_argument("--processes", type=int, default=2)
    args = parser.parse_args()
    player = OUR_PLAYERS.get(args.player, args.player)
    for label, bots, count in (
        (f"All {len(BOTS)} bots", BOTS, args.tournaments),
        ("Greenberg", ["greenberg"], args.duels),
        ("Uniformly random", ["randbot"], args.duels),
    ):
        seeds = range(args.first_seed, args.first_seed + count)
        scores = play_tournaments(player, bots, seeds, args.processes)
        print(f"{label}: {mean_and_error(scores)} ({count} seeds)")


if __name__ == "__main__":
    main()
