"""Real processes that share one log, race for a name, get killed, or are other users."""

import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import pytest

from rps_desktop.storage.disk import files
from rps_desktop.storage.repository import CsvRepository
from tests.storage.scenes import WIN, owners, play, totals

ROOT = Path(__file__).parents[2]
PRELUDE = """
import os, sys, time
from pathlib import Path
from rps_desktop.engine.rounds import PlayedRound, Round
from rps_desktop.engine.rules import CLASSIC, Move
from rps_desktop.storage.disk import files
from rps_desktop.errors import LogError, NameRefused
from rps_desktop.storage import players
from rps_desktop.storage.repository import CsvRepository
import filelock
log = Path(sys.argv[1])
repository = CsvRepository(log, [Path(os.environ["XDG_DATA_HOME"])], print)
def win(name):
    played = Round(CLASSIC, "random", Move.PAPER, Move.ROCK)
    snapshot = repository.snapshot or repository.read()
    ids = files.new_id(), snapshot.ids.id_of(name)
    repository.add(PlayedRound(name, played, time.time(), "", *ids), snapshot.facts.id)
"""
needs_root = pytest.mark.skipif(
    sys.platform == "win32" or os.geteuid() != 0, reason="only root can become other users"
)


def start(log, script):
    command = [sys.executable, "-u", "-c", PRELUDE + script, log]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, cwd=ROOT, stdin=pipe, stdout=pipe, text=True)


def run_together(log, script, count):
    """Start processes, let them go at the same moment, and return what each printed."""
    processes = [start(log, f"print('ready'); input()\n{script}") for _ in range(count)]
    for process in processes:
        assert process.stdout.readline() == "ready\n"
    for process in processes:
        process.stdin.write("\n")
        process.stdin.flush()
    outputs = [process.communicate()[0].strip() for process in processes]
    assert [process.returncode for process in processes] == [0] * count
    return outputs


def test_four_processes_add_100_rounds_each(log):
    # As in the game, a round that does not get a lock in time waits for the next save.
    script = """
for _ in range(100):
    win("Ronald")
    while repository.unsaved():
        try:
            repository.save()
        except LogError as error:
            assert "lock" in str(error)
"""
    run_together(log, script, 4)
    assert log.read_bytes() == b"Bart, 9, 1, 8\nRon, 3, 2, 1\nRonald, 400, 5, 0\n"
    assert owners(log) == ["ronald"] * 400


def test_windows_that_start_at_once_save_an_ended_ones_rounds_once(log):
    with start(log, "repository.read(); win('Bart'); win('Bart'); print(); input()") as ended:
        ended.stdout.readline()
        ended.terminate()
    outputs = run_together(log, "repository.save(); repository.close()", 4)
    assert sorted(outputs) == ["", "", "", "2 rounds from last time have now been saved."]
    assert (totals(log)["Bart"], owners(log)) == ((11, 1, 8), ["bart"] * 2)


def test_only_saving_loads_the_slow_and_large_libraries(log, repository):
    play(repository, WIN)
    script = PRELUDE.replace("import filelock", "")
    script += "repository.read(); win('Bart'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script, log], cwd=ROOT, text=True)
    assert "sqlite3" in modules.split()
    assert not {"filelock", "hashlib"} & set(modules.split())


def test_one_of_two_gets_a_new_name(log):
    script = """
try:
    players.add_player(repository, "Zoe")
except NameRefused as error:
    print(error)
"""
    taken = "Zoe is already taken. Please choose another name."
    assert sorted(run_together(log, script, 2)) == ["", taken]
    assert log.read_bytes().count(b"Zoe") == 1


@pytest.mark.skipif(sys.platform == "win32", reason="forks")
def test_a_saver_killed_100_times_loses_no_round_and_doubles_none(log, private_home, monkeypatch):
    log.write_text("".join(f"Player {n}, 0, 0, 0\n" for n in range(300)))
    rest = log.read_bytes().partition(b"\n")[2]
    # Forked from one parent, because a hundred Pythons would take long to start.
    script = """
for _ in sys.stdin:
    if not os.fork():
        os.write(1, b"%d\\n" % os.getpid())
        repository = CsvRepository(log, [Path(os.environ["XDG_DATA_HOME"])], print)
        while True:
            win("Player 0")
            os.write(1, b"+")
            repository.save()
    os.wait()
    print()
"""
    monkeypatch.setattr(files, "LOCK_SECONDS", 0)
    moments, wins = random.Random(1), 0
    with start(log, script) as parent:
        for _ in range(100):
            print(file=parent.stdin, flush=True)
            saver = int(parent.stdout.readline())
            time.sleep(moments.uniform(0, 0.02))
            os.kill(saver, signal.SIGKILL)
            played = wins + parent.stdout.readline().count("+")
            with closing(CsvRepository(log, [private_home / "data_home"], print)) as restarted:
                wins = restarted.save().log.find("Player 0").wins
            assert wins in (played, played + 1)
            assert len(owners(log)) == wins
            assert log.read_bytes().partition(b"\n")[2] == rest
    assert wins > 0


@pytest.fixture
def shared_log():
    """A log that group 4000 may write, outside pytest's folder, which only root may enter."""
    folder = Path(tempfile.mkdtemp())
    log = folder / "player_log.csv"
    log.write_bytes(b"Bart, 0, 0, 0\n")
    for path, mode in ((folder, 0o770), (log, 0o660)):
        os.chown(path, 4001, 4000)
        path.chmod(mode)
    yield log
    shutil.rmtree(folder)


def save_as(user, log):
    # The first lock is taken as root: it imports modules that the others may not read.
    script = f"""
import tempfile
with tempfile.TemporaryDirectory() as folder, files.locked(Path(folder) / "log"):
    os.setgroups([4000])
os.setgid({user}); os.setuid({user}); os.umask(0o077)
win("Bart")
try:
    repository.save()
    print(len(players.rounds_of(repository, "Bart")), "on record")
except OSError as error:
    print(error.strerror)
"""
    return run_together(log, script, 1)[0]


@needs_root
def test_two_users_take_turns_in_a_shared_folder(shared_log):
    outputs = [save_as(user, shared_log) for user in (4002, 4001, 4002)]
    assert outputs == ["1 on record", "2 on record", "3 on record"]
    assert shared_log.read_bytes() == b"Bart, 3, 0, 0\n"
    assert {(p.stat().st_gid, p.stat().st_mode & 0o777) for p in shared_log.parent.iterdir()} == {
        (4000, 0o660)
    }


@needs_root
def test_a_read_only_log_is_respected_and_locks_nobody_out_afterwards(shared_log):
    shared_log.chmod(0o440)
    assert save_as(4001, shared_log) == "Permission denied"
    assert shared_log.read_bytes() == b"Bart, 0, 0, 0\n"
    shared_log.chmod(0o660)
    assert save_as(4002, shared_log) == "1 on record"


@needs_root
def test_a_user_who_may_only_read_does_not_lock_the_owner_out(shared_log):
    shared_log.chmod(0o640)
    assert save_as(4002, shared_log) == "Permission denied"
    assert save_as(4001, shared_log) == "1 on record"
