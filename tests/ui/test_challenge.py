"""The challenge from the menu to its end, over several days, and its view on the leaderboard."""

import time
from datetime import date, timedelta

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from rps_desktop.engine.challenge import day_of
from rps_desktop.engine.puzzle import daily_puzzle
from rps_desktop.errors import RecordBusy
from rps_desktop.sentences.challenge import habit
from rps_desktop.storage.disk import files
from rps_desktop.storage.record import database
from rps_desktop.ui.widgets.challenge_parts import Week
from rps_desktop.ui.widgets.labels import FitLabel
from rps_desktop.ui.widgets.trail import Trail
from tests import pupils
from tests.driver import OUTCOMES
from tests.storage.scenes import held_by_another_program
from tests.ui.faults import folder_gone

MENU = "Welcome to Rock, Paper, Scissors!"


def give_name(game, name):
    game.click("Today's Challenge")
    game.type(name)
    game.press("Enter")


def begin(game, name):
    give_name(game, name)
    game.press("Enter")


def play_fast(game, outcomes):
    for letter in outcomes:
        game.type(game.key_for(OUTCOMES[letter]))
    game.settle()


def week(game):
    texts = [label.text() for label in game.visible(Week)[0].findChildren(FitLabel)]
    return {
        day: score for day, score in zip(texts[::2], texts[1::2], strict=True) if score != "\u2013"
    }


def new_challenge(game):
    game.menu("New Challenge")
    game.click("New Challenge")


def test_a_challenge_from_its_first_page_to_its_end(calendar, game, log):
    give_name(game, "Zoe")
    assert "Monday, March 2, 2026" in game.lines
    assert all(words in game.text for words in ("three secret", "wins minus losses", "one try"))
    game.click("Start")
    assert {"Challenge: round 1 of 45", "Easy: I play a loop of two to four moves"} <= set(
        game.lines
    )
    assert "Guess the Habit" not in game.buttons
    play_fast(game, "W" * 14)
    assert (len(game.visible(Trail)[0].rounds), "Play Again" in game.buttons) == (14, False)
    play_fast(game, "W")
    assert "Cracked! Now I answer" in game.spoken[-1]
    assert game.visible(Trail)[0].rounds == []
    play_fast(game, "W" * 15 + "L" * 10 + "T" * 5)
    assert {"Score: +20", "Personal best: +20", "Monday, March 2, 2026"} <= set(game.lines)
    assert "Stars: 2 of 3" in game.spoken[-1]
    assert "Your place" not in game.text
    assert set(map(habit, daily_puzzle(calendar.now))) <= set(game.lines)
    game.click("Copy Result")
    heading, score, *rows = QApplication.clipboard().text().splitlines()
    assert (heading, score) == ("Rock, Paper, Scissors: Monday, March 2, 2026", "Score: +20")
    assert len(rows) == 3
    game.press("r")
    assert log.read_text().splitlines()[-1] == "Zoe, 30, 10, 5"
    game.press("1")
    assert {"Round 46", "Random"} <= {*game.lines, *game.buttons}


def test_one_click_too_many_does_nothing(game):
    begin(game, "Bart")
    play_fast(game, "W" * 44)
    buttons = [game.button(name) for name in ("Rock", "Paper", "Scissors")]
    corners = [
        b.mapTo(game.window, at)
        for b in buttons
        for at in (b.rect().topLeft(), b.rect().bottomRight())
    ]
    game.click("Rock")
    shown = game.lines
    for spot in corners:
        QTest.mouseClick(game.window.windowHandle(), Qt.MouseButton.LeftButton, pos=spot)
    game.settle()
    assert (game.lines, "Copy Result" in game.buttons) == (shown, True)


def test_there_is_one_try_which_leaving_and_quitting_only_interrupt(bart, open_game):
    bart.click("Change Game")
    bart.click("Today's Challenge")
    bart.press("Esc")
    assert "Round 19" in bart.lines
    bart.click("Change Game")
    bart.click("Today's Challenge")
    bart.click("Start")
    play_fast(bart, "WWL")
    bart.choose()
    assert "Challenge: round 4 of 45" in bart.lines
    bart.choose("Best of 7")
    assert "Round 22" in bart.lines
    bart.press("r", "Ctrl+Q")
    game = open_game()
    give_name(game, "bart")
    game.click("Go On at Round 4")
    play_fast(game, "L" * 42)
    game.press("Esc")
    give_name(game, "Bart")
    game.press("r")
    assert "Score: -41" in game.lines


