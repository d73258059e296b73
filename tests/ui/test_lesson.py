"""What a teacher shows and marks: Together, anyone's statistics, and the challenge's column."""

from rps_desktop.classroom import workbook
from tests.classroom.test_workbook import sheets_of
from tests.pupils import play, play_try
from tests.ui.tables import rows, select, table
from tests.ui.test_classroom import remove, rename


def test_together_says_what_it_needs_then_follows_the_class_without_names(game, log, qtbot):
    game.click("Leaderboard")
    game.click("Together")
    assert "Play 60 more Classic rounds together, and the picture appears." in game.lines
    for number in range(4):
        play(log, f"Pupil {number}", "WLT" * 5)
    game.poll()
    assert {"60 throws", "Tells need 5 more rounds from one player."} <= set(game.lines)
    for number in range(3):
        play(log, f"Pupil {number}", "W" * 15)
    game.poll()
    game.press("F11")
    qtbot.waitUntil(lambda: game.buttons == [])
    assert set(game.lines) == {
        "This is more than luck!",
        "105 throws",
        "Outside luck: 3 of 4",
        "Not played yet",
        "3 of 3 have a tell. By luck, about 0 would.",
        "The commonest: “you often play Rock”",
    }


def test_a_large_class_is_counted_in_batches_to_its_end(log, open_game, monkeypatch):
    monkeypatch.setattr("rps_desktop.storage.class_parts._PLAYERS_PER_BATCH", 2)
    for number in range(5):
        play(log, f"Pupil {number}", "W" * 20)
    game = open_game()
    game.click("Leaderboard")
    game.click("Together")
    assert "100 throws" in game.lines


def test_a_row_of_all_players_opens_that_players_statistics(bart, log):
    play(log, "Ron", "W" * 20)
    bart.press("r", "2", "3")
    bart.click("All Players")
    select(bart, "Ron", column=1)
    bart.settle()
    assert {
        "Ron, here are your game play statistics",
        "You often play Rock (20 times in 20).",
    } <= set(bart.lines)
    bart.press("Esc")
    table(bart).setFocus()
    bart.press("Down", "Enter")
    assert "Bart, here are your game play statistics" in bart.lines
    assert bart.controller.player.name == "Bart"


def test_manage_players_shows_how_far_everyone_is_in_the_challenge(log, open_game, calendar):
    play_try(log, "Bart", "tLWWWW" * 3)
    game = open_game()
    game.menu("Manage Players…")
    play_try(log, "Ron", "WWWWt")
    game.poll()
    assert [(row[0], row[-1]) for row in rows(game)] == [
        ("Bart", "21"),
        ("Ron", "1 of 3"),
        ("Ronald", ""),
    ]


def test_backups_say_whose_name_changed(game):
    game.menu("Manage Players…")
    remove(game, "Ronald")
    remove(game, "Ron")
    rename(game, "Bart", "Bo")
    game.click("Close")
    game.menu("Restore a Backup…")
    assert [row[1] for row in rows(game)] == [
        "Before Bart became Bo",
        "Before a removal: Ron",
        "Before a removal: Ronald",
    ]


def test_export_writes_a_workbook_or_past_its_limit_offers_the_csv(
    bart, log, choose_file, monkeypatch
):
    bart.play("WL")
    choose_file(log.with_name("marks"))
    bart.menu("Export…")
    assert len(sheets_of(log.with_name("marks.xlsx"))["Rounds"]) == 3
    monkeypatch.setattr(workbook, "MAX_ROWS", 2)
    bart.menu("Export…")
    bart.click("Replace")
    assert bart.box.text().startswith("There are more rounds than a sheet can hold.")
    bart.click("Export as CSV")
    assert log.with_name("marks.rounds.csv").read_text().count(",Bart,") == 2
