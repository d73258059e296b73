"""What an import adds to whom: rules 1 to 3 of docs/classroom.md. Nothing here touches a file."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

from rps_desktop.classroom.importing.known import Counts, Known, as_counts, as_record, count
from rps_desktop.classroom.importing.rows import Address, Row, made_up_games
from rps_desktop.engine.players import BadName, Record, name_key, new_name
from rps_desktop.engine.rounds import PlayedRound


class Sum(Enum):
    """The three ways to put a row together with the games that a player has."""

    NEW_ROUNDS_ONLY = auto()
    THE_HIGHER = auto()
    ADD_THEM = auto()


class Remark(Enum):
    """What the preview says of a row."""

    NEW_PLAYER = auto()
    IN_THE_LOG = auto()
    TWICE = auto()
    MAY_BE_ANOTHER = auto()
    WAS_REMOVED = auto()


class Choices(NamedTuple):
    """What the teacher has said in the preview."""

    names: Mapping[Address, str] = {}
    ticks: Mapping[Address, bool] = {}
    answers: Mapping[Address, Sum] = {}
    answer_for_all: Sum | None = None


@dataclass
class Line:
    """What becomes of a row."""

    row: Row
    name: str
    is_ticked: bool
    remark: Remark | BadName | None = None
    sums: Mapping[Sum, Record] = field(default_factory=dict)
    """What each sum would give, if the teacher has to choose."""
    answer: Sum | None = None
    gain: Counts = field(default_factory=Counts)
    after: Record = Record()  # noqa: RUF009 (It never changes.)
    new_rounds: Sequence[PlayedRound] = ()

    @property
    def is_open(self) -> bool:
        """Whether its question has yet to be answered."""
        return bool(self.sums) and self.answer is None


class _Owner(NamedTuple):
    key: str | None
    """None for a player who was removed."""
    is_past: bool


def plan_import(known: Known, rows: Sequence[Row], choices: Choices) -> list[Line]:
    """A line for each row. Each sees the log as the rows before have left it."""
    planner = _Planner(known, rows, choices)
    return [planner.take(row) for row in rows]


class _Planner:
    def __init__(self, known: Known, rows: Sequence[Row], choices: Choices) -> None:
        self._known, self._choices = known, choices
        self._names = {key: player.name for key, player in known.log.players.items()}
        self._index = known.log.name_index()
        self._made_up = made_up_games(known.log, known.ids)
        self._keys_in = {(row.source, name_key(row.name)) for row in rows}
        self._lines_of: defaultdict[str, list[Line]] = defaultdict(list)
        self._totals: dict[str, Counts] = {}
        self._recorded: dict[str, Counts] = {}
        self._owners: dict[str, _Owner] = {}
        """Of each round that has counted, by its id."""
        for round_id, (player, is_past) in known.counted.items():
            entry = known.ids.survivor(player)
            self._owners[round_id] = _Owner(entry.name_key if entry else None, is_past)

    def take(self, row: Row) -> Line:
        proposed = self._player_for(row)
        name = self._choices.names.get(row.address, proposed or row.name)
        is_ticked = self._choices.ticks.get(row.address, proposed is not None)
        line = Line(row, name, is_ticked)
        if stored := self._names.get(name_key(name)):
            line.name = stored
        elif row.address in self._choices.names or not row.totals:
            try:
                line.name = new_name(name)
            except BadName as error:
                return replace(line, is_ticked=False, remark=error if line.is_ticked else None)
        key = name_key(line.name)
        line.remark = self._remark(line, key) if proposed else Remark.WAS_REMOVED
        if line.is_ticked:
            self._open_account(key)
            if row.totals:
                self._add_games(line, key)
                self._lines_of[key].append(line)
            line.after = as_record(self._totals[key])
            self._names[key] = line.name
            self._index.add(line.name)
        return line

    def _player_for(self, row: Row) -> str | None:
        """Rule 3: whoever has rounds in common with the row, or else the player of its name.

        None if that player was removed.
        """
        for played in reversed(row.rounds):
            if owner := self._owners.get(played.id):
                return owner.key and self._name_of(owner.key, row)
        # A copy of this log knows its players by the same ids.
        if row.log_id == self._known.log_id and (entry := self._known.ids.survivor(row.player)):
            return entry.name_key and self._name_of(entry.name_key, row)
        alike = self._index.find(row.name)
        # Where a log has both O'Neil and O`Neil, they are two players.
        is_other = bool(row.totals) and (row.source, name_key(alike or "")) in self._keys_in
        if alike and (not is_other or name_key(alike) == name_key(row.name)):
            return alike
        # Games without rounds may have come before, for a player who has lost this name since.
        earlier = self._known.ids.first_called(row.name)
        if earlier and row.totals - count(row.rounds):
            return earlier.name_key and self._name_of(earlier.name_key, row)
        return row.name

    def _name_of(self, key: str, row: Row) -> str:
        """A player whose row was deleted by hand has only a key."""
        return self._names.get(key) or (row.name if name_key(row.name) == key else key)

    def _remark(self, line: Line, key: str) -> Remark | None:
        if not line.is_ticked:
            return None
        if line.row.totals and (others := self._lines_of[key]):
            own = {played.id for played in line.row.rounds}
            if all(own.isdisjoint(each.id for each in other.row.rounds) for other in others):
                others[-1].remark = Remark.MAY_BE_ANOTHER
                return Remark.MAY_BE_ANOTHER
        if key not in self._names:
            return Remark.NEW_PLAYER
        if line.row.totals:
            return None
        return Remark.IN_THE_LOG if key in self._known.log.players else Remark.TWICE

    def _open_account(self, key: str) -> None:
        """Look up a player's games."""
        if key not in self._totals:
            player = self._known.log.players.get(key)
            self._totals[key] = as_counts(player.record) if player else Counts()
            is_known = player or self._known.is_returning(key)
            recorded = self._known.recorded.get(self._known.ids.id_of(key)) if is_known else None
            self._recorded[key] = recorded or Counts()

    def _add_games(self, line: Line, key: str) -> None:
        """Rules 1 and 2."""
        row, totals = line.row, self._totals[key]
        line.new_rounds = [played for played in row.rounds if played.id not in self._owners]
        new, unrecorded = count(line.new_rounds), row.totals - count(row.rounds)
        # Rounds that counted in the past, or for somebody else, are taken off the row.
        present = _Owner(key, is_past=False)
        own = count(each for each in row.rounds if self._owners.get(each.id, present) == present)
        made_up = self._made_up.get(key, Counts())
        made_up = made_up if made_up <= totals - self._recorded[key] else Counts()
        self._recorded[key] = self._recorded[key] + new
        sums = {
            Sum.NEW_ROUNDS_ONLY: totals + new,
            Sum.THE_HIGHER: totals | (((own + unrecorded) | self._recorded[key]) + made_up),
            Sum.ADD_THEM: totals + new + unrecorded,
        }
        entry = self._known.ids.by_key.get(key)
        has_had_games = (
            totals - made_up or self._recorded[key] - new or (entry and entry.has_past_games)
        )
        after = sums[Sum.ADD_THEM]
        if has_had_games and any(each != after for each in sums.values()):
            line.sums = {kind: as_record(each) for kind, each in sums.items()}
            line.answer = self._choices.answers.get(row.address, self._choices.answer_for_all)
            after = sums[line.answer or Sum.NEW_ROUNDS_ONLY]
        line.gain, self._totals[key] = after - totals, after
        self._owners |= {played.id: present for played in line.new_rounds}
