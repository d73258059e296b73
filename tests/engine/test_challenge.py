"""A puzzle is the same everywhere, new each day, fair, and what its sentences say."""

import re
from datetime import date
from itertools import pairwise, product
from random import Random
from statistics import fmean

import pytest

from rps_desktop.engine import CLASSIC, Move, Outcome
from rps_desktop.engine.challenge import (
    ChallengeGame,
    Try,
    last_days,
    next_for_a_class,
    puzzle_of,
    tries_in,
)
from rps_desktop.engine.puzzle import ECHOES, LOOPS, MOODS, _shape, daily_puzzle
from rps_desktop.engine.rounds import PlayedRound, Round
from rps_desktop.sentences import challenge as sentences
from tests.benchmarks import challenge as simulated

OUTCOMES = {"W": Outcome.WIN, "L": Outcome.LOSS, "T": Outcome.TIE}
DAY, CLASS = date(2026, 3, 2), "2026-03-02 #2"
WIN, LOSS = (Round(CLASSIC, "habit", Move.ROCK, move) for move in (Move.SCISSORS, Move.PAPER))


@pytest.fixture(scope="module")
def year():
    return [daily_puzzle(day) for day in simulated.days_from(date(2027, 1, 1), 365)]


def a_try(letters, challenge="2026-03-02"):
    return Try(challenge, [OUTCOMES[letter] for letter in letters])


def rounds_of_try(try_id, rounds, challenge=CLASS, begun_at=0, pace=1):
    return [
        PlayedRound("Ada", played, begun_at + place * pace, challenge, try_id=try_id, place=place)
        for place, played in enumerate(rounds)
    ]


def moves_against_rock(puzzle):
    return "".join(r.other.value[0] for r in simulated.play(puzzle, lambda _: Move.ROCK).rounds)


def test_known_puzzles_are_the_same_everywhere():
    assert moves_against_rock(daily_puzzle(DAY)) == "RPSSRPSSRPSSRPSRRRRRRRRRRRRRRRPRRRRRRRRRRRRRR"
    own = puzzle_of(CLASS, f"{CLASS}/0123456789ab/ada")
    assert moves_against_rock(own) == "SPSRSPSRSPSRSPSRSSSSSSSSSSSSSSRPPPPPPPPPPPPPP"


def test_todays_is_everyones_and_a_classs_is_ones_own():
    assert {puzzle_of("2026-03-02", seed) for seed in "ab"} == {daily_puzzle(DAY)}
    own = {puzzle_of(CLASS, f"{seed}/{name}") for seed, name in product("abc", "ABCDEFG")}
    assert len(own) == 21


def test_each_day_is_new(year):
    habits = [simulated.habits_of(puzzle) for puzzle in year]
    assert len(set(habits)) >= 250
    assert all(len(set(habits[day : day + 31])) == 31 for day in range(365 - 31))
    for week in (habits[day : day + 7] for day in range(365 - 7)):
        assert len({hard for _easy, _middle, hard in week}) == 7
        rounds = {_shape(easy) for easy, *_rest in week}
        assert len(rounds) == 7
    assert len({hard for _easy, _middle, hard in habits}) >= 20
    assert all(one[1] != other[1] for one, other in pairwise(habits))


def test_no_mindless_player_scores_more_than_five(year):
    for puzzle in [*year[:62], *(puzzle_of(CLASS, name) for name in "ABCDEFG")]:
        assert max(simulated.mindless_scores(puzzle)) <= 5


def test_deduction_cracks_every_habit_and_copying_it_does_not_pay(year):
    games = [simulated.play(puzzle, simulated.skilled(Random(1))) for puzzle in year[:60]]
    assert all(game.so_far.stars == [True] * 3 and game.so_far.score > 10 for game in games)
    own = [puzzle_of(CLASS, f"{CLASS}/a/{number}") for number in range(60)]
    assert fmean(map(simulated.score, own, map(simulated.copier, games))) <= 2


