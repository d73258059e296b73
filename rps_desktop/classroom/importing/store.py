"""Adding what an import has found to the log and its record."""

from collections.abc import Sequence
from functools import partial
from sqlite3 import Connection
from typing import NamedTuple

from rps_desktop.classroom.change import Progress, becoming, opened
from rps_desktop.classroom.importing.known import Known, read_known
from rps_desktop.classroom.importing.plan import Choices, plan_import
from rps_desktop.classroom.importing.rows import Row, all_rows
from rps_desktop.classroom.importing.sources import Source
from rps_desktop.engine.players import Player, name_key
from rps_desktop.errors import LogError
from rps_desktop.language import _
from rps_desktop.storage.backups import Cause
from rps_desktop.storage.log_format import PlayerLog
from rps_desktop.storage.record import player_table, round_table
from rps_desktop.storage.repository import CsvRepository


class Added(NamedTuple):
    """How many names and games an import has added."""

    names: int
    games: int


def look_at(repository: CsvRepository, sources: Sequence[Source]) -> tuple[Known, list[Row]]:
    """What a preview needs. Nothing changes."""
    rows = all_rows(sources)
    return repository.query(partial(_known, rows, repository.read().log)), rows


def carry_out(
    repository: CsvRepository, rows: Sequence[Row], choices: Choices, progress: Progress
) -> Added:
    """Import `rows`, whole or not at all."""
    with opened(repository) as change:
        # Planned anew, since another window may have imported or renamed during the preview.
        log, known = change.log, _known(rows, change.log, change.record)
        lines = [line for line in plan_import(known, rows, choices) if line.is_ticked]
        if any(line.is_open for line in lines):
            raise LogError(_("{file} has changed meanwhile. Try again.", file=change.path.name))
        players = {name_key(line.name): Player(line.name, *line.after) for line in lines}
        new_keys = players.keys() - log.players.keys()
        for key in new_keys & log.unread_keys():
            log.find(key)  # Raises, since the name has a row that needs mending.
        cause = Cause.IMPORT if any(line.row.totals for line in lines) else Cause.ADD_NAMES
        with becoming(change, log.with_players(players.values()), cause) as record:
            for key in new_keys:
                if not known.is_returning(key):
                    player_table.add_new(record, key)
            for done, line in enumerate(lines):
                progress(done, len(lines))
                player = player_table.ensure_entry(record, line.name)
                rounds = [played._replace(player=player) for played in line.new_rounds]
                round_table.insert(
                    record, round_table.with_checked_places(record, rounds, allows_second_try=True)
                )
    return Added(len(new_keys), sum(line.gain.total() for line in lines))


def _known(rows: Sequence[Row], log: PlayerLog, record: Connection) -> Known:
    return read_known(record, log, [row.rounds for row in rows if row.totals])
