"""Whether the challenge is new each day and measures skill, with simulated players."""

import argparse
from collections import Counter
from datetime import date, timedelta
from itertools import product
from random import Random
from statistics import fmean
from time import process_time

from rps_desktop.engine import CLASSIC
from rps_desktop.engine.challenge import ChallengeGame, puzzle_of
from rps_desktop.engine.circle import step_round
from rps_desktop.engine.puzzle import ECHOES, LOOPS, MOODS, daily_puzzle
from rps_desktop.engine.rounds import ROUNDS_PER_HABIT

ROUNDS_GUESSED = 7
# Each kind of habit, and how many first rounds say nothing about it.
KINDS = ((LOOPS, 0), (ECHOES, 2), (MOODS, 1))


def skilled(rng):
    """Guesses for seven rounds of each habit, then answers what most habits that fit would play."""
    fitting = []

    def player(rounds):
        part, place = divmod(len(rounds), ROUNDS_PER_HABIT)
        (habits, opening), seen = KINDS[part], rounds[part * ROUNDS_PER_HABIT :]
        if place == 0:
            fitting[:] = habits
        elif place > opening:
            fitting[:] = [h for h in fitting if h.move_after(seen[:-1]) is seen[-1].other]
        if place < ROUNDS_GUESSED:
            return rng.choice(CLASSIC.moves)
        [(likeliest, _)] = Counter(habit.move_after(seen) for habit in fitting).most_common(1)
        return step_round(CLASSIC, likeliest, 1)

    return player


def mindless(first, steps):
    return lambda rounds: step_round(CLASSIC, first, steps * len(rounds))


def copier(neighbour):
    return lambda rounds: neighbour.rounds[len(rounds)].own


def play(puzzle, player):
    game = ChallengeGame("", puzzle)
    while not game.is_over:
        game.play(player(game.rounds))
    return game


def score(puzzle, player):
    return play(puzzle, player).so_far.score


def mindless_scores(puzzle):
    """One key, and a cycle in either direction, from each start."""
    return [score(puzzle, mindless(*how)) for how in product(CLASSIC.moves, (0, 1, -1))]


def wins_the_class(puzzle, rng):
    """Whether a skilled player beats all nine mindless players, and twenty random ones."""
    random_scores = [score(puzzle, lambda _: rng.choice(CLASSIC.moves)) for _ in range(20)]
    return score(puzzle, skilled(rng)) > max(*mindless_scores(puzzle), *random_scores)


def habits_of(puzzle):
    """A puzzle without its opening moves, which alone would not make it feel new."""
    return puzzle.easy, puzzle.middle[:2], puzzle.hard[:3]


def days_from(first, count):
    return [first + timedelta(number) for number in range(count)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tries", type=int, default=5, help="of a class, on each day")
    tries, rng, year, times = parser.parse_args().tries, Random(1), [], []
    for day in days_from(date(2027, 1, 1), 365):
        start = process_time()
        year.append(daily_puzzle(day))
        times.append(1000 * (process_time() - start))
    print("Different puzzles in 365 days:", len(set(map(habits_of, year))))
    for kind, habits in zip(
        ("easy", "middle", "hard"), zip(*map(habits_of, year), strict=True), strict=True
    ):
        counts = Counter(habits).values()
        print(f"Different {kind} habits: {len(counts)}, the commonest on {max(counts)} days")
    print(f"Drawing one: {times[0]:.0f} ms at first, {max(times):.0f} ms at most")
    print("Best mindless score:", max(max(mindless_scores(puzzle)) for puzzle in year))
    games = [play(puzzle, skilled(rng)) for puzzle in year * tries]
    stars = (f"{fmean(each):.0%}" for each in zip(*(g.so_far.stars for g in games), strict=True))
    print(f"Skilled score: {fmean(g.so_far.score for g in games):.1f}; stars:", *stars)
    print(f"It wins the class: {fmean(wins_the_class(p, rng) for p in year * tries):.1%}")
    copied = []
    for number in range(len(games)):
        own, others = (puzzle_of("2027-01-01 #2", f"{number}/{name}") for name in "AB")
        copied.append(score(own, copier(play(others, skilled(rng)))))
    print(f"Copying a skilled neighbour in a class's challenge: {fmean(copied):+.1f}")


if __name__ == "__main__":
    main()
