"""Settings that were stored under a name go to the player who had it, and to nobody else."""

import os

import pytest

from rps_desktop import classroom
from rps_desktop.storage import players
from rps_desktop.storage.migration.user_data import read_settings

AFTER_RUDE = "ce5668ab12de"


@pytest.fixture
def repository(kept, start):
    """Rene has become Renée, and then Rude was removed. Al is there too."""
    return start(kept("format_2"))


def migrated(repository, opponents, followed=None, last_player="Al"):
    """What is read from settings that have these `opponents` by name."""
    log, snapshot = repository.path, repository.read()
    old = {f"player_{key.encode().hex()}/opponent": each for key, each in opponents.items()}
    old[f"last_player/{os.fsencode(f'room-5:{log}').hex()}"] = last_player
    if followed is not None:
        old[f"followed/{os.fsencode(log).hex()}"] = f"to-{followed}"
    return read_settings(old, log, snapshot.log.players, "room-5")


def opponent_of(name, settings, repository):
    return settings.by_player.get(repository.read().ids.id_of(name), {}).get("opponent")


@pytest.mark.parametrize(
    ("opponents", "followed"),
    [
        ({"rene": "habit"}, ""),
        ({"rene": "habit", "renée": "random"}, ""),
        ({"rene": "random", "renée": "habit"}, AFTER_RUDE),
        ({"rene": "habit"}, None),
        ({"rene": "random", "renée": "habit"}, None),
    ],
)
def test_settings_follow_an_old_rename_and_leave_nothing_under_the_name(
    repository, opponents, followed
):
    settings = migrated(repository, opponents, followed)
    players.add_player(repository, "Rene")
    assert opponent_of("Renée", settings, repository) == "habit"
    assert opponent_of("Rene", settings, repository) is None


@pytest.mark.parametrize("followed", [None, "", AFTER_RUDE])
@pytest.mark.parametrize("newcomer", ["Al", "Zoe"])
def test_settings_that_turn_up_late_follow_a_later_rename(repository, followed, newcomer):
    classroom.rename(repository, "Al", "Alan")
    players.add_player(repository, newcomer)
    settings = migrated(repository, {"al": "habit"}, followed)
    assert opponent_of("Alan", settings, repository) == "habit"
    assert opponent_of("Al", settings, repository) is None
    assert repository.read().current_player(*settings.last_player)[1] == "Alan"


def test_the_last_player_follows_a_rename_that_this_user_had_not_seen(repository):
    settings = migrated(repository, {}, followed="", last_player="Rene")
    assert repository.read().current_player(*settings.last_player)[1] == "Renée"


def test_the_settings_of_another_logs_player_stay_out(repository):
    assert migrated(repository, {"zoe": "habit"}).by_player == {}
