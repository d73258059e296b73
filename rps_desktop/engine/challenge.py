"""A try at a challenge: the game while it lasts, and its score and stars afterwards."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, timedelta
from random import Random
from typing import NamedTuple

from rps_desktop.engine.game import SoloGame
from rps_desktop.engine.opponents import CreatureOfHabit, Opponent
from rps_desktop.engine.puzzle import Puzzle, daily_puzzle, puzzle_for
from rps_desktop.engine.rounds import (
    CHALLENGE_ROUNDS,
    ROUNDS_PER_HABIT,
    GameSetup,
    PlayedRound,
    Round,
    challenge_name,
)
from rps_desktop.engine.rules import CLASSIC, Move, Outcome

HABITS = CHALLENGE_ROUNDS // ROUNDS_PER_HABIT
WINS_TO_CRACK, LAST_ROUNDS = 5, 6
DAYS_SHOWN = 7


def day_of(challenge: str) -> date:
    """The day in a `challenge_name`. A name that no version has written counts as long ago."""
    with suppress(ValueError):
        return date.fromisoformat(challenge.partition(" ")[0])
    return date.min


def in_order(challenges: Iterable[str]) -> list[str]:
    """The names of challenges, earliest first: #9 comes before #10."""
    return sorted(challenges, key=lambda name: (day_of(name), len(name), name))


def is_for_a_class(challenge: str) -> bool:
    """Whether a teacher began the challenge of this name."""
    return "#" in challenge


def next_for_a_class(latest: str, today: date) -> str:
    """The name of the class's challenge that follows its `latest`, if it has had one."""
    number = latest.partition("#")[2]
    is_todays = day_of(latest) == today and number.isdecimal()
    return challenge_name(today, int(number) + 1 if is_todays else 2)


def puzzle_of(challenge: str, seed: str) -> Puzzle:
    """The day's puzzle, or in a class the one that a player's own `seed` stands for."""
    return puzzle_for(seed) if is_for_a_class(challenge) else daily_puzzle(day_of(challenge))


class Try(NamedTuple):
    """How one player's rounds of one challenge have gone so far."""

    challenge: str
    outcomes: Sequence[Outcome]

    @property
    def is_finished(self) -> bool:
        """Whether every round has been played."""
        return len(self.outcomes) == CHALLENGE_ROUNDS

    @property
    def score(self) -> int:
        """Wins minus losses."""
        return sum(outcome.value for outcome in self.outcomes)

    @property
    def by_habit(self) -> list[Sequence[Outcome]]:
        """The outcomes against each habit."""
        starts = range(0, CHALLENGE_ROUNDS, ROUNDS_PER_HABIT)
        return [self.outcomes[start : start + ROUNDS_PER_HABIT] for start in starts]

    @property
    def stars(self) -> list[bool]:
        """Whether each habit is cracked, by five wins in its last six rounds."""
        return [
            len(part) == ROUNDS_PER_HABIT
            and part[-LAST_ROUNDS:].count(Outcome.WIN) >= WINS_TO_CRACK
            for part in self.by_habit
        ]


def counting_tries(rounds: Iterable[PlayedRound]) -> dict[str, list[PlayedRound]]:
    """From one player's rounds, those of their try at each challenge, in the try's own order.

    A join or an import can bring a second try. The first to be finished counts, or else the longer.
    """
    tries: defaultdict[tuple[str, str], list[PlayedRound]] = defaultdict(list)
    for played in sorted((e for e in rounds if e.place is not None), key=lambda e: e.place or 0):
        tries[played.challenge, played.try_id].append(played)
    worst_first = sorted(tries.values(), key=lambda each: (len(each), -each[-1].played_at))
    return {each[0].challenge: each[:CHALLENGE_ROUNDS] for each in worst_first}


def tries_in(rounds: Iterable[PlayedRound]) -> list[Try]:
    """The tries that count among one player's rounds, earliest challenge first."""
    tries = counting_tries(rounds)
    return [Try(name, [each.round.outcome for each in tries[name]]) for name in in_order(tries)]


def last_days(tries: Iterable[Try], today: date) -> dict[date, Try | None]:
    """Each of the last seven days, oldest first, with its best try."""
    ranked = sorted(tries, key=lambda each: (each.is_finished, each.score))
    best = {day_of(each.challenge): each for each in ranked if each.outcomes}
    days = (today - timedelta(ago) for ago in reversed(range(DAYS_SHOWN)))
    return {day: best.get(day) for day in days}


class ChallengeCreature(Opponent):
    """Creature of Habit, playing a puzzle."""

    key = CreatureOfHabit.key
    name = CreatureOfHabit.name
    description = CreatureOfHabit.description
    face = CreatureOfHabit.face

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(CLASSIC, Random(0))
        self._puzzle = puzzle
        self._rounds: list[Round] = []

    def choose(self) -> Move:
        """Follow the present habit."""
        return self._puzzle.move_after(self._rounds)

    def observe(self, move: Move, players_move: Move) -> None:
        """Remember the round: its own move, then the player's."""
        self._rounds.append(Round(CLASSIC, self.key, players_move, move))


class ChallengeGame(SoloGame):
    """One try. It goes on after the rounds that were `played` before.

    `seed` is what `puzzle_of` made its puzzle from.
    """

    trail_length = ROUNDS_PER_HABIT

    def __init__(
        self,
        challenge: str,
        puzzle: Puzzle,
        played: Sequence[Round] = (),
        try_id: str = "",
        seed: str = "",
    ) -> None:
        super().__init__(GameSetup(CLASSIC, CreatureOfHabit.key), ChallengeCreature(puzzle))
        self.challenge, self.puzzle, self.try_id, self.seed = challenge, puzzle, try_id, seed
        self.rounds: list[Round] = []
        for each in played[:CHALLENGE_ROUNDS]:
            self._count(each.own, each.other)
            self.opponent.observe(each.other, each.own)
        self.result = None
        self._choose()

    @property
    def so_far(self) -> Try:
        """The outcomes, with their score and stars."""
        return Try(self.challenge, [played.outcome for played in self.rounds])

    @property
    def habit_index(self) -> int:
        """Which of the habits the next round is against, from 0."""
        return len(self.rounds) // ROUNDS_PER_HABIT

    @property
    def is_over(self) -> bool:
        """Whether every round has been played."""
        return len(self.rounds) == CHALLENGE_ROUNDS

    def _count(self, own: Move, other: Move) -> Round:
        self.rounds.append(super()._count(own, other))
        if len(self.rounds) % ROUNDS_PER_HABIT == 0:
            self.trail.clear()
            self.fresh_rounds = 0
        return self.rounds[-1]
