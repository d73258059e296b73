"""Ending the process, or failing a call, at every step of every write, and then counting."""

import errno
import itertools
import os
import shutil
import signal
import sqlite3
import sys
import traceback
from contextlib import closing, suppress
from functools import partial

import filelock  # noqa: F401 (once, and not again in every child)
import pytest

from rps_desktop.errors import STORAGE_ERRORS, NameTaken
from rps_desktop.storage import backups, held_back, new_logs, players
from rps_desktop.storage.disk import files
from rps_desktop.storage.repository import CsvRepository
from tests.storage.scenes import LOSS, WIN, add, owners, play, recorded, totals

resource = pytest.importorskip("resource", reason="forks")
# The children use no lock that another thread of this process could hold.
pytestmark = pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")

# Between two of these calls, it makes no difference when the process dies.
WRITING_CALLS = {"write", "fsync", "ftruncate", "replace", "rename", "unlink", "commit", "backup"}
DATABASE_CALLS = {"execute", "executemany", "executescript", "commit", "backup"}
STOPPED = 9
# SQLite writes pages in their order, and each change of a log touches the last of a small record.
ALL_PAGES_BUT_THE_LAST = 9 * 4096


def fsync(_descriptor):
    """Spares the tests the wait: what a process has written outlives it anyway."""


def die(_call):
    os._exit(STOPPED)


def fail(call):
    if call in DATABASE_CALLS:
        raise sqlite3.OperationalError("database or disk is full")
    raise OSError(errno.ENOSPC, "No space left on device")


def fail_to_write(call):
    """The same at fewer steps, since all failures between two writes leave the same files."""
    fail(call)


def fail_in_commit(_call):
    """From now on the system refuses SQLite's last page, when the others are written already."""
    limit_files(ALL_PAGES_BUT_THE_LAST)


