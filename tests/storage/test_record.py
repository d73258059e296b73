"""The record: its rounds and tries, how it is found, and what happens when it is unfit."""

import shutil
import stat
import sys

import pytest

from rps_desktop import classroom
from rps_desktop.errors import LogError, RecordBusy
from rps_desktop.storage import new_logs, players
from rps_desktop.storage.record import database
from tests.pupils import add_throws, contents
from tests.storage.scenes import (
    LOSS,
    LOST_MATCH,
    WIN,
    add,
    bluff,
    held_by_another_program,
    owners,
    play,
    recorded,
    rounds_of,
    script_of,
    sql,
    totals,
)

WRITING = "BEGIN EXCLUSIVE"
READING = "BEGIN; SELECT * FROM rounds"


@pytest.fixture(autouse=True)
def no_patience(monkeypatch):
    monkeypatch.setattr(database, "PATIENCE_SECONDS", 0.01)


def test_rounds_and_matches_are_kept_by_player(repository, open_repository, record, notices):
    hostile = "Rob'); DROP TABLE rounds;--"
    players.add_player(repository, hostile)
    play(repository, WIN, LOST_MATCH)
    play(repository, WIN, name=hostile)
    other = open_repository()
    assert (rounds_of(other, "BART"), rounds_of(other, hostile)) == ([WIN, LOST_MATCH], [WIN])
    assert sql(record, "PRAGMA user_version") == [(3,)]
    assert sql(record, "PRAGMA journal_mode") == [("delete",)]
    assert notices == []


def test_a_folder_whose_name_means_something_in_an_address(log, open_repository, notices):
    log = log.parent.rename(log.parent.with_name("7b #1 100%25 é")) / log.name
    play(open_repository(log), WIN)
    assert (owners(log), notices) == (["bart"], [])


def test_rounds_that_arrive_late_take_their_place_in_time(log, repository, open_repository):
    add(repository, LOSS)
    play(open_repository(), WIN)
    repository.save()
    assert rounds_of(repository) == [each.round for each in recorded(log)] == [LOSS, WIN]


def test_the_log_has_the_last_word(log, repository):
    play(repository, WIN, LOST_MATCH, WIN)
    log.write_bytes(b"Bart, 1, 1, 0\n")
    assert rounds_of(repository) == [LOST_MATCH, WIN]


@pytest.mark.parametrize(
    "oddity",
    [
        "opponent = 'oracle'",
        "players_move = 'Spock'",
        "computers_move = 'Well'",
        "rules = x'ff'",
        "rules = CAST(x'ff' AS TEXT)",
        "played_at = 'noon'",
        "played_at = 1e300",
        "player = x'00'",
    ],
)
def test_an_unreadable_round_is_skipped_and_stays(log, repository, record, notices, oddity):
    play(repository, WIN, LOSS)
    sql(record, f"UPDATE rounds SET {oddity} WHERE number = 1")
    play(repository, LOST_MATCH)
    assert rounds_of(repository) == [each.round for each in recorded(log)] == [LOSS, LOST_MATCH]
    assert (sql(record, "SELECT count(*) FROM rounds"), notices) == ([(3,)], [])


def overwrite_all_but_the_first_page(path):
    data = path.read_bytes()
    path.write_bytes(data[:4096].ljust(len(data), b"\xff"))


damages = pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b"garbage" * 100),
        lambda path: path.write_bytes(path.read_bytes()[:10_000]),
        overwrite_all_but_the_first_page,
        lambda path: sql(path, "DROP TABLE rounds"),
        lambda path: sql(path, "ALTER TABLE rounds RENAME COLUMN scene TO other"),
        lambda path: sql(path, "DELETE FROM facts"),
        lambda path: sql(path, "UPDATE versions SET csv = NULL"),
        lambda path: sql(path, "PRAGMA user_version = 0"),
        lambda path: path.write_bytes(path.read_bytes().replace(b"TABLE facts", b"\xf8ABLE facts")),
    ],
    ids=range(9),
)


@damages
@pytest.mark.parametrize("is_running", [False, True])
def test_a_damaged_record_is_set_aside_and_play_goes_on(
    log, repository, open_repository, record, notices, damage, is_running
):
    play(repository, WIN)
    damage(record)
    damaged = record.read_bytes()
    repository = repository if is_running else open_repository()
    snapshot = play(repository, LOST_MATCH)
    assert [path.read_bytes() for path in log.parent.glob("*.damaged-*")] == [damaged]
    assert ["damaged" in notice for notice in notices] == [True]
    assert (rounds_of(repository), totals(log)["Bart"]) == ([LOST_MATCH], (10, 2, 8))
    assert (snapshot.held_back, snapshot.lost_round) == ([], "")


