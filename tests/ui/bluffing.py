"""Plays the Bluffer in a window, with keys and with knowledge of the secret rule."""

from rps_desktop.engine.bluffer.reasoning import careful_tests
from rps_desktop.engine.bluffer.rules import SCENES, Sign, Way
from rps_desktop.engine.challenge import POINTS, RULES_A_DAY
from rps_desktop.language import _
from rps_desktop.ui.widgets.move_bar import LETTERS
from tests.driver import OUTCOMES


def give_name(game, name):
    """From the menu to the page before this player's try, or after it."""
    game.click("Today's Challenge")
    if "Another Name" in game.buttons:
        game.click("Another Name")
    game.type(name)
    game.press("Enter")


def begin(game, name):
    """From the menu to the board."""
    give_name(game, name)
    game.click("Start" if "Start" in game.buttons else "Continue")


def set_up(game, scene):
    """Press the switches until the Bluffer shows this scene."""
    shown = game.window.page.game
    for key, sign in enumerate(Sign, 1):
        if (sign in shown.scene.face) != (sign in scene.face):
            game.type(str(key))
    for _call in Way:
        if shown.scene.call is not scene.call:
            game.type("5")
    assert shown.scene == scene


def play_bluffer(game, script):
    """Make a new test for each t, and throw in the duel for each W, L or T."""
    for letter in script:
        shown = game.window.page.game
        if shown.board.tally.is_over:
            game.click(_("Next Rule"))
        if letter == "t":
            set_up(game, next(scene for scene in SCENES if scene not in shown.board.scenes))
        elif not shown.is_in_duel:
            game.type("9")
        move = shown.board.riddle.rule.move_in(shown.scene)
        game.type(LETTERS[Way(OUTCOMES.get(letter, OUTCOMES["T"]).value).move_for(move)].lower())
    game.settle()


def make_careful_tests(game):
    """Test until one rule is left."""
    board = game.window.page.game.board
    for scene in careful_tests(board.rules_left, board.riddle.rule):
        set_up(game, scene)
        game.press("r")


def script_for(score):
    """A whole try that cracks every rule and scores so much."""
    script, to_lose = "", RULES_A_DAY * POINTS - score
    for _rule in range(RULES_A_DAY):
        lost = min(to_lose, POINTS - 1)
        script, to_lose = script + "L" * (lost // 4) + "t" * (lost % 4) + "WWWW", to_lose - lost
    return script


def finish(game, score=36):
    """From the first board to the page with the result."""
    play_bluffer(game, script_for(score))
    game.click("Result")


def new_challenge(game):
    game.menu("New Challenge")
    game.click("New Challenge")
