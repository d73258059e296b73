"""Small facts that pages and stored files rely on."""

from datetime import date

from rps_desktop.engine import CLASSIC, Move
from rps_desktop.engine.challenge import challenge_name
from rps_desktop.engine.insights import gather_insights
from rps_desktop.engine.opponents import OPPONENTS
from rps_desktop.engine.rounds import PlayedRound, Round


def test_what_each_opponent_can_do():
    abilities = {
        key: (kind.seals_move, kind.remembers, kind.has_habit) for key, kind in OPPONENTS.items()
    }
    assert abilities["random"] == (False, False, False)
    assert abilities["habit"] == (False, False, True)
    assert abilities["mind-reader"] == (True, True, False)


def test_the_stored_names_of_a_days_challenges():
    day = date(2026, 3, 2)
    assert (challenge_name(day), challenge_name(day, 2)) == ("2026-03-02", "2026-03-02 #2")


def test_a_loss_leaves_no_streak():
    insights = gather_insights(
        [PlayedRound("Al", Round(CLASSIC, "random", Move.ROCK, Move.PAPER), 0)]
    )
    assert (insights.current_streak, insights.longest_streak) == (0, 0)
