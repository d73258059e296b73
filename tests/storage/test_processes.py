"""Real processes that share one log, race for a name, get killed, or are other users."""

import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from rps_desktop.engine.rules import Outcome
from rps_desktop.storage import files
from rps_desktop.storage.repository import CsvRepository

PRELUDE = """
import os, sys
from pathlib import Path
from rps_desktop.engine.rules import *
from rps_desktop.engine.rounds import Round
from rps_desktop.storage import files
from rps_desktop.storage.errors import *
from rps_desktop.engine.rounds import Entry
from rps_desktop.storage.ledger import Ledger
files.load_lock_library()
ledger = Ledger(Path(sys.argv[1]), print)
repository = ledger.repository
"""
needs_root = pytest.mark.skipif(
    sys.platform == "win32" or os.geteuid() != 0, reason="only root can become other users"
)


def start(log, script):
    command = [sys.executable, "-u", "-c", PRELUDE + script, log]
    root = Path(__file__).parents[2]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, cwd=root, stdin=pipe, stdout=pipe, text=True)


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


def test_four_processes_add_200_rounds_each(log):
    # As in the game, a round that does not get the lock in time waits for the next save.
    script = """
for _ in range(200):
    while True:
        try:
            repository.add_rounds([("Ronald", Outcome.WIN)])
            break
        except LogError as error:
            assert "lock" in str(error)
"""
    assert run_together(log, script, 4) == [""] * 4
    assert log.read_bytes() == b"Bart, 9, 1, 8\nRon, 3, 2, 1\nRonald, 800, 5, 0\n"


def test_one_of_two_gets_a_new_name(log):
    script = """
try:
    repository.add_player("Zoe")
except NameRefused as error:
    print(error)
"""
    taken = "Zoe is already taken. Please choose another name."
    assert sorted(run_together(log, script, 2)) == ["", taken]
    assert log.read_bytes().count(b"Zoe") == 1


@pytest.mark.skipif(sys.platform == "win32", reason="forks")
def test_a_saver_killed_100_times_leaves_a_whole_file_and_a_free_lock(log, monkeypatch):
    log.write_text("".join(f"Player {n}, 0, 0, 0\n" for n in range(300)))
    rest = log.read_bytes().partition(b"\n")[2]
    # Forked from one parent, because a hundred Pythons would take long to start.
    script = """
for _ in sys.stdin:
    if not os.fork():
        print(os.getpid())
        while True:
            repository.add_rounds([("Player 0", Outcome.WIN)])
            os.write(1, b"+")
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
            confirmed = wins + parent.stdout.readline().count("+")
            wins = CsvRepository(log).add_rounds([("Player 0", Outcome.TIE)]).find("Player 0").wins
            assert wins in (confirmed, confirmed + 1)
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
ledger.unsaved.append(Entry("Bart", Round(CLASSIC, "random", Move.PAPER, Move.ROCK), 0))
try:
    ledger.save()
    ledger.write_history()
    print(len(ledger.rounds_of("Bart")), "on record")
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
