"""The figures of the statistics page."""

from math import comb

import pytest

from rps_desktop.engine import CLASSIC, LIZARD_SPOCK, Move
from rps_desktop.engine.insights import chance_of_luck, gather_insights, luck_verdict, rounds_within
from rps_desktop.engine.players import Player
from rps_desktop.engine.rounds import Round


def rounds(outcomes, rules=CLASSIC):
    own = {"W": Move.PAPER, "L": Move.SCISSORS, "T": Move.ROCK}
    return [Round(rules, "random", own[letter], Move.ROCK) for letter in outcomes]


def test_lead_streaks_and_moves():
    insights = gather_insights(rounds("WWWLTWTWW"))
    assert insights.lead == [0, 1, 2, 3, 2, 2, 3, 3, 4, 5]
    assert (insights.current_streak, insights.longest_streak) == (2, 3)
    assert insights.by_move == [("Rock", 0, 0, 2), ("Paper", 6, 0, 0), ("Scissors", 0, 1, 0)]
    assert insights.by_opponent == [("Random", 6, 1, 2)]


@pytest.mark.parametrize(("rules", "count"), [(CLASSIC, 150), (LIZARD_SPOCK, 125)])
def test_the_band_of_luck_allows_for_ties(rules, count):
    assert gather_insights(rounds("T" * count, rules)).luck[-1] == pytest.approx(19.6)


@pytest.mark.parametrize(("wins", "losses"), [(0, 0), (5, 5), (1, 8), (60, 40), (1100, 1000)])
def test_the_binomial_test_agrees_with_exact_counting(wins, losses):
    tosses = wins + losses
    uneven = (k for k in range(tosses + 1) if abs(2 * k - tosses) >= abs(wins - losses))
    exact = sum(comb(tosses, k) for k in uneven) / 2**tosses
    assert chance_of_luck(wins, losses) == pytest.approx(exact)


@pytest.mark.parametrize(
    ("wins", "losses", "verdict"),
    [
        (5, 0, "within luck"),
        (6, 0, "better than luck"),
        (60, 40, "within luck"),
        (61, 39, "better than luck"),
        (39, 61, "worse than luck"),
    ],
)
def test_the_verdict_turns_at_one_chance_in_twenty(wins, losses, verdict):
    assert luck_verdict(Player("Al", wins, losses, ties=99)) == verdict


def test_a_history_never_claims_more_than_the_log():
    assert rounds_within(Player("Al", 2, 5, 0), rounds("WLWLW")) == rounds("LWLW")
