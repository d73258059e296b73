"""What a teacher shows, mends and marks: statistics, a wrong name, a leaver, and the workbook."""

from functools import partial

import pytest
from PySide6.QtGui import QFont, QFontDatabase

from rps_desktop.classroom import workbook
from rps_desktop.language import _
from tests.classroom.test_workbook import sheets_of
from tests.pupils import files_naming, play, play_try
from tests.storage.scenes import scores
from tests.ui.bluffing import begin, finish, new_challenge, play_bluffer
from tests.ui.tables import rows, said, select, table, tick
from tests.ui.test_classroom import remove, rename


def reset_try(game, name):
    select(game, name)
    game.click("Reset Try")
    game.click("Reset Try")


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


@pytest.mark.parametrize("are_scores_shown", [False, True])
def test_manage_players_shows_whole_names_in_german(
    log, open_game, qapp, request, are_scores_shown
):
    if "DejaVu Sans" not in QFontDatabase.families():
        pytest.skip("DejaVu Sans is not installed")
    request.addfinalizer(partial(qapp.setFont, qapp.font()))
    qapp.setFont(QFont("DejaVu Sans", qapp.font().pointSize()))
    name = "Maximiliane Müller-Lüdenscheidt"
    game = open_game(play_try(log, name, "WWWW" * 3))
    game.menu("Deutsch")
    game.menu(_("Manage Players…"))
    if are_scores_shown:
        tick(game, _("Show scores"))
    view = table(game)
    assert (game.top.windowTitle() != "Manage Players", view.font().family()) == (
        True,
        "DejaVu Sans",
    )
    room = min(view.columnWidth(view.columnAt(1)), view.viewport().width())
    assert room > view.fontMetrics().horizontalAdvance(name) + view.fontMetrics().height()


def test_a_wrong_name_is_mended_by_reset_try_and_a_restore_undoes_that(calendar, game, open_game):
    new_challenge(game)
    pupil = open_game()
    begin(pupil, "Ron")
    used_up = pupil.controller.game.puzzle
    finish(pupil, 9)
    game.poll()
    game.menu("Manage Players…")
    select(game, "Bart")
    assert not game.button("Reset Try").isEnabled()
    reset_try(game, "Ron")
    assert ("Can begin the challenge again: Ron" in said(game), rows(game)[1]) == (
        True,
        ["Ron", ""],
    )
    game.click("Close")

    pupil.poll()
    assert "Start New Game" in pupil.buttons
    begin(pupil, "Ron")
    assert pupil.controller.game.puzzle != used_up
    finish(pupil, 30)
    game.poll()
    assert scores(game.controller.snapshot.challenge_scores) == {"Ron": (30, 3)}
    game.menu("Restore a Backup…")
    assert [row[1] for row in rows(game)] == ["Before a try was reset: Ron"]
    game.click("Restore")
    assert scores(game.controller.snapshot.challenge_scores) == {"Ron": (9, 3)}


@pytest.mark.parametrize("looks_first", [True, False])
def test_reset_try_stops_the_window_that_plays_it_and_no_other(
    calendar, game, open_game, looks_first
):
    ron, bart = open_game(), open_game()
    for name, pupil in {"Ron": ron, "Bart": bart}.items():
        pupil.activate()
        begin(pupil, name)
        play_bluffer(pupil, "tW")
    game.poll()
    game.menu("Manage Players…")
    reset_try(game, "Ron")
    game.click("Close")
    if looks_first:
        ron.poll()
    else:
        ron.activate()
        play_bluffer(ron, "W")
    assert "Start New Game" in ron.buttons
    assert "This try was reset" in ron.text
    bart.activate()
    play_bluffer(bart, "WWW")
    game.poll()
    assert scores(game.controller.snapshot.challenge_scores) == {"Bart": (11, 1)}


@pytest.mark.parametrize("is_ticked", [False, True])
def test_remove_reaches_backups_and_past_terms_only_if_the_box_is_ticked(log, game, is_ticked):
    play(log, "Xanthippe", "WL")
    game.poll()
    game.menu("Manage Players…")
    game.click("New Term…")
    game.click("Start New Term")
    select(game, "Xanthippe")
    game.click("Remove")
    if is_ticked:
        tick(game, "Also from backups and past terms")
    game.click("Remove")
    assert ("1 player was removed." in said(game), len(rows(game))) == (True, 3)
    assert len(files_naming(log.parent, "Xanthippe")) == (0 if is_ticked else 6)


def test_the_workbook_is_in_the_languages_order(log, open_game, tmp_path, choose_file):
    log.write_text("Zainab, 1, 0, 0\nŁukasz, 1, 0, 0\nMia, 1, 0, 0\nLuna, 1, 0, 0\n", "utf-8")
    game = open_game()
    for language, order in {"English": "ŁLMZ", "Polski": "LŁMZ"}.items():
        game.menu(language)
        choose_file(tmp_path / f"{language}.xlsx")
        game.menu(_("Export…"))
        players, marks, _rounds = sheets_of(tmp_path / f"{language}.xlsx").values()
        assert ["".join(row[0][0] for row in sheet[1:]) for sheet in (players, marks)] == [
            order
        ] * 2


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
