"""Repositories that stand for windows, and what they say to their players."""

import os
import tempfile
from pathlib import Path

import pytest

from rps_desktop.storage.repository import CsvRepository

MEMORY_DISK = "/dev/shm"


@pytest.fixture
def tmp_path(tmp_path):
    """In memory where Linux offers that: on a disk, most of these tests' time goes on syncing."""
    if os.name == "nt" or not os.access(MEMORY_DISK, os.W_OK):
        yield tmp_path
        return
    with tempfile.TemporaryDirectory(dir=MEMORY_DISK) as folder:
        yield Path(folder).resolve()


@pytest.fixture
def record(log):
    return log.with_name("player_log.csv.record.sqlite3")


@pytest.fixture
def open_repository(log, data_folder, notices):
    """Opens a log as a window does, and closes it after the test."""
    opened = []

    def open_repository(path=log, folder=data_folder):
        opened.append(CsvRepository(path, [folder], notices.append))
        opened[-1].read()
        return opened[-1]

    yield open_repository
    for repository in opened:
        repository.close()


@pytest.fixture
def repository(open_repository):
    return open_repository()
