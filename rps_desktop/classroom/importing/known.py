"""What the open log knows of the players and rounds that an import brings."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from sqlite3 import Connection
from typing import NamedTuple

from rps_desktop.engine.players import Record
from rps_desktop.engine.rounds import PlayedRound
from rps_desktop.engine.rules import Outcome
from rps_desktop.storage.log_format import PlayerLog
from rps_desktop.storage.record import player_table, round_table
from rps_desktop.storage.record.facts import read_facts
from rps_desktop.storage.record.player_table import PlayerIds
from rps_desktop.storage.record.round_table import Counted

Counts = Counter[Outcome]
"""Wins, losses and ties. `a - b` stops at zero, `a & b` is the lower and `a | b` the higher."""

_ORDER = (Outcome.WIN, Outcome.LOSS, Outcome.TIE)


def as_counts(record: Iterable[int]) -> Counts:
    """Wins, losses and ties, in the form that can be added and compared."""
    return +Counter(dict(zip(_ORDER, record, strict=True)))


def as_record(counts: Counts) -> Record:
    """The reverse of `as_counts`."""
    return Record(*(counts[kind] for kind in _ORDER))


def count(rounds: Iterable[PlayedRound]) -> Counts:
    """The outcomes of some rounds."""
    return Counter(played.round.outcome for played in rounds)


class Known(NamedTuple):
    """As much as a plan needs, however many other rounds the record has."""

    log: PlayerLog
    log_id: str
    ids: PlayerIds
    counted: Mapping[str, Counted]
    """By id, those of the rounds on offer that have counted here before."""
    recorded: Mapping[str, Counts]
    """The outcomes of each player's recorded rounds, by their id."""
    owners: Collection[str]
    """The ids of the players for whom those rounds have counted."""

    def is_returning(self, name: str) -> bool:
        """Whether a name whose row was deleted by hand comes with rounds that it had here."""
        return self.ids.id_of(name) in self.owners


def read_known(
    record: Connection, log: PlayerLog, rounds: Sequence[Sequence[PlayedRound]]
) -> Known:
    """Look it up for the `rounds` of each row that has games. Nothing changes."""
    ids = player_table.read_ids(record)
    counted = round_table.look_up(record, [played.id for own in rounds for played in own])
    importers = {e.imported_until: e.id for e in ids.by_id.values() if e.imported_until}
    for own in rounds if importers else ():
        for at, played in enumerate(own):
            if player := importers.get(played.played_at):
                for each in own[: at + 1]:
                    counted.setdefault(each.id, Counted(player, is_past=True))
    recorded = round_table.outcomes_by_player(record) if rounds else {}
    owners = {each.player for each in counted.values()}
    return Known(log, read_facts(record).id, ids, counted, recorded, owners)
