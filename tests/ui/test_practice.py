"""The Bluffer's page, as someone meets it who practises: by keys, by mouse and by ear."""

from datetime import date

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from rps_desktop.engine.bluffer.puzzles import daily_puzzle
from rps_desktop.engine.bluffer.rules import Kind
from rps_desktop.sentences import bluffer
from rps_desktop.ui.widgets.bluffer.columns import ROWS, Column
from tests.driver import LEFT_BUTTON
from tests.pupils import contents
from tests.ui.bluffing import give_name, play_bluffer

ROUND_2 = "Round 2. Clue. Wink, Sweat, Hat. Call: Rock. My move: Paper. I play what beats my call"


@pytest.fixture
def guided(game):
    """At the guided rule: with its hat on, the Bluffer plays what beats its call."""
    game.click("Practice")
    game.press("1")
    return game


def board(game):
    return [each.accessibleName() for each in game.visible(Column) if each.isEnabled()]


def answer(game, way):
    """Press the move whose button says that it wins against this way."""
    (move,) = (
        move
        for move in ("Rock", "Paper", "Scissors")
        if game.button(move).accessibleDescription().startswith(f"Against {way}")
    )
    game.press(move[0])


def test_the_guided_rule_can_be_won_by_doing_what_the_page_says(guided):
    assert "Which sign caused it?" in guided.text
    guided.click("Wink")
    assert "Now throw any move" in guided.text
    guided.click("Rock")
    assert "In round 4, I played Rock. You tie! Several signs could still be" in guided.text
    guided.press("1", "4", "s")
    assert ("Start the duel!" in guided.text, "10 points" in guided.lines) == (True, True)
    guided.click("Duel")
    for _round in range(4):
        answer(guided, "what beats" if "Hat" in board(guided)[-1] else "the truth")
    assert {
        "Cracked!",
        "When I wear my hat, I play what beats my call. Otherwise I tell the truth.",
        "10 points. Par is 10. After round 5, only this rule was left.",
    } <= set(guided.lines)
    entries = [each.entry for each in guided.visible(Column) if each.entry]
    assert [entry.number for entry in entries if entry.is_marked] == [5]
    assert {entry.lit_rows for entry in entries} == {frozenset({4})}
    guided.press("Enter")
    assert "Three ways" in guided.buttons


def test_a_newcomer_is_offered_the_guided_rule_first_and_only_once(game):
    give_name(game, "Zoe")
    game.press("Enter")
    assert "Which sign caused it?" in game.text
    play_bluffer(game, "WWWW")
    game.press("Enter")
    assert game.focus.text() == "Start"
    game.press("Enter")
    play_bluffer(game, "t")
    game.press("Esc", "Esc")
    give_name(game, "Ron")
    assert game.focus.text() == "Show Me How"
    game.press("Esc")
    give_name(game, "Zoe")
    assert "Show Me How" not in game.buttons


def test_a_test_that_is_on_the_board_is_pointed_out_and_costs_nothing(guided):
    guided.press("5")
    assert "That is on the board already, as round 1." in guided.spoken[-1]
    guided.press("r")
    assert {"That is on the board already, as round 1.", "12 points"} <= set(guided.lines)
    guided.press("5", "r", "r")
    assert {"That is on the board already, as round 4.", "11 points"} <= set(guided.lines)


def test_the_last_point_buys_no_test_and_a_miss_then_loses_the_rule(guided):
    play_bluffer(guided, "t" * 11)
    guided.press("r")
    assert {"Your last point buys no test. It is time for the duel!", "1 point"} <= set(
        guided.lines
    )
    play_bluffer(guided, "WWWT")
    assert {"You are out of points!", "0 points"} <= set(guided.lines)
    assert ("When I wear my hat" in guided.text, len(board(guided))) == (True, 18)


def test_the_switches_do_nothing_in_a_duel_and_a_miss_leads_back_to_them(guided):
    guided.press("9")
    coming = board(guided)[-1]
    guided.press("1", "Enter")
    guided.click(ROUND_2)
    assert board(guided)[-1] == coming
    play_bluffer(guided, "WL")
    assert ("That miss cost four points." in guided.text, "8 points" in guided.lines) == (
        True,
        True,
    )
    assert guided.focus is guided.button("Wink")


