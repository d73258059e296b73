"""Puts the evidence behind a choice into one sentence."""

from typing import NamedTuple

from rps_desktop.engine.opponents.mind_reader.evidence import Anchor, Counts
from rps_desktop.engine.opponents.mind_reader.history import History, Situation, Track
from rps_desktop.engine.opponents.mind_reader.vectors import dot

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


class Reason(NamedTuple):
    """A sentence, and whether its facts lead straight to the move that was chosen."""

    sentence: str
    is_plain: bool


class Deed(NamedTuple):
    """Something that a side can be said to have done, and the moves that would do it now."""

    words: str
    moves: list[int]


def put_in_words(counts: Counts, history: History, chosen: int, expected: int) -> Reason:
    """Say how `counts` led to `chosen`, which was meant to beat `expected`."""
    total = sum(counts.times)
    if not total:
        return Reason(LIKE_OTHER_PEOPLE.format(history.circle[expected].value), is_plain=False)

    def times(deed: Deed) -> int:
        return sum(counts.times[move] for move in deed.moves)

    def excess(deed: Deed) -> float:
        return times(deed) - total * len(deed.moves) / history.size

    # Plain reasons: you often do what my move beats, or else seldom do what beats it.
    deeds, payoffs = _deeds(counts, history), history.payoffs[chosen]
    hoped_for = next(deed for deed in deeds if expected in deed.moves)
    threats = [deed for deed in deeds if any(payoffs[move] < 0 for move in deed.moves)]
    feared = min(threats, key=excess)
    is_plain = (
        counts.side is Track.YOURS
        and dot(counts.times, payoffs) > 0
        and (excess(hoped_for) > 0 or (excess(feared) < 0 and feared is not hoped_for))
    )
    if is_plain:
        deed, ending = (hoped_for if excess(hoped_for) > 0 else feared), "."
    else:
        deed, ending = max(deeds, key=excess), _twist(counts.side, history, expected)
    only = "only " if times(deed) and excess(deed) < 0 else ""
    claim = (
        f"{SUBJECTS[counts.side]} had {deed.words}"
        f" {only}{_share(times(deed), total, counts.only_latest)}{ending}"
    )
    if not counts.situation.depth:
        return Reason(claim[0].upper() + claim[1:], is_plain)
    sentence = f"{_setting(counts.situation, history)} {claim}"
    if len(sentence) > LONGEST_SENTENCE:
        sentence = f"Here {claim}"
    return Reason(sentence, is_plain)


def _deeds(counts: Counts, history: History) -> list[Deed]:
    if counts.anchor is None:
        return [Deed(f"played {move.value}", [place]) for place, move in enumerate(history.circle)]
    relations = [history.relation(move, counts.origin) for move in range(history.size)]
    return [
        Deed(words, [move for move, found in enumerate(relations) if found == relation])
        for relation, words in enumerate(DEEDS[counts.side, counts.anchor])
    ]


def _share(times: int, total: int, only_latest: bool) -> str:
    if only_latest:
        return f"{times} of the last {_times(total)}"
    return f"{_times(times)} out of {total}"


def _times(number: int) -> str:
    return "1 time" if number == 1 else f"{number} times"


def _twist(side: Track, history: History, expected: int) -> str:
    return (
        f", {'but' if side is Track.YOURS else 'so'} I expected {history.circle[expected].value}."
    )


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