def test_each_day_has_its_own_and_the_week_and_the_best_remember_them(calendar, game):
    puzzles = set()
    for wins in (9, 40, 2):
        begin(game, "Bart")
        play_fast(game, "W" * wins + "T" * (45 - wins))
        puzzles.add(game.controller.game.puzzle)
        lines, days = game.lines, week(game)
        game.press("Esc")
        calendar.now += timedelta(days=1)
    assert {"Score: +2", "Personal best: +40"} <= set(lines)
    assert (len(puzzles), days) == (3, {"Mon": "+9", "Tue": "+40", "Wed": "+2"})
    calendar.now = date(2026, 3, 9)
    give_name(game, "Bart")
    assert (week(game), "Start" in game.buttons) == ({"Tue": "+40", "Wed": "+2"}, True)


def test_a_try_counts_for_the_day_on_which_it_began(calendar, game):
    begin(game, "Bart")
    play_fast(game, "W" * 20)
    calendar.now += timedelta(days=1)
    game.poll()
    play_fast(game, "W" * 25)
    assert {"Score: +45", "Monday, March 2, 2026"} <= set(game.lines)
    game.press("Esc")
    give_name(game, "Bart")
    assert (week(game), "Start" in game.buttons) == ({"Mon": "+45"}, True)


def test_a_record_that_is_busy_for_a_while_ends_no_try(game, log, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE_SECONDS", 0.05)
    begin(game, "Bart")
    play_fast(game, "WW")
    with held_by_another_program(database.record_of(log), "BEGIN EXCLUSIVE"):
        game.poll()
        play_fast(game, "W")
        game.click("Keep Playing")
        game.poll()
    game.poll()
    assert "Challenge: round 4 of 45" in game.lines


def test_a_record_that_is_busy_just_after_a_save_ends_no_try(game, log, monkeypatch):
    begin(game, "Bart")
    play_fast(game, "WW")
    put_in_place = files.put_in_place

    def be_busy(*_):
        raise RecordBusy("database is locked")

    def save_and_be_busy(*arguments):
        put_in_place(*arguments)
        patch.setattr("rps_desktop.storage.open_log.read_tries", be_busy)

    with monkeypatch.context() as patch:
        patch.setattr(files, "put_in_place", save_and_be_busy)
        play_fast(game, "W")
    game.poll()
    assert "Challenge: round 4 of 45" in game.lines


def test_a_clock_that_goes_back_during_a_try_changes_neither_score_nor_stars(
    calendar, game, open_game, monkeypatch
):
    begin(game, "Bart")
    play_fast(game, "L" * 9 + "W" * 3)
    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() - 3600)
    play_fast(game, "W" * 3 + "L" * 15 + "T" * 9 + "W" * 6)
    assert ("Score: -12" in game.lines, "Stars: 2 of 3" in game.spoken[-1]) == (True, True)
    game.click("Copy Result")
    result = QApplication.clipboard().text()
    game.press("Ctrl+Q")
    game = open_game()
    give_name(game, "Bart")
    assert ("Score: -12" in game.lines, "Stars: 2 of 3" in game.spoken[-1]) == (True, True)
    game.click("Copy Result")
    assert QApplication.clipboard().text() == result
    game.press("Esc")
    calendar.now += timedelta(days=1)
    give_name(game, "Bart")
    assert week(game) == {"Mon": "-12"}


def test_a_classs_challenge_gives_each_a_puzzle_that_outlasts_a_rename_and_a_restart(
    game, open_game
):
    begin(game, "Bart")
    new_challenge(game)
    assert {"A new challenge has begun.", MENU} <= set(game.lines)
    give_name(game, "Ron")
    assert "Class Challenge" in game.lines
    rons = game.controller.game.puzzle
    game.press("Esc")
    begin(game, "Bart")
    play_fast(game, "W" * 20)
    barts = game.controller.game.puzzle
    teacher = open_game()
    teacher.menu("Manage Players…")
    teacher.type("Bart")
    teacher.click("Rename")
    teacher.type("Bo\r")
    teacher.settle()
    game.poll()
    assert {"Bo", "Challenge: round 21 of 45"} <= set(game.lines)
    game.press("Esc")
    begin(game, "Bo")
    assert "Challenge: round 21 of 45" in game.lines
    assert game.controller.game.puzzle == barts != rons
    game.press("Ctrl+Q")
    game = open_game()
    begin(game, "Bo")
    assert ("Challenge: round 21 of 45" in game.lines, game.controller.game.puzzle) == (True, barts)


