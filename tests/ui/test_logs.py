"""Opening logs, and what the window says about them."""

import os
import shutil
import sys
import threading

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from rps_desktop import cli
from rps_desktop.storage.log_format.encoding import Encoding
from rps_desktop.storage.record import database
from rps_desktop.ui.classroom.review import ReviewDialog
from tests.driver import LEFT_BUTTON, NO_MODIFIER
from tests.pupils import write
from tests.storage.scenes import held_by_another_program, owners, sql
from tests.ui.faults import bart_in
from tests.ui.tables import give_roles, rows, said, select

MENU = "Welcome to Rock, Paper, Scissors!"
LOST = "Rounds that were saved here are no longer in this log."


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
    assert bart.box.text().startswith("cat.png is not a player log: ")
    assert "Open Another…" in bart.buttons
    bart.click("Cancel")
    assert "Round 19" in bart.lines
    assert bart.window.windowTitle().startswith(log.name)
    (tmp_path / "other.csv").touch()
    drop(bart, tmp_path / "other.csv")
    assert {MENU, f"Player log: {tmp_path / 'other.csv'}"} <= set(bart.lines)


def test_a_dropped_list_of_names_can_be_imported(game, log, tmp_path):
    (tmp_path / "names.txt").write_text("Amy\nZoe\n")
    drop(game, tmp_path / "names.txt")
    game.click("Accept")
    assert log.read_text().splitlines()[-2:] == ["Amy, 0, 0, 0", "Zoe, 0, 0, 0"]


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
    assert "3 wins, 0 losses, 0 ties" in bart.lines
    assert "The version before is kept as player_log.backup-" in bart.text


def test_a_damaged_record_is_told_once_and_blocks_nothing(bart, log):
    database.record_of(log).write_bytes(b"garbage" * 99)
    bart.play("W")
    assert "damaged" in bart.text
    bart.click("Dismiss")
    bart.play("W")
    bart.poll()
    bart.press("2")
    bart.click("Charts")
    assert (bart.box, bart_in(log)) == (None, "Bart, 11, 1, 8")
    assert "damaged" not in bart.text
    assert "Current winning streak: 2" in bart.lines


@pytest.mark.parametrize("trouble", ["locked", "newer version"])
def test_a_record_that_cannot_be_written_is_a_failed_save(bart, log, monkeypatch, trouble):
    monkeypatch.setattr(database, "PATIENCE_SECONDS", 0.05)
    record = database.record_of(log)
    statement = "BEGIN EXCLUSIVE" if trouble == "locked" else "PRAGMA user_version = 9"
    with held_by_another_program(record, statement):
        bart.play("W")
        assert trouble in bart.box.text()
        bart.click("Keep Playing")
        bart.poll()
        bart.play("W")
        bart.press("2")
        bart.click("Charts")
        assert (bart.box, bart_in(log)) == (None, "Bart, 9, 1, 8")
        assert "Current winning streak: 2" in bart.lines
    sql(record, f"PRAGMA user_version = {database.FORMAT_VERSION}")
    bart.press("Ctrl+Q")
    assert (bart_in(log), owners(log)) == ("Bart, 11, 1, 8", ["bart"] * 2)


def test_a_deleted_record_makes_it_another_log(bart, log):
    bart.play("W")
    database.record_of(log).unlink()
    bart.play("W")
    assert {MENU, "1 round of Bart is waiting, but may belong to another log."} <= set(bart.lines)
    bart.click("Save in This Log")
    assert (bart.box, bart_in(log)) == (None, "Bart, 11, 1, 8")


def test_a_doubtful_file_opens_review_and_plays_once_it_is_settled(game, tmp_path, choose_file):
    other = tmp_path / "clase.csv"
    other.write_bytes(b"Nombre;Victorias;Derrotas;Empates\r\nAna;9;1;8\r\n")
    choose_file(other)
    game.menu("Open Player Log…")
    assert isinstance(game.top, ReviewDialog)
    game.press("Esc")
    game.load("Ana")
    assert "What is your name?" in game.lines
    game.click("Review…")
    give_roles(game, "Wins", "Losses", "Ties")
    game.click("Accept")
    game.settle()
    assert "Review…" not in game.buttons
    game.press("Enter")
    game.play("L")
    assert b"Ana;9;2;8" in other.read_bytes()
    assert list(tmp_path.rglob("*backup*"))


