"""Whether the challenge is new each day and rewards thought, with simulated players."""

import argparse
from collections import Counter
from datetime import date, timedelta
from itertools import product
from math import sqrt
from random import Random
from statistics import fmean, pvariance

from rps_desktop.engine import CLASSIC, Outcome
from rps_desktop.engine.bluffer.game import BlufferGame, Board
from rps_desktop.engine.bluffer.puzzles import class_puzzle, daily_puzzle, disguised
from rps_desktop.engine.bluffer.reasoning import best_tests
from rps_desktop.engine.bluffer.rules import Way
from rps_desktop.engine.circle import step_round

# A player is a function that is given the game and returns a move. It may set up a test first.


def in_duels(choose):
    """Never tests, which gives a mindless player the most chances."""

    def player(game):
        if not game.is_in_duel:
            game.begin_duel()
        return choose(game)

    return player


def cycling(first, steps):
    """One key if `steps` is 0."""
    return in_duels(lambda game: step_round(CLASSIC, first, steps * len(game.throws)))


def believing():
    return in_duels(lambda game: Way.BEATS.move_for(game.scene.call))


def mindless_players():
    return [believing(), *(cycling(*how) for how in product(CLASSIC.moves, (0, 1, -1)))]


def at_random(rng):
    return in_duels(lambda _game: rng.choice(CLASSIC.moves))


def staying_after_a_win(rng):
    def choose(game):
        last = [each.round for each in game.throws[-1:] if each.round.outcome is Outcome.WIN]
        return last[0].own if last else rng.choice(CLASSIC.moves)

    return in_duels(choose)


def guessing(rng):
    """Picks one of the rules that fit the board, and trusts it until it has missed."""
    theory = []

    def choose(game):
        if game.board.tally.wins_in_a_row == 0:
            theory[:] = [rng.choice(game.board.rules_left)]
        return Way.BEATS.move_for(theory[0].move_in(game.scene))

    return in_duels(choose)


def careful(rng):
    """Tests until one rule is left, each time with any of the tests that split most evenly."""

    def player(game):
        left = game.board.rules_left
        if len(left) > 1:
            game.set_scene(rng.choice(best_tests(left)))
        elif not game.is_in_duel:
            game.begin_duel()
        return Way.BEATS.move_for(left[0].move_in(game.scene))

    return player


def copying(neighbour):
    """Goes straight to the duel with the moves that won a neighbour's."""

    def choose(game):
        winners = neighbour.boards[game.rule_index].throws[-4:]
        return winners[game.board.tally.wins_in_a_row].round.own

    return in_duels(choose)


def play_on(game, player):
    while not game.is_over:
        game.next_rule()
        move = player(game)
        assert game.accepts(move)
        game.play(move)
    return game


def play(puzzle, player):
    return play_on(BlufferGame(puzzle), player)


def cracked(games):
    """Whether each of the games' rules earned its star."""
    return [board.tally.is_cracked for game in games for board in game.boards]


def spread(games):
    """The scores' standard deviation. A day's rules are independent, so their variances add up."""
    by_rule = zip(*([board.tally.score for board in game.boards] for game in games), strict=True)
    return sqrt(sum(map(pvariance, by_rule)))


def days_from(first, count):
    return [first + timedelta(number) for number in range(count)]


def report_puzzles(year):
    print("Different second and third rules:", len({e.rule for day in year for e in day[1:]}))
    for place, name in ((1, "second"), (2, "third")):
        counts = Counter(day[place].rule.kind for day in year).values()
        print(f"Each kind is the {name} on {min(counts)} to {max(counts)} days")
    pars = [BlufferGame(day).par for day in year]
    print(f"Par: {fmean(pars):.1f}, from {min(pars)} to {max(pars)}")


def report_players(year, tries, rng):
    mindless = [play(day, player) for day in year for player in mindless_players()]
    print("Stars for one key, a cycle, or believing the call:", sum(cracked(mindless)))
    for name, player in (("random", at_random), ("stay after a win", staying_after_a_win)):
        share = fmean(cracked(play(day, player(rng)) for day in year * tries))
        print(f"Rules cracked by {name}: {share:.1%}")
    spreads = [spread([play(day, careful(rng)) for _ in range(tries)]) for day in year]
    print(f"Spread of a careful score on one day: {fmean(spreads):.2f}, at most {max(spreads):.2f}")
    guessed = [play(day, guessing(rng)) for day in year * tries]
    print(f"Guessing against par: {fmean(game.score - game.par for game in guessed):+.1f}")


def report_classes(count, rng):
    shared = {str(number): class_puzzle(str(number)) for number in range(count)}
    classes = [[disguised(shared[seed], f"{seed}/{n}") for n in range(30)] for seed in shared]
    unequal = sum(
        len({tuple((each.par, len(Board(each).rules_left)) for each in own) for own in pupils}) > 1
        for pupils in classes
    )
    print(
        f"Classes of 30 in which par, or the number of rules left by the clues, differs: {unequal}"
    )
    copied = [play(own, copying(play(other, careful(rng)))) for own, other, *_ in classes]
    print(f"Rules cracked with a neighbour's throws: {fmean(cracked(copied)):.1%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tries", type=int, default=10, help="of each player, on each day")
    tries, rng = parser.parse_args().tries, Random(1)
    year = [daily_puzzle(day) for day in days_from(date(2027, 1, 1), 365)]
    report_puzzles(year)
    report_players(year, tries, rng)
    report_classes(len(year), rng)


if __name__ == "__main__":
    main()
