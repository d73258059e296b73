"""The round history, and that no trouble with it reaches the log."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from rps_desktop.engine.rounds import Entry, Match, Round
from rps_desktop.engine.rules import CLASSIC, LIZARD_SPOCK, Move
from rps_desktop.storage.ledger import Ledger

WIN = Round(CLASSIC, "random", Move.PAPER, Move.ROCK)
LOST_MATCH = Round(LIZARD_SPOCK, "habit", Move.SPOCK, Move.LIZARD, Match(3, 1, 2))


@pytest.fixture
def notices():
    return []


@pytest.fixture
def ledger(log, notices):
    return Ledger(log, notices.append)


@pytest.fixture
def history(log):
    return log.with_name("player_log.csv.history.sqlite3")


def play(ledger, *rounds, name="Bart"):
    ledger.unsaved += [Entry(name, played, 1.5) for played in rounds]
    ledger.save()
    ledger.write_history()


def reopened(log, name="Bart"):
    ledger = Ledger(log, pytest.fail)
    ledger.repository.load()
    return ledger.rounds_of(name)


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def test_rounds_and_matches_are_kept_by_player(log, ledger, history, notices):
    hostile = "Rob'); DROP TABLE rounds;--"
    ledger.add_player(hostile)
    play(ledger, WIN, LOST_MATCH)
    play(ledger, WIN, name=hostile)
    assert (reopened(log, "BART"), reopened(log, hostile)) == ([WIN, LOST_MATCH], [WIN])
    assert sql(history, "PRAGMA user_version") == [(1,)]
    assert sql(history, "PRAGMA journal_mode") == [("delete",)]
    assert notices == []


def test_a_new_player_inherits_nothing(log, ledger, history):
    play(ledger, WIN, LOST_MATCH)
    log.write_bytes(b"Ron, 3, 2, 1\n")
    ledger.add_player("bart")
    assert sql(history, "SELECT * FROM rounds") == []


def test_the_log_has_the_last_word(log, ledger):
    play(ledger, WIN, LOST_MATCH, WIN)
    log.write_bytes(b"Bart, 1, 1, 0\n")
    assert reopened(log) == [LOST_MATCH, WIN]


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b"garbage" * 100),
        lambda path: path.write_bytes(path.read_bytes()[:4096] + b"\xff" * 8192),
        lambda path: sql(path, "DROP TABLE rounds"),
        lambda path: sql(path, "PRAGMA user_version = 0"),
        lambda path: sql(path, "UPDATE rounds SET players_move = 'Spock'"),
        lambda path: sql(path, "UPDATE rounds SET rules = x'ff'"),
    ],
)
def test_a_damaged_history_is_set_aside(log, ledger, history, notices, damage):
    play(ledger, WIN)
    damage(history)
    damaged = history.read_bytes()
    assert ledger.rounds_of("Bart") == []
    play(ledger, LOST_MATCH)
    assert [path.read_bytes() for path in log.parent.glob("*.damaged-*")] == [damaged]
    assert ["damaged" in notice for notice in notices] == [True]
    assert reopened(log) == [LOST_MATCH]


def test_a_newer_history_is_left_untouched(log, ledger, history, notices):
    sql(history, "PRAGMA user_version = 2")
    newer = history.read_bytes()
    ledger.add_player("Zoe")
    play(ledger, WIN)
    play(ledger, WIN)
    assert history.read_bytes() == newer
    assert ["newer version" in notice for notice in notices] == [True]
    assert log.read_bytes().startswith(b"Bart, 11, 1, 8\n")


def test_rounds_wait_while_the_history_is_locked(log, ledger, history, notices):
    play(ledger, WIN)
    with closing(sqlite3.connect(history)) as stranger:
        stranger.execute("BEGIN EXCLUSIVE")
        play(ledger, WIN)
        play(ledger, WIN)
    assert log.read_bytes().startswith(b"Bart, 12, 1, 8\n")
    assert ["locked" in notice for notice in notices] == [True]
    play(ledger, LOST_MATCH)
    assert reopened(log) == [WIN, WIN, WIN, LOST_MATCH]


def test_a_missing_history_begins_again(log, ledger, history, notices):
    play(ledger, WIN)
    history.unlink()
    play(ledger, LOST_MATCH)
    assert ["has gone" in notice for notice in notices] == [True]
    assert reopened(log) == [LOST_MATCH]


def test_the_files_of_format_1_still_open(tmp_path):
    folder = shutil.copytree(Path(__file__).parents[1] / "fixtures" / "format_1", tmp_path / "old")
    ledger = Ledger(folder / "class.csv", pytest.fail)
    assert list(ledger.repository.load().players.values()) == [
        ("Renée", 2, 1, 1),
        ('=Al, "the pal"', 0, 1, 0),
    ]
    assert ledger.rounds_of("Renée") == [
        Round(CLASSIC, "random", Move.ROCK, Move.ROCK),
        Round(CLASSIC, "mind-reader", Move.ROCK, Move.PAPER),
        Round(LIZARD_SPOCK, "habit", Move.SPOCK, Move.ROCK),
        Round(LIZARD_SPOCK, "habit", Move.LIZARD, Move.PAPER, Match(3, 2, 0)),
    ]