def test_review_reads_nothing_on_the_windows_thread(game, tmp_path, choose_file, monkeypatch):
    other = tmp_path / "clase.csv"
    other.write_bytes(b'Nombre;Victorias;Derrotas;Empates\nAna;9;1;8\n"Eva;1;1;1\nLu;2;2;2\n')
    threads, lines = set(), Encoding.lines

    def note_thread(*arguments):
        threads.add(threading.current_thread())
        return lines(*arguments)

    monkeypatch.setattr(Encoding, "lines", note_thread)
    choose_file(other)
    game.menu("Open Player Log…")
    give_roles(game, "Wins", "Losses", "Ties")
    game.click("Accept")
    game.settle()
    assert game.controller.log_path == other
    assert threads
    assert threading.main_thread() not in threads


def test_a_path_that_cannot_be_resolved_is_out_of_reach(open_game, log, monkeypatch, choose_file):
    realpath = os.path.realpath

    def wants_a_login(path, **options):
        if "share" in os.path.basename(os.fspath(path)):  # noqa: PTH119
            raise OSError(1326, "The user name or password is incorrect")
        return realpath(path, **options)

    monkeypatch.setattr(os.path, "realpath", wants_a_login)
    game = open_game(log.with_name("share.csv"))
    assert "password is incorrect" in game.text
    choose_file(log)
    game.click("Open Another…")
    game.load("Bart")
    assert "Round 19" in game.lines


def test_a_slow_load_shows_that_it_is_working(game, tmp_path, qtbot):
    (tmp_path / "other.csv").touch()
    gate = threading.Event()
    game.controller._worker.run(gate.wait, print, print)
    game.window.files_dropped.emit([tmp_path / "other.csv"])
    try:
        qtbot.waitUntil(lambda: "Reading the player log…" in game.lines)
    finally:
        gate.set()
    game.settle()
    assert "Reading the player log…" not in game.lines


def test_the_newest_notice_shows_and_none_outlives_its_log(bart, log, tmp_path):
    log.write_bytes(b"Ron, 3, 2, 1\n")
    bart.play("W")
    assert "1 round of Bart is waiting" in bart.text
    log.write_bytes(log.read_bytes() + b"Al,1,\n")
    bart.poll()
    assert "1 row of the log could not be read." in bart.text
    bart.click("Next (2 more)")
    assert "1 round of Bart is waiting" in bart.text
    (tmp_path / "other.csv").touch()
    drop(bart, tmp_path / "other.csv")
    assert "Bart" not in bart.text
    assert "Dismiss" not in bart.buttons


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
@pytest.mark.parametrize("with_record", [True, False])
def test_a_log_that_is_moved_and_linked_to_during_play(bart, log, tmp_path, with_record):
    moved = log.rename(tmp_path / "moved.csv")
    log.symlink_to(moved)
    if with_record:
        database.record_of(log).rename(database.record_of(moved))
    bart.play("W")
    bart.click("Save in This Log")
    if not with_record:
        bart.load("Bart")
    bart.play("W")
    assert "11 wins," in bart.text
    assert (log.is_symlink(), bart_in(moved)) == (True, "Bart, 11, 1, 8")
    bart.press("Ctrl+Q")
    assert not bart.window.isVisible()


def test_a_log_that_vanished_between_runs_is_offered_for_restoring(bart, log, open_game):
    bart.play("WL")
    bart.press("Ctrl+Q")
    before = log.read_bytes()
    log.unlink()
    game = open_game()
    assert ("has vanished" in game.box.text(), log.exists()) == (True, False)
    game.click("Restore")
    assert (log.read_bytes(), owners(log)) == (before, ["bart"] * 2)
    game.click("Continue as Bart")
    assert ("Round 21" in game.lines, "vanished" in game.text) == (True, False)


