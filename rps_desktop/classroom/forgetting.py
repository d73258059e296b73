"""Taking players out of a log's backups and past terms too, so that no file holds their names."""

import json
from collections.abc import Collection, Sequence
from pathlib import Path

from rps_desktop.classroom.change import opened
from rps_desktop.classroom.players import remove
from rps_desktop.engine.players import name_key
from rps_desktop.errors import NotALog
from rps_desktop.storage import backups
from rps_desktop.storage.change import changing
from rps_desktop.storage.migration import old_files
from rps_desktop.storage.reader import LogReader
from rps_desktop.storage.record import database, player_table
from rps_desktop.storage.record.facts import read_facts, write_facts
from rps_desktop.storage.repository import CsvRepository


def remove_everywhere(repository: CsvRepository, names: Sequence[str]) -> list[Path]:
    """Remove players for good. Returns the files that need mending and may still name them."""
    with opened(repository) as change:
        ids = player_table.read_ids(change.record)
    # In an older copy they may have had another name, or have been two players.
    own = {ids.id_of(name) for name in names}
    own |= {entry.id for entry in ids.by_id.values() if entry.joined_to in own}
    keys = {name_key(name) for name in names}

    # The log comes last, so that a removal which was cut short can simply be made again.
    older = backups.copies_of(repository.path)
    left = [copy for copy in older if not _remove_from(copy, own, keys)]
    remove(repository, names)
    newer = [copy for copy in backups.copies_of(repository.path) if copy not in older]
    left += [copy for copy in newer if not _remove_from(copy, own, keys)]
    for log in (repository.path, *older):
        _delete_damaged_records(log, keys)
    return [copy for copy in left if copy.exists()]


def _remove_from(copy: Path, own: Collection[str], keys: set[str]) -> bool:
    """Take out the players with these ids or names. Returns False if a row could not be read."""
    try:
        with changing(LogReader(copy), lambda _notice: None) as change:
            record, ids = change.record, player_table.read_ids(change.record)
            known = change.log.players.keys() | ids.by_key.keys()
            gone = {key for key in known if key in keys or ids.id_of(key) in own}
            for key in gone:
                player_table.remove(record, key)
            facts, pairs = read_facts(record), backups.read_names_changed(record)
            pairs = [(old, new) for old, new in pairs if not _names_any(gone | keys, old, new)]
            write_facts(record, facts._replace(names_changed=json.dumps(pairs)))
            change.commit(change.log.without(gone))
            # Deleted rows are overwritten, but SQLite may have left older copies of them about.
            record.execute("VACUUM")
            # The record that was made from them has all that they held.
            old_files.delete(copy)
            return not change.log.unread_keys() & (gone | keys)
    except NotALog:
        return False


def _names_any(keys: set[str], *names: str | None) -> bool:
    return any(name and name_key(name) in keys for name in names)


def _delete_damaged_records(log: Path, keys: set[str]) -> None:
    """Nothing can be taken out of a record that was set aside, so it goes if it has a name."""
    start = f"{database.record_of(log).stem}.damaged-"
    for file in list(log.parent.iterdir()):
        if file.name.startswith(start) and any(key.encode() in file.read_bytes() for key in keys):
            file.unlink()
