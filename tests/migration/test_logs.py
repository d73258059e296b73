"""A log of each release opens with its rounds, lock, backups and past terms."""

import io
import json
import os
import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from rps_desktop import classroom
from rps_desktop.classroom import Cause
from rps_desktop.classroom.export import write_rounds
from rps_desktop.control.sign_in import follow, load_player
from rps_desktop.engine.challenge import Try
from rps_desktop.engine.rounds import Match, Round
from rps_desktop.engine.rules import CLASSIC, LIZARD_SPOCK, Move
from rps_desktop.errors import LogError
from rps_desktop.storage import players
from rps_desktop.storage.repository import CsvRepository
from tests.migration.stored import (
    FIXTURES,
    backup_before,
    changes_of,
    history_of,
    outcomes,
)
from tests.pupils import contents, write
from tests.storage.scenes import LOSS, LOST_MATCH, WIN, play, recorded, rounds_of, sql, totals
from tests.users import acting_as, needs_root, open_folder

OUTCOMES = {
    "format_1": {"renée": "TLWW", '=al, "the pal"': "L"},
    "format_2": {"renée": "WLL", "al": "W"},
    "format_2_imported": {},
    "format_2_loose": {"ada l": "T"},
    "format_3": {},
}
DAMAGE = "The round history is damaged, so rounds may be missing. Scores are safe."


def printed(log):
    text = io.StringIO()
    write_rounds(log, text)
    return text.getvalue()


@pytest.mark.parametrize("name", OUTCOMES)
def test_reading_changes_no_file_and_shows_what_the_migration_keeps(kept, start, notices, name):
    log = kept(name)
    before = contents(log.parent)
    text, rounds = printed(log), recorded(log)
    assert outcomes(log) == OUTCOMES[name]
    assert contents(log.parent) == before
    start(log)
    assert not history_of(log).exists()
    assert (printed(log), recorded(log), log.read_bytes()) == (text, rounds, before[log])
    assert notices == []


@pytest.mark.parametrize("name", OUTCOMES)
def test_every_old_file_is_kept_somewhere(kept, start, name):
    log = kept(name)
    before = set(contents(log.parent).values())
    play(start(log), WIN, name=next(iter(totals(log))))
    assert before <= set(contents(log.parent).values())


def test_the_rounds_of_version_1_are_whole_and_more_can_follow(kept, start):
    repository = start(kept("format_1"))
    assert rounds_of(repository, "Renée") == [
        Round(CLASSIC, "random", Move.ROCK, Move.ROCK),
        Round(CLASSIC, "mind-reader", Move.ROCK, Move.PAPER),
        Round(LIZARD_SPOCK, "habit", Move.SPOCK, Move.ROCK),
        Round(LIZARD_SPOCK, "habit", Move.LIZARD, Move.PAPER, Match(3, 2, 0)),
    ]
    assert recorded(repository.path)[0].played_at == 1_798_184_000
    play(repository, WIN, name="Renée")
    assert totals(repository.path) == {"Renée": (3, 1, 1), '=Al, "the pal"': (0, 1, 0)}
    assert len(rounds_of(repository, "Renée")) == 5


def test_the_rounds_and_challenge_scores_of_version_2_are_whole(kept, start):
    repository = start(kept("format_2"))
    assert rounds_of(repository, "Renée") == [WIN, LOST_MATCH, LOSS]
    old = "2026-03-02 #2 (45 rounds)"
    results = players.challenge_results(repository, old)
    assert results == ({"Renée": Try(old, -1, (False, False, False), 0)}, [old])


def test_two_pupils_rounds_with_one_time_and_the_same_moves_both_stay(kept, start):
    log = kept("format_2")
    sql(history_of(log), "UPDATE rounds SET played_at = 1700000000.5 WHERE player = 'al'")
    assert outcomes(start(log).path) == OUTCOMES["format_2"]


def test_a_last_row_with_rounds_is_a_player_even_if_it_looks_like_a_sum(kept, start):
    log = write(kept("format_2"), "Renée, 5, 2, 0\nBo, 5, 1, 1\nCy, 5, 1, 1\nAl, 15, 4, 2\n")
    repository = start(log)
    assert load_player("Al", repository).player.name == "Al"
    play(repository, WIN, name="Al")
    assert totals(log)["Al"] == (16, 4, 2)


