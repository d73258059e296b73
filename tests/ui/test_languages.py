"""The window in other languages. What is stored never changes with them."""

import re
from functools import partial

import pytest
from PySide6.QtCore import QCoreApplication, QLocale
from PySide6.QtWidgets import QMenu

from rps_desktop import language
from rps_desktop.language import _
from rps_desktop.ui.locale import best_language, sorted_names, use_language
from rps_desktop.ui.widgets.card import Card
from tests.pupils import add_names
from tests.storage.scenes import recorded
from tests.ui.bluffing import begin, play_bluffer
from tests.ui.faults import folder_gone

TWENTY = "en ar bn de es fr hi id it ja ko nl pl pt_BR ru tr uk vi zh_CN zh_TW"


def test_there_are_twenty_languages():
    assert set(TWENTY.split()) <= set(language.available())


@pytest.mark.parametrize(
    ("wanted", "code"),
    [
        (["de-AT", "en"], "de"),
        (["lb-LU", "fr-BE"], "fr"),
        (["en-GB", "de"], "en"),
        (["pt-PT"], "pt_BR"),
        (["zh-Hans-SG"], "zh_CN"),
        (["zh-Hant-TW"], "zh_TW"),
        (["C"], "en"),
    ],
)
def test_the_language_follows_the_system(wanted, code):
    assert best_language(wanted) == code


@pytest.mark.parametrize(
    ("system", "code"),
    [
        ("zh_TW", "zh_TW"),
        ("zh_HK", "zh_TW"),
        ("zh_MO", "zh_TW"),
        ("zh_SG", "zh_CN"),
        ("zh_CN", "zh_CN"),
        ("bn_IN", "bn"),
        ("nl_BE", "nl"),
        ("uk_UA", "uk"),
    ],
)
def test_qts_whole_list_for_a_country_gives_its_script(system, code):
    assert best_language(QLocale(system).uiLanguages()) == code


def test_a_change_of_language_keeps_the_game_and_is_remembered(bart, log):
    bart.choose("Mind Reader", "Best of 3")
    bart.play("W")
    seal = bart.controller.game.show_seal()
    bart.menu("Deutsch")
    assert "Runde 19" in bart.lines
    assert "Round" not in bart.text
    assert bart.window.windowTitle().endswith("Schere, Stein, Papier")
    assert QCoreApplication.translate("QPlatformTheme", "Cancel") == "Abbrechen"
    assert bart.controller.game.show_seal() == seal
    bart.play("W")
    assert bart.controller.game.match == (3, 2, 0)
    assert log.read_bytes().startswith(b"Bart, 11, 1, 8\n")
    assert [entry.round.opponent for entry in recorded(log)] == ["mind-reader"] * 2
    assert bart.preferences.language == "de"
    bart.menu("English")
    assert "Bart wins the match 2–0!" in bart.lines
    assert QCoreApplication.translate("QPlatformTheme", "Cancel") == "Cancel"


@pytest.mark.parametrize("name", ["Deutsch", "العربية"])
def test_a_change_of_language_keeps_each_page_of_the_challenge_and_of_practice(game, name):
    def check_page():
        page, lines, buttons = type(game.window.page), game.lines, game.buttons
        game.menu(name)
        assert (type(game.window.page), game.lines == lines) == (page, False)
        game.menu("English")
        assert (game.lines, game.buttons) == (lines, buttons)

    begin(game, "Bart")
    play_bluffer(game, "tWW")
    check_page()
    game.press("Esc")
    check_page()
    game.click("Continue")
    play_bluffer(game, "WW" + "WWWW" * 2)
    game.click("Result")
    assert "Score: 35 of 36" in game.lines
    check_page()
    game.click("Practice")
    check_page()
    game.press("2")
    play_bluffer(game, "tW")
    check_page()


def test_a_lasting_notice_changes_its_language_too(bart, log):
    with folder_gone(log):
        bart.play("W")
        bart.click("Keep Playing")
        bart.menu("Deutsch")
        bart.poll()
        assert not {"Retry", "Open Another…"} & set(bart.buttons)


def test_arabic_mirrors_the_table(bart):
    bart.menu("العربية")
    bart.window.grab()
    own, other = bart.visible(Card)
    assert own.x() > other.x()


def test_a_name_cannot_scramble_a_sentence_of_the_other_direction(game):
    game.start("علي")
    assert "Hello \u2068علي\u2069. Let's play!" in game.text


@pytest.mark.parametrize(
    ("code", "numbers"), [("de", ["1.234.567", "1,05"]), ("hi", ["12,34,567"])]
)
def test_numbers_follow_the_locale(open_game, log, code, numbers):
    log.write_text("Bart,1234567,1175778,0\n")
    use_language(code)
    game = open_game()
    game.load("Bart")
    game.play("T")
    game.press("2")
    assert all(number in game.text for number in numbers)


def test_names_sort_by_the_locale(game):
    names = ["bob", "Đorđe", "Łucja", "Mia", "Øyvind", "Zoe"]
    assert QLocale().language() == QLocale.Language.English
    assert sorted_names(reversed(names)) == names


def test_a_backup_can_be_restored_in_a_mirrored_window(bart, log):
    bart.controller.ask(partial(add_names, names=["Zoe"]), print, pytest.fail)
    bart.settle()
    bart.play("W")
    bart.menu("العربية")
    bart.menu(_("&Restore a Backup…").replace("&", ""))
    bart.click(_("Restore"))
    assert log.read_bytes().startswith(b"Bart, 9, 1, 8\n")


@pytest.mark.parametrize("name", ["日本語", "繁體中文"])
def test_no_space_follows_a_full_width_full_stop(bart, name):
    bart.menu(name)
    bart.play("T")
    bart.press("x")
    assert "。" in bart.text
    assert "。 " not in bart.text


def test_no_menu_of_any_language_has_an_alt_letter_twice(game):
    for code in language.available():
        use_language(code)
        game.window.language_changed.emit()
        for menu in (game.window.menuBar(), *game.window.findChildren(QMenu)):
            letters = re.findall("&(.)", " ".join(each.text() for each in menu.actions()).lower())
            assert len(letters) == len(set(letters)), (code, letters)
