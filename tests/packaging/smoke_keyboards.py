"""Real keys on real keyboard layouts. Run it by name, on Linux."""

import pytest

from rps_desktop.engine import LIZARD_SPOCK, Move
from rps_desktop.engine.rounds import GameSetup
from tests.packaging.conftest import PATIENCE, scores, wait_until
from tests.packaging.player import choose_setup, seated
from tests.storage.scenes import recorded

# X11's key codes, under the letters that a US keyboard has in those places.
PLACES = {
    key: first + index
    for row, first in (("1234567890", 10), ("QWERTYUIOP", 24), ("ASDFGHJKL;", 38), ("ZXCVBNM", 52))
    for index, key in enumerate(row)
}
# What the places of K and 2 type, and the places of R, P, S, L and K, and of Q.
LAYOUTS = {
    "ru": ("л2", "RPSLK", "Q"),
    "gr": ("κ2", "RPSLK", "Q"),
    "ara": ("ن2", "RPSLK", "Q"),
    "il": ("ל2", "RPSLK", "Q"),
    "th": ("า/", "RPSLK", "Q"),
    "ir": ("ن۲", "RPSLK", "Q"),
    "fr": ("ké", "RPSLK", "A"),
    "cz": ("kě", "RPSLK", "Q"),
    "us(dvorak)": ("t2", "OR;PV", "X"),
}
FIVE_MOVES = [Move.ROCK, Move.PAPER, Move.SCISSORS, Move.LIZARD, Move.SPOCK]


@pytest.fixture
def player(tmp_path_factory):
    with seated(tmp_path_factory.mktemp("desktop")) as player:
        yield player


@pytest.mark.parametrize(
    ("layout", "system"), [*((layout, "X11") for layout in LAYOUTS), ("ru", "Wayland")]
)
def test_letters_digits_and_ctrl_q(player, tmp_path, default_log, layout, system):
    name, letters, quit_key = LAYOUTS[layout]
    log = tmp_path / "log.csv"
    log.write_text(f"{name}, 0, 0, 0\n", encoding="utf-8")
    choose_setup(default_log.parent, log, name, GameSetup(rules=LIZARD_SPOCK))
    assert player.start(["setxkbmap", layout]).wait() == 0
    if system == "Wayland":
        player.switch_to_wayland()
    game = player.open_game(log)

    # Load Game finds the name only if the layout is in force.
    player.load_game(PLACES["K"], PLACES["2"])
    if quit_key != "Q":
        # Here this is Ctrl with another key, and the game must go on.
        player.press(f"ctrl+{PLACES['Q']}")
    # After a letter 1 is Play Again, and then the digits throw.
    player.press(*(PLACES[key] for key in letters + "111213"))
    wait_until(lambda: sum(scores(log, name)) >= 8, "eight rounds")
    # The name field of Start New Game must not swallow the shortcut.
    player.press("Escape", PLACES["1"], f"ctrl+{PLACES[quit_key]}")
    _, errors = game.communicate(timeout=PATIENCE)
    assert (game.returncode, "Traceback" in errors) == (0, False)
    assert [entry.round.own for entry in recorded(log)] == FIVE_MOVES + FIVE_MOVES[:3]
