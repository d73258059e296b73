"""Real faults while the window is open: nothing is lost, and nothing is counted twice."""

import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from rps_desktop.engine.rules import Outcome
from rps_desktop.storage import files
from rps_desktop.ui.crash_report import CrashReporter
from tests.driver import LEFT_BUTTON, NO_MODIFIER, waiting_for

MENU = "Welcome to Rock, Paper, Scissors!"
NOT_SAVED = "not saved"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="a POSIX resource limit")
windows_only = pytest.mark.skipif(sys.platform != "win32", reason="Windows' sharing modes")


@contextmanager
def folder_gone(log):
    away = log.parent.rename(log.parent.with_name("away"))
    yield away / log.name
    assert not log.parent.exists()
    away.rename(log.parent)


@contextmanager
def out_of_room(log):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (log.stat().st_size // 2, limits[1]))
    try:
        yield log
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def held_by(script, file):
    command = [sys.executable, "-c", script, file]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        yield
        holder.communicate(b"\n")


@contextmanager
def lock_held(log):
    script = "import sys, filelock\nwith filelock.FileLock(sys.argv[1]): print(flush=True); input()"
    with held_by(script, log.with_name(f".{log.name}.lock")):
        yield log


@contextmanager
def open_in_excel(log):
    """Another process has the log open for writing, and lets others only read it."""
    script = (
        "import sys, _winapi\n"
        "_winapi.CreateFile(sys.argv[1], 0xC0000000, 1, 0, _winapi.OPEN_EXISTING, 0, 0)\n"
        "print(flush=True); input()"
    )
    with held_by(script, log):
        yield log


def bart_in(log):
    return log.read_text().splitlines()[0]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (folder_gone, "cannot be found"),
        pytest.param(out_of_room, "File too large", marks=posix_only),
        (lock_held, "has held the lock"),
        pytest.param(open_in_excel, "such as Excel", marks=windows_only),
    ],
)
def test_a_failed_save_tells_its_cause_once_and_loses_nothing(bart, log, monkeypatch, fault, cause):
    monkeypatch.setattr(files, "LOCK_SECONDS", 0.05)
    with log.open("a") as file:
        # Large, so that a limit of half its size leaves room for pytest's own files.
        file.write(f"{' ' * 90_000}\n" * 10)
    before = log.read_bytes()
    with fault(log) as old_file:
        bart.play("W")
        apology, shown_cause = bart.box.text().splitlines()
        assert apology == "Sorry Bart, the game could not be saved."
        assert cause in shown_cause
        assert bart.buttons == ["Retry", "Save a Copy…", "Keep Playing"]
        box = bart.box
        bart.press("r", "p", "s", "k", "1", "Enter", "Space")
        assert bart.box is box
        bart.click("Keep Playing")
        bart.play("WL")
        assert bart.box is None
        assert NOT_SAVED in bart.text
        assert "You: 11 wins" in bart.lines
        assert old_file.read_bytes() == before
    bart.play("T")
    assert bart_in(log) == "Bart, 11, 2, 9"
    assert NOT_SAVED not in bart.text
    assert "You: 11 wins" in bart.lines


def test_retry_asks_again_until_it_works(bart, log):
    with folder_gone(log):
        bart.play("W")
        bart.press("Tab", "Enter")
        assert "Retry" in bart.buttons
        assert bart.box
    bart.click("Retry")
    assert (bart.box, bart_in(log)) == (None, "Bart, 10, 1, 8")


def test_waiting_rounds_go_out_by_themselves_after_a_change_of_player(bart, log):
    with folder_gone(log):
        bart.play("W")
        bart.press("Esc", "Esc")
        bart.load("Ron")
        bart.play("L")
    with waiting_for(bart.controller.totals_changed):
        pass
    bart.settle()
    assert log.read_bytes() == b"Bart, 10, 1, 8\nRon, 3, 3, 1\nRonald, 0, 5, 0\n"


def test_a_copy_holds_the_waiting_rounds(bart, log, tmp_path, choose_file):
    with folder_gone(log):
        bart.play("W")
        choose_file(tmp_path / "nowhere" / "copy.csv")
        bart.click("Save a Copy…")
        assert "nowhere cannot be found" in bart.box.text()
        choose_file(tmp_path / "copy.csv")
        bart.click("Save a Copy…")
        assert bart_in(tmp_path / "copy.csv") == "Bart, 10, 1, 8"
        assert NOT_SAVED in bart.text
        choose_file(log)
    bart.click("Save a Copy…")
    bart.play("T")
    assert bart_in(log) == "Bart, 10, 1, 9"


@pytest.mark.parametrize("key", ["4", "Ctrl+Q"])
@pytest.mark.parametrize("answer", ["Quit Without Saving", "Save a Copy…", "Keep Playing"])
def test_quitting_with_unsaved_rounds_asks(bart, log, tmp_path, choose_file, key, answer):
    choose_file(tmp_path / "copy.csv")
    with folder_gone(log):
        bart.play("W")
        bart.click("Keep Playing")
        bart.press(key)
        assert bart.buttons == ["Retry", "Save a Copy…", "Quit Without Saving", "Keep Playing"]
        bart.click(answer)
        assert (tmp_path / "copy.csv").exists() == (answer == "Save a Copy…")
    if answer == "Keep Playing":
        bart.play("W")
        assert "You: 11 wins" in bart.lines
    assert bart.window.isVisible() == (answer == "Keep Playing")


def test_closing_right_after_a_throw_saves_it(bart, log):
    bart.type(bart.key_for(Outcome.WIN))
    bart.window.close()
    bart.settle()
    assert (bart.window.isVisible(), bart_in(log)) == (False, "Bart, 10, 1, 8")


def test_a_new_player_who_cannot_be_saved_stays_on_the_name_page(game, log):
    with folder_gone(log):
        game.start("Zoe")
        assert f"Zoe could not be added. The folder {log.parent} cannot be found." in game.lines
    game.press("Enter")
    assert "Hello Zoe. Let's play!" in game.lines


def test_unsaved_rounds_go_to_the_log_they_were_played_in(bart, log, tmp_path, choose_file):
    other = tmp_path / "other.csv"
    other.write_bytes(b"Bart, 0, 0, 0\n")
    with folder_gone(log):
        bart.play("W")
        bart.click("Keep Playing")
        choose_file(other)
        bart.menu("Open Player Log…")
        assert {MENU, f"Player log: {other}"} <= set(bart.lines)
        bart.load("Bart")
        assert "Round 1" in bart.lines
    bart.play("L")
    assert (bart_in(log), bart_in(other)) == ("Bart, 10, 1, 8", "Bart, 0, 1, 0")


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
