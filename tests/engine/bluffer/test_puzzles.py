"""The puzzles of days, of classes and of practice, and how they are stored."""

import os
import subprocess
import sys
from collections import Counter
from datetime import date
from itertools import pairwise
from random import Random

import pytest

from rps_desktop.engine.bluffer.game import Board
from rps_desktop.engine.bluffer.puzzles import (
    class_puzzle,
    daily_puzzle,
    disguised,
    guided_riddle,
    practice_riddle,
)
from rps_desktop.engine.bluffer.rules import HARDER_KINDS, Kind
from rps_desktop.engine.bluffer.stored import puzzle_text, read_puzzle
from tests.benchmarks.challenge import days_from

NEW_YEAR = (
    "shown wink loses truth; told; 10; wink sweat hat paper; wink hat paper; grin rock"
    " | exactly_two truth beats; told; 10; grin rock; hat rock; wink hat scissors"
    " | unless wink sweat truth beats; untold; 7; sweat grin hat scissors; wink grin paper;"
    " sweat grin scissors"
)


@pytest.fixture(scope="module")
def year():
    return [daily_puzzle(day) for day in days_from(date(2027, 1, 1), 365)]


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_a_days_puzzle_is_the_same_in_every_process_and_every_python(hash_seed):
    program = (
        "from datetime import date; from rps_desktop.engine.bluffer import puzzles, stored;"
        "print(stored.puzzle_text(puzzles.daily_puzzle(date(2027, 1, 1))))"
    )
    environment = os.environ | {"PYTHONHASHSEED": hash_seed}
    printed = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert printed.strip() == NEW_YEAR


def test_a_day_has_one_sign_then_a_told_kind_and_then_an_untold_one(year):
    for first, second, third in year:
        assert (first.rule.kind, first.is_told) == (Kind.ONE_SIGN, True)
        assert (second.is_told, third.is_told) == (True, False)
    for place in (1, 2):
        counts = Counter(day[place].rule.kind for day in year)
        assert set(counts) == set(HARDER_KINDS)
        assert all(70 <= count <= 115 for count in counts.values())


def test_the_untold_kind_follows_neither_the_calendar_nor_the_told_one(year):
    kinds = [day[2].rule.kind for day in year]
    for period in range(1, 30):
        assert sum(a is b for a, b in zip(kinds, kinds[period:], strict=False)) < 0.35 * len(kinds)
    assert len(set(pairwise(kinds))) == 16
    assert len({(day[1].rule.kind, day[2].rule.kind) for day in year}) == 16


def test_no_harder_rule_comes_twice_in_two_weeks_and_a_year_has_many(year):
    rules = [riddle.rule for day in year for riddle in day[1:]]
    assert all(len(set(rules[at : at + 30])) == 30 for at in range(0, len(rules) - 30, 2))
    assert len(set(rules)) >= 250


def test_the_clues_show_two_ways_and_leave_three_rules(year):
    rng = Random(1)
    practice = [practice_riddle(kind, rng) for kind in [*Kind, None] * 10]
    for riddle in [guided_riddle(), *practice, *(each for day in year for each in day)]:
        assert len(set(riddle.clues)) == 3
        assert len(set(map(riddle.rule.way_in, riddle.clues))) >= 2
        assert len(Board(riddle).rules_left) >= 3


@pytest.mark.parametrize("day", [date.min, date.max])
def test_any_date_has_a_puzzle(day):
    assert len(daily_puzzle(day)) == 3


@pytest.mark.parametrize("seed", "abcdefgh")
def test_a_class_gets_the_same_riddles_each_in_a_disguise_of_its_own(seed):
    puzzles = [disguised(class_puzzle(seed), f"{seed}/{pupil}") for pupil in range(30)]
    assert len(set(map(puzzle_text, puzzles))) == 30
    for riddles in zip(*puzzles, strict=True):
        assert len({(e.rule.form, e.par, len(Board(e).rules_left)) for e in riddles}) == 1
        assert len({each.rule for each in riddles}) >= 5
    assert all(read_puzzle(puzzle_text(puzzle)) == puzzle for puzzle in puzzles)


def test_a_stored_puzzle_is_read_as_it_was(year):
    assert all(read_puzzle(puzzle_text(puzzle)) == puzzle for puzzle in year)


@pytest.mark.parametrize(
    ("good", "bad"),
    [(NEW_YEAR, ""), ("shown", "frown"), ("; 10", "; 99"), ("; grin rock", ""), (" | ", " ")],
)
def test_a_damaged_puzzle_is_not_read(good, bad):
    assert read_puzzle(NEW_YEAR.replace(good, bad)) is None
