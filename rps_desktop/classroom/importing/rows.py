"""The rows that a source offers. Rule 4 is here: the starter roster's games are never imported."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from rps_desktop.classroom.importing.known import Counts, as_counts, count
from rps_desktop.classroom.importing.sources import Source
from rps_desktop.engine.players import alphabetical
from rps_desktop.engine.rounds import PlayedRound, within_totals
from rps_desktop.paths import STARTER_ROSTER
from rps_desktop.storage.log_format import PlayerLog, read_log
from rps_desktop.storage.record.player_table import PlayerIds

Address = tuple[int, int]


class Row(NamedTuple):
    """A player of an imported log, or a line of a class list."""

    source: int
    place: int
    name: str
    totals: Counts
    rounds: Sequence[PlayedRound] = ()
    """The recorded part of the totals."""
    log_id: str = ""
    player: str = ""
    """The player's id in that log."""

    @property
    def address(self) -> Address:
        """What tells it from the other rows of an import."""
        return self.source, self.place


def all_rows(sources: Sequence[Source]) -> list[Row]:
    """Mere names first, as they are listed. Then by name, an earlier version before a later."""
    rows = [row for number, source in enumerate(sources) for row in _rows_of(number, source)]
    return sorted(
        rows,
        key=lambda row: (alphabetical(row.name), row.totals.total()) if row.totals else ("", 0),
    )


def _rows_of(number: int, source: Source) -> Iterator[Row]:
    """The rows of the source with this number."""
    for place, name in enumerate(source.names):
        yield Row(number, place, name, Counts())
    if not source.log:
        return
    recorded = defaultdict(list)
    for played in source.rounds:
        recorded[played.name].append(played)
    roster = made_up_games(source.log, source.ids)
    for place, (key, player) in enumerate(source.log.players.items()):
        rounds, totals = within_totals(player, recorded[key]), as_counts(player.record)
        # If they do not fit, a new term has cleared them.
        if key in roster and roster[key] <= totals - count(rounds):
            totals -= roster[key]
        if totals or key not in roster:
            origin = source.log_id, source.ids.id_of(key)
            yield Row(number, place, player.name, totals, rounds, *origin)


def made_up_games(log: PlayerLog, ids: PlayerIds) -> dict[str, Counts]:
    """By key, if the log began as the starter roster: if it has most of that roster's names."""
    roster = _starter_roster().players
    if 2 * len(roster.keys() & log.players.keys()) <= len(roster):
        return {}
    games: defaultdict[str, Counts] = defaultdict(Counts)
    for key, player in roster.items():
        entry = ids.first_called(key)
        if key_now := (entry.name_key if entry else key):
            games[key_now] += as_counts(player.record)
    return dict(games)


@cache
def _starter_roster() -> PlayerLog:
    return read_log(STARTER_ROSTER.read_bytes())
