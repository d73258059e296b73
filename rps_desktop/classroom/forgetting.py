"""Taking players out of a log's backups and past terms too, so that no file holds their names.

What tells who they are goes last, so that a removal which was cut short can simply be made again.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from rps_desktop.classroom.change import opened
from rps_desktop.classroom.players import stored_player
from rps_desktop.engine.players import name_key
from rps_desktop.errors import NameRefused
from rps_desktop.storage import backups, opening
from rps_desktop.storage.change import Change, changing
from rps_desktop.storage.disk import files
from rps_desktop.storage.log_format import PlayerLog
from rps_desktop.storage.migration import old_files
from rps_desktop.storage.reader import LogReader, log_or_empty
from rps_desktop.storage.record import database, player_table
from rps_desktop.storage.record.facts import read_facts, write_facts
from rps_desktop.storage.repository import CsvRepository


def remove_everywhere(repository: CsvRepository, names: Sequence[str]) -> list[Path]:
    """Remove players for good. Returns the files that need mending and may still name them."""
    keys = {name_key(name) for name in names}
    with opened(repository) as change:
        for name in names:
            stored_player(change.log, name)  # Refuses before any file is touched.
    for copy in backups.copies_of(repository.path):
        _bring_up_to_date(copy)
    known_as = _keys_in_each_copy(repository.path, keys)
    all_keys = keys.union(*known_as.values())

    left = []
    with opened(repository):
        for file, may_go in list(_loose_files([repository.path, *known_as])):
            if _mentions(file.read_bytes(), all_keys):
                if may_go:
                    file.unlink()
                else:
                    left.append(file)
    for copy in sorted(known_as, key=lambda copy: bool(known_as[copy] & keys)):
        _remove_from(copy, known_as[copy])
    # Without a backup, since that would name them again.
    with opened(repository) as change:
        for key in keys:
            player_table.remove(change.record, key)
        change.commit(change.log.without(keys))
        _leave_no_trace(change)
    return left + [copy for copy in known_as if _still_names(copy, known_as[copy], all_keys)]


def _bring_up_to_date(copy: Path) -> None:
    """Do what opening it would: upgrade it, note an outside edit, or set a damaged record aside."""
    if database.has_record(copy):
        with files.locked(copy):
            opening.set_aside_if_damaged(copy)
    if database.has_record(copy) or old_files.are_beside(copy):
        with _changing(copy):
            pass


def _keys_in_each_copy(log: Path, keys: set[str]) -> dict[Path, set[str]]:
    """What the players with these keys are called in each copy. They may have been two there."""
    now, copies = _ids_by_key(log), {copy: _ids_by_key(copy) for copy in backups.copies_of(log)}
    entries = _read_ids(log).by_id.values()

    def with_joined(ids: set[str]) -> set[str]:
        return ids | {entry.id for entry in entries if entry.joined_to in ids}

    # A name that was removed and added again has another id. But a classmate may have had it too.
    namesakes = {ids[key] for ids in (now, *copies.values()) for key in keys & ids.keys()}
    own = with_joined(namesakes) - with_joined({now[key] for key in now.keys() - keys})
    return {copy: {key for key in ids if ids[key] in own} for copy, ids in copies.items()}


def _remove_from(copy: Path, gone: set[str]) -> None:
    if not database.has_record(copy):
        # It must not get one, or restoring it would no longer leave the log's rounds as they are.
        with files.locked(copy):
            files.write_whole(copy, _without(log_or_empty(copy), gone).data, copy)
        return
    with _changing(copy) as change:
        record = change.record
        pairs = [
            pair for pair in backups.read_names_changed(record) if name_key(pair[0]) not in gone
        ]
        write_facts(record, read_facts(record)._replace(names_changed=json.dumps(pairs)))
        change.commit(_without(change.log, gone))
        with record:
            for key in gone:
                player_table.remove(record, key)
        _leave_no_trace(change)


def _without(log: PlayerLog, gone: set[str]) -> PlayerLog:
    """The log without their rows, as far as it can be read."""
    with suppress(NameRefused):
        return log.without(gone) if gone & log.players.keys() else log
    return log


def _leave_no_trace(change: Change) -> None:
    # Deleted rows are overwritten, but SQLite may have left older copies of them about.
    change.record.execute("VACUUM")
    # The record that was made from them has all that they held.
    old_files.delete(change.path)


def _loose_files(logs: Sequence[Path]) -> Iterator[tuple[Path, bool]]:
    """The files from which nothing can be taken out, each with whether it may be deleted."""
    stems = [database.record_of(log).stem for log in logs]
    useless = (*(f"{stem}.damaged-" for stem in stems), *(f".{log.name}.tmp" for log in logs))
    earlier = tuple(f"{stem}.earlier-" for stem in stems)
    backup_folders = {backups.folder_of(log) for log in logs}
    for folder in sorted({logs[0].parent, *backup_folders}):
        for file in folder.glob("*"):
            copy = file.with_name(file.name.removesuffix(database.SUFFIX) or file.name)
            is_orphan = backups.original_of(copy) in logs and not copy.exists()
            if file.name.startswith(useless) or (is_orphan and folder in backup_folders):
                yield file, True
            elif is_orphan or file.name.startswith(earlier):
                # A log or a past term that was renamed may yet come for its record.
                yield file, False


def _still_names(copy: Path, gone: set[str], all_keys: set[str]) -> bool:
    log = log_or_empty(copy)
    return any(map(log.has_row, gone)) if log.players else _mentions(log.data, all_keys)


def _mentions(data: bytes, keys: set[str]) -> bool:
    # In UTF-16, a zero stands beside each plain letter.
    text = data.replace(b"\0", b"").decode(errors="ignore").casefold()
    return any(key in text for key in keys)


def _ids_by_key(path: Path) -> dict[str, str]:
    log, ids = log_or_empty(path), _read_ids(path)
    return {key: ids.id_of(key) for key in (*log.players, *log.unread_keys(), *ids.by_key)}


def _read_ids(path: Path) -> player_table.PlayerIds:
    if not database.has_record(path):
        return player_table.PlayerIds({}, {})
    with database.reading(database.record_of(path)) as record:
        return player_table.read_ids(record)


def _changing(copy: Path) -> AbstractContextManager[Change]:
    return changing(LogReader(copy), lambda _notice: None, even_if_unreadable=True)
