"""The class's picture: dice do not stand out, and habits do."""

from collections import Counter
from random import Random

import pytest

from rps_desktop.engine import CLASSIC, Move
from rps_desktop.engine.rounds import Round
from rps_desktop.engine.together import Headcount, put_together
from tests.benchmarks import breaking
from tests.pupils import dice


def a_class(player, rng):
    return put_together(breaking.against_random(player, 50, rng) for _ in range(30))


def with_moves(*counts):
    return put_together([])._replace(moves=Counter(dict(zip(CLASSIC.moves, counts, strict=True))))


def test_at_most_one_class_of_dice_in_twenty_stands_out():
    rng = Random(1)
    classes = [put_together(dice(rng) for _ in range(30)) for _ in range(20)]
    assert sum(each.stands_out for each in classes) <= 1
    assert {(each.with_tell.by_luck, each.moves.total()) for each in classes} == {(1.5, 3000)}


def test_every_band_holds_dice_about_19_times_in_20():
    rng = Random(1)
    pupils = [put_together([dice(rng)]) for _ in range(600)]
    assert 0.03 < sum(each.shares_outside.number for each in pupils) / 1800 < 0.07
    for opponent in ("random", "mind-reader"):
        assert 0.03 < sum(each.leads_outside(opponent).number for each in pupils) / 600 < 0.08


def test_a_shared_habit_stands_out_though_the_moves_are_even():
    together = a_class(breaking.keeping("cycles"), Random(1))
    assert (together.shares_outside.number, together.shares_stand_out) == (0, False)
    assert (together.stands_out, together.with_tell[:2]) == (True, (30, 30))
    assert together.commonest_tell.pattern.moves == CLASSIC.moves


def test_a_slight_liking_for_rock_takes_its_share_out_of_the_band():
    together = a_class(breaking.keeping("plays Rock", share=0.08), Random(1))
    assert together.shares[Move.ROCK] > together.share_by_luck[1]
    assert together.shares_stand_out


@pytest.mark.parametrize(
    ("counts", "outside", "stands_out"),
    [
        ((1050, 975, 975), 0, False),
        ((1052, 974, 974), 1, False),
        ((1078, 961, 961), 1, False),
        ((1080, 960, 960), 1, True),
        ((1070, 1000, 930), 2, True),
    ],
)
def test_the_shares_verdict_allows_for_three_comparisons(counts, outside, stands_out):
    together = with_moves(*counts)
    assert (together.shares_outside.number, together.stands_out) == (outside, stands_out)


def test_leads_are_by_opponent():
    together = put_together([[Round(CLASSIC, "mind-reader", Move.ROCK, Move.PAPER)] * 7, []])
    assert together.leads == {"random": [], "mind-reader": [[0, -1, -2, -3, -4, -5, -6, -7]]}
    assert [together.leads_outside(key)[:2] for key in together.leads] == [(0, 0), (1, 1)]
    assert (together.rounds_to_go, together.rounds_to_a_tell) == (53, 13)


@pytest.mark.parametrize(
    ("number", "total", "stands_out"),
    [(5, 30, False), (6, 30, True), (20, 300, False), (0, 0, False)],
)
def test_a_headcount_stands_out_by_the_binomial_test(number, total, stands_out):
    assert Headcount(number, total, 0.05).stands_out == stands_out
