"""Every player's part of the class's picture, worked out again only for those who have played."""

from rps_desktop.engine.rounds import within_totals
from rps_desktop.engine.together import Part, Together, part_of, put_together
from rps_desktop.storage.record import round_table
from rps_desktop.storage.repository import CsvRepository

# Between two batches the worker is free to save, and the window can say how far it is.
_PLAYERS_PER_BATCH = 40


class ClassParts:
    """Keeps the parts from one look at the log to the next. For the worker's thread."""

    def __init__(self) -> None:
        self._parts: dict[str, tuple[object, Part]] = {}

    def catch_up(self, repository: CsvRepository) -> tuple[Together, int]:
        """Bring a batch up to date. Returns the picture, and how many players it still lacks."""
        counts = repository.query(round_table.count_by_player)
        log, facts, ids, *_rest = repository.read()
        states = {
            key: (facts, entry.id, log.players[key], counts[entry.id])
            for key, entry in ids.by_key.items()
            if key in log.players and entry.id in counts
        }
        # Those who have waited longest come first, since each goes to the end when it is done.
        self._parts = {key: kept for key, kept in self._parts.items() if key in states}
        stale = [key for key in states if key not in self._parts]
        stale += [key for key, (state, _part) in self._parts.items() if state != states[key]]
        batch = stale[:_PLAYERS_PER_BATCH]
        # The slow part comes after the reading, since nobody can save while the record is read.
        rounds = repository.query(
            lambda record: [round_table.select(record, player=ids.id_of(key)) for key in batch]
        )
        for key, own in zip(batch, rounds, strict=True):
            self._parts.pop(key, None)
            self._parts[key] = states[key], part_of(within_totals(log.players[key], own))
        together = put_together([part for _state, part in self._parts.values()])
        return together, len(stale) - len(batch)