def die_in_commit(_call):
    """The same, but the system ends the process."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    limit_files(ALL_PAGES_BUT_THE_LAST)


def limit_files(size=None):
    _limit, most = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size or most, most))


STEPS = {
    die: WRITING_CALLS,
    fail: WRITING_CALLS | DATABASE_CALLS | {"open", "mkdir"},
    fail_to_write: WRITING_CALLS,
    die_in_commit: {"commit", "backup", "replace"},
    fail_in_commit: {"commit", "backup", "replace"},
}
KILLS = (die, die_in_commit)
mishaps = pytest.mark.parametrize("mishap", [*KILLS, fail, fail_in_commit])


def in_child(work):
    """Do `work` in a process that ends without closing anything. Returns whether it was stopped."""
    if child := os.fork():
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert code in (0, STOPPED, -signal.SIGXFSZ)
        return code != 0
    try:
        os._exit(STOPPED if work() else 0)
    except BaseException:
        traceback.print_exc()
        os._exit(1)


def disturbed(action, step, mishap):
    """Do `action` with a mishap before one of its calls. Returns False if it has too few."""
    calls, has_happened = itertools.count(), False

    def watch(frame, event, function):
        nonlocal has_happened
        is_fsync = event == "call" and frame.f_code is fsync.__code__
        is_built_in = event == "c_call" and not isinstance(function.__self__, str)
        name = function.__name__ if is_built_in else "fsync" if is_fsync else ""
        if name in STEPS[mishap] and next(calls) == step:
            has_happened = True
            mishap(name)

    sys.setprofile(watch)
    try:
        with suppress(*STORAGE_ERRORS):
            action()
    finally:
        sys.setprofile(None)
        limit_files()
    return has_happened


@pytest.fixture
def window(log, data_folder):
    """Starts the game, without looking at the log yet."""
    return lambda path=log, folder=data_folder: CsvRepository(path, [folder], lambda _notice: None)


@pytest.fixture
def after_each_step(window, tmp_path, tmp_path_factory, monkeypatch):
    """Disturbs each step of an action in turn, each time with the files as they were at first.

    It gives the window in which the action failed, or after a kill a new one.
    """
    monkeypatch.setattr(os, "fsync", fsync)
    monkeypatch.setattr("rps_desktop.storage.reader.RENAME_GAP_SECONDS", 0)

    def after_each_step(mishap, action, prepare=lambda _repository: None):
        def disturb(repository, step):
            prepare(repository)
            return disturbed(partial(action, repository), step, mishap)

        kept = shutil.copytree(tmp_path, tmp_path_factory.mktemp("kept") / "files")
        has_torn_a_commit = False
        for step in itertools.count():
            shutil.rmtree(tmp_path)
            shutil.copytree(kept, tmp_path)
            with closing(window()) as repository:
                if mishap in KILLS:
                    has_happened = in_child(partial(disturb, repository, step))
                else:
                    has_happened = disturb(repository, step)
                has_torn_a_commit |= any(p.stat().st_size for p in tmp_path.rglob("*-journal"))
                yield repository
            if not has_happened:
                break
        assert step > 0
        assert has_torn_a_commit or mishap is not die_in_commit

    return after_each_step


def three_wins(repository):
    repository.read()
    add(repository, WIN, WIN, WIN)


@pytest.fixture
def played_log(window):
    """Bart has lost once more, which the record knows."""
    with closing(window()) as repository:
        repository.read()
        play(repository, LOSS)


# What people do next.


def nothing(_repository, _log):
    pass


def edit_by_hand(_repository, log):
    log.write_bytes(log.read_bytes() + b"Eva, 1, 2, 3\n")


def copy_without_temporary_files(_repository, log):
    old = log.parent.rename(log.parent.with_name("old"))
    shutil.copytree(old, log.parent, ignore=shutil.ignore_patterns("*.tmp"))


def rescue(repository, log):
    copy = log.parent.with_name("rescued.csv")
    new_logs.save_as(repository, copy)
    repository.save()
    repository.close()
    return copy


def save_as_and_put_back(repository, log):
    shutil.copy(rescue(repository, log), log)


def save_as_without_the_folder_and_put_back(repository, log):
    if repository.snapshot is None:
        repository.read()
    away = log.parent.rename(log.parent.with_name("away"))
    copy = rescue(repository, log)
    away.rename(log.parent)
    shutil.copy(copy, log)


PUT_BACK = [save_as_and_put_back, save_as_without_the_folder_and_put_back]
SEQUELS = [nothing, edit_by_hand, copy_without_temporary_files, *PUT_BACK]
mishaps_and_sequels = pytest.mark.parametrize(
    ("mishap", "sequel"),
    [(fail, nothing), *itertools.product([*KILLS, fail_to_write, fail_in_commit], SEQUELS)],
)


@pytest.fixture
def go_on(log, window, data_folder, tmp_path):
    """After the sequel another computer saves a loss, and this one saves and starts again."""

    def go_on(repository, sequel):
        sequel(repository, log)
        with closing(window(folder=tmp_path / "elsewhere")) as other:
            other.read()
            play(other, LOSS)
        repository.save()
        repository.close()
        with closing(window()) as restarted:
            snapshot = restarted.save()
        assert (snapshot.held_back, snapshot.lost_round) == ([], "")
        assert not any(path.stat().st_size for path in data_folder.glob("waiting/*"))
        assert list(log.parent.glob("*.damaged-*")) == list(log.parent.glob(".*.[0-9].tmp")) == []
        found = totals(log)
        assert found.pop("Eva", None) == ((1, 2, 3) if sequel is edit_by_hand else None)
        return found

    return go_on


def wins_on_record(log):
    return sum(each.round == WIN for each in recorded(log))


@pytest.mark.parametrize("sequel", SEQUELS)
@mishaps
def test_a_save(log, played_log, after_each_step, go_on, mishap, sequel):
    for repository in after_each_step(mishap, CsvRepository.save, three_wins):
        assert totals(log)["Bart"] in [(9, 2, 8), (12, 2, 8)]
        assert go_on(repository, sequel) == {
            "Bart": (12, 3, 8),
            "Ron": (3, 2, 1),
            "Ronald": (0, 5, 0),
        }
        # A file that is put back comes without the record of its rounds.
        assert wins_on_record(log) in ([0, 3] if sequel in PUT_BACK else [3])


@mishaps_and_sequels
def test_adding_a_player(log, played_log, window, after_each_step, go_on, mishap, sequel):
    add_zoe = partial(players.add_player, name="Zoe")
    for repository in after_each_step(mishap, add_zoe, three_wins):
        was_added = "Zoe" in totals(log)
        found = go_on(repository, sequel)
        assert found["Bart"] == (12, 3, 8)
        # A window that has lost its folder cannot know whether the rename went through.
        assert ("Zoe" in found) == was_added or sequel is save_as_without_the_folder_and_put_back
        with closing(window()) as later:
            with suppress(NameTaken):
                add_zoe(later)
            play(later, WIN, name="Zoe")
        assert (totals(log)["Zoe"], owners(log).count("zoe")) == ((1, 0, 0), 1)


@mishaps_and_sequels
def test_taking_in_an_outside_edit(log, played_log, after_each_step, go_on, mishap, sequel):
    before = log.read_bytes()
    log.write_bytes(before.replace(b"Ron, 3", b"Ron, 1").replace(b"Ronald", b"Don"))
    for repository in after_each_step(mishap, CsvRepository.read):
        assert go_on(repository, sequel) == {"Bart": (9, 3, 8), "Ron": (1, 2, 1), "Don": (0, 5, 0)}
        kept = [each.path for each in backups.list_backups(log)]
        assert {(path.read_bytes(), *owners(path)) for path in kept} == {(before, "bart")}


@mishaps
def test_a_row_that_changed_its_name(log, window, played_log, after_each_step, mishap):
    log.write_bytes(log.read_bytes().replace(b"Bart", b"Bo"))
    for repository in after_each_step(mishap, CsvRepository.read):
        repository.read()
        play(repository, WIN, name="Bo")
        assert (totals(log)["Bo"], owners(log)) == ((10, 2, 8), ["bo"] * 2)


@mishaps_and_sequels
def test_save_as(log, played_log, window, tmp_path, after_each_step, go_on, mishap, sequel):
    copy = tmp_path / "stick" / "copy.csv"
    copy.parent.mkdir()

    def save_as(repository):
        new_logs.save_as(repository, copy)
        repository.save()

    for repository in after_each_step(mishap, save_as, three_wins):
        repository.close()
        if copy.exists() if mishap in KILLS else repository.path == copy:
            # The player goes on in the new file, says yes if asked, and takes it to the class.
            with closing(window(copy)) as there:
                there.read()
                held_back.release(there)
                there.save()
            assert (totals(copy)["Bart"], wins_on_record(copy)) == ((12, 2, 8), 3)
            shutil.copy(copy, log)
        with closing(window()) as restarted:
            assert go_on(restarted, sequel)["Bart"] == (12, 3, 8)


@mishaps
def test_the_first_opening(log, after_each_step, go_on, mishap):
    for repository in after_each_step(mishap, CsvRepository.read):
        three_wins(repository)
        assert (go_on(repository, nothing)["Bart"], wins_on_record(log)) == ((12, 2, 8), 3)


def test_a_kill_while_a_renamed_log_takes_its_record(log, window, after_each_step):
    with closing(window()) as repository:
        three_wins(repository)
        repository.save()
        log.write_bytes(log.read_bytes().replace(b"Ron, 3", b"Ron, 1"))
        repository.read()
    for path in log.parent.glob(f"{log.name}.*"):
        path.rename(path.with_name(path.name.replace(log.name, "former.csv")))
    for repository in after_each_step(die, CsvRepository.read):
        repository.read()
        play(repository, WIN)
        assert (wins_on_record(log), len(backups.list_backups(log))) == (4, 1)


@mishaps
@pytest.mark.parametrize("has_renamed", [False, True])
def test_the_start_after_a_kill(log, window, after_each_step, go_on, mishap, has_renamed):
    def put_in_place(temporary, path):
        if has_renamed:
            temporary.replace(path)
        die(None)

    def die_while_renaming():
        three_wins(repository := window())
        files.put_in_place = put_in_place
        repository.save()

    assert in_child(die_while_renaming)
    for repository in after_each_step(mishap, CsvRepository.save):
        assert (go_on(repository, nothing)["Bart"], wins_on_record(log)) == ((12, 2, 8), 3)
