"""What every test shares: no display, no real user folders, and repeatable examples."""

import os
import runpy
import sys
from datetime import date
from pathlib import Path

import pytest
from hypothesis import settings

os.environ["QT_QPA_PLATFORM"] = f"offscreen:configfile={Path(__file__).with_name('screen.json')}"
if sys.platform == "win32":
    # The colon of a drive letter would end the platform's option.
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    # There the offscreen platform finds no fonts by itself.
    os.environ["QT_QPA_FONTDIR"] = os.path.expandvars(r"%WINDIR%\Fonts")
runpy.run_path(str(Path(__file__).parents[1] / "packaging/catalogues.py"), run_name="__main__")
settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=150)
settings.register_profile("long", database=None, deadline=None, max_examples=20_000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """A home of its own, for this process and those it starts."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(home))
    for name in ("DATA_HOME", "CONFIG_HOME", "CACHE_HOME"):
        monkeypatch.setenv(f"XDG_{name}", str(home / name.lower()))
    return home


@pytest.fixture
def notices():
    return []


@pytest.fixture
def data_folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def calendar(monkeypatch):
    """The date that the game sees. It is Monday, 2 March 2026, until a test moves it."""

    class Calendar(date):
        now = date(2026, 3, 2)

        @classmethod
        def today(cls):
            return cls.now

    for module in ("storage.open_log", "classroom.lessons", "ui.pages.practice"):
        monkeypatch.setattr(f"rps_desktop.{module}.date", Calendar)
    return Calendar


@pytest.fixture
def log(tmp_path):
    """A player log with Bart, Ron and Ronald, in a folder of its own."""
    path = tmp_path / "class" / "player_log.csv"
    path.parent.mkdir()
    path.write_bytes(b"Bart, 9, 1, 8\nRon, 3, 2, 1\nRonald, 0, 5, 0\n")
    return path
