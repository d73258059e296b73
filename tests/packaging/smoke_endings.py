"""However the game is ended, no waiting round is lost. Run it by name, on Linux."""

import signal

import pytest

from tests.packaging.conftest import PATIENCE, scores, wait_until
from tests.packaging.player import seated
from tests.storage.scenes import recorded


@pytest.mark.parametrize("ending", ["SIGTERM", "SIGHUP", "SIGINT", "X server"])
def test_waiting_rounds_are_saved_at_the_next_start(ending, log, default_log, tmp_path_factory):
    log.write_text("Kim, 0, 0, 0\n")

    def has_saved_all():
        return not any(file.stat().st_size for file in default_log.parent.glob("waiting/*"))

    def has_played_the_last():
        files = default_log.parent.glob("waiting/*.rounds")
        # Each line has the rules, the opponent, and then the player's own move.
        return sum(file.read_text().count('"random", "Scissors"') for file in files) == 19

    with seated(tmp_path_factory.mktemp("desktop")) as player:
        game = player.open_game(log)
        player.load_game(*"Kim")
        player.press(*"rrr")
        wait_until(lambda: sum(scores(log, "Kim")) == 3, "three saved rounds")
        wait_until(has_saved_all, "the end of their save")
        away = log.parent.rename(log.parent.with_name("away"))
        player.press("p")
        player.escape_from_box()
        player.press(*"s" * 19)
        wait_until(has_played_the_last, "twenty waiting rounds")
        if ending == "X server":
            player.programs["Xvfb"].terminate()
        else:
            game.send_signal(signal.Signals[ending])
        _, errors = game.communicate(timeout=PATIENCE)
        assert "Traceback" not in errors

    away.rename(log.parent)
    assert sum(scores(log, "Kim")) == 3
    with seated(tmp_path_factory.mktemp("desktop")) as player:
        game = player.open_game(log)
        wait_until(lambda: sum(scores(log, "Kim")) > 3, "the waiting rounds")
        player.press("ctrl+q")
        assert game.wait(PATIENCE) == 0
    assert sum(scores(log, "Kim")) == 23
    moves = "".join(entry.round.own.name[0] for entry in recorded(log))
    assert moves == "RRRP" + "S" * 19
