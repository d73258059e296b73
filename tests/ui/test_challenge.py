"""The challenge from the menu to its end, over several days, and its view on the leaderboard."""

import time
from datetime import date, timedelta

import pytest
from PySide6.QtWidgets import QApplication

from rps_desktop.engine.bluffer.puzzles import daily_puzzle
from rps_desktop.errors import RecordBusy
from rps_desktop.sentences import bluffer
from rps_desktop.storage.disk import files
from rps_desktop.storage.record import database
from rps_desktop.ui.widgets.bluffer.columns import Column
from rps_desktop.ui.widgets.labels import FitLabel
from rps_desktop.ui.widgets.week import Week
from tests import pupils
from tests.storage.scenes import held_by_another_program, sql
from tests.ui.bluffing import begin, finish, give_name, new_challenge, play_bluffer
from tests.ui.faults import folder_gone

pytestmark = pytest.mark.usefixtures("calendar")

MENU = "Welcome to Rock, Paper, Scissors!"


def week(game):
    texts = [label.text() for label in game.visible(Week)[0].findChildren(FitLabel)]
    return {
        day: score for day, score in zip(texts[::2], texts[1::2], strict=True) if score != "\u2013"
    }


def board(game):
    """All that the board and the Bluffer show."""
    return [each.accessibleName() for each in game.visible(Column) if each.entry], game.lines


def test_a_challenge_from_its_first_page_to_its_end(calendar, game, log):
    give_name(game, "Zoe")
    puzzle = daily_puzzle(calendar.now)
    assert {"Zoe", "Monday, March 2, 2026"} <= set(game.lines)
    assert all(words in game.text for words in ("three rules", "twelve points", "one try"))
    game.click("Start")
    assert {"Rule 1 of 3", "One sign", "12 points", "A test costs 1 point."} <= set(game.lines)
    assert "When I" not in game.text
    play_bluffer(game, "ttWWWW")
    assert {"Cracked!", bluffer.rule(puzzle[0].rule)} <= set(game.lines)
    game.press("Enter")
    assert {"Rule 2 of 3", bluffer.KINDS[puzzle[1].rule.kind], "12 points"} <= set(game.lines)
    play_bluffer(game, "LLT" + "t")
    assert "The kind is secret. Read about each:" in game.lines
    play_bluffer(game, "WLWWWW")
    game.press("Enter")
    par = sum(each.par for each in puzzle)
    shown = {"Score: 17 of 36", f"Par: {par}", "Personal best: 17", "Days in a row: 1"}
    assert shown | {bluffer.rule(each.rule) for each in puzzle} <= set(game.lines)
    assert ("Stars: 2 of 3" in game.spoken[-1], "Your place" in game.text) == (True, False)
    game.click("Copy Result")
    heading, score, *rows = QApplication.clipboard().text().splitlines()
    assert heading == "Rock, Paper, Scissors: Monday, March 2, 2026"
    assert (score, rows) == (f"Score: 17 of 36. Par is {par}.", ["⭐ 🔍🔍", "⬛ ❌❌❌", "⭐ 🔍❌"])
    game.press("r")
    assert log.read_text().splitlines()[-1] == "Zoe, 9, 3, 4"


def test_the_end_leads_to_each_board_again_and_to_practice(calendar, game):
    begin(game, "Bart")
    play_bluffer(game, "tWLWWWW")
    first = board(game)[0]
    play_bluffer(game, "WWWW" * 2)
    game.click("Result")
    game.click(next(label for label in game.buttons if label.startswith("When I")))
    assert (board(game)[0], "Rule 1 of 3" in game.lines) == (first, True)
    game.press("r", "9", "Esc")
    assert "Score: 31 of 36" in game.lines
    game.click("Friday, February 27, 2026")
    play_bluffer(game, "WWWW")
    game.press("Esc")
    assert week(game) == {"Mon": "31"}
    for keys in ("1", "31"):
        game.press(*keys)
        assert "Nothing here is saved." in game.lines
        game.press("Esc")


def test_the_menu_goes_on_as_whoever_played_last_and_offers_another_name(game):
    game.click("Today's Challenge")
    assert "What is your name?" in game.lines
    game.press("Esc")
    game.load("Bart")
    game.press("Esc")
    game.click("Today's Challenge")
    assert "Bart" in game.lines
    game.click("Another Name")
    game.type("Zoe")
    game.press("Enter")
    assert ("Zoe" in game.lines, "Start" in game.buttons) == (True, True)


def test_from_a_game_the_way_back_leads_to_that_game(bart):
    bart.click("Change Game")
    bart.click("Today's Challenge")
    bart.click("Start")
    play_bluffer(bart, "tt")
    bart.press("Esc", "Esc")
    assert "Round 21" in bart.lines


