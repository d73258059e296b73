"""The wheel, installed like any Python app. It needs the network: run it by name, on Linux."""

import subprocess
import sys
import venv
from pathlib import Path

import pytest

from rps_desktop.control.preferences import STARTER_ROSTER

ROOT = Path(__file__).parents[2]


# Wider in scope than the private home, so that pip still finds its settings and cache.
@pytest.fixture(scope="module")
def game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    build = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT]
    subprocess.run(build, check=True)
    venv.create(folder, with_pip=True)
    subprocess.run([folder / "bin/pip", "install", *folder.glob("*.whl")], check=True)
    return folder / "bin/rps-desktop"


def test_the_game_opens_with_its_art_and_starter_roster(desktop, game, default_log):
    desktop.play_a_round(game, "Kim", default_log)
    assert set(STARTER_ROSTER.read_text().splitlines()) < set(default_log.read_text().splitlines())