def meant_by(words, earlier):
    """The move that a sentence about a habit calls for, from its words alone."""
    if said := re.fullmatch(r"(?:After you (\w+)|After a (tie)), (.+)\. Otherwise (.+)\.", words):
        outcome = {"win": Outcome.WIN, "lose": Outcome.LOSS, "tie": Outcome.TIE}[said[1] or said[2]]
        return meant_by(said[3] if earlier[-1].outcome is outcome else said[4], earlier)
    if said := re.fullmatch(r"I go (.+), round and round\.", words):
        loop = said[1].split(", ")
        return Move(loop[len(earlier) % len(loop)])
    if said := re.fullmatch(r"I play (\w+)", words):
        return Move(said[1])
    played = earlier[-2 if "two rounds ago" in words else -1]
    start = played.own if "your" in words else played.other
    wanted = Outcome.WIN if "beats" in words else Outcome.LOSS if "loses" in words else Outcome.TIE
    return next(move for move in CLASSIC.moves if CLASSIC.outcome(move, start) is wanted)


def test_every_habit_does_what_its_sentence_says():
    habits, luck = [*LOOPS, *ECHOES, *MOODS], Random(1)
    assert len(set(map(sentences.habit, habits))) == len(habits)
    rounds = [Round(CLASSIC, "habit", *luck.choices(CLASSIC.moves, k=2)) for _ in range(40)]
    for habit, count in product(habits, range(2, 40)):
        assert habit.move_after(rounds[:count]) is meant_by(sentences.habit(habit), rounds[:count])


def test_a_resumed_try_is_the_same_game():
    luck, puzzle = Random(1), daily_puzzle(DAY)
    whole = simulated.play(puzzle, lambda _: luck.choice(CLASSIC.moves))
    for done in range(45):
        resumed = ChallengeGame("", puzzle, whole.rounds[:done])
        assert list(resumed.trail) == whole.rounds[done // 15 * 15 : done]
        assert resumed.play(whole.rounds[done].own) == whole.rounds[done]
    assert not whole.accepts(Move.ROCK)


def test_a_star_takes_five_wins_in_a_habits_last_six_rounds():
    result = a_try("L" * 9 + "WWTWWW" + "W" * 9 + "WWTWWL" + "W" * 14)
    assert (result.stars, result.is_finished) == ([True, False, False], False)


def test_the_week_has_each_days_best_try_and_only_its_first_45_rounds():
    played = {"2026-02-23": [WIN] * 45, "2026-02-24": [LOSS] * 45 + [WIN], "nonsense": [WIN]}
    played |= {"2026-03-02": [LOSS] * 45, CLASS: [WIN] * 44}
    rounds = [each for name in played for each in rounds_of_try(name, played[name], name)]
    tries = tries_in([*rounds, *[PlayedRound("Ada", WIN, 0)] * 50])
    scores = [each and each.score for each in last_days(tries, DAY).values()]
    assert scores == [-45, None, None, None, None, None, -45]


@pytest.mark.parametrize(
    ("wins", "losses", "score"), [(45, 45, -45), (45, 44, 45), (44, 45, -45), (20, 10, 20)]
)
def test_of_two_tries_the_first_finished_counts_whole_or_else_the_longer(wins, losses, score):
    slow = rounds_of_try("slow", [WIN] * wins, pace=2)
    quick = rounds_of_try("quick", [LOSS] * losses, begun_at=5)
    for rounds in (slow + quick, sorted(quick + slow, key=lambda each: each.played_at)):
        assert [each.score for each in tries_in(rounds)] == [score]


def test_no_clock_orders_a_try():
    rounds = rounds_of_try("a", [LOSS] * 9 + [WIN] * 6, pace=-1)
    assert tries_in(rounds[::-1])[0].stars == [True, False, False]


@pytest.mark.parametrize(
    ("latest", "following"),
    [("", CLASS), ("2026-03-01 #7", CLASS), ("2026-03-02 #9", "2026-03-02 #10")],
)
def test_a_classs_challenges_are_numbered_within_their_day(latest, following):
    assert next_for_a_class(latest, DAY) == following


def test_a_copied_result_has_no_move_in_it():
    text = sentences.result_text(a_try("L" * 9 + "W" * 6 + "T" * 15 + "W" * 15), "Today")
    assert text.splitlines() == [
        "Today",
        "Score: +12",
        "❌" * 9 + "✅" * 6 + " ⭐",
        "➖" * 15,
        "✅" * 15 + " ⭐",
    ]
