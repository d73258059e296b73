"""Tests, duels and points; and that only thought earns a star."""

from datetime import date
from itertools import product
from random import Random
from statistics import fmean

import pytest

from rps_desktop.engine import Move
from rps_desktop.engine.bluffer.game import BlufferGame, ChallengeGame, GuidedRule, Throw
from rps_desktop.engine.bluffer.puzzles import daily_puzzle
from rps_desktop.engine.bluffer.reasoning import duel_scenes, fitting
from rps_desktop.engine.bluffer.rules import SCENES, Form, Kind, Way, rules_of
from rps_desktop.sentences.challenge import result_text
from tests.benchmarks import challenge as simulated
from tests.driver import OUTCOMES

PUZZLES = [daily_puzzle(day) for day in simulated.days_from(date(2027, 1, 1), 20)]


def played(script, game=None):
    """A game after a new test for each t, and a throw in the duel for each W, L or T."""
    game = game or ChallengeGame("2027-01-01", PUZZLES[0])
    for letter in script:
        game.next_rule()
        if letter == "t":
            game.set_scene(next(scene for scene in SCENES if scene not in game.board.scenes))
        elif not game.is_in_duel:
            game.begin_duel()
        move = game.board.riddle.rule.move_in(game.scene)
        move = Way(OUTCOMES.get(letter, OUTCOMES["W"]).value).move_for(move)
        assert game.accepts(move)
        game.play(move)
    return game


@pytest.mark.parametrize(
    ("script", "points", "score", "is_over"),
    [
        ("tttt", 8, 0, False),
        ("WWWW", 12, 12, True),
        ("ttWWWW", 10, 10, True),
        ("WWWT", 8, 0, False),
        ("WWWLWWWW", 8, 8, True),
        ("LTL", 0, 0, True),
        ("t" * 11 + "WWWW", 1, 1, True),
        ("t" * 9 + "WL", 0, 0, True),
    ],
)
def test_a_test_costs_one_point_a_miss_four_and_four_wins_keep_the_rest(
    script, points, score, is_over
):
    game = played(script)
    assert (game.board.tally.points, game.score, game.board.tally.is_over) == (
        points,
        score,
        is_over,
    )
    assert not game.is_in_duel


def test_nobody_pays_for_a_test_on_the_board_or_with_the_last_point():
    game = played("t")
    for scene in game.board.scenes:
        game.set_scene(scene)
        assert not game.accepts(Move.ROCK)
    played("t" * 10, game)
    game.set_scene(SCENES[-1])
    assert (game.may_test, game.accepts(Move.ROCK)) == (False, False)


def test_there_is_no_way_out_of_a_duel():
    game = played("W")
    scene = game.scene
    game.set_scene(SCENES[0])
    game.next_rule()
    assert (game.scene, game.is_in_duel, game.rule_index) == (scene, True, 0)


def test_each_duel_has_four_new_faces_two_ways_and_no_repeat_or_cycle():
    rng = Random(1)
    for rule in rng.sample([rule for kind in Kind for rule in rules_of(kind)], 150):
        board = rng.sample(SCENES, rng.randint(3, 11))
        duel = duel_scenes(rules_of(rule.kind), rule, board)
        moves = "".join(rule.move_in(scene).value[0] for scene in duel)
        assert (len({scene.face for scene in duel}), set(duel) & set(board)) == (4, set())
        assert len(set(map(rule.way_in, duel))) >= 2
        assert moves not in "RPSRPS RSPRSP RRRR PPPP SSSS RPRPR RSRSR PSPSP"


def test_a_duel_has_two_ways_even_if_all_scenes_of_one_are_on_the_board():
    rule = next(rule for rule in rules_of(Kind.TWO_SIGNS) if rule.form is Form.BOTH)
    board = [scene for scene in SCENES if rule.way_in(scene) is rule.ways[0]]
    duel = duel_scenes([rule], rule, board)
    assert (len(set(map(rule.way_in, duel))), len(set(duel) & set(board))) == (2, 1)


def test_the_duel_begins_where_most_rivals_go_wrong_and_lets_hardly_any_through():
    rivals = survivors = 0
    for riddle in (riddle for puzzle in PUZZLES for riddle in puzzle):
        rule, left = riddle.rule, fitting(riddle.suspects, riddle.rule, riddle.clues)
        duel = duel_scenes(riddle.suspects, rule, riddle.clues)
        assert len(fitting(left, rule, duel[:1])) == min(
            len(fitting(left, rule, [s])) for s in SCENES
        )
        rivals, survivors = rivals + len(left) - 1, survivors + len(fitting(left, rule, duel)) - 1
    assert survivors < rivals / 50


def test_no_key_cycle_or_belief_in_the_call_earns_a_star():
    games = [simulated.play(*each) for each in product(PUZZLES[:8], simulated.mindless_players())]
    assert not any(simulated.cracked(games))


def test_care_scores_about_par_and_guessing_clearly_less():
    rng = Random(1)
    careful, guessing = (
        fmean(game.score - game.par for game in (simulated.play(p, how(rng)) for p in PUZZLES * 2))
        for how in (simulated.careful, simulated.guessing)
    )
    assert (abs(careful) < 0.6, guessing < -3) == (True, True)


def test_luck_is_worth_at_most_a_point_a_rule_to_a_careful_player():
    rng = Random(1)
    for puzzle in PUZZLES[:6]:
        games = [simulated.play(puzzle, simulated.careful(rng)) for _try in range(8)]
        for boards in zip(*(game.boards for game in games), strict=True):
            scores = [board.tally.score for board in boards]
            assert max(scores) - min(scores) <= 1


def test_a_resumed_try_is_the_same_game():
    script = "tWWLtWWWW" + "LLL" + "ttWWWW"
    whole = played(script)
    for done in range(len(script) + 1):
        resumed = ChallengeGame("", PUZZLES[0], throws=whole.throws[:done])
        assert resumed.is_in_duel == played(script[:done]).is_in_duel
        assert played(script[done:], resumed).boards == whole.boards
    assert (whole.score, whole.so_far.stars) == (16, (True, False, True))
    assert not whole.accepts(Move.ROCK)


def test_any_stored_rounds_give_a_game_that_can_be_finished():
    rng, rounds = Random(1), [throw.round for throw in played("WWLT").throws]
    for count in range(40):
        throws = [
            Throw(rng.choice(SCENES), rng.random() < 0.7, rng.choice(rounds)) for _ in range(count)
        ]
        game = ChallengeGame("", PUZZLES[0], throws=throws)
        assert simulated.play_on(game, simulated.at_random(rng)).so_far.is_finished


def test_the_guided_rule_can_be_cracked_whatever_is_tested_first():
    for scene in SCENES:
        game = GuidedRule()
        game.set_scene(scene)
        if game.accepts(Move.ROCK):
            game.play(Move.ROCK)
        assert simulated.play_on(game, simulated.careful(Random(1))).score >= 9


def test_a_copied_result_gives_nothing_away():
    game = played("tWWWW" + "ttLLL" + "WWWW", BlufferGame(PUZZLES[0]))
    lines = ["Today", "Score: 23 of 36. Par is 27.", "⭐ 🔍", "⬛ 🔍🔍❌❌❌", "⭐"]
    assert result_text(game, "Today").splitlines() == lines
