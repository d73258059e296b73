"""The record's rounds: to rows and back."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from sqlite3 import Connection
from typing import NamedTuple

from rps_desktop.engine.challenge import in_order
from rps_desktop.engine.opponents import OPPONENT_NAMES
from rps_desktop.engine.rounds import Match, PlayedRound, Round
from rps_desktop.engine.rules import RULE_SETS, Move, Outcome

# The year 3000, beyond which Windows cannot show a date.
LATEST_TIME = 32_503_680_000
ROUND = "rules, opponent, players_move, computers_move, match_best_of, match_wins, match_losses"

_DETAILS = f"played_at, challenge, try_id, place, puzzle, scene, {ROUND}"
_HAS_DETAILS = f"played_at BETWEEN 0 AND {LATEST_TIME}"
# The second half lets SQLite use its index, which leaves out ordinary rounds.
_IN_CHALLENGE = "challenge = :challenge AND challenge != ''"
_IDS_PER_QUERY = 900


class Counted(NamedTuple):
    """Whom a round has counted for, and whether that was in a past term or before a removal."""

    player: str
    is_past: bool


def select(record: Connection, *, player: str = "", challenge: str = "") -> list[PlayedRound]:
    """The rounds of all, or of one player or challenge, oldest first. Their names are keys."""
    conditions = [_HAS_DETAILS, "typeof(name_key) = 'text'"]
    if player:
        conditions.append("player = :player")
    if challenge:
        conditions.append(_IN_CHALLENGE)
    # Or SQLite would go through all of a player's rounds to find those of one challenge.
    index = "INDEXED BY rounds_by_challenge" if challenge else ""
    rows = record.execute(
        "SELECT name_key, played_at, CAST(challenge AS TEXT), rounds.id, player, try_id,"
        " CAST(place AS INTEGER), ifnull(CAST(puzzle AS TEXT), ''),"
        f" ifnull(CAST(scene AS TEXT), ''), {ROUND}"
        f" FROM rounds {index} JOIN players ON players.id = player"
        f" WHERE {' AND '.join(conditions)} ORDER BY played_at, number",
        {"player": player, "challenge": challenge},
    )
    return [PlayedRound(row[0], played, *row[1:9]) for row in rows if (played := as_round(row[9:]))]


def look_up(record: Connection, ids: Sequence[str]) -> dict[str, Counted]:
    """Those of these rounds that have ever counted in this log."""
    found = {}
    for start in range(0, len(ids), _IDS_PER_QUERY):
        some = ids[start : start + _IDS_PER_QUERY]
        query = "SELECT id, player, played_at IS NULL FROM rounds WHERE id IN ({})"
        for round_id, player, is_past in record.execute(query.format(_marks(len(some))), some):
            found[round_id] = Counted(player, is_past)
    return found


def summary_of_tries(record: Connection, challenge: str) -> list[tuple[str, str, int, str]]:
    """For each who has tried it: their key, their id, how many rounds, and the latest one's id."""
    # Beside `max`, SQLite takes the other columns from the row that has the maximum.
    rows = record.execute(
        "SELECT name_key, player, count(*), rounds.id, max(number)"
        f" FROM rounds JOIN players ON players.id = player WHERE {_IN_CHALLENGE}"
        " AND place IS NOT NULL GROUP BY player",
        {"challenge": challenge},
    )
    return [row[:4] for row in rows]


def challenges(record: Connection) -> list[str]:
    """The name of every challenge that has rounds, latest first."""
    names = record.execute("SELECT DISTINCT challenge FROM rounds WHERE challenge != ''")
    return in_order(str(name) for (name,) in names)[::-1]


def count_by_player(record: Connection) -> dict[str, int]:
    """How many rounds each player has in this term."""
    return dict(
        record.execute(f"SELECT player, count(*) FROM rounds WHERE {_HAS_DETAILS} GROUP BY 1")
    )


def outcomes_by_player(record: Connection) -> dict[str, Counter[Outcome]]:
    """Each player's recorded wins, losses and ties in this term."""
    outcomes: defaultdict[str, Counter[Outcome]] = defaultdict(Counter)
    query = f"SELECT player, count(*), {ROUND} FROM rounds WHERE {_HAS_DETAILS}"
    for row in record.execute(f"{query} GROUP BY player, rules, players_move, computers_move"):
        if played := as_round(row[2:]):
            outcomes[row[0]][played.outcome] += row[1]
    return dict(outcomes)


