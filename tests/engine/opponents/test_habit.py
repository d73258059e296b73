"""Creature of Habit does what its revealed sentence says, so a player can read it."""

from random import Random

import pytest

from rps_desktop.engine import CLASSIC, LIZARD_SPOCK, Move, create_opponent
from rps_desktop.engine.opponents.habit import HABITS
from rps_desktop.engine.rules import Outcome

ROUNDS = 1000
CIRCLES = {
    CLASSIC: [Move.ROCK, Move.PAPER, Move.SCISSORS],
    LIZARD_SPOCK: [Move.ROCK, Move.PAPER, Move.SCISSORS, Move.SPOCK, Move.LIZARD],
}

pytestmark = pytest.mark.parametrize("rules", CIRCLES, ids=lambda rules: rules.key)


def meanings(rules, mine, yours):
    """The move that each sentence promises next, worked out from its words alone."""
    circle = CIRCLES[rules]
    beating = dict(zip(circle, circle[1:] + circle[:1], strict=True))
    losing_to = {winner: loser for loser, winner in beating.items()}
    names = [move.value for move in circle]
    won, lost = (rules.outcome(mine[-1], yours[-1]) is end for end in (Outcome.WIN, Outcome.LOSS))
    promises = {
        "repeated my last move": mine[-1],
        "copied your last move": yours[-1],
        f"went round in a circle: {', '.join(names)}": beating[mine[-1]],
        f"went round in a circle: {', '.join(names[::-1])}": losing_to[mine[-1]],
        "played what would have beaten your last move": beating[yours[-1]],
        "played what would have lost to your last move": losing_to[yours[-1]],
        "repeated my move from two rounds before": mine[-2],
        "copied your move from two rounds before": yours[-2],
        "repeated my move after I won, and otherwise played what beats my last move": (
            mine[-1] if won else beating[mine[-1]]
        ),
        "repeated my move after I won, and otherwise played what loses to my last move": (
            mine[-1] if won else losing_to[mine[-1]]
        ),
        "repeated my move after I lost, and otherwise played what beats my last move": (
            mine[-1] if lost else beating[mine[-1]]
        ),
        "repeated my move, but copied yours after I lost": yours[-1] if lost else mine[-1],
    }
    return {f"I mostly {words}.": move for words, move in promises.items()}


def one_creature_per_habit(rules):
    """Twins from one seed share a habit, so one of them can tell the other's secret."""
    seeds = {create_opponent("habit", rules, Random(s)).reveal_habit(): s for s in range(100)}
    assert len(seeds) == len(HABITS)
    return {told: create_opponent("habit", rules, Random(seed)) for told, seed in seeds.items()}


def play(creature, rules, sentence, reply):
    """The share of rounds that kept the sentence's promise, and the player's net share of wins."""
    mine, yours = [Move.ROCK] * 2, [Move.PAPER] * 2
    for moves in zip(mine, yours, strict=True):
        creature.observe(*moves)
    kept = net = 0
    for _ in range(ROUNDS):
        promised = meanings(rules, mine, yours)[sentence]
        mine.append(creature.choose())
        yours.append(reply(promised))
        creature.observe(mine[-1], yours[-1])
        kept += mine[-1] is promised
        net += rules.outcome(yours[-1], mine[-1]).value
    return kept / ROUNDS, net / ROUNDS


def test_each_habit_is_followed_four_times_in_five(rules):
    rng = Random(1)
    for sentence, creature in one_creature_per_habit(rules).items():
        kept, _ = play(creature, rules, sentence, lambda _: rng.choice(rules.moves))
        assert kept == pytest.approx(0.8, abs=0.045), sentence


def test_a_player_who_knows_the_habit_wins_clearly(rules):
    def counter(promised):
        return max(rules.moves, key=lambda move: rules.outcome(move, promised).value)

    for sentence, creature in one_creature_per_habit(rules).items():
        _, net = play(creature, rules, sentence, counter)
        assert net > 0.6, sentence


def test_revealing_tells_a_short_sentence_and_draws_another_habit(rules):
    creature = create_opponent("habit", rules, Random(1))
    previous = None
    for _ in range(100):
        sentence = creature.reveal_habit()
        assert sentence != previous
        assert len(sentence) <= 95
        previous = sentence
