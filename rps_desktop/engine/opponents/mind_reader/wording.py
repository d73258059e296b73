"""Puts the evidence behind a choice into one sentence."""

from typing import NamedTuple

from rps_desktop.engine.opponents.mind_reader.evidence import Anchor, Counts, Precedent
from rps_desktop.engine.opponents.mind_reader.history import History, Situation, Track

LONGEST_SENTENCE = 95

NOTHING_YET = "I had nothing to go on, so I played at random."
LOSING = "My guesses about you had been failing, so I played at random."
LIKE_OTHER_PEOPLE = "I had no counts for this spot, so I went by how people play and expected {}."

# Each triple is for a move that ties with, beats or loses to another.
OUTCOMES = ("a tie", "a win", "a loss")
SWITCHES = ("repeating a move", "switching to a stronger move", "switching to a weaker move")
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


def put_in_words(
    evidence: Counts | Precedent, history: History, chosen: int, expected: int
) -> Reason:
    """Say how `evidence` led to `chosen`, which was meant to beat `expected`."""
    if isinstance(evidence, Precedent):
        return _tell_precedent(evidence, history, chosen, expected)
    if not any(evidence.times):
        return Reason(LIKE_OTHER_PEOPLE.format(history.circle[expected].value), is_plain=False)
    return _tell_counts(evidence, history, chosen, expected)


def _tell_precedent(found: Precedent, history: History, chosen: int, expected: int) -> Reason:
    run = "you played that move" if found.track is Track.YOURS else "a round went that way"
    if found.length > 1:
        run = (
            "you played those {} moves" if found.track is Track.YOURS else "{} rounds went that way"
        )
    fact = (
        f"The last time {run.format(found.length)},"
        f" {SUBJECTS[found.side]} played {history.circle[found.move].value} next"
    )
    if found.side is Track.YOURS and history.payoffs[chosen][found.move] > 0:
        return Reason(f"{fact}.", is_plain=True)
    return Reason(fact + _twist(found.side, history, expected), is_plain=False)


def _tell_counts(counts: Counts, history: History, chosen: int, expected: int) -> Reason:
    total = sum(counts.times)

    def times(deed: Deed) -> int:
        return sum(counts.times[move] for move in deed.moves)

    def excess(deed: Deed) -> float:
        return times(deed) - total * len(deed.moves) / history.size

    # Plain reasons: you often do what my move beats, or else seldom do what beats it.
    deeds, payoffs = _deeds(counts, history), history.payoffs[chosen]
    often = [deed for deed in deeds if expected in deed.moves and excess(deed) > 0]
    seldom = [d for d in deeds if min(payoffs[move] for move in d.moves) < 0 and excess(d) < 0]
    seldom = [deed for deed in seldom if expected not in deed.moves]
    is_plain = counts.side is Track.YOURS and bool(often or seldom)
    if is_plain:
        deed, ending = (often[0] if often else min(seldom, key=excess)), "."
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
    if only_latest and total > 1:
        return f"{times} of the last {total} times"
    if only_latest:
        return f"{times} of the last 1 time"
    return f"{times} {'time' if times == 1 else 'times'} out of {total}"


def _twist(side: Track, history: History, expected: int) -> str:
    return (
        f", {'but' if side is Track.YOURS else 'so'} I expected {history.circle[expected].value}."
    )


def _setting(situation: Situation, history: History) -> str:
    case = history.read(situation) or b""
    if situation.track is Track.OUTCOMES:
        return f"{'Two rounds after' if situation.skip else 'After'} {OUTCOMES[case[0]]}"
    if situation.track is Track.SWITCHES:
        return f"After {SWITCHES[case[0]]}"
    if situation.track is not Track.BOTH:
        owner = "your" if situation.track is Track.YOURS else "my"
        return f"After {owner} {'-'.join(history.circle[move].value for move in case)}"
    if len(case) > 1:
        return f"After the same {len(case)} rounds"
    yours, mine = (history.circle[move].value for move in divmod(case[0], history.size))
    return f"After your {yours} met my {mine}"
