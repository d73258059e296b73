"""Going back to a backup."""

from contextlib import suppress

from rps_desktop.classroom.change import becoming, opened
from rps_desktop.errors import STORAGE_ERRORS
from rps_desktop.storage import backups as backup_files
from rps_desktop.storage import opening
from rps_desktop.storage.backups import Backup, Cause, NamesChanged
from rps_desktop.storage.migration import old_files
from rps_desktop.storage.outside_edits import follow_rows
from rps_desktop.storage.reader import log_or_empty
from rps_desktop.storage.record import database, player_table
from rps_desktop.storage.record.facts import read_facts, write_facts
from rps_desktop.storage.repository import CsvRepository


def backups(repository: CsvRepository) -> list[Backup]:
    """The log's backups, newest first. If it is no longer a log, its last version is among them."""
    if database.record_of(repository.path).exists():
        with suppress(*STORAGE_ERRORS), repository.in_step(even_if_unreadable=True):
            pass
    return backup_files.list_backups(repository.path)


def names_changed(repository: CsvRepository) -> dict[Backup, NamesChanged]:
    """The backups, newest first, each with the names of the change that followed it."""
    old = old_files.names_changed(repository.path)
    return {each: old.get(each) or backup_files.names_changed(each) for each in backups(repository)}


def restore(repository: CsvRepository, backup: Backup) -> None:
    """Go back to a backup, even from a log that can no longer be read. The class's lock stays."""
    log = log_or_empty(backup.path)
    has_record = opening.find_record(backup.path, log) or old_files.are_beside(backup.path)
    with opening.private_copy(backup.path, log, repository.tell_once) as then:
        # Damage that showed only later would be taken for the log's own.
        database.require_sound(then)
        with (
            opened(repository, even_if_unreadable=True) as change,
            becoming(change, log, Cause.RESTORE) as record,
        ):
            now = read_facts(record)
            if has_record:
                database.copy_tables(then, record)
            else:
                follow_rows(record, change.log, log)
            # Whoever is playing under a later name is found by their id.
            for key in log.players:
                player_table.ensure_entry(record, key)
            restored = read_facts(record)
            facts = now._replace(
                restores=now.restores + 1,
                challenge=restored.challenge,
                challenge_seed=restored.challenge_seed,
            )
            write_facts(record, facts)