@pytest.mark.parametrize("script", ["tt", "tWW", "WL", "WWWW", "LLLt"])
def test_quitting_only_interrupts_a_try(game, open_game, script):
    begin(game, "Bart")
    play_bluffer(game, script)
    before = board(game)
    game.press("Ctrl+Q")
    game = open_game()
    begin(game, "bart")
    assert board(game) == before


@pytest.mark.parametrize("script", ["", "t", "WWWW"])
def test_quitting_before_its_first_throw_is_no_way_out_of_a_duel(game, open_game, script):
    begin(game, "Bart")
    play_bluffer(game, script)
    if "Next Rule" in game.buttons:
        game.click("Next Rule")
    game.press("9")
    before = board(game)
    game.press("Ctrl+Q")
    game = open_game()
    begin(game, "Bart")
    assert (board(game), game.button("Wink").isEnabled()) == (before, False)


def test_a_try_keeps_its_puzzle_if_later_ones_are_drawn_otherwise(game, monkeypatch):
    begin(game, "Bart")
    play_bluffer(game, "tW")
    before = board(game)
    game.press("Esc", "Esc")
    other = daily_puzzle(date(2000, 1, 1))
    monkeypatch.setattr("rps_desktop.control.sign_in.daily_puzzle", lambda _day: other)
    begin(game, "Bart")
    assert board(game) == before


@pytest.mark.parametrize(
    "damage", ["puzzle = 'x'", "puzzle = NULL", "scene = 'test: x'", "scene = 7"]
)
def test_a_try_whose_texts_are_damaged_can_be_finished(game, open_game, log, damage):
    begin(game, "Bart")
    play_bluffer(game, "tt")
    game.press("Ctrl+Q")
    sql(database.record_of(log), f"UPDATE rounds SET {damage}")
    game = open_game()
    begin(game, "Bart")
    finish(game)
    assert "Score: 34 of 36" in game.lines


def test_of_two_windows_with_one_try_the_round_that_is_saved_first_counts(game, open_game):
    begin(game, "Bart")
    play_bluffer(game, "t")
    other = open_game()
    begin(other, "Bart")
    play_bluffer(other, "L")
    game.activate()
    play_bluffer(game, "W")
    assert MENU in game.lines
    begin(game, "Bart")
    assert board(game) == board(other)


def test_each_day_has_its_own_and_the_week_and_the_best_remember_them(calendar, game):
    puzzles = set()
    for score in (9, 34, 20):
        begin(game, "Bart")
        finish(game, score)
        puzzles.add(tuple(game.controller.game.puzzle))
        lines, days = game.lines, week(game)
        game.press("Esc")
        calendar.now += timedelta(days=1)
    assert {"Score: 20 of 36", "Personal best: 34", "Days in a row: 3"} <= set(lines)
    assert (len(puzzles), days) == (3, {"Mon": "9", "Tue": "34", "Wed": "20"})
    calendar.now = date(2026, 3, 9)
    give_name(game, "Bart")
    assert (week(game), "Start" in game.buttons) == ({"Tue": "34", "Wed": "20"}, True)
    assert ("Personal best: 34" in game.lines, "in a row:" in game.text) == (True, False)


def test_an_abandoned_try_shows_as_unfinished_and_is_no_result(calendar, game):
    begin(game, "Bart")
    play_bluffer(game, "WWWWt")
    game.press("Esc", "Esc")
    calendar.now += timedelta(days=1)
    give_name(game, "Bart")
    assert (week(game), "Start" in game.buttons) == ({"Mon": "Unfinished"}, True)
    assert "Personal best" not in game.text


def test_a_try_counts_for_the_day_on_which_it_began(calendar, game):
    begin(game, "Bart")
    play_bluffer(game, "tt")
    calendar.now += timedelta(days=1)
    game.poll()
    finish(game)
    assert {"Score: 34 of 36", "Monday, March 2, 2026"} <= set(game.lines)
    game.press("Esc")
    give_name(game, "Bart")
    assert (week(game), "Start" in game.buttons) == ({"Mon": "34"}, True)