def test_a_last_row_without_rounds_may_still_be_a_sum(kept, start):
    log = write(kept("format_2"), "Renée, 5, 2, 0\nBo, 5, 1, 1\nAl, 5, 1, 1\nTotal, 15, 4, 2\n")
    assert list(start(log).snapshot.log.players) == ["renée", "bo", "al"]


def test_the_class_stays_locked_with_its_past_terms_and_after_a_restore(kept, start):
    log = kept("format_2_loose")
    lock = FIXTURES / "format_3_locked/.player_log.csv.class-lock.json"
    shutil.copy(lock, log.with_name(".class.csv.class-lock.json"))
    (term,) = log.parent.glob("class.term-*.csv")
    assert start(term).snapshot.is_class_locked
    repository = start(log)
    assert classroom.lock_of(repository).code_among(["999999", "042195"]) == "042195"
    assert start(term).snapshot.is_class_locked
    with pytest.raises(LogError, match="locked"):
        classroom.rename(repository, "Bo", "Rude")
    repository.class_codes = ["042195"]
    classroom.restore(repository, backup_before(repository, Cause.RENAME))
    assert start(log).snapshot.is_class_locked
    classroom.unlock_class(repository)
    assert not start(log).snapshot.is_class_locked
    assert not start(term).snapshot.is_class_locked


def test_loose_backups_are_listed_with_the_names_that_changed(kept, start):
    log = kept("format_2_loose")
    listed = classroom.names_changed(start(log))
    assert [(backup.cause, list(names)) for backup, names in listed.items()] == [
        (Cause.UPGRADE, []),
        (Cause.RENAME, [("Ada", "Ada L")]),
        (Cause.NEW_TERM, []),
        (Cause.REMOVE, [("Di", None)]),
        (Cause.IMPORT, []),
        (Cause.OTHER, []),
    ]
    assert list(log.parent.glob("*.backup-*")) == []


def test_files_that_only_look_like_backups_stay_where_they_are(kept, start):
    log = kept("format_1")
    names = ["class.backup-before-easter.csv", "class.backup-add-2026-03-02-091504.txt"]
    others = [write(log.with_name(name), "Ada, 1, 0, 0\n") for name in names]
    start(log)
    assert all(path.exists() for path in others)


@pytest.mark.parametrize(
    ("name", "cause", "rows", "rounds"),
    [
        ("format_2_loose", Cause.UPGRADE, ["Ada L", "Bo"], {"ada l": "T"}),
        ("format_2_loose", Cause.RENAME, ["Ada", "Bo"], {"ada": "T"}),
        ("format_2_loose", Cause.NEW_TERM, ["Ada", "Bo"], {"ada": "WW", "bo": "L", "cy": "T"}),
        # A backup of version 1 has no rounds, so those of today stay.
        ("format_2_loose", Cause.OTHER, ["Ada", "Bo", "Cy"], {"ada l": "WT"}),
        ("format_3", Cause.REMOVE, ["Al", "Ada L", "Bo"], {"ada l": "WWL"}),
    ],
)
def test_an_old_backup_can_be_restored(kept, start, name, cause, rows, rounds):
    repository = start(kept(name))
    play(repository, WIN, name=next(iter(totals(repository.path))))
    backup = backup_before(repository, cause)
    classroom.restore(repository, backup)
    assert repository.path.read_bytes() == backup.path.read_bytes()
    assert (list(totals(repository.path)), outcomes(repository.path)) == (rows, rounds)


def test_a_player_is_the_same_in_the_log_and_in_an_old_backup(kept, start):
    repository = start(kept("format_2_loose"))
    ada = load_player("Ada L", repository).player
    classroom.restore(repository, backup_before(repository, Cause.IMPORT))
    assert follow(ada, repository.read(), "class.csv") == ada._replace(name="Ada")


def test_a_past_term_opens_before_and_after_its_class(kept, start, notices):
    log = kept("format_2_loose")
    (term,) = log.parent.glob("class.term-*.csv")
    assert len(rounds_of(start(term), "Ada")) == 2
    start(log)
    assert outcomes(start(term).path) == {"ada": "WW", "bo": "L", "cy": "T"}
    assert (outcomes(log), notices) == ({"ada l": "T"}, [])


