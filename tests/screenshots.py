"""Photograph every page and state of the real window.

python -m tests.screenshots FOLDER [--theme Dark] [--size 1920 1080] [--name NAME]
python -m tests.screenshots docs/images --only mind-reader    (for the README)
"""

import argparse
import shutil
import tempfile
from pathlib import Path

from PySide6.QtWidgets import QApplication

from rps_desktop.control.preferences import STARTER_ROSTER, Preferences
from tests.driver import Driver, pause


def scenes(game, name, log):
    """Play through the game, yielding the name of each scene as it stands."""
    yield "menu"
    game.start("Bart")
    yield "name-taken"
    game.type(name)
    game.press("Enter")
    yield "greeting"
    game.play("W")
    yield "win"
    game.choose("Opponent", "Mind Reader")
    yield "sealed"
    game.press(*"rpsrpprsrpsrpsrrpsrpsrpsrpsrps")
    game.play("W")
    yield "mind-reader"
    game.choose("Opponent", "Creature of Habit")
    game.choose("Rules", "Lizard-Spock")
    game.choose("Match", "Best of 21")
    game.play("WWLTWLWT")
    game.click("Reveal Habit")
    yield "habit"
    game.play("WWWWWWW")
    yield "match-won"
    game.press("2")
    yield "statistics"
    game.press("3")
    yield "leaderboard"
    game.click("All Players")
    yield "all-players"
    game.press("F1")
    yield "help"
    game.press("Esc", "1")
    away = log.parent.rename(log.parent.with_name("away"))
    game.play("L")
    yield "save-failed"
    game.click("Keep Playing")
    yield "not-saved"
    away.rename(log.parent)
    game.click("Retry")
    game.press("Esc")
    game.click("Two Players")
    game.choose("Rules", "Lizard-Spock")
    game.choose("Match", "Best of 3")
    yield "player-one"
    game.press("k")
    yield "player-two"
    game.press(*"rkr")
    yield "two-players-result"
    game.press("Esc")
    game.load("Bart")
    game.press("r", "2")
    yield "first-round-on-record"
    game.press("Esc", "Esc")
    game.load("Ron")
    game.controller.open_log(log.with_name("empty.csv"), create=True)
    game.settle()
    game.click("Leaderboard")
    yield "empty-leaderboard"
    game.press("Esc")
    game.start(name)
    game.press("r", "4")
    yield "goodbye"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--theme", choices=("Light", "Dark"), default="Light")
    parser.add_argument("--size", type=int, nargs=2, default=(900, 660))
    parser.add_argument("--name", default="Kristofferson")
    parser.add_argument("--only", nargs="+", metavar="SCENE")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    QApplication(["screenshots"]).setStyle("Fusion")
    with tempfile.TemporaryDirectory() as scratch:
        log = Path(scratch, "class", "player_log.csv")
        log.parent.mkdir()
        shutil.copy(STARTER_ROSTER, log)
        Preferences(Path(scratch)).theme = options.theme
        game = Driver(log, Path(scratch))
        game.window.resize(*options.size)
        for scene in scenes(game, options.name, log):
            if not options.only or scene in options.only:
                pause(400)  # for the reveal
                # Without the status bar, which holds only the scratch folder's path.
                shown = game.box or game.window.centralWidget()
                shown.grab().save(str(options.folder / f"{scene}.png"))
        game.shut_down()


if __name__ == "__main__":
    main()
