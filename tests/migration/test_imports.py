"""What an earlier release imported never counts again unasked."""

import json
from contextlib import closing

import pytest

from rps_desktop import classroom
from rps_desktop.classroom.importing import (
    Choices,
    Remark,
    Sum,
    find_sources,
    look_at,
    plan_import,
)
from rps_desktop.storage.repository import CsvRepository
from tests.migration.stored import edit_changes, history_of, outcomes
from tests.pupils import ROUNDS, add_round, contents, import_sources, quietly, write
from tests.storage.scenes import sql, totals


def play(log, name, outcome):
    """Save a round that is later than those of the kept files."""
    with closing(CsvRepository(log, [log.parent / ".data"], print)) as repository:
        repository.read()
        add_round(repository, name, ROUNDS[outcome], 1_900_000_000.5)
    return log


def preview(repository, *paths):
    return plan_import(*look_at(repository, find_sources(repository, paths, quietly)), Choices())


def gather(repository, *paths, answer=None):
    sources = find_sources(repository, paths, quietly)
    return import_sources(repository, sources, Choices(answer_for_all=answer))


def test_an_old_log_is_imported_once_and_only_read(kept, start, tmp_path):
    old, teacher = kept("format_2"), start(write(tmp_path / "class" / "class.csv", ""))
    before = contents(old.parent)
    assert gather(teacher, old).games == 5
    assert outcomes(teacher.path) == {"renée": "WLL", "al": "W"}
    assert contents(old.parent) == before
    play(old, "Al", "T")
    assert gather(teacher, old, answer=Sum.NEW_ROUNDS_ONLY).games == 1


@pytest.mark.parametrize("is_migrated", [False, True])
def test_rounds_from_before_a_new_term_stay_out_even_without_its_archive(kept, start, is_migrated):
    log = kept("format_2_imported")
    teacher, ada = start(log), log.parent / "ada/player_log.csv"
    if is_migrated:
        play(ada, "Ada", "T")
    gather(teacher, ada)
    assert totals(log)["Ada"] == (0, 0, is_migrated)


def test_only_the_new_round_of_a_log_that_began_as_the_starter_roster_counts(kept, start):
    log = kept("format_2_imported")
    gather(start(log), play(log.parent / "hugo/player_log.csv", "Hugo", "T"))
    assert totals(log) == {"Ada": (0, 0, 0), "Hugo": (0, 0, 1), "Bo B": (0, 0, 0)}


@pytest.mark.parametrize(("name", "goes_to"), [("format_2_imported", "Bo B"), ("format_3", "Bo")])
def test_totals_without_rounds_are_asked_about_also_after_a_rename(kept, start, name, goes_to):
    log = kept(name)
    (line,) = preview(start(log), log.parent / "bo")
    assert (line.name, line.is_open, line.gain.total()) == (goes_to, True, 0)


@pytest.mark.parametrize(
    ("name", "folder"),
    [("format_3", "ada"), ("format_2_loose", "di/home"), ("format_2_loose", "di/school")],
)
def test_a_removed_player_does_not_come_back_unasked(kept, start, name, folder):
    log = kept(name)
    (line,) = preview(start(log), log.parent / folder)
    assert (line.remark, line.is_ticked) == (Remark.WAS_REMOVED, False)


def test_an_import_that_was_noted_under_a_later_name_follows_that_player(kept, start):
    log = kept("format_2_imported")
    steps = {"1": ["", "Bo", "Bo B", False], "2": ["1", "A", "Ada", False]}
    edit_changes(log, head="3", steps=steps | {"3": ["2", "Ada", "Ada L", False]})
    write(log, log.read_text().replace("Ada", "Ada L"))
    (line,) = preview(start(log), play(log.parent / "ada/player_log.csv", "Ada", "T"))
    assert (line.name, line.after) == ("Ada L", (0, 0, 1))


def test_a_past_term_that_is_imported_adds_nothing(kept, start):
    log = kept("format_2_loose")
    (term,) = log.parent.glob("class.term-*.csv")
    assert gather(start(log), term) == (0, 0)


def test_an_old_backup_remembers_its_imports_when_it_is_restored(kept, start):
    log = kept("format_3")
    teacher = start(log)
    classroom.restore(teacher, classroom.backups(teacher)[-1])
    gather(teacher, play(log.parent / "ada/player_log.csv", "Ada", "T"))
    assert (totals(log)["Ada L"], outcomes(log)) == ((2, 1, 1), {"ada l": "WWLT"})


@pytest.mark.parametrize("receipt", [None, 7, [7], [{"versions": [[]]}], [{"versions": []}], {}])
def test_a_damaged_receipt_costs_no_other(kept, start, receipt):
    log = kept("format_2_imported")
    sql(history_of(log), f"UPDATE receipts SET value = '{json.dumps(receipt)}' WHERE key = 'ada'")
    assert gather(start(log), log.parent / "hugo").games == 0
