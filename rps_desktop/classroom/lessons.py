"""Beginning anew: another challenge, or another term."""

from datetime import datetime, time, timedelta
from pathlib import Path

from rps_desktop.classroom.change import becoming, opened
from rps_desktop.engine.challenge import next_for_a_class
from rps_desktop.engine.players import Player
from rps_desktop.storage.backups import Cause
from rps_desktop.storage.disk import files
from rps_desktop.storage.record import player_table, round_table
from rps_desktop.storage.record.facts import read_facts, write_facts
from rps_desktop.storage.repository import CsvRepository


def new_term(repository: CsvRepository) -> Path:
    """Archive the log and its record, and return the archived log. The names stay, with zeros."""
    with opened(repository) as change:
        log, archive = change.log, files.dated_name(change.path, "term")
        zeros = log.with_players([Player(player.name) for player in log.players.values()])
        with becoming(change, zeros, Cause.NEW_TERM, archive=archive) as record:
            for player in log.players.values():
                if player.games:
                    player_table.note_past_games(
                        record, player_table.ensure_entry(record, player.name)
                    )
            # Those whose row was deleted by hand end with the term.
            for key in player_table.read_ids(record).by_key:
                if not log.has_row(key):
                    player_table.remove(record, key)
            round_table.keep_only_ids(record)
    return archive


def new_challenge(repository: CsvRepository) -> None:
    """Start another challenge for everyone who shares the log. Nothing is lost, so no backup."""
    with opened(repository) as change, change.record:
        facts, now = read_facts(change.record), datetime.now()
        midnight = datetime.combine(now + timedelta(days=1), time())
        facts = facts._replace(
            challenge=next_for_a_class(facts.challenge, now.date()),
            challenge_seed=files.new_id(),
            challenge_ends=round(repository.folder_time() + midnight.timestamp() - now.timestamp()),
        )
        write_facts(change.record, facts)