def test_a_record_that_is_busy_for_a_while_ends_no_try(game, log, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE_SECONDS", 0.05)
    begin(game, "Bart")
    play_bluffer(game, "tt")
    with held_by_another_program(database.record_of(log), "BEGIN EXCLUSIVE"):
        game.poll()
        play_bluffer(game, "t")
        game.click("Keep Playing")
        game.poll()
    game.poll()
    assert "9 points" in game.lines


def test_a_record_that_is_busy_just_after_a_save_ends_no_try(game, log, monkeypatch):
    begin(game, "Bart")
    play_bluffer(game, "tt")
    put_in_place = files.put_in_place

    def be_busy(*_):
        raise RecordBusy("database is locked")

    def save_and_be_busy(*arguments):
        put_in_place(*arguments)
        patch.setattr("rps_desktop.storage.open_log.read_tries", be_busy)

    with monkeypatch.context() as patch:
        patch.setattr(files, "put_in_place", save_and_be_busy)
        play_bluffer(game, "t")
    game.poll()
    assert "9 points" in game.lines


def test_a_clock_that_goes_back_during_a_try_changes_neither_score_nor_stars(
    calendar, game, open_game, monkeypatch
):
    begin(game, "Bart")
    play_bluffer(game, "tLWW")
    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() - 3600)
    play_bluffer(game, "WW" + "LLL" + "WWWW")
    game.press("Ctrl+Q")
    game = open_game()
    give_name(game, "Bart")
    assert ("Score: 19 of 36" in game.lines, "Stars: 2 of 3" in game.spoken[-1]) == (True, True)
    game.press("Esc")
    calendar.now += timedelta(days=1)
    give_name(game, "Bart")
    assert week(game) == {"Mon": "19"}


def test_a_classs_challenge_gives_each_a_shuffle_that_outlasts_a_rename_and_a_restart(
    game, open_game
):
    begin(game, "Bart")
    new_challenge(game)
    assert {"A new challenge has begun.", MENU} <= set(game.lines)
    give_name(game, "Ron")
    assert "Class Challenge" in game.lines
    rons = game.controller.game
    game.press("Esc")
    begin(game, "Bart")
    play_bluffer(game, "tWW")
    barts, before = game.controller.game, board(game)[0]
    assert (barts.puzzle != rons.puzzle, barts.par) == (True, rons.par)
    teacher = open_game()
    teacher.menu("Manage Players…")
    teacher.type("Bart")
    teacher.click("Rename")
    teacher.type("Bo\r")
    teacher.settle()
    game.poll()
    assert ("Bo" in game.lines, board(game)[0]) == (True, before)
    game.press("Ctrl+Q")
    game = open_game()
    begin(game, "Bo")
    assert (board(game)[0], game.controller.game.puzzle) == (before, barts.puzzle)


def test_a_classs_rules_and_a_try_at_them_outlast_a_new_name_for_the_file(game, log, open_game):
    new_challenge(game)
    begin(game, "Bart")
    play_bluffer(game, "tt")
    before, puzzle = board(game)[0], game.controller.game.puzzle
    game.press("Ctrl+Q")
    game = open_game(log.rename(log.with_name("5B.csv")))
    begin(game, "Bart")
    assert board(game)[0] == before
    game.press("Esc", "Esc")
    begin(game, "Ron")
    for barts, rons in zip(puzzle, game.controller.game.puzzle, strict=True):
        assert (barts.rule.form, barts.par) == (rons.rule.form, rons.par)


def test_a_try_goes_on_through_save_as(game, log, tmp_path, choose_file, open_game):
    new_challenge(game)
    begin(game, "Bart")
    play_bluffer(game, "tt")
    choose_file(tmp_path / "rescue.csv")
    with folder_gone(log):
        play_bluffer(game, "L")
        game.click("Save As…")
        play_bluffer(game, "W")
        assert "6 points" in game.lines
    before = board(game)[0]
    game.press("Ctrl+Q")
    game = open_game(tmp_path / "rescue.csv")
    begin(game, "Bart")
    assert board(game)[0] == before


def test_a_classs_challenge_lasts_until_the_teacher_ends_it(calendar, game, open_game):
    new_challenge(game)
    calendar.now += timedelta(days=9)
    pupil = open_game()
    begin(pupil, "Ron")
    assert pupil.controller.game.challenge == "2026-03-02 #1"
    finish(pupil)
    pupil.press("Esc")
    begin(pupil, "Bart")
    play_bluffer(pupil, "t")
    game.poll()
    for entry in ("New Challenge", "End Challenge"):
        game.menu(entry)
        assert game.box.text().endswith("In the middle of a try, which would end: Bart")
        game.click("Cancel" if entry == "New Challenge" else entry)
    pupil.poll()
    assert {"The class's challenge has ended.", MENU} <= set(pupil.lines)
    pupil.click("Today's Challenge")
    assert {"Today's Challenge", "Wednesday, March 11, 2026"} <= set(pupil.lines)
    game.menu("End Challenge")
    assert game.box is None