def test_a_click_on_a_round_sets_it_up_again_and_one_on_the_coming_round_changes_it(guided):
    guided.click(ROUND_2)
    coming = guided.button("Round 4. Wink, Sweat, Hat. Call: Rock")
    for row in (2, 5):
        place = QPoint(coming.width() // 2, round((row + 0.5) * coming.height() / ROWS))
        QTest.mouseClick(coming, LEFT_BUTTON, pos=place)
    assert board(guided)[-1] == "Round 4. Wink, Hat. Call: Paper"


@pytest.mark.parametrize("script", ["", "W", "WWW"])
def test_a_double_click_on_a_move_is_one_throw(guided, script):
    play_bluffer(guided, script)
    guided.click("Paper", QTest.mouseDClick)
    assert len(guided.controller.practice.throws) == len(script) + 1


def test_no_click_that_ended_a_rule_does_anything_when_it_is_repeated(guided):
    play_bluffer(guided, "WWWW")
    shown = guided.lines
    for move in ("Rock", "Paper", "Scissors"):
        guided.click(move)
    assert guided.lines == shown


def test_the_keys_walk_through_the_board_and_each_step_is_spoken(guided):
    guided.press("2", "r")
    assert guided.spoken[-1].startswith("I tell the truth. In round 4, I played Rock.")
    assert guided.spoken[-1].endswith("11 points")
    guided.press(*["Tab"] * 4)
    heard = []
    for _column in range(5):
        guided.press("Right")
        heard.append(guided.focus.accessibleName())
    assert (heard, heard[1]) == (board(guided), ROUND_2)
    assert heard[3].startswith("Round 4. Test. Sweat.")
    guided.press("9")
    assert guided.spoken[-1].endswith(board(guided)[-1].removeprefix("Round 5. "))


@pytest.mark.parametrize("kind", Kind)
def test_practice_gives_fresh_rules_of_a_kind_and_saves_nothing(game, log, kind):
    def files():
        return {path: data for path, data in contents(log.parent).items() if path.suffix != ".ini"}

    before, riddles = files(), set()
    game.click("Practice")
    game.click(bluffer.KINDS[kind])
    for _rule in range(3):
        assert {bluffer.KINDS[kind], bluffer.ABOUT_KINDS[kind], "12 points"} <= set(game.lines)
        assert "already" not in game.text
        riddles.add(game.controller.practice.board.riddle)
        play_bluffer(game, "tWWWW")
        game.press("Enter")
    assert ({each.rule.kind for each in riddles}, len(riddles)) == ({kind}, 3)
    assert files() == before


def test_an_untold_kind_is_not_given_away_and_each_that_it_can_be_is_explained(game):
    game.click("Practice")
    pages = set()
    for _rule in range(8):
        game.click("A secret kind")
        game.press("9")
        pages.add(tuple(line for line in game.lines if "going to play" not in line))
        game.click("Three ways")
        assert bluffer.ABOUT_KINDS[Kind.THREE_WAYS] in game.lines
        assert "One sign" not in game.buttons
        game.press("Esc")
    assert len(pages) == 1


def test_an_earlier_day_gives_that_days_puzzle_and_today_is_not_on_offer(calendar, game):
    game.click("Practice")
    assert not any("March 2" in label for label in game.buttons)
    game.click("Sunday, March 1, 2026")
    puzzle = daily_puzzle(date(2026, 3, 1))
    assert [each.riddle for each in game.controller.practice.boards] == puzzle
    play_bluffer(game, "WWWW" + "LLL" + "tWWWW")
    assert f"Score: 23 of 36. Par is {sum(each.par for each in puzzle)}." in game.lines


def test_help_opens_at_the_bluffer_and_leads_back_into_the_duel(guided):
    play_bluffer(guided, "W")
    before = board(guided)
    guided.press("F1")
    assert {*bluffer.ABOUT_KINDS.values(), *bluffer.WAYS.values()} <= set(guided.lines)
    guided.click("Classic")
    assert "Paper wraps Rock." in guided.text
    guided.press("Esc")
    assert board(guided) == before
