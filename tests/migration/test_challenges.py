"""Challenges of the 45-round kind keep their scores, and are never mixed with the Bluffer's."""

from datetime import date

import pytest

from rps_desktop import classroom
from rps_desktop.classroom.workbook import export_workbook
from rps_desktop.control.sign_in import enter_challenge
from rps_desktop.engine.bluffer.puzzles import daily_puzzle
from rps_desktop.engine.challenge import personal_best, tries_in
from rps_desktop.storage import players
from tests.classroom.test_workbook import as_date, sheets_of
from tests.migration.stored import edit_changes, history_of, leave_waiting
from tests.pupils import quietly, write
from tests.storage.scenes import bluff, scores, sql

DAY, FOR_THE_CLASS = "2026-12-29", "2026-12-29 #2"
AGAINST_ROCK = {"W": "Scissors", "L": "Paper", "T": "Rock"}


@pytest.fixture
def log(kept, calendar):
    """On the day of the class's challenge, which Bo has finished. Ada L has played 12 rounds."""
    calendar.now, log = date.fromisoformat(DAY), kept("format_3_challenge")
    edit_changes(log, challenge_ends=4_102_444_800)  # In the year 2100.
    return log


def give_cy_a_try(log, challenge, outcomes):
    """Store it as version 2.1.0 did."""
    rows = ", ".join(
        f"({1.78e9 + at}, 'cy', 'classic', 'habit', 'Rock', '{AGAINST_ROCK[each]}', '{challenge}')"
        for at, each in enumerate(outcomes)
    )
    columns = "played_at, player, rules, opponent, players_move, computers_move, challenge"
    sql(history_of(log), f"INSERT INTO rounds ({columns}) VALUES {rows}")
    totals = ", ".join(str(outcomes.count(each)) for each in "WLT")
    write(log, log.read_bytes().replace(b"Cy, 0, 0, 0", f"Cy, {totals}".encode()))


def results(repository, challenge):
    tries = players.challenge_results(repository, challenge).tries
    return {name: (each.score, each.stars, each.is_finished) for name, each in tries.items()}


# The expected values in the next two tests are those that version 2.1.0 gives for these files.


def test_the_class_keeps_its_scores(log, start):
    assert results(start(log), f"{FOR_THE_CLASS} (45 rounds)") == {
        "Ada L": (3, (False, False, False), False),
        "Bo": (-5, (False, False, False), True),
    }


@pytest.mark.parametrize(
    ("outcomes", "result"),
    [
        ("LLLLLLLLLWWWWWW TTTTTTTTTWLWWWW WWWWWWWWWWWTLWW", (13, (True, True, False), True)),
        ("WWWWWWWWWLTWWWW WWWWWWWWWWWWWLL LLLLLLLLLTWWWWW WWW", (19, (False, False, True), True)),
        ("WWWWWWWWWWWWWWW WWWWWWWWWWWWWW", (29, (True, False, False), False)),
    ],
    ids=["finished", "three rounds too many", "unfinished"],
)
def test_a_try_keeps_its_score_and_stars(log, start, outcomes, result):
    give_cy_a_try(log, "2026-12-01", outcomes.replace(" ", ""))
    assert results(start(log), "2026-12-01 (45 rounds)") == {"Cy": result}


@pytest.mark.parametrize(("name", "now", "score"), [("Ada", "Ada L", 6), ("Cy", "Cy", 3)])
def test_waiting_rounds_from_two_files_join_their_try(log, data_folder, start, name, now, score):
    leave_waiting(data_folder, log, name, "SSP", challenge=FOR_THE_CLASS, queue="ff")
    leave_waiting(data_folder, log, name, "SS", challenge=FOR_THE_CLASS, played_at=1.9e9)
    repository = start(log)
    assert results(repository, f"{FOR_THE_CLASS} (45 rounds)")[now][0] == score
    assert repository.read().challenge_scores == {}


def test_the_class_challenge_ends_with_the_upgrade(log, start):
    repository = start(log)
    game = enter_challenge("Ada L", False, repository).challenge
    assert (game.challenge, game.throws, repository.read().challenge_scores) == (DAY, [], {})


def test_new_challenges_on_that_day_skip_its_number(log, start):
    repository = start(log)
    for number in (1, 3):
        classroom.new_challenge(repository)
        now = repository.read()
        assert (now.challenge, now.challenge_scores) == (f"{DAY} #{number}", {})
        bluff(repository, "t", name="Bo")


@pytest.mark.parametrize("length", [20, 45])
@pytest.mark.parametrize("is_waiting", [False, True])
def test_the_day_of_the_upgrade_has_a_try_of_each_kind(log, data_folder, start, length, is_waiting):
    if is_waiting:
        leave_waiting(data_folder, log, "Cy", "S" * length, challenge=DAY)
    else:
        give_cy_a_try(log, DAY, "W" * length)
    repository = start(log)
    game = enter_challenge("Cy", False, repository).challenge
    assert (game.throws, game.puzzle) == ([], daily_puzzle(date.fromisoformat(DAY)))
    assert scores(bluff(repository, "LWWWW" * 3, name="Cy").challenge_scores) == {"Cy": (24, 3)}
    tries = tries_in(players.rounds_of(repository, "Cy"))
    assert [each[:2] for each in tries] == [(f"{DAY} (45 rounds)", length), (DAY, 24)]
    assert personal_best(tries) == 24


def test_the_workbook_marks_their_columns(log, start, tmp_path):
    give_cy_a_try(log, DAY, "WWL" * 15)
    repository = start(log)
    bluff(repository, "WWWW" * 3, name="Cy")
    export_workbook(repository, tmp_path / "a.xlsx", quietly)
    _players, (headings, *marks), rounds = sheets_of(tmp_path / "a.xlsx").values()
    assert headings[1:3] == [f"{DAY} (45 rounds)", f"{FOR_THE_CLASS} (45 rounds)"]
    assert [str(as_date(each).date()) for each in headings[3:]] == [DAY]
    assert marks == [["Ada L", "0 of 3"], ["Bo", -5], ["Cy", 15, 36]]
    assert {(row[3], row[-1]) for row in rounds[1:]} == {
        ("Creature of Habit", FOR_THE_CLASS),
        ("Creature of Habit", DAY),
        ("The Bluffer", DAY),
    }
