"""Copies of the files that each release has stored, and windows that open them."""

import os
import shutil
from contextlib import ExitStack, closing

import pytest

from rps_desktop.storage.repository import CsvRepository
from tests.migration.stored import FIXTURES


def fsync(_descriptor):
    """Spares the tests the wait: what a process has written outlives it anyway."""


@pytest.fixture(autouse=True)
def no_syncing(monkeypatch):
    monkeypatch.setattr(os, "fsync", fsync)


@pytest.fixture
def kept(tmp_path):
    """Copies a fixture, and gives the class's log in the copy."""
    return lambda name: shutil.copytree(FIXTURES / name, tmp_path / "school") / "class.csv"


@pytest.fixture
def start(data_folder, notices):
    """Opens a log as a window does, and saves what has been waiting for it."""
    with ExitStack() as afterwards:

        def start(log, folder=data_folder):
            repository = CsvRepository(log, [folder], notices.append)
            afterwards.enter_context(closing(repository)).save()
            return repository

        yield start


@pytest.fixture
def teacher_opens(start, tmp_path):
    """Opens a log as another user, who has no waiting rounds."""
    return lambda log: start(log, tmp_path / "teacher")
