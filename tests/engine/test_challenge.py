"""A challenge's name, and what stored tries come to."""

from datetime import date

import pytest

from rps_desktop.engine.challenge import (
    Try,
    days_in_a_row,
    in_order,
    last_days,
    next_for_a_class,
    personal_best,
    tries_in,
)
from rps_desktop.engine.rounds import PlayedRound
from tests.pupils import ROUNDS

DAY, TODAYS, OLD = date(2026, 3, 2), "2026-03-02", "2026-03-02 (45 rounds)"


def stored(script, challenge=TODAYS, try_id="a", begun_at=0, pace=1):
    """A try's rounds: a won test for each t, and one of a duel for each W, L or T."""
    return [
        PlayedRound(
            "Ada",
            ROUNDS.get(letter, ROUNDS["W"]),
            begun_at + pace * place,
            challenge,
            try_id=try_id,
            place=place,
            scene="test: rock" if letter == "t" else "duel: rock",
        )
        for place, letter in enumerate(script)
    ]


def finished(challenge, score=30):
    return Try(challenge, score, (True,) * 3, 3)


def test_a_try_is_scored_from_its_rounds_and_no_clock_orders_them():
    rounds = stored("ttWWWW" + "LWTWWL" + "WLtWWWW", pace=-1)
    assert tries_in(rounds[::-1]) == [Try(TODAYS, 17, (True, False, True), 3)]


def test_a_try_of_the_45_round_kind_keeps_its_score_and_stars():
    script = "L" * 9 + "WWTWWW" + "W" * 9 + "WWTWWL" + "W" * 15
    assert tries_in(stored(script + "W", OLD)) == [Try(OLD, 23, (True, False, True), 3)]
    assert tries_in(stored(script[:44], OLD)) == [Try(OLD, 22, (True, False, False), 2)]


@pytest.mark.parametrize(
    ("slow", "quick", "score"),
    [
        ("tWWWW" * 3, "WWWW" * 3, 36),
        ("WWWW" * 3, "tWWWW" * 3, 33),
        ("WWWW" * 3, "tttttWWWW" * 2, 36),
        ("ttWWWW", "WWWW", 10),
    ],
)
def test_of_two_tries_the_first_finished_counts_whole_or_else_the_longer(slow, quick, score):
    one, other = stored(slow, pace=10), stored(quick, try_id="b", begun_at=5)
    for rounds in (one + other, sorted(other + one, key=lambda each: each.played_at)):
        assert [each.score for each in tries_in(rounds)] == [score]


def test_the_week_has_each_days_best_try():
    unfinished = Try("2026-03-01", 12, (True, False, False), 1)
    tries = [finished("2026-02-23"), finished("2026-02-24 (45 rounds)", -5), finished("nonsense")]
    tries += [
        unfinished,
        finished(OLD, 40),
        finished(TODAYS, 3),
        unfinished._replace(challenge=OLD),
    ]
    week = list(last_days(tries, DAY).values())
    assert week == [tries[1], None, None, None, None, unfinished, finished(TODAYS, 3)]


@pytest.mark.parametrize(
    ("days", "count"), [("", 0), ("9", 1), ("8", 1), ("7", 0), ("789", 3), ("678", 3), ("5689", 2)]
)
def test_days_in_a_row_end_today_or_yesterday(days, count):
    tries = [finished(f"2026-03-0{day}") for day in days] + [Try("2026-03-07", 0, (), 2)]
    assert days_in_a_row(tries, date(2026, 3, 9)) == count


def test_only_a_finished_try_against_the_bluffer_is_a_personal_best():
    others = [finished(OLD, 40), Try("2026-03-01", 24, (True, True, False), 2)]
    assert (personal_best(others), personal_best([*others, finished(TODAYS, 0)])) == (None, 0)


@pytest.mark.parametrize(
    ("taken", "number"),
    [
        (["", TODAYS, "2026-03-01 #1"], 1),
        (["2026-03-02 #1"], 2),
        (["2026-03-02 #1", "2026-03-02 #2 (45 rounds)"], 3),
    ],
)
def test_a_classs_challenges_are_numbered_within_their_day(taken, number):
    assert next_for_a_class(taken, DAY) == f"2026-03-02 #{number}"


def test_challenges_are_in_the_order_in_which_they_were_set():
    names = ["2026-03-01 #3", OLD, TODAYS, "2026-03-02 #9", "2026-03-02 #10"]
    assert in_order(names[::-1]) == names
