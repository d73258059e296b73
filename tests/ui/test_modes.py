"""Settings, matches, the opponents and two players."""

import hashlib
import re

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from rps_desktop.ui.widgets.card import Card, Pips

GREETING = (
    "Welcome one and all to a round of Rock, Paper, Scissors, Lizard, Spock!"
    " (Enter P, R, S, L, or K)"
)


def pips(game):
    return [each.accessibleDescription() for each in game.visible(Pips)]


def settings(game):
    return [game.drop_down(name).currentText() for name in ("Rules", "Opponent", "Match")]


def seals(game):
    return re.findall(r"Sealed: ([0-9a-f]{16})\b", game.text)


def test_lizard_spock_greets_and_adds_two_moves(bart):
    bart.choose("Rules", "Lizard-Spock")
    assert GREETING in bart.lines
    assert {"Lizard", "Spock"} <= set(bart.buttons)


def test_the_computers_card_lies_face_down_until_the_throw(bart):
    assert bart.visible(Card)[1].accessibleDescription() == "Face down"
    bart.press("p")
    own, other = (card.accessibleDescription() for card in bart.visible(Card))
    assert f"You chose {own}. The computer chose {other}." in bart.text


def test_no_stray_key_or_wheel_changes_a_setting(bart):
    for name in ("Rules", "Opponent", "Match"):
        box = bart.drop_down(name)
        for key in ("l", "m", "b", "Down", "Right", "End", "PgDown"):
            box.setFocus()
            bart.press(key)
        no_keys = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
        turn = (QPoint(), QPoint(0, -120), *no_keys, Qt.ScrollPhase.NoScrollPhase, False)
        QApplication.sendEvent(box, QWheelEvent(QPointF(), QPointF(), *turn))
    assert settings(bart) == ["Classic", "Random", "Endless"]
    box.setFocus()
    bart.press("r")
    assert "You chose Rock." in bart.text


def test_settings_are_remembered_for_each_player(bart, open_game):
    chosen = ["Lizard-Spock", "Creature of Habit", "Best of 5"]
    for name, value in zip(("Rules", "Opponent", "Match"), chosen, strict=True):
        bart.choose(name, value)
    bart.press("Ctrl+Q")
    game = open_game()
    game.start("Zoe")
    assert settings(game) == ["Classic", "Random", "Endless"]
    game.press("Esc")
    game.load("Bart")
    assert settings(game) == chosen


def test_a_match_with_ties_to_its_end_and_into_a_rematch(bart, log):
    bart.choose("Match", "Best of 3")
    bart.play("WTTL")
    assert pips(bart) == ["1 of 2", "1 of 2"]
    bart.play("W")
    assert "Bart wins the match 2–1!" in bart.lines
    bart.press("r", "2", "Esc", "p")
    assert "Bart wins the match 2–1!" in bart.lines
    assert log.read_bytes().startswith(b"Bart, 11, 2, 10\n")
    bart.press("1")
    assert pips(bart) == ["0 of 2", "0 of 2"]
    bart.play("LL")
    assert "The computer wins the match 2–0!" in bart.lines


@pytest.mark.parametrize("change", ["rules", "Ron", "Bart"])
def test_a_change_in_mid_match_carries_nothing_over(game, change):
    for name in ("Ron", "Bart"):
        game.press("Esc")
        game.load(name)
        game.choose("Match", "Best of 3")
    game.play("WL")
    if change == "rules":
        game.choose("Rules", "Lizard-Spock")
    else:
        game.press("Esc")
        game.load(change)
    assert pips(game) == ["0 of 2", "0 of 2"]
    assert "What will it be?" in game.lines


def test_reveal_habit_tells_a_new_one_each_time(bart):
    assert "Reveal Habit" not in bart.buttons
    bart.choose("Opponent", "Creature of Habit")
    habits = []
    for _ in range(2):
        bart.click("Reveal Habit")
        habits.append(bart.spoken[-1])
        assert habits[-1] in bart.lines
    assert habits[0] != habits[1]


