"""Rescuing the waiting rounds into another file, where play goes on."""

import errno
import os
import shutil

import pytest

from rps_desktop import classroom
from rps_desktop.errors import FolderGone, LogError
from rps_desktop.storage import new_logs
from rps_desktop.storage.change import Change
from tests.pupils import add_throws
from tests.storage.scenes import (
    LOSS,
    WIN,
    add,
    bluff,
    owners,
    play,
    rounds_of,
    script_of,
    sql,
    totals,
)


@pytest.fixture(autouse=True)
def no_wait_for_a_renamed_file(monkeypatch):
    monkeypatch.setattr("rps_desktop.storage.reader.RENAME_GAP_SECONDS", 0)


@pytest.fixture
def copy(tmp_path):
    return tmp_path / "copy.csv"


def save_as(repository, path):
    new_logs.save_as(repository, path)
    return repository.save()


def full(*_arguments):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize("suffixes", [[""], ["", ".record.sqlite3"]], ids=["log", "both files"])
def test_the_new_file_in_the_logs_place_counts_nothing_twice(
    log, open_repository, copy, tmp_path, notices, suffixes
):
    log.write_bytes(b"Bart, 0, 0, 0\n")
    repository = open_repository()
    play(repository, WIN, WIN)
    away = log.parent.rename(tmp_path / "away")
    with pytest.raises(FolderGone):
        play(repository, *[WIN] * 5)
    save_as(repository, copy)
    repository.close()
    away.rename(log.parent)
    for suffix in suffixes:
        shutil.copy(f"{copy}{suffix}", f"{log}{suffix}")
    snapshot = open_repository().save()
    assert totals(log) == {"Bart": (7, 0, 0)}
    assert (snapshot.held_back, snapshot.lost_round, notices) == ([], "", [])


def test_nothing_counts_twice_although_the_data_folder_was_full(
    log, repository, open_repository, copy, monkeypatch
):
    add(repository, WIN)
    with monkeypatch.context() as patch:
        patch.setattr(os, "write", full)
        save_as(repository, copy)
        repository.close()
    shutil.copy(copy, log)
    assert open_repository().save().log.find("Bart").wins == 10


def test_play_goes_on_there_with_the_earlier_rounds(log, repository, copy):
    before = play(repository, WIN).log.data
    add(repository, LOSS)
    save_as(repository, copy)
    play(repository, WIN)
    assert (totals(copy)["Bart"], rounds_of(repository)) == ((11, 2, 8), [WIN, LOSS, WIN])
    assert (log.read_bytes(), owners(log)) == (before, ["bart"])


@pytest.mark.parametrize("is_in_reach", [True, False])
def test_a_locked_class_stays_locked_and_a_try_goes_on(
    log, repository, open_repository, copy, tmp_path, is_in_reach
):
    classroom.lock_class(repository)
    first = bluff(repository, "t").tries["bart"][0]
    add_throws(repository, "Bart", "W")
    if not is_in_reach:
        log.parent.rename(tmp_path / "away")
    save_as(repository, copy)
    there = open_repository(copy).read()
    assert (there.is_class_locked, script_of(there)) == (True, "tW")
    assert there.tries["bart"][0].puzzle == first.puzzle != ""


def test_it_rescues_rounds_from_a_record_that_cannot_be_used(repository, record, copy):
    sql(record, "PRAGMA user_version = 4")
    add(repository, WIN)
    save_as(repository, copy)
    assert (totals(copy)["Bart"], owners(copy)) == ((10, 1, 8), ["bart"])


def test_it_rescues_rounds_whose_row_needs_mending(log, repository, copy):
    log.write_bytes(b"Ron,1,1,1\nBart,x,1,8\n")
    repository.read()
    add(repository, WIN)
    save_as(repository, copy)
    assert totals(copy) == {"Ron": (1, 1, 1), "Bart": (1, 0, 0)}


def test_after_a_failure_the_rounds_still_wait_for_the_log(log, repository, copy, monkeypatch):
    add(repository, WIN)
    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(Change, "__init__", full)
        new_logs.save_as(repository, copy)
    assert (repository.save().held_back, totals(log)["Bart"]) == ([], (10, 1, 8))


def test_choosing_the_log_itself_is_a_plain_save(log, repository):
    add(repository, WIN)
    save_as(repository, log)
    assert (totals(log)["Bart"], owners(log)) == ((10, 1, 8), ["bart"])


@pytest.mark.parametrize(
    "scores", [b"Zoe, 1, 0, 0\n", b"1;Zoe;9;1;8\n", b"Bart, 1, 0, 0\nZoe, 9, one, 8\n"]
)
def test_it_wipes_out_no_scores_even_if_they_need_review_or_mending(log, repository, copy, scores):
    add(repository, WIN)
    copy.write_bytes(scores)
    with pytest.raises(LogError, match="holds other scores"):
        new_logs.save_as(repository, copy)
    repository.save()
    assert (copy.read_bytes(), totals(log)["Bart"]) == (scores, (10, 1, 8))


@pytest.mark.parametrize("earlier", [b"A note\n", b"Bart, 8, 1, 8\nZoe, 9, one, 8\n"])
def test_it_replaces_an_earlier_copy_or_what_is_no_log(log, repository, copy, earlier):
    log.write_bytes(b"Bart, 9, 1, 8\nZoe, 9, one, 8\n")
    repository.read()
    add(repository, WIN)
    copy.write_bytes(earlier)
    save_as(repository, copy)
    assert copy.read_bytes() == b"Bart, 10, 1, 8\nZoe, 9, one, 8\n"


def test_a_copy_without_the_earlier_rounds_is_not_saved_over_the_log_that_has_them(
    log, repository, copy, tmp_path
):
    play(repository, WIN, WIN)
    away = log.parent.rename(tmp_path / "away")
    add(repository, LOSS)
    save_as(repository, copy)
    away.rename(log.parent)
    with pytest.raises(LogError, match="holds other scores"):
        save_as(repository, log)
    assert len(owners(log)) == 2


def test_nothing_is_saved_over_a_locked_class(log, repository, open_repository, copy):
    play(repository, WIN)
    save_as(repository, copy)
    classroom.lock_class(open_repository())
    with pytest.raises(LogError, match="locked"):
        save_as(repository, log)
    assert open_repository().read().is_class_locked


def test_a_class_stays_locked_under_a_name_like_that_of_another_logs_past_term(repository, copy):
    classroom.lock_class(repository)
    copy.write_text("Jack, 0, 0, 0\n")
    term = copy.with_name("copy.term-2026-01-01-000000.csv")
    assert save_as(repository, term).is_class_locked
