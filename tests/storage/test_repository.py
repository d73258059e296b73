"""One log among other programs: outside edits, vanishing files and permissions."""

import os
import stat
import sys
import tracemalloc

import pytest

from rps_desktop.engine.rules import Outcome
from rps_desktop.storage import files
from rps_desktop.storage.errors import LogError, LogVanished, NameRefused, NotALog
from rps_desktop.storage.repository import CsvRepository

WIN = [("Bart", Outcome.WIN)]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="POSIX links and modes")


@pytest.fixture
def notices():
    return []


@pytest.fixture
def repository(log, notices):
    repository = CsvRepository(log, notices.append)
    repository.load()
    return repository


def backups(log):
    return [path.read_bytes() for path in log.parent.glob("player_log.backup-*.csv")]


def test_an_edit_that_keeps_size_and_time_survives_a_save(log, repository, notices):
    before = log.stat()
    log.write_bytes(log.read_bytes().replace(b"Ron, 3", b"Ron, 7"))
    os.utime(log, ns=(before.st_atime_ns, before.st_mtime_ns))
    repository.add_rounds(WIN)
    assert log.read_bytes() == b"Bart, 10, 1, 8\nRon, 7, 2, 1\nRonald, 0, 5, 0\n"
    assert (notices, backups(log)) == ([], [])


def test_unchanged_bytes_are_not_parsed_again(repository):
    assert repository.add_rounds(WIN) is repository.load()


def test_lower_totals_win_and_leave_one_backup_however_many_windows_look(log, repository, notices):
    other, old = CsvRepository(log), log.read_bytes()
    other.load()
    log.write_bytes(old.replace(b"Bart, 9", b"Bart, 2"))
    other.load()
    assert repository.add_rounds(WIN).find("Bart").wins == 3
    assert backups(log) == [old]
    assert "is kept as player_log.backup-" in notices[0]


def test_a_row_that_has_gone_starts_again_from_the_unsaved_rounds(log, repository, notices):
    log.write_bytes(b"Ron, 3, 2, 1\n")
    repository.add_rounds(WIN)
    assert log.read_bytes() == b"Ron, 3, 2, 1\nBart, 1, 0, 0\n"
    assert "Bart's row had gone" in notices[-1]


@pytest.mark.parametrize(
    ("edit", "error"), [(b"Ron,1,1,1\nBart,x,1,8\n", NameRefused), (b"\x89PNG\r\n", NotALog)]
)
def test_what_cannot_be_read_is_not_written_to(log, repository, edit, error):
    log.write_bytes(edit)
    with pytest.raises(error):
        repository.add_rounds(WIN)
    assert log.read_bytes() == edit


def test_a_copy_rescues_rounds_whose_row_needs_mending(log, repository, tmp_path):
    log.write_bytes(b"Ron,1,1,1\nBart,x,1,8\n")
    repository.load()
    repository.save_copy(tmp_path / "copy.csv", WIN)
    assert (tmp_path / "copy.csv").read_bytes() == b"Ron,1,1,1\nBart,x,1,8\nBart,1,0,0\n"


def test_a_vanished_file_or_folder_is_not_made_again(log, repository, tmp_path):
    log.unlink()
    with pytest.raises(LogVanished):
        repository.add_rounds(WIN)
    assert not log.exists()
    log.parent.rename(tmp_path / "away")
    with pytest.raises(LogError, match="folder"):
        repository.add_rounds(WIN)
    assert not log.parent.exists()


def test_an_oversized_file_is_refused_unread(log):
    os.truncate(log, 16 * 2**20 + 1)
    tracemalloc.start()
    with pytest.raises(NotALog, match="larger than 16 MiB"):
        CsvRepository(log).load()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 2**20


def test_a_folder_is_refused(log):
    with pytest.raises(NotALog, match="folder"):
        CsvRepository(log.parent).load()


@posix_only
def test_a_link_is_followed(log, tmp_path):
    link = tmp_path / "link.csv"
    link.symlink_to(log)
    CsvRepository(link).add_rounds(WIN)
    assert link.is_symlink()
    assert log.read_bytes().startswith(b"Bart, 10, 1, 8\n")


@posix_only
@pytest.mark.parametrize("mode", [0o600, 0o666])
def test_the_log_and_the_files_beside_it_have_its_mode(log, repository, mode):
    log.chmod(mode)
    log.write_bytes(b"Bart, 0, 0, 0\n")
    repository.add_rounds(WIN)
    assert [stat.S_IMODE(path.stat().st_mode) for path in log.parent.iterdir()] == [mode] * 3


def test_a_sharing_error_is_tried_again_where_the_system_has_them(monkeypatch):
    monkeypatch.setattr(files, "SHARING_SECONDS", 60)
    errors = [PermissionError(), PermissionError()]

    def replace():
        if errors:
            raise errors.pop()
        return "done"

    assert files.patiently(replace) == "done"
