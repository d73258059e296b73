"""A migration that is killed or fails at any write loses nothing, and the next start ends it."""

import errno
import itertools
import os
import shutil
import sqlite3
import sys
import traceback
from contextlib import closing, suppress

import filelock  # noqa: F401 (once, and not again in every child)
import pytest

from rps_desktop import classroom
from rps_desktop.classroom import Cause
from rps_desktop.errors import STORAGE_ERRORS
from rps_desktop.storage import backups
from rps_desktop.storage.disk import files
from rps_desktop.storage.migration import old_files, upgrade
from rps_desktop.storage.record import database
from rps_desktop.storage.repository import CsvRepository
from tests.migration.stored import FIXTURES, history_of, leave_waiting, outcomes
from tests.pupils import contents, write
from tests.storage.scenes import totals

# Between two of these calls, it makes no difference when the process dies.
WRITING_CALLS = {"write", "replace", "rename", "unlink", "mkdir", "backup", "commit"}
KILLED = 9


def no_space(*_arguments):
    raise OSError(errno.ENOSPC, "No space left on device")


def is_killed(action, step):
    """Do `action` in a process that dies before one of its writes, if it has that many."""
    if child := os.fork():
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert code in (0, KILLED)
        return code == KILLED
    calls = itertools.count()

    def watch(_frame, event, function):
        is_call = event == "c_call" and not isinstance(function.__self__, str)
        if is_call and function.__name__ in WRITING_CALLS and next(calls) == step:
            os._exit(KILLED)

    try:
        sys.setprofile(watch)
        action()
        os._exit(0)
    except BaseException:
        traceback.print_exc()
        os._exit(1)


@pytest.mark.skipif(sys.platform == "win32", reason="forks")
# The children use no lock that another thread of this process could hold.
@pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")
def test_a_kill_at_every_write(tmp_path):
    folder = tmp_path / "school"
    log, lock = folder / "class.csv", FIXTURES / "format_3_locked/.player_log.csv.class-lock.json"

    def restart():
        with closing(CsvRepository(log, [folder / "data"], lambda _notice: None)) as repository:
            return repository.save()

    for step in itertools.count():
        shutil.copytree(FIXTURES / "format_2", folder)
        shutil.copy(lock, folder / ".class.csv.class-lock.json")
        write(folder / "class.backup-1234abcd-2026-03-02-091504.csv", "Rene, 1, 0, 0\n")
        before = set(contents(folder).values())
        leave_waiting(folder / "data", log, "Rene", "RSP", progress=[0, 1, 2])
        write(folder / ".class.csv.0123456789ab-2.tmp", "")
        was_killed = is_killed(restart, step)
        assert restart().is_class_locked
        assert totals(log) == {"Renée": (3, 3, 0), "Al": (1, 0, 0)}
        assert outcomes(log) == {"renée": "WLLTWL", "al": "W"}
        assert [each.cause for each in backups.list_backups(log)] == [Cause.UPGRADE, Cause.OTHER]
        assert before <= set(contents(folder).values())
        assert not old_files.are_beside(log)
        shutil.rmtree(folder)
        if not was_killed:
            break
    assert step > 20


def test_the_old_files_stay_while_the_record_may_yet_be_undone(kept, start, tmp_path, monkeypatch):
    log = kept("format_2")
    old_files.back_up(log, log.read_bytes())
    record, working = database.record_of(log), tmp_path / "working"
    with closing(sqlite3.connect(working)) as first:
        first.executescript("PRAGMA cache_size = 1; PRAGMA cache_spill = 1; BEGIN")
        first.execute("CREATE TABLE facts AS SELECT zeroblob(200000)")
        shutil.copy(working, record)
        shutil.copy(database.journal_of(working), database.journal_of(record))
    assert record.stat().st_size
    # Another window is writing the record and holds the lock. Then it is killed.
    with monkeypatch.context() as patch, files.locked(log):
        patch.setattr(files, "LOCK_SECONDS", 0)
        start(log)
    assert outcomes(start(log).path) == {"renée": "WLL", "al": "W"}


@pytest.mark.parametrize("is_backup_whole", [False, True])
def test_trying_again_on_a_full_disk_piles_up_no_backups(kept, start, monkeypatch, is_backup_whole):
    log, write_whole = kept("format_2"), files.write_whole

    def write_only_the_history(path, *arguments):
        (write_whole if path.suffix == ".sqlite3" else no_space)(path, *arguments)

    with monkeypatch.context() as patch:
        if is_backup_whole:
            patch.setattr(upgrade, "fill", no_space)
        else:
            patch.setattr(files, "write_whole", write_only_the_history)
        for _ in range(3):
            with suppress(*STORAGE_ERRORS):
                start(log)
    assert history_of(log).exists()
    assert len(list(backups.folder_of(log).glob("*.sqlite3"))) == is_backup_whole
    assert len(classroom.backups(start(log))) == 1
    assert outcomes(log) == {"renée": "WLL", "al": "W"}
