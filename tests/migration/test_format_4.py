"""The files of the present format, as they were first written, still open."""

import json
import os
from zlib import crc32

import pytest

from rps_desktop import classroom
from rps_desktop.classroom import Cause
from rps_desktop.control.player_preferences import PlayerPreferences
from rps_desktop.control.preferences import Preferences
from rps_desktop.control.sign_in import load_player
from rps_desktop.engine.opponents import Habit
from rps_desktop.engine.rules import LIZARD_SPOCK
from rps_desktop.storage.record.database import record_of
from tests.migration.stored import finish_with_rocks, outcomes
from tests.pupils import write
from tests.storage.scenes import LOST_MATCH, WIN, rounds_of, sql, totals

CODE = "512547"
PUZZLE = "SPRSSPRSSPRSSPRPRRRRRRRRRRRRRRSPSPSPSPSPSPSPS"
OUTCOMES = PUZZLE.translate(str.maketrans("SPR", "WLT"))


@pytest.fixture
def log(kept):
    """Renée, once Rene, has two rounds and three of a try. Its fourth waits in `data`."""
    log = kept("format_4")
    (waiting,), (last_saved,) = log.parent.glob("data/waiting/*"), log.parent.glob("data/last_*/*")
    write(waiting, waiting.read_text().replace('"/school/class.csv"', json.dumps(str(log))))
    last_saved.rename(last_saved.with_name(f"{crc32(os.fsencode(log)):08x}"))
    return log


def test_the_log_has_its_rounds_and_the_try_goes_on_with_the_waiting_one(log, start, notices):
    sql(record_of(log), "UPDATE facts SET challenge_ends = 4102444800")
    repository, played = start(log, log.parent / "data"), "WL" + OUTCOMES[:4]
    assert totals(log) == {"Renée": tuple(map(played.count, "WLT")), "Al": (0, 0, 0)}
    assert rounds_of(repository, "Renée")[:2] == [WIN, LOST_MATCH]
    assert outcomes(log) == {"renée": played}
    assert finish_with_rocks(repository, "Renée") == (4, PUZZLE)
    assert repository.snapshot.ids.first_called("Rude").name_key is None
    assert notices == ["1 round from last time has now been saved."]


def test_the_lock_the_past_term_and_the_backup_open(log, start):
    (term,) = log.parent.glob("class.term-*.csv")
    assert (outcomes(term), start(term).snapshot.is_class_locked) == ({"al": "WW"}, True)
    repository = start(log)
    repository.class_codes = Preferences(log.parent / "data").class_codes.known
    assert classroom.lock_of(repository).code_among(repository.class_codes) == CODE
    ((backup, names),) = classroom.names_changed(repository).items()
    assert (backup.cause, names) == (Cause.RENAME, [("Rene", "Renée")])
    classroom.restore(repository, backup)
    assert outcomes(log) == {"rene": "WL" + OUTCOMES[:3]}


@pytest.mark.parametrize("is_older", [False, True])
def test_the_last_saved_round_is_missed_if_older_files_are_put_back(log, start, is_older):
    if is_older:
        (term,) = log.parent.glob("class.term-*.csv")
        record_of(term).replace(record_of(log))
        term.replace(log)
    assert bool(start(log, log.parent / "data").read().lost_round) == is_older


def test_the_settings_open(qapp, log, start, monkeypatch):
    monkeypatch.setattr("PySide6.QtCore.QSysInfo.machineHostName", lambda: "room-5")
    repository, remembered = start(log), PlayerPreferences(Preferences(log.parent / "data"))
    who = load_player("Renée", repository).player
    assert remembered.last_player(repository.snapshot) == "Renée"
    assert remembered.setup_of(who) == (LIZARD_SPOCK, "habit", 3)
    assert remembered.solved_habits(who) == {Habit.COPY}