@damages
def test_an_open_window_keeps_the_lock_and_the_tries_of_a_damaged_record(
    repository, record, damage
):
    first = bluff(repository, "t").tries["bart"][0]
    classroom.lock_class(repository)
    add_throws(repository, "Bart", "W")
    damage(record)
    snapshot = repository.save()
    assert (snapshot.is_class_locked, script_of(snapshot)) == (True, "tW")
    assert snapshot.tries["bart"][0] == first


def test_who_only_reads_a_damaged_record_is_told_and_leaves_it(log, repository, record):
    overwrite_all_but_the_first_page(record)
    before = contents(log.parent)
    with pytest.raises(LogError, match="record cannot be used"):
        recorded(log)
    assert contents(log.parent) == before


def test_a_newer_record_is_left_untouched_and_rounds_wait(log, repository, record, notices):
    sql(record, "PRAGMA user_version = 4")
    before = contents(log.parent)
    for attempt in (
        lambda: players.add_player(repository, "Zoe"),
        lambda: play(repository, WIN, WIN),
        lambda: classroom.rename(repository, "Bart", "Bo"),
    ):
        with pytest.raises(LogError, match="newer version"):
            attempt()
    assert (rounds_of(repository), repository.totals()["bart"].wins) == ([WIN, WIN], 11)
    assert ["newer version" in notice for notice in notices] == [True]
    assert contents(log.parent) == before


@pytest.mark.parametrize("statements", [WRITING, READING])
def test_rounds_wait_while_the_record_is_held(log, repository, record, notices, statements):
    play(repository, WIN)
    with held_by_another_program(record, statements):
        with pytest.raises(RecordBusy):
            play(repository, WIN, LOSS)
        assert (repository.has_unsaved_rounds, totals(log)["Bart"]) == (True, (10, 1, 8))
    assert rounds_of(repository) == [WIN, WIN, LOSS]
    repository.save()
    assert (totals(log)["Bart"], len(owners(log)), notices) == ((11, 2, 8), 3, [])


def test_rounds_outlast_a_reader_that_stays_until_after_quitting(
    log, repository, open_repository, record
):
    play(repository, WIN)
    with held_by_another_program(record, READING):
        add(repository, *[WIN] * 10)
        repository.close()
    open_repository().save()
    assert (totals(log)["Bart"], len(owners(log))) == ((20, 1, 8), 11)


def test_a_locked_record_does_not_restart_a_challenge(repository, record):
    bluff(repository, "WL")
    with held_by_another_program(record, WRITING):
        assert script_of(repository.read()) == "WL"


def test_what_a_killed_writer_left_is_rolled_back(log, repository, record, notices):
    play(repository, *[WIN] * 300)
    half_done = "PRAGMA cache_size = 1; BEGIN; UPDATE rounds SET player = 'nobody'"
    with held_by_another_program(record, half_done) as writer:
        writer.kill()
    assert record.with_name(f"{record.name}-journal").stat().st_size > 0
    before = contents(log.parent)
    assert (owners(log), contents(log.parent)) == (["bart"] * 300, before)
    assert rounds_of(repository) == [WIN] * 300
    play(repository, LOSS)
    assert (owners(log), notices) == (["bart"] * 301, [])


def test_a_missing_record_begins_again(log, repository, open_repository, record):
    play(repository, WIN)
    record.unlink()
    restarted = open_repository()
    play(restarted, LOST_MATCH)
    assert (rounds_of(restarted), totals(log)["Bart"]) == ([LOST_MATCH], (10, 2, 8))


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX modes")
@pytest.mark.parametrize("mode", [0o600, 0o666])
def test_every_file_beside_the_log_has_its_mode(log, open_repository, mode):
    log.chmod(mode)
    repository = open_repository()
    play(repository, WIN)
    classroom.new_term(repository)
    log.write_bytes(b"Bart, 0, 0, 0\n")
    play(repository, WIN)
    assert {
        stat.S_IMODE(path.stat().st_mode) for path in log.parent.rglob("*.*") if path.is_file()
    } == {mode}


def test_reading_the_rounds_of_an_edited_and_renamed_log_changes_no_file(log, repository):
    play(repository, WIN)
    renamed = log.rename(log.with_name("7b.csv"))
    renamed.write_bytes(renamed.read_bytes().replace(b", ", b";"))
    before = contents(log.parent)
    assert (owners(renamed), contents(log.parent)) == (["bart"], before)


