"""What Windows and macOS do on a share, played by mocks that follow their documentation."""

import errno
import os
import sys
from pathlib import Path

import pytest

from rps_desktop import classroom
from rps_desktop.storage.disk import files
from rps_desktop.storage.repository import CsvRepository
from tests.storage.scenes import WIN, add, owners, play, totals


def test_a_cached_absence_decides_nothing(log, repository, open_repository, monkeypatch):
    def lose_the_share(*_arguments):
        patch.setattr(Path, "read_bytes", lose_the_share)
        raise OSError(errno.EHOSTDOWN, "Host is down")

    def stat_with_cache(path, **options):
        if path.suffix == ".tmp":
            raise FileNotFoundError(errno.ENOENT, "remembered as not found")
        return stat(path, **options)

    stat, other = Path.stat, open_repository()
    with monkeypatch.context() as patch, pytest.raises(OSError, match="Host is down"):
        patch.setattr(files, "put_in_place", lose_the_share)
        play(repository, WIN)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "stat", stat_with_cache)
        other.read()
    play(other, WIN, WIN, WIN)
    repository.save()
    assert (totals(log)["Bart"], owners(log)) == ((13, 1, 8), ["bart"] * 4)


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX locks")
def test_a_share_that_refuses_lockf_takes_rounds_and_changes(log, repository, notices, monkeypatch):
    def refuse(*_arguments):
        raise OSError(errno.ENOTSUP, os.strerror(errno.ENOTSUP))

    monkeypatch.setattr("fcntl.lockf", refuse)
    play(repository, WIN)
    classroom.rename(repository, "Bart", "Bo")
    assert (totals(log)["Bo"], owners(log), notices) == ((10, 1, 8), ["bo"], [])


def test_nobody_holds_the_lock_while_waiting_for_excel(log, repository, monkeypatch):
    play(repository, WIN)
    open_file, tries = Path.open, []

    def open_beside_excel(path, mode="r", *arguments, **options):
        if path == log and mode == "r+b":
            with files.locked(log):
                tries.append("another window got the lock")
            raise PermissionError(errno.EACCES, "Permission denied")
        return open_file(path, mode, *arguments, **options)

    with monkeypatch.context() as patch, pytest.raises(Exception, match="Permission denied"):
        patch.setattr(files, "LOCK_SECONDS", 0)
        patch.setattr(files, "SHARING_SECONDS", 0.05)
        patch.setattr(Path, "open", open_beside_excel)
        play(repository, WIN)
    assert len(tries) > 1


def test_rounds_wait_in_the_local_folder_and_not_in_the_roaming_one(log, tmp_path):
    local, roaming = tmp_path / "local", tmp_path / "roaming"
    repository = CsvRepository(log, [local, roaming], print)
    repository.read()
    add(repository, WIN)
    away = log.parent.rename(tmp_path / "away")
    repository.close()
    away.rename(log.parent)
    assert (len(list(local.glob("waiting/*"))), roaming.exists()) == (1, False)
    repository = CsvRepository(log, [local, roaming], print)
    repository.save()
    repository.close()
    assert totals(log)["Bart"] == (10, 1, 8)