def test_every_seal_checks_and_is_shown_before_its_round(bart):
    assert seals(bart) == []
    bart.choose("Opponent", "Mind Reader")
    [seal] = seals(bart)
    for key in "rpsrrpps":
        bart.press(key)
        bart.click("Copy")
        text = QApplication.clipboard().text()
        move = re.search(r"The computer chose (\w+)", bart.text)[1]
        assert re.fullmatch(f"{move}:[0-9a-f]{{32}}", text)
        assert hashlib.sha256(text.encode()).hexdigest().startswith(seal)
        assert text in bart.text
        opened, upcoming = seals(bart)
        assert opened == seal != upcoming
        seal = upcoming


def test_leaving_the_page_draws_no_new_move(bart):
    bart.choose("Opponent", "Mind Reader")
    bart.press("r")
    upcoming = seals(bart)[-1:]
    bart.press("2", "3", "1", "F1", "Esc")
    assert seals(bart) == upcoming
    bart.press("Esc")
    bart.load("Bart")
    assert seals(bart) == upcoming


def test_mind_reader_remembers_each_player_alone(bart, open_game):
    bart.type("s" * 40)
    bart.settle()
    bart.press("Ctrl+Q")
    game = open_game()
    counts = {}
    for name in ("Bart", "Ron"):
        game.load(name)
        game.choose("Opponent", "Mind Reader")
        game.press(*"sss")
        assert game.controller.game.result.explanation in game.lines
        counts[name] = [int(n) for n in re.findall(r"\d+", game.controller.game.result.explanation)]
        game.press("Esc")
    assert max(counts["Bart"]) > 3 >= max(counts["Ron"], default=0)


def test_two_players_play_a_match_and_leave_the_log_alone(game, log):
    before = log.read_bytes()
    game.click("Two Players")
    game.choose("Rules", "Lizard-Spock")
    game.choose("Match", "Best of 3")
    assert "Use the keys: a pointer gives you away. Player one" in game.lines
    game.press("k")
    assert "Use the keys: a pointer gives you away. Player two" in game.lines
    game.press("1")
    assert {"Spock beats Rock. Player one wins!", "Spock vaporizes Rock."} <= set(game.lines)
    game.press(*"ss")
    assert {"Scissors tie Scissors. Nobody wins.", "Player one: 1 win", "1 tie"} <= set(game.lines)
    game.press(*"pl", *"pl", "r")
    assert "Player two wins the match 2–1!" in game.lines
    game.press("1")
    assert pips(game) == ["0 of 2", "0 of 2"]
    game.press(*"rr2")
    assert "Start New Game" in game.buttons
    assert [path.read_bytes() for path in log.parent.iterdir()] == [before]


def test_help_does_not_end_a_game_of_two(game):
    game.click("Two Players")
    game.press("p", "F1", "Esc", "r")
    assert "Paper beats Rock. Player one wins!" in game.lines


def test_nothing_gives_player_ones_move_away(game):
    ways = [["r"], ["p"], ["3"], ["Right", "Enter"], ["Right", "Right", "Space"], "Paper"]
    traces = []
    for way in ways:
        game.click("Two Players")
        game.spoken.clear()
        game.click(way) if isinstance(way, str) else game.press(*way)
        assert "Player one has chosen." in game.lines
        traces.append((game.window.grab().toImage(), game.focus.text(), list(game.spoken)))
        game.press("Esc")
    assert all(trace == traces[0] for trace in traces)


def test_help_draws_either_rule_set(game):
    game.press("F1")
    assert "Rock smashes Scissors. Scissors cuts Paper. Paper wraps Rock." in game.lines
    classic = game.window.grab().toImage()
    game.choose("Rules", "Lizard-Spock")
    assert "Spock vaporizes Rock." in game.text
    assert game.window.grab().toImage() != classic