def test_the_backup_of_the_upgrade_is_never_thinned_out(kept, start):
    repository = start(kept("format_2"))
    upgrade = backup_before(repository, Cause.UPGRADE)
    # Not the first of the latest day, which is kept anyway.
    write(upgrade.path.with_name("class.backup-add-2099-01-01-090000.csv"), "Al, 1, 0, 0\n")
    for number in range(12):
        classroom.rename(repository, "Al", "Al" if number % 2 else "AL")
    assert len(classroom.backups(repository)) < 14
    assert outcomes(upgrade.path) == OUTCOMES["format_2"]


@pytest.mark.parametrize("has_happened", [False, True])
def test_a_rename_that_was_cut_short_is_done_or_not_done(kept, start, has_happened):
    log = kept("format_2")
    history = shutil.copy(history_of(log), log.with_name(".class.csv.history.sqlite3.next"))
    sql(history, "UPDATE rounds SET player = 'alan' WHERE player = 'al'")
    changes = json.loads(changes_of(log).read_text())
    changes["steps"]["1"] = [changes["head"], "Al", "Alan", False]
    write(log.with_name(".class.csv.changes.json.next"), json.dumps(changes | {"head": "1"}))
    write(changes_of(log), changes_of(log).read_text() + "\n")
    renamed = log.read_bytes().replace(b"Al,", b"Alan,")
    write(log if has_happened else log.with_name(".class.csv.next"), renamed)
    expected = {"renée": "WLL", "alan" if has_happened else "al": "W"}
    assert outcomes(log) == expected
    repository = start(log)
    assert outcomes(log) == outcomes(backup_before(repository, Cause.UPGRADE).path) == expected
    assert list(log.parent.glob("*.next")) == []


def test_a_write_to_the_history_that_was_cut_short_is_undone(kept, start, tmp_path, notices):
    log = kept("format_2")
    working = shutil.copy(history_of(log), tmp_path / "working")
    with closing(sqlite3.connect(working)) as database:
        # So that pages reach the file in the middle of the transaction, as in a large history.
        database.executescript("PRAGMA cache_size = 1; PRAGMA cache_spill = 1")
        database.execute("UPDATE rounds SET player = 'half done'")
        database.execute("INSERT INTO receipts VALUES ('large', zeroblob(200000))")
        shutil.copy(working, history_of(log))
        journal = shutil.copy(f"{working}-journal", f"{history_of(log)}-journal")
    before = contents(log.parent)
    assert b"half done" in before[history_of(log)]
    assert outcomes(log) == OUTCOMES["format_2"]
    assert contents(log.parent) == before
    assert (outcomes(start(log).path), notices) == (OUTCOMES["format_2"], [])
    assert not os.path.lexists(journal)


def test_a_damaged_history_is_told_of_and_kept_and_play_goes_on(kept, start, notices):
    log = kept("format_2")
    write(history_of(log), b"no database" * 100)
    repository = start(log)
    play(repository, WIN, name="Al")
    assert (totals(log)["Al"], outcomes(log), notices) == ((2, 0, 0), {"al": "W"}, [DAMAGE])
    backup = backup_before(repository, Cause.UPGRADE)
    assert history_of(backup.path).read_bytes() == b"no database" * 100


@pytest.mark.parametrize("file_of", [history_of, changes_of])
@pytest.mark.parametrize("seed", range(15))
def test_no_damage_to_an_old_file_stops_a_save(kept, start, file_of, seed):
    log, rng = kept(("format_2_imported", "format_3", "format_2")[seed % 3]), random.Random(seed)
    data = bytearray(file_of(log).read_bytes())
    used = [at for at, byte in enumerate(data) if byte]
    for at in rng.sample(used, rng.choice([1, 2, 8])):
        data[at] = rng.randrange(256)
    write(file_of(log), bytes(data))
    name, (wins, *_others) = next(iter(totals(log).items()))
    play(start(log), WIN, name=name)
    assert totals(log)[name][0] == wins + 1


@needs_root
def test_a_log_in_a_read_only_folder_shows_its_rounds(notices):
    with open_folder() as folder:
        log = shutil.copytree(FIXTURES / "format_2", folder / "school") / "class.csv"
        for path in (log.parent, *log.parent.iterdir()):
            path.chmod(0o755)
        before = contents(folder)
        repository = CsvRepository(log, [folder / "data"], notices.append)
        with acting_as(4001), closing(repository):
            assert rounds_of(repository, "Renée") == [WIN, LOST_MATCH, LOSS]
        assert (contents(folder), notices) == (before, [])
