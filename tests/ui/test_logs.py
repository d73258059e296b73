"""Opening logs, and what the window says about them."""

import sqlite3
import sys
from contextlib import closing

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from rps_desktop.ui.crash_report import CrashReporter
from tests.driver import LEFT_BUTTON, NO_MODIFIER
from tests.ui.faults import bart_in

MENU = "Welcome to Rock, Paper, Scissors!"


def test_a_new_log_is_empty_and_replaces_nothing(game, log, tmp_path, choose_file):
    choose_file(log)
    game.menu("New Player Log…")
    assert "is there already" in game.box.text()
    game.click("Cancel")
    choose_file(tmp_path / "5B")
    game.menu("New Player Log…")
    game.start("Bart")
    assert (tmp_path / "5B.csv").read_bytes() == b"Bart, 0, 0, 0\n"
    assert bart_in(log) == "Bart, 9, 1, 8"


def drop(game, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    rest = (Qt.DropAction.CopyAction, data, LEFT_BUTTON, NO_MODIFIER)
    try:
        enter = QDragEnterEvent(QPointF(9, 99), *rest)
    except TypeError:  # PySide6 6.8 takes only the form that 6.12 deprecates.
        enter = QDragEnterEvent(QPoint(9, 99), *rest)
    QApplication.sendEvent(game.window, enter)
    QApplication.sendEvent(game.window, QDropEvent(QPointF(9, 99), *rest))
    game.settle()


def test_a_dropped_log_opens_and_a_dropped_picture_is_refused(bart, log, tmp_path):
    (tmp_path / "cat.png").write_bytes(b"\x89PNG\r\n")
    drop(bart, tmp_path / "cat.png")
    assert bart.box.text() == "cat.png is not a player log: it is a picture."
    assert "Open Another…" in bart.buttons
    bart.click("Cancel")
    assert {"Round 19", f"Player log: {log}"} <= set(bart.lines)
    (tmp_path / "other.csv").touch()
    drop(bart, tmp_path / "other.csv")
    assert {MENU, f"Player log: {tmp_path / 'other.csv'}"} <= set(bart.lines)


def test_starting_on_a_file_that_is_no_log_never_writes_to_it(open_game, log):
    log.write_bytes(b"Dear diary")
    game = open_game()
    assert "is not a player log" in game.text
    assert "Open Another…" in game.buttons
    game.start("Zoe")
    assert "Zoe could not be added" in game.text
    assert log.read_bytes() == b"Dear diary"


def test_show_in_folder(game, log, monkeypatch):
    opened = []
    monkeypatch.setattr("PySide6.QtGui.QDesktopServices.openUrl", opened.append)
    game.menu("Show in Folder")
    assert opened == [QUrl.fromLocalFile(log.parent)]


@pytest.mark.parametrize("key", "12")
def test_unreadable_rows_are_listed_and_block_only_their_names(open_game, log, key):
    log.write_bytes(b"Ron,1,1,1\nBart,nine,1,8\n,1,1,1\n")
    game = open_game()
    assert game.box is None
    assert "2 rows of the log could not be read." in game.text
    game.click("Details…")
    assert game.box.text().splitlines()[-2:] == [
        'Line 2: "nine" is not a whole number from 0 up',
        "Line 3: no name",
    ]
    game.click("Close")
    game.click("Dismiss")
    game.start("bart", key)
    assert "Bart's row (line 2) needs mending." in game.lines
    assert "could not be read" not in game.text


@pytest.mark.parametrize(
    ("answer", "contents"),
    [
        ("Restore", b"Bart, 10, 1, 8\nRon, 3, 2, 1\nRonald, 0, 5, 0\n"),
        ("Start Empty", b"Bart, 1, 0, 0\n"),
    ],
)
def test_a_vanished_log_is_asked_about(bart, log, answer, contents):
    log.unlink()
    bart.play("W")
    assert "has vanished" in bart.box.text()
    bart.click(answer)
    assert (bart.box, log.read_bytes()) == (None, contents)


def test_an_old_copy_saved_from_outside_wins_and_is_told(bart, log):
    log.write_bytes(b"Bart, 2, 0, 0\n")
    bart.play("W")
    assert "You: 3 wins" in bart.lines
    assert "The version before is kept as player_log.backup-" in bart.text


@pytest.mark.parametrize("trouble", ["damaged", "locked", "newer version"])
def test_a_bad_history_is_told_once_and_blocks_nothing(bart, log, trouble):
    history = log.with_name(f"{log.name}.history.sqlite3")
    if trouble == "damaged":
        history.write_bytes(b"garbage" * 99)
    with closing(sqlite3.connect(history if trouble != "damaged" else ":memory:")) as database:
        database.execute("BEGIN EXCLUSIVE" if trouble == "locked" else "PRAGMA user_version = 9")
        bart.play("W")
        assert trouble in bart.text
        bart.click("Dismiss")
        bart.play("W")
        bart.press("2")
    assert (bart.box, bart_in(log)) == (None, "Bart, 11, 1, 8")
    assert trouble not in bart.text
    assert "Current winning streak: 2" in bart.lines


def test_an_unexpected_exception_is_written_down_and_shown(bart, log, tmp_path):
    reporter = CrashReporter(bart.window, tmp_path / "data" / "errors.log")
    for _ in range(2):
        reporter.report(KeyError, KeyError("surprise"), None)
    bart.settle()
    assert str(tmp_path / "data" / "errors.log") in bart.box.text()
    assert "KeyError: 'surprise'" in (tmp_path / "data" / "errors.log").read_text()
    bart.click("Close")
    assert bart.box is None


def test_the_newest_notice_shows_and_none_outlives_its_log(bart, log, tmp_path):
    log.write_bytes(b"Ron, 3, 2, 1\n")
    bart.play("W")
    assert "Bart's row had gone" in bart.text
    log.write_bytes(log.read_bytes() + b"Al,1,\n")
    bart.play("W")
    assert "1 row of the log could not be read." in bart.text
    bart.click("Next (2 more)")
    assert "Bart's row had gone" in bart.text
    (tmp_path / "other.csv").touch()
    drop(bart, tmp_path / "other.csv")
    assert "Bart" not in bart.text
    assert "Dismiss" not in bart.buttons


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_a_log_that_is_moved_and_linked_to_during_play(bart, log, tmp_path):
    moved = log.rename(tmp_path / "moved.csv")
    log.symlink_to(moved)
    bart.play("WW")
    assert "You: 11 wins" in bart.lines
    assert (log.is_symlink(), bart_in(moved)) == (True, "Bart, 11, 1, 8")
    bart.press("Ctrl+Q")
    assert not bart.window.isVisible()


def test_rounds_that_a_locked_history_missed_reach_it_on_the_way_out(bart, log):
    bart.play("W")
    with closing(sqlite3.connect(f"{log}.history.sqlite3")) as database:
        database.execute("BEGIN EXCLUSIVE")
        bart.play("WW")
        database.rollback()
        bart.press("Ctrl+Q")
        assert database.execute("SELECT count(*) FROM rounds").fetchall() == [(3,)]