def test_an_older_log_put_back_between_runs_is_told_and_can_be_undone(bart, log, open_game):
    older = log.read_bytes()
    bart.play("WWL")
    bart.press("Ctrl+Q")
    log.write_bytes(older)
    game = open_game()
    assert "player_log.csv was changed from outside, and scores are lower or gone." in game.text
    assert log.read_bytes() == older
    game.press("Ctrl+Q")
    game = open_game()
    assert "changed from outside" not in game.text
    game.menu("Restore a Backup…")
    assert [row[1] for row in rows(game)] == ["Before an edit in another program"]
    game.click("Restore")
    assert (bart_in(log), owners(log)) == ("Bart, 11, 2, 8", ["bart"] * 3)
    assert ("changed from outside" in game.text, LOST in game.text) == (False, False)


@pytest.fixture
def conflict_copy(bart, log, tmp_path):
    """After Bart has quit, a sync has put back both files without his last two rounds."""
    bart.play("T")
    older = shutil.copytree(log.parent, tmp_path / "older")
    bart.play("WL")
    bart.press("Ctrl+Q")
    for file in (log, database.record_of(log)):
        file.rename(file.with_stem(f"{file.stem} (conflict)"))
        shutil.copy(older / file.name, file)
    return log.with_stem(f"{log.stem} (conflict)")


def test_rounds_that_a_sync_took_away_are_told_of_and_imported_once(
    conflict_copy, log, open_game, monkeypatch
):
    answer = [str(conflict_copy)], ""
    monkeypatch.setattr("PySide6.QtWidgets.QFileDialog.getOpenFileNames", lambda *_, **__: answer)
    game = open_game()
    assert (LOST in game.text, bart_in(log)) == (True, "Bart, 9, 1, 9")
    game.click("Import")
    game.click("Choose Files…")
    game.click("New rounds only")
    game.click("Import")
    assert (bart_in(log), owners(log)) == ("Bart, 10, 2, 9", ["bart"] * 3)
    assert game.notices == ["2 games were added."]
    game.menu("Import…")
    game.click("Choose Files…")
    game.click("New rounds only")
    assert "There is nothing to add." in said(game)
    game.press("Esc")
    game.press("Ctrl+Q")
    assert LOST not in open_game().text


def test_the_notice_of_lost_rounds_outlasts_a_change_of_language(conflict_copy, open_game):
    game = open_game()
    game.window.language_changed.emit()
    game.settle()
    assert LOST in game.text


def test_a_row_that_adds_up_the_others_never_becomes_a_player(log, open_game, capsys):
    def leaderboard():
        assert cli.main(["--leaderboard", "--log", str(log)]) == 0
        return capsys.readouterr().out

    before = write(log, "Bart,9,1,8\nRon,3,2,1\nRonald,7,8,1\nTotal,19,11,10\n").read_bytes()
    game = open_game()
    for name, key in (("Bart", "2"), ("Total", "2"), ("Zoe", "1")):
        game.start(name, key)
        assert "Review this log first: its last row may be a sum of the others." in game.text
        game.press("Esc")
    assert (log.read_bytes(), "Total:" in leaderboard()) == (before, False)
    game.click("Review…")
    assert isinstance(game.top, ReviewDialog)
    game.click("Accept")
    game.load("Bart")
    game.play("W")
    game.press("Ctrl+Q")
    game = open_game()
    assert "Review…" not in game.buttons
    assert [player.name for player in game.controller.players] == ["Bart", "Ron", "Ronald"]
    assert "Players\n----------------------\nBart: 10 wins\nRonald" in leaderboard()


def test_a_doubted_sum_opens_review_and_can_be_kept_as_a_player(
    game, tmp_path, choose_file, open_game
):
    other = write(tmp_path / "5B.csv", "Bart,9,1,8\nRon,3,2,1\nRonald,7,8,1\nAda,19,11,10\n")
    choose_file(other)
    game.menu("Open Player Log…")
    assert isinstance(game.top, ReviewDialog)
    select(game, "Ada", column=1)
    game.press("Space")
    game.click("Accept")
    game.press("Ctrl+Q")
    game = open_game(other)
    game.load("Ada")
    assert "Round 41" in game.lines