def test_a_class_try_keeps_its_puzzle_when_the_file_is_renamed(game, log, open_game):
    new_challenge(game)
    begin(game, "Bart")
    play_fast(game, "WW")
    puzzle = game.controller.game.puzzle
    game.press("Ctrl+Q")
    game = open_game(log.rename(log.with_name("5B.csv")))
    begin(game, "Bart")
    assert ("Challenge: round 3 of 45" in game.lines, game.controller.game.puzzle) == (True, puzzle)


def test_a_try_goes_on_through_save_as(game, log, tmp_path, choose_file, open_game):
    new_challenge(game)
    begin(game, "Bart")
    play_fast(game, "WW")
    puzzle = game.controller.game.puzzle
    choose_file(tmp_path / "rescue.csv")
    with folder_gone(log):
        play_fast(game, "L")
        game.click("Save As…")
        play_fast(game, "W")
        assert "Challenge: round 5 of 45" in game.lines
    game.press("Ctrl+Q")
    game = open_game(tmp_path / "rescue.csv")
    begin(game, "Bart")
    assert ("Challenge: round 5 of 45" in game.lines, game.controller.game.puzzle) == (True, puzzle)


def test_a_computer_with_a_wrong_date_has_the_classs_challenge_too(
    calendar, game, open_game, monkeypatch
):
    new_challenge(game)
    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() + 400 * 86_400)
    pupil = open_game()
    give_name(pupil, "Ron")
    assert "Class Challenge" in pupil.lines
    assert day_of(pupil.controller.game.challenge) != calendar.now


def test_challenges_of_version_2_keep_their_scores_and_are_a_click_away(calendar, log, open_game):
    for name, outcomes in (("Bart", "WWL"), ("Ron", "WTT"), ("Ronald", "LLL")):
        pupils.play(log, name, outcomes * 15, challenge="2026-02-27 #2")
    pupils.play(log, "Ron", "W" * 45, challenge="2026-03-01")
    game = open_game()
    game.click("Leaderboard")
    game.click("Challenge")
    assert ("Monday, March 2, 2026" in game.lines, "Later" in game.buttons) == (True, False)
    game.click("Earlier")
    assert {"Sunday, March 1, 2026", "1. Ron: +45"} <= set(game.lines)
    game.click("Earlier")
    game.poll()
    assert {"Class Challenge: Friday, February 27, 2026", "1. Bart: +15"} <= set(game.lines)
    assert "Earlier" not in game.buttons
    game.click("Later")
    game.click("Later")
    assert "Nobody has finished this challenge yet." in game.lines
    game.press("Esc")
    give_name(game, "Ron")
    assert week(game) == {"Fri": "+15", "Sun": "+45"}


def test_all_who_tie_for_tenth_are_shown(calendar, log, open_game):
    for number, wins in enumerate([*range(40, 31, -1), 20, 20, 20, 10, 5]):
        pupils.play(log, f"P{number}", "W" * wins + "T" * (45 - wins), challenge="2026-03-02")
    game = open_game()
    game.click("Leaderboard")
    game.click("Challenge")
    places = [line for line in game.lines if ". P" in line]
    assert (len(places), places[-3:]) == (12, ["10. P10: +20", "10. P11: +20", "10. P9: +20"])


def test_the_projector_follows_the_class_and_shows_nobody_last(calendar, game, open_game, qtbot):
    projector = open_game()
    projector.click("Leaderboard")
    projector.click("Challenge")
    assert "Nobody has finished this challenge yet." in projector.lines
    game.activate()
    for name, wins in (("Ron", 30), ("Bart", 30), ("Last", 1), ("Amy", 10)):
        begin(game, name)
        play_fast(game, "W" * wins + "T" * (45 - wins))
        lines = game.lines
        game.press("Esc")
    assert "Your place: 3" in lines
    begin(game, "Slow")
    play_fast(game, "WW")
    projector.poll()
    projector.press("F11")
    qtbot.waitUntil(lambda: projector.buttons == [])
    assert set(projector.lines) == {
        "Monday, March 2, 2026",
        "1. Bart: +30",
        "1. Ron: +30",
        "3. Amy: +10",
        "1 is still playing",
    }
    assert projector.window.menuBar().height() == 0
    projector.press("F11")
    qtbot.waitUntil(lambda: "Back" in projector.buttons and projector.window.menuBar().height() > 0)


def test_the_throws_of_a_challenge_are_no_tell(game):
    begin(game, "Bart")
    game.type("r" * 45)
    game.press("2")
    assert "No tell yet." in game.lines
