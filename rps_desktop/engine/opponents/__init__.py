"""The computer's players."""

from random import Random

from rps_desktop.engine.opponents.base import Opponent
from rps_desktop.engine.rules import RuleSet

RANDOM, HABIT, MIND_READER = "random", "habit", "mind-reader"
OPPONENT_NAMES = {RANDOM: "Random", HABIT: "Creature of Habit", MIND_READER: "Mind Reader"}


def create_opponent(kind: str, rules: RuleSet, rng: Random) -> Opponent:
    """Make a "random", "habit" or "mind-reader" opponent that draws all its luck from `rng`."""
    if kind == RANDOM:
        return Opponent(rules, rng)
    # Imported only when asked for, to keep them out of the game's start-up time.
    if kind == HABIT:
        from rps_desktop.engine.opponents.habit import CreatureOfHabit

        return CreatureOfHabit(rules, rng)
    if kind == MIND_READER:
        from rps_desktop.engine.opponents.mind_reader import MindReader

        return MindReader(rules, rng)
    raise ValueError(f"unknown opponent {kind!r}: choose from {', '.join(OPPONENT_NAMES)}")