def test_a_renamed_log_finds_its_record_and_backups(log, repository, open_repository, notices):
    play(repository, WIN)
    classroom.rename(repository, "Bart", "Bo")
    repository.class_codes = [code := classroom.lock_class(repository)]
    renamed = open_repository(log.rename(log.with_name("7b.csv")))
    assert (renamed.read().is_class_locked, rounds_of(renamed, "Bo")) == (True, [WIN])
    renamed.class_codes = [code]
    (backup,) = classroom.backups(renamed)
    classroom.restore(renamed, backup)
    assert (rounds_of(renamed, "Bart"), notices) == ([WIN], [])
    assert list(log.parent.glob("player_log*")) == []


def test_a_renamed_log_finds_its_record_after_a_new_log_has_taken_its_name(
    log, repository, open_repository
):
    play(repository, WIN)
    renamed = log.rename(log.with_name("7b.csv"))
    new_logs.create_empty(repository)
    assert (owners(log), rounds_of(open_repository(renamed))) == ([], [WIN])


def test_a_copy_beside_a_log_does_not_take_its_record(log, repository, open_repository):
    play(repository, WIN)
    copy = shutil.copy(log, log.with_name("copy.csv"))
    assert (rounds_of(open_repository(copy)), rounds_of(repository)) == ([], [WIN])


def test_a_log_with_other_rows_does_not_take_a_record_that_has_no_log(
    log, repository, open_repository, record
):
    play(repository, WIN)
    other = log.rename(log.with_name("7b.csv"))
    other.write_bytes(b"Bart, 50, 0, 0\n")
    assert (rounds_of(open_repository(other)), record.exists()) == ([], True)


def test_a_sync_that_put_back_both_files_is_told_once_to_who_lost_a_round(
    log, repository, open_repository, tmp_path
):
    play(open_repository(folder=tmp_path / "ron"), LOSS, name="Ron")
    older = contents(log.parent)
    (lost,) = add(repository, WIN)
    assert repository.save().lost_round == open_repository().read().lost_round == ""
    for path, data in older.items():
        path.write_bytes(data)
    assert open_repository(folder=tmp_path / "ron").read().lost_round == ""
    assert [open_repository().read().lost_round for _ in range(2)] == [lost.id, ""]


@pytest.mark.parametrize(
    "change",
    [
        lambda teacher: classroom.restore(teacher, classroom.backups(teacher)[0]),
        lambda teacher: classroom.remove(teacher, ["Bart"]),
        classroom.new_term,
    ],
    ids=["restore", "remove", "new term"],
)
def test_rounds_that_a_teacher_gave_up_are_not_told_as_lost(
    log, repository, open_repository, tmp_path, change
):
    teacher = open_repository(folder=tmp_path / "teacher")
    classroom.rename(teacher, "Ron", "Don")
    play(repository, WIN)
    change(teacher)
    assert (owners(log), open_repository().read().lost_round) == ([], "")


def test_a_loss_is_no_longer_told_once_the_round_is_back(log, repository):
    older = contents(log.parent)
    play(repository, WIN)
    for files, is_lost in ((older, True), (contents(log.parent), False)):
        for path, data in files.items():
            path.write_bytes(data)
        assert bool(repository.read().lost_round) == is_lost


def test_a_loss_after_a_restore_is_told_again(log, repository, open_repository):
    classroom.rename(repository, "Ron", "Don")
    older = contents(log.parent)
    classroom.restore(repository, classroom.backups(repository)[0])
    play(repository, WIN)
    for path, data in older.items():
        path.write_bytes(data)
    assert open_repository().read().lost_round


def test_a_try_keeps_its_order_when_the_clock_goes_back(repository, open_repository):
    for letter, played_at in zip("tWWL", (1e9, 1e9 + 1, 1e9 - 3600, 1e9 - 3599), strict=True):
        add_throws(repository, "Bart", letter, times=iter([played_at]))
        repository.save()
    assert script_of(open_repository().read()) == "tWWL"


@pytest.mark.parametrize("begun", ["", "W"], ids=["each begins", "both go on"])
def test_of_two_windows_in_one_try_the_first_to_save_counts(
    log, repository, open_repository, begun
):
    other = open_repository()
    bluff(repository, begun)
    add_throws(other, "Bart", "WWW")
    bluff(repository, "L")
    assert script_of(other.save()) == f"{begun}L"
    assert totals(log)["Bart"] == (12 + len(begun), 2, 8)
    assert script_of(bluff(other, "W")) == f"{begun}LW"