def last_number(record: Connection) -> int:
    """The number of the round that was added last, or 0."""
    return int(record.execute("SELECT ifnull(max(number), 0) FROM rounds").fetchone()[0])


def insert(record: Connection, rounds: Iterable[PlayedRound]) -> None:
    """Add the rounds whose ids are not there yet."""
    record.executemany(
        f"INSERT OR IGNORE INTO rounds (id, player, {_DETAILS}) VALUES ({_marks(15)})",
        map(_as_row, rounds),
    )


def insert_ids(record: Connection, rounds: Iterable[tuple[str, str]]) -> None:
    """Note pairs of a round's id and its player's, for rounds that counted in the past."""
    record.executemany("INSERT OR IGNORE INTO rounds (id, player) VALUES (?, ?)", rounds)


def with_checked_places(
    record: Connection, rounds: Sequence[PlayedRound], *, allows_second_try: bool = False
) -> Iterator[PlayedRound]:
    """These new rounds. One that does not continue its try, as recorded, counts for no try.

    So where two windows play one try, or begin one each, the round that is saved first wins.
    """
    lengths: dict[tuple[str, str], dict[str, int]] = {}
    yield from (played for played in rounds if played.place is None)
    in_tries = [played for played in rounds if played.place is not None]
    for played in sorted(in_tries, key=lambda played: played.place or 0):
        whose = played.player, played.challenge
        if whose not in lengths:
            lengths[whose] = _lengths_of_tries(record, *whose)
        tries = lengths[whose]
        may_begin = allows_second_try or not any(length > 0 for length in tries.values())
        if played.place == tries.get(played.try_id, 0 if may_begin else -1):
            tries[played.try_id] = tries.get(played.try_id, 0) + 1
            yield played
        else:
            tries[played.try_id] = -1  # The rounds after it are no continuation either.
            yield played._replace(place=None)


def count_outside_tries(record: Connection, player: str, challenge: str) -> int:
    """How many of a player's rounds in a challenge count for no try, as after Reset Try."""
    query = f"SELECT count(*) - count(place) FROM rounds WHERE {_IN_CHALLENGE} AND player = :player"
    return int(record.execute(query, {"player": player, "challenge": challenge}).fetchone()[0])


def reset_try(record: Connection, player: str, challenge: str) -> None:
    """Let a player's rounds in a challenge count for no try. They stay in the totals."""
    query = f"UPDATE rounds SET place = NULL WHERE {_IN_CHALLENGE} AND player = :player"
    record.execute(query, {"player": player, "challenge": challenge})


def keep_only_ids(record: Connection, player: str = "") -> None:
    """Wipe everything but the ids from all rounds, or from one player's."""
    nothing = ", ".join(f"{column} = NULL" for column in _DETAILS.split(", "))
    whose = " AND player = :player" if player else ""
    record.execute(
        f"UPDATE rounds SET {nothing} WHERE played_at IS NOT NULL{whose}", {"player": player}
    )


def as_cells(played: Round) -> tuple[object, ...]:
    """A round as it is stored."""
    match = played.decided_match or (None, None, None)
    return (played.rules.key, played.opponent, played.own.value, played.other.value, *match)


@lru_cache(maxsize=4096)
def as_round(cells: Sequence[object]) -> Round | None:
    """The round in a tuple of stored cells, or None if this version cannot have written them."""
    match cells:
        case (str(rules_key), str(opponent), own, other, *score):
            rules = RULE_SETS.get(rules_key)
            moves: dict[object, Move] = {move.value: move for move in rules.moves} if rules else {}
            if rules and opponent in OPPONENT_NAMES and own in moves and other in moves:
                return Round(rules, opponent, moves[own], moves[other], _as_match(score))
    return None


def _as_row(played: PlayedRound) -> tuple[object, ...]:
    in_try = played.challenge, played.try_id, played.place, played.puzzle, played.scene
    return played.id, played.player, played.played_at, *in_try, *as_cells(played.round)


def _as_match(cells: Sequence[object]) -> Match | None:
    numbers = [cell for cell in cells if isinstance(cell, int)]
    return Match(*numbers) if len(numbers) == len(Match._fields) else None


def _lengths_of_tries(record: Connection, player: str, challenge: str) -> dict[str, int]:
    query = f"SELECT try_id, count(place) FROM rounds WHERE {_IN_CHALLENGE} AND player = :player"
    values = {"player": player, "challenge": challenge}
    return dict(record.execute(f"{query} AND place IS NOT NULL GROUP BY try_id", values))


def _marks(number: int) -> str:
    return ", ".join("?" * number)
