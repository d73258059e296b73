"""Puts the evidence behind a choice into one sentence."""

from typing import NamedTuple

from rps_desktop.engine.opponents.mind_reader.evidence import Anchor, Counts
from rps_desktop.engine.opponents.mind_reader.history import History, Situation, Track
from rps_desktop.engine.opponents.mind_reader.vectors import dot
from rps_desktop.engine.sentences import counted

LONGEST_SENTENCE = 95

NOTHING_YET = "I had nothing to go on, so I played at random."
LOSING = "My guesses about you had been failing, so I played at random."
LIKE_OTHER_PEOPLE = "I had no counts for this spot, so I went by how people play and expected {}."

# Each triple is for a move that ties with, beats or loses to another.
OUTCOMES = ("a tie", "a win", "a loss")
SWITCHES = ("repeating a move", "picking a stronger move", "picking a weaker move")
DEEDS = {
    (Track.YOURS, Anchor.YOUR_LAST): (
        "repeated your move",
        "switched to a stronger move",
        "switched to a weaker move",
    ),
    (Track.YOURS, Anchor.MY_LAST): (
        "copied my last move",
        "played what beats my last move",
        "played what loses to my last move",
    ),
    (Track.YOURS, Anchor.MY_OBVIOUS): (
        "matched my likeliest move",
        "countered my likeliest move",
        "walked into my likeliest move",
    ),
    (Track.MINE, Anchor.MY_LAST): (
        "repeated my move",
        "switched to a stronger move",
        "switched to a weaker move",
    ),
}
SUBJECTS = {Track.YOURS: "you", Track.MINE: "I"}
CONJUNCTIONS = {Track.YOURS: "but", Track.MINE: "so"}


class Reason(NamedTuple):
    """A sentence, and whether its facts lead straight to the move that was chosen."""

    sentence: str
    is_plain: bool


class Deed(NamedTuple):
    """Something that a side can be said to have done, and the moves that would do it now."""

    words: str
    moves: list[int]
    times: int
    excess: float
    """How many more times it was done than chance would have it."""


def put_in_words(counts: Counts, history: History, chosen: int, expected: int) -> Reason:
    """Say how `counts` led to `chosen`, which was meant to beat `expected`."""
    total, expected_name = sum(counts.times), history.circle[expected].value
    if not total:
        return Reason(LIKE_OTHER_PEOPLE.format(expected_name), is_plain=False)
    deeds = _deeds(counts, history)
    plain = _plain_deed(deeds, counts, history.payoffs[chosen], expected)
    deed = plain or max(deeds, key=lambda deed: deed.excess)
    only = "only " if deed.times and deed.excess < 0 else ""
    share = _share(deed.times, total, counts.only_latest)
    ending = "" if plain else f", {CONJUNCTIONS[counts.side]} I expected {expected_name}"
    claim = f"{SUBJECTS[counts.side]} had {deed.words} {only}{share}{ending}."
    return Reason(_with_setting(claim, counts.situation, history), is_plain=plain is not None)


def _deeds(counts: Counts, history: History) -> list[Deed]:
    def deed(words: str, moves: list[int]) -> Deed:
        times = sum(counts.times[move] for move in moves)
        return Deed(words, moves, times, times - sum(counts.times) * len(moves) / history.size)

    if counts.anchor is None:
        return [deed(f"played {move.value}", [place]) for place, move in enumerate(history.circle)]
    relations = [history.relation(move, counts.origin) for move in range(history.size)]
    return [
        deed(words, [move for move, found in enumerate(relations) if found == relation])
        for relation, words in enumerate(DEEDS[counts.side, counts.anchor])
    ]


def _plain_deed(
    deeds: list[Deed], counts: Counts, payoffs: list[int], expected: int
) -> Deed | None:
    """What you often do that my move beats, or else what you seldom do that beats it."""
    if counts.side is not Track.YOURS or dot(counts.times, payoffs) <= 0:
        return None
    hoped_for = next(deed for deed in deeds if expected in deed.moves)
    if hoped_for.excess > 0:
        return hoped_for
    threats = [deed for deed in deeds if any(payoffs[move] < 0 for move in deed.moves)]
    rarest = min(threats, key=lambda deed: deed.excess)
    return rarest if rarest.excess < 0 and rarest is not hoped_for else None


def _share(times: int, total: int, only_latest: bool) -> str:
    if only_latest:
        return f"{times} of the last {counted(total, 'time')}"
    return f"{counted(times, 'time')} out of {total}"


def _with_setting(claim: str, situation: Situation, history: History) -> str:
    if not situation.depth:
        return claim[0].upper() + claim[1:]
    sentence = f"{_setting(situation, history)} {claim}"
    return sentence if len(sentence) <= LONGEST_SENTENCE else f"Here {claim}"


def _setting(situation: Situation, history: History) -> str:
    case = history.read(situation) or b""
    if situation.track is Track.OUTCOMES:
        return f"After {OUTCOMES[case[0]]}"
    if situation.track is Track.SWITCHES:
        return f"After {SWITCHES[case[0]]}"
    if situation.track is not Track.BOTH:
        owner = "your" if situation.track is Track.YOURS else "my"
        return f"After {owner} {'-'.join(history.circle[move].value for move in case)}"
    if len(case) > 1:
        return f"After the same {len(case)} rounds"
    yours, mine = (history.circle[move].value for move in divmod(case[0], history.size))
    return f"After your {yours} met my {mine}"
