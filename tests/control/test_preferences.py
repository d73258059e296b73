"""What is remembered between runs, and which log is opened."""

import pytest

from rps_desktop import language, paths
from rps_desktop.control.player_preferences import PlayerPreferences
from rps_desktop.control.preferences import (
    MAX_SETTINGS_BYTES,
    SYSTEM_LANGUAGE,
    LogChoice,
    Preferences,
    portable_settings,
)
from rps_desktop.control.sign_in import SignedIn
from rps_desktop.engine.rounds import GameSetup
from rps_desktop.engine.rules import LIZARD_SPOCK

CHOSEN = GameSetup(LIZARD_SPOCK, "habit", 5)
BART = SignedIn("class", "1", "Bart")


@pytest.fixture
def players(preferences):
    return PlayerPreferences(preferences)


def test_choices_outlast_the_run(preferences):
    defaults = (preferences.theme, preferences.language, preferences.reduce_motion)
    assert defaults == ("System", SYSTEM_LANGUAGE, False)
    preferences.theme, preferences.language = "Dark", language.ENGLISH
    for reduce in (True, False):
        preferences.reduce_motion = reduce
        preferences.write_now()
        later = Preferences(preferences.folder)
        assert (later.theme, later.language) == ("Dark", language.ENGLISH)
        assert later.reduce_motion is reduce


def test_only_a_named_log_and_the_default_one_are_made(preferences, tmp_path, monkeypatch):
    named, last, portable = (tmp_path / name for name in ("named", "last", "portable"))
    monkeypatch.setattr(paths, "portable_log", lambda: None)
    assert preferences.choose_log(None) == (preferences.folder / paths.LOG_NAME, True, True)
    preferences.remember_log(last)
    assert preferences.choose_log(None) == (last, False, False)
    monkeypatch.setattr(paths, "portable_log", lambda: portable)
    assert preferences.choose_log(None) == LogChoice(portable)
    assert preferences.choose_log(named) == (named, True, False)


@pytest.mark.parametrize("best_of", [0, 3, 5, 7, 21])
def test_every_match_length_is_remembered_for_its_player_alone(players, best_of):
    players.remember_setup(BART, CHOSEN._replace(best_of=best_of))
    assert players.setup_of(BART._replace(name="Bo")) == CHOSEN._replace(best_of=best_of)
    for other in (BART._replace(id="2"), BART._replace(log_id="other"), None):
        assert players.setup_of(other) == GameSetup(best_of=0)


def test_an_enormous_settings_file_is_passed_over_and_left_alone(qapp, tmp_path):
    enormous = tmp_path / "settings.ini"
    with enormous.open("wb") as file:
        file.write(b"[General]\ntheme=Light\n")
        file.truncate(MAX_SETTINGS_BYTES + 1)
    preferences = Preferences(tmp_path)
    assert preferences.theme == "System"
    preferences.theme = "Dark"
    preferences.write_now()
    assert Preferences(tmp_path).theme == "Dark"
    assert enormous.stat().st_size == MAX_SETTINGS_BYTES + 1


def test_a_portable_folder_is_tried_since_windows_calls_every_one_writable(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "is_bundle", lambda: True)
    monkeypatch.setattr("os.access", lambda *_: True)
    usual = tmp_path / "usual.ini"
    monkeypatch.setattr(paths, "portable_log", lambda: tmp_path / "takes no file" / "log.csv")
    assert portable_settings(usual) is None
    monkeypatch.setattr(paths, "portable_log", lambda: tmp_path / "log.csv")
    assert portable_settings(usual) == tmp_path / "settings.ini"
    assert list(tmp_path.iterdir()) == []


def test_only_the_tenth_round_against_random_brings_the_invitation(players):
    rounds = [number for number in range(1, 40) if players.count_round_against_random(BART)]
    assert rounds == [10]
