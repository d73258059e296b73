"""Each rule, par and explanation, recounted from the sentences that the player reads."""

import re
from collections import Counter
from datetime import date
from functools import cache
from random import Random

import pytest

from rps_desktop.engine import CLASSIC, Move, Outcome
from rps_desktop.engine.bluffer.puzzles import daily_puzzle
from rps_desktop.engine.bluffer.reasoning import unevenness
from rps_desktop.engine.bluffer.rules import SCENES, Kind, Sign, rules_of
from rps_desktop.sentences import bluffer, bluffer_remarks
from tests.benchmarks import challenge as simulated

RULES = [rule for kind in Kind for rule in rules_of(kind)]
SIGNS = {"I wink": Sign.WINK, "I sweat": Sign.SWEAT, "I grin": Sign.GRIN, "I wear my hat": Sign.HAT}
NUMBERS = {
    "I show at least two signs": (2, 3, 4),
    "I show at least three signs": (3, 4),
    "I show exactly one sign": (1,),
    "I show exactly two signs": (2,),
    "I show no sign, two or four": (0, 2, 4),
}
AGAINST_THE_CALL = {
    "I tell the truth": Outcome.TIE,
    "I play what beats my call": Outcome.WIN,
    "I play what loses to my call": Outcome.LOSS,
}


def holds(words, scene):
    if words in SIGNS:
        return SIGNS[words] in scene.face
    if words in NUMBERS:
        return len(scene.face) in NUMBERS[words]
    for pattern, true_for in {
        "(.*) and (.*)": [(True, True)],
        "(.*) or (.*), or both": [(True, True), (True, False), (False, True)],
        "(.*) or (.*), but not both": [(True, False), (False, True)],
        "(.*), unless (.*)": [(True, False)],
    }.items():
        if found := re.fullmatch(pattern, words):
            return (holds(found[1], scene), holds(found[2], scene)) in true_for
    return scene.call is Move(words.removeprefix("I call "))


@cache
def meant_by(rule):
    """How the Bluffer's move fares against its call in each scene, by its sentence alone."""
    ways = "|".join(AGAINST_THE_CALL)
    cases = re.findall(rf"(?:When |If not, and |Otherwise)(.*?),? ({ways})\.", bluffer.rule(rule))
    return {
        scene: next(AGAINST_THE_CALL[way] for when, way in cases if not when or holds(when, scene))
        for scene in SCENES
    }


def left_by(scenes, riddle):
    kinds = [riddle.rule.kind] if riddle.is_told else list(Kind)[1:]
    truth = meant_by(riddle.rule)
    suspects = (meant_by(rule) for rule in RULES if rule.kind in kinds)
    return [each for each in suspects if all(each[scene] is truth[scene] for scene in scenes)]


def test_every_rule_does_what_its_sentence_says():
    for rule in RULES:
        played = {scene: CLASSIC.outcome(rule.move_in(scene), scene.call) for scene in SCENES}
        assert played == meant_by(rule), bluffer.rule(rule)


def test_no_two_rules_play_alike_so_that_tests_can_always_find_the_one():
    assert [len(rules_of(kind)) for kind in Kind] == [24, 180, 72, 30, 144]
    assert len({tuple(meant_by(rule).values()) for rule in RULES}) == 450


@pytest.mark.parametrize("day", simulated.days_from(date(2027, 1, 1), 10), ids=str)
def test_par_is_what_the_most_even_tests_leave(day):
    for riddle in daily_puzzle(day):
        board = list(riddle.clues)
        while len(left := left_by(board, riddle)) > 1:
            splits = [Counter(each[scene] for each in left).values() for scene in SCENES]
            distances = [sum(size * size for size in split) for split in splits]
            board.append(SCENES[distances.index(min(distances))])
        assert riddle.par == 12 - (len(board) - 3)


def wasteful(rng):
    """Spends its points on the tests that say least, and then throws at random."""

    def player(game):
        if not game.may_test:
            return simulated.at_random(rng)(game)
        left, new = game.board.rules_left, [s for s in SCENES if s not in game.board.scenes]
        game.set_scene(max(new, key=lambda scene: unevenness(left, scene)))
        return Move.ROCK

    return player


def test_the_explanation_names_the_round_after_which_one_rule_was_left():
    rng, endings = Random(1), set()
    for day in simulated.days_from(date(2027, 1, 1), 12):
        for player in (simulated.careful, simulated.guessing, wasteful):
            game = simulated.play(daily_puzzle(day), player(rng))
            for index, board in enumerate(game.boards):
                game.show_rule(index)
                counts = [len(left_by(board.scenes[:n], board.riddle)) for n in range(20)]
                ending = (
                    f"After round {counts.index(1)}, only this rule was left."
                    if 1 in counts
                    else f" {counts[-1] - 1} other rule"
                )
                assert ending in bluffer_remarks.remark(game)
                endings.add(1 in counts)
    assert endings == {True, False}
