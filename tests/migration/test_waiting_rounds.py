"""Rounds that an earlier release left waiting arrive exactly once, however late they turn up."""

import json
from contextlib import closing

import pytest

from rps_desktop import classroom
from rps_desktop.classroom import Cause
from rps_desktop.errors import FolderGone
from rps_desktop.storage import held_back, new_logs, players
from rps_desktop.storage.repository import CsvRepository
from tests.migration.stored import backup_before, leave_waiting, outcomes
from tests.pupils import write
from tests.storage.scenes import WIN, play, scores, totals

AFTER_RUDE = "ce5668ab12de"


@pytest.fixture
def log(kept):
    """Rene has become Renée, with 2-2-0, and then Rude was removed. Al has one win."""
    return kept("format_2")


def test_the_file_of_version_2_is_saved_once(log, data_folder, start, notices):
    lines = log.with_name("waiting.jsonl").read_text()
    lines = lines.replace('"/school/class.csv"', json.dumps(str(log)))
    old_file = write(data_folder / "waiting/00000000-0123456789ab.jsonl", lines)
    start(log).close()
    tries = players.challenge_results(start(log), "2026-03-02 #2 (45 rounds)").tries
    assert totals(log) == {"Renée": (3, 2, 0), "Al": (1, 0, 0)}
    assert (outcomes(log), scores(tries)) == ({"renée": "WLLWW", "al": "W"}, {"Renée": (0, 0)})
    assert notices == ["1 round from last time has now been saved."]
    assert not old_file.exists()


@pytest.mark.parametrize("is_late", [False, True])
@pytest.mark.parametrize(
    ("progress", "has_temporary_file", "ties", "recorded"),
    [
        pytest.param(None, False, 3, 3, id="waiting"),
        pytest.param([0, 0, 2], True, 3, 3, id="killed before the rename"),
        pytest.param([0, 0, 2], False, 1, 3, id="killed after the rename"),
        pytest.param([0, 2, 0], False, 1, 3, id="counted but unrecorded"),
        pytest.param([2, 2, 0], False, 1, 1, id="saved"),
    ],
)
def test_each_state_of_a_save(
    log, data_folder, start, teacher_opens, is_late, progress, has_temporary_file, ties, recorded
):
    leave_waiting(data_folder, log, "Al", "RRR", progress=progress)
    if has_temporary_file:
        write(log.with_name(".class.csv.0123456789ab-2.tmp"), "Al, 1, 0, 2\n")
    if is_late:
        teacher = teacher_opens(log)
        classroom.rename(teacher, "Al", "AL")
        play(teacher, WIN, name="Renée")
    start(log)
    assert list(totals(log).values())[1] == (1, 0, ties)
    assert outcomes(log)["al"] == "W" + "T" * recorded
    assert list(log.parent.glob("*.tmp")) == []


@pytest.mark.parametrize("progress", [[0, 1, 0], None])
def test_a_round_that_the_history_has_is_not_added_again(log, data_folder, start, progress):
    cells = ["classic", "random", "Paper", "Rock", None, None, None]
    leave_waiting(
        data_folder, log, "Al", "R", progress=progress, round=cells, played_at=1700000003.5
    )
    start(log)
    assert (totals(log)["Al"], outcomes(log)["al"]) == ((1, 0, 0), "W")


def test_a_round_with_another_pupils_time_and_moves_counts(log, data_folder, start):
    leave_waiting(data_folder, log, "Al", "P", played_at=1700000002.5)
    assert totals(start(log).path)["Al"] == (1, 1, 0)


@pytest.mark.parametrize(("name", "head"), [("Rene", ""), ("Renée", AFTER_RUDE), ("Renée", None)])
def test_rounds_follow_renames_and_a_join_from_before_and_after_the_upgrade(
    log, data_folder, start, teacher_opens, name, head
):
    leave_waiting(data_folder, log, name, "RR", head=head)
    teacher = teacher_opens(log)
    classroom.rename(teacher, "Renée", "Al", may_join=True)
    classroom.rename(teacher, "Al", "Alan")
    for namesake in ("Rene", "Renée"):
        players.add_player(teacher, namesake)
    assert totals(start(log).path) == {"Alan": (3, 2, 2), "Rene": (0, 0, 0), "Renée": (0, 0, 0)}


