"""What the tests of saving share: playing through a repository, and looking at the files."""

import itertools
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

from rps_desktop.engine.challenge import DUEL
from rps_desktop.engine.rounds import Match, Round
from rps_desktop.engine.rules import CLASSIC, LIZARD_SPOCK, Move
from rps_desktop.storage import players
from rps_desktop.storage.opening import read_rounds
from rps_desktop.storage.reader import LogReader
from tests.pupils import add_round, add_throws

WIN = Round(CLASSIC, "random", Move.PAPER, Move.ROCK)
LOSS = Round(CLASSIC, "habit", Move.ROCK, Move.PAPER)
LOST_MATCH = Round(LIZARD_SPOCK, "habit", Move.SPOCK, Move.LIZARD, Match(3, 1, 2))

_clock = itertools.count(1_700_000_000.5)


def add(repository, *rounds, name="Bart", challenge=""):
    """Play as whoever had this name when the window last looked at the log."""
    return [add_round(repository, name, played, next(_clock), challenge) for played in rounds]


def play(repository, *rounds, name="Bart", challenge=""):
    add(repository, *rounds, name=name, challenge=challenge)
    return repository.save()


def bluff(repository, script, name="Bart", challenge=""):
    """Play the Bluffer, and save."""
    add_throws(repository, name, script, challenge)
    return repository.save()


def script_of(snapshot, key="bart"):
    """A player's try at the current challenge, in the letters that `bluff` takes."""
    return "".join(
        each.round.outcome.name[0] if each.scene.startswith(DUEL) else "t"
        for each in snapshot.tries[key]
    )


def scores(tries):
    """Each player's score, and how many of the three rules are behind them."""
    return {name: (each.score, each.parts_done) for name, each in tries.items()}


def rounds_of(repository, name="Bart"):
    return [each.round for each in players.rounds_of(repository, name)]


def totals(log):
    """The log on the disk, as {name: (wins, losses, ties)}."""
    return {player.name: player[1:] for player in LogReader(log).load().players.values()}


def recorded(log):
    return read_rounds(log.resolve(), LogReader(log).load())


def owners(log):
    """The key of each recorded round."""
    return [each.name for each in recorded(log)]


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


@contextmanager
def held_by_another_program(record, statements):
    """Keep a transaction open on a record. A process's locks do not meet its own."""
    script = (
        "import sqlite3, sys; database = sqlite3.connect(sys.argv[1]);"
        " database.executescript(sys.argv[2]); print(flush=True); sys.stdin.read()"
    )
    command = [sys.executable, "-S", "-c", script, record, statements]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline().isspace()
        yield process