def test_challenges_of_45_rounds_keep_their_scores_and_are_a_click_away(calendar, log, open_game):
    for name, outcomes in (("Bart", "WWL"), ("Ron", "WTT"), ("Ronald", "LLL")):
        pupils.play(log, name, outcomes * 15, challenge="2026-02-27 #2 (45 rounds)")
    pupils.play(log, "Ron", "W" * 45, challenge="2026-03-01 (45 rounds)")
    game = open_game()
    game.click("Leaderboard")
    game.click("Challenge")
    assert ("Monday, March 2, 2026" in game.lines, "Later" in game.buttons) == (True, False)
    game.click("Earlier")
    assert {"Sunday, March 1, 2026 (45 rounds)", "1. Ron: +45"} <= set(game.lines)
    game.click("Earlier")
    game.poll()
    heading = "Class Challenge: Friday, February 27, 2026 (45 rounds)"
    assert {heading, "1. Bart: +15"} <= set(game.lines)
    assert "Earlier" not in game.buttons
    game.click("Later")
    game.click("Later")
    assert "Nobody has finished this challenge yet." in game.lines
    game.press("Esc")
    give_name(game, "Ron")
    assert week(game) == {"Fri (45 rounds)": "+15", "Sun (45 rounds)": "+45"}
    assert "Sunday, March 1, 2026. +45. Stars: 3 of 3" in game.buttons
    assert ("Personal best" in game.text, "Show Me How" in game.buttons) == (False, True)


def test_all_who_tie_for_tenth_are_shown(calendar, game):
    for number, score in enumerate([*range(36, 27, -1), 24, 24, 24, 20, 12]):
        begin(game, f"P{number}")
        finish(game, score)
        game.press("Esc")
    game.click("Leaderboard")
    game.click("Challenge")
    places = [line for line in game.lines if ". P" in line]
    assert (len(places), places[-3:]) == (12, ["10. P10: 24", "10. P11: 24", "10. P9: 24"])


def test_the_projector_follows_the_class_and_shows_nobody_last(calendar, game, open_game, qtbot):
    projector = open_game()
    projector.click("Leaderboard")
    projector.click("Challenge")
    assert "Nobody has finished this challenge yet." in projector.lines
    game.activate()
    for name, score in (("Ron", 30), ("Bart", 30), ("Last", 12), ("Amy", 20)):
        begin(game, name)
        finish(game, score)
        lines = game.lines
        game.press("Esc")
    assert "Your place: 3" in lines
    begin(game, "Slow")
    play_bluffer(game, "WWWW")
    projector.poll()
    projector.press("F11")
    qtbot.waitUntil(lambda: projector.buttons == [])
    assert set(projector.lines) == {
        "Monday, March 2, 2026",
        "1. Bart: 30",
        "1. Ron: 30",
        "3. Amy: 20",
        "1 is still playing",
    }
    assert projector.window.menuBar().height() == 0
    projector.press("F11")
    qtbot.waitUntil(lambda: "Back" in projector.buttons and projector.window.menuBar().height() > 0)


def test_the_throws_of_a_challenge_count_in_the_statistics_but_are_no_tell(game):
    begin(game, "Zoe")
    for _rule in range(3):
        for key in "12341234512" * 3:
            game.type(f"{key}r")
        game.type("9rrrr\r")
    game.settle()
    game.press("2")
    assert "No tell yet." in game.lines
    game.click("Charts")
    assert ("The Bluffer: " in game.text, game.controller.player.games > 35) == (True, True)


@pytest.mark.parametrize(
    ("lead", "praise"), [(-1, []), (0, ["You made par!"]), (1, ["You beat par!"])]
)
def test_reaching_par_is_praised(calendar, game, lead, praise):
    begin(game, "Bart")
    finish(game, game.controller.game.par + lead)
    assert [line for line in game.lines if line.endswith("par!")] == praise


def test_a_start_page_that_was_left_open_overnight_gives_way_to_the_new_day(calendar, game):
    give_name(game, "Bart")
    calendar.now += timedelta(days=2)
    game.poll()
    game.click("Today's Challenge")
    assert "Wednesday, March 4, 2026" in game.lines


def test_after_midnight_a_try_that_goes_on_cannot_be_rehearsed(calendar, game):
    begin(game, "Bart")
    play_bluffer(game, "t")
    calendar.now += timedelta(days=1)
    game.poll()
    game.press("Esc")
    game.click("Practice")
    assert game.buttons[-1] == "Sunday, March 1, 2026"


def test_a_challenge_that_ends_while_the_board_shows_it_is_a_click_away(game):
    new_challenge(game)
    begin(game, "Bart")
    finish(game, 30)
    game.press("3")
    game.menu("End Challenge")
    game.click("End Challenge")
    game.click("Earlier")
    assert "1. Bart: 30" in game.lines


def test_nobody_is_told_that_they_are_last(game):
    for name, score in (("Ron", 30), ("Bart", 24)):
        begin(game, name)
        finish(game, score)
        assert "Your place" not in game.text
        game.press("Esc")