@pytest.mark.parametrize("name", ["Rude", "Al"])
def test_a_removed_players_rounds_go_to_no_namesake(log, data_folder, start, teacher_opens, name):
    leave_waiting(data_folder, log, name, "RR", progress=[0, 1, 0])
    teacher = teacher_opens(log)
    classroom.remove(teacher, ["Al"])
    players.add_player(teacher, name)
    assert start(log).held_back() == []
    assert (totals(log)[name], outcomes(log)) == ((0, 0, 0), {"renée": "WLL"})


def test_rounds_find_their_player_after_an_old_backup_is_restored(
    kept, data_folder, start, teacher_opens
):
    log = kept("format_2_loose")
    leave_waiting(data_folder, log, "Ada L", "S", head=None)
    teacher = teacher_opens(log)
    classroom.restore(teacher, backup_before(teacher, Cause.RENAME))
    assert totals(start(log).path) == {"Ada": (1, 0, 1), "Bo": (0, 0, 0)}


@pytest.mark.parametrize("ends_after_the_upgrade", [False, True])
def test_only_what_an_ended_term_did_not_count_goes_to_the_new_one(
    kept, data_folder, start, teacher_opens, ends_after_the_upgrade
):
    log = kept("format_2_loose")
    term = int(ends_after_the_upgrade)
    leave_waiting(data_folder, log, "Bo", "PS", progress=[0, 1, 0], term=term)
    if ends_after_the_upgrade:
        classroom.new_term(teacher_opens(log))
    start(log)
    assert (totals(log)["Bo"], outcomes(log)["bo"]) == ((1, 0, 0), "W")


def test_what_this_term_has_counted_is_recorded_in_it(kept, data_folder, start):
    log = kept("format_2_loose")
    leave_waiting(data_folder, log, "Bo", "P", progress=[0, 1, 0], term=1)
    assert outcomes(start(log).path)["bo"] == "L"


def test_a_strangers_rounds_are_asked_about(log, data_folder, start):
    leave_waiting(data_folder, log, "Zoe", "RR")
    start(log).close()
    repository = start(log)
    assert (len(repository.held_back()), "Zoe" in totals(log)) == (2, False)
    held_back.release(repository)
    repository.save()
    assert totals(log)["Zoe"] == (0, 0, 2)


def test_rounds_for_another_log_are_counted_and_left_alone(log, data_folder, start, tmp_path):
    other = tmp_path / "other.csv"
    old_file = leave_waiting(data_folder, other, "Al", "RRR", progress=[0, 1, 0])
    before = old_file.read_bytes()
    assert start(log).read().waiting_elsewhere == {other: 2}
    assert (totals(log)["Al"], old_file.read_bytes()) == ((1, 0, 0), before)


def test_rounds_in_the_roaming_folder_are_found(log, data_folder, tmp_path):
    leave_waiting(tmp_path / "roaming", log, "Al", "R")
    with closing(CsvRepository(log, [data_folder, tmp_path / "roaming"], print)) as repository:
        repository.save()
    assert totals(log)["Al"] == (1, 0, 1)


def test_a_damaged_line_costs_no_other(log, data_folder, start):
    old_file = leave_waiting(data_folder, log, "Al", "RPS")
    write(old_file, old_file.read_text().replace('"Paper"', '"Pa'))
    assert totals(start(log).path)["Al"] == (2, 0, 1)


def test_no_log_is_made_in_the_place_of_a_dropped_share(data_folder, tmp_path):
    log = tmp_path / "class.csv"
    leave_waiting(data_folder, log, "Al", "R")
    with closing(CsvRepository(log, [data_folder], print)) as repository, pytest.raises(FolderGone):
        new_logs.create(repository, b"")
    assert not log.exists()
