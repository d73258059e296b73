"""A teacher's change is done or not done, at whichever write the process ends or a call fails."""

import errno
import itertools
import os
import shutil
import sqlite3
import sys
import traceback
from contextlib import closing, suppress
from functools import partial

import pytest

from rps_desktop import classroom
from rps_desktop.classroom.importing import Choices, Source, Sum
from rps_desktop.classroom.review.accepting import replace_reviewed
from rps_desktop.engine.rounds import PlayedRound
from rps_desktop.errors import STORAGE_ERRORS
from rps_desktop.storage.backups import Cause
from rps_desktop.storage.disk import files
from rps_desktop.storage.log_format import read_log
from rps_desktop.storage.repository import CsvRepository
from tests.pupils import files_naming, import_sources
from tests.storage.scenes import LOSS, WIN, bluff, owners, play, recorded, totals

pytestmark = [
    pytest.mark.skipif(sys.platform == "win32", reason="forks"),
    # The children use no lock that another thread of this process could hold.
    pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning"),
]

FILE_CALLS = {"write", "fsync", "replace", "rename", "unlink", "mkdir"}
DATABASE_CALLS = {"executemany", "commit", "backup"}
STOPPED = 9
CHALLENGE = "2026-03-02"


def import_a_win(name, teacher):
    win = PlayedRound(name.lower(), WIN, 1_750_000_000.5, id="a win")
    source = Source("", log=read_log(f"{name}, 1, 0, 0".encode()), rounds=[win])
    import_sources(teacher, [source], Choices(answer_for_all=Sum.THE_HIGHER))


def review(teacher):
    before = teacher.path.read_bytes()
    replace_reviewed(teacher, before, before.replace(b"Bart", b"Bort"))


CHANGES = {
    "rename": lambda teacher: classroom.rename(teacher, "Bart", "Bo"),
    "join": lambda teacher: classroom.rename(teacher, "Bart", "Ron", may_join=True),
    "remove": lambda teacher: classroom.remove(teacher, ["Bart"]),
    "reset try": lambda teacher: classroom.reset_tries(teacher, ["Bart"], CHALLENGE),
    "new term": classroom.new_term,
    "restore": lambda teacher: classroom.restore(teacher, classroom.backups(teacher)[-1]),
    "import": partial(import_a_win, "Zoe"),
    "import that leaves the totals as they are": partial(import_a_win, "Ron"),
    "review": review,
}


def fsync(_descriptor):
    """Spares the tests the wait: what a process has written outlives it anyway."""


def die(_is_database):
    os._exit(STOPPED)


def fail(is_database):
    if is_database:
        raise sqlite3.OperationalError("database or disk is full")
    raise OSError(errno.ENOSPC, "No space left on device")


def disturbed(action, step, mishap):
    """Do `action` with a mishap in place of one call. Returns whether it came, and was told."""
    calls, has_come = itertools.count(), False
    # Any statement can fail, but a kill between two leaves the same as one before the commit.
    database_calls = DATABASE_CALLS | ({"execute"} if mishap is fail else set())

    def watch(frame, event, function):
        nonlocal has_come
        if event == "c_call" and not isinstance(function.__self__, str):
            name, is_database = function.__name__, isinstance(function.__self__, sqlite3.Connection)
            is_step = name in (database_calls if is_database else FILE_CALLS)
        else:
            is_step, is_database = event == "call" and frame.f_code is fsync.__code__, False
        if is_step and next(calls) == step:
            has_come = True
            mishap(is_database)

    sys.setprofile(watch)
    try:
        action()
    except STORAGE_ERRORS:
        return has_come, True
    finally:
        sys.setprofile(None)
    return has_come, False


def killed(action, step):
    """Do `action` in a process that ends at this step. Returns False if it has too few."""
    if child := os.fork():
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert code in (0, STOPPED)
        return code == STOPPED
    try:
        sqlite3.connect = partial(connect_with_little_memory, sqlite3.connect)
        os._exit(any(disturbed(action, step, die)))
    except BaseException:
        traceback.print_exc()
        os._exit(1)


def connect_with_little_memory(connect, *arguments, **keywords):
    """Pages reach the file in the middle of a transaction, as they do in a large record."""
    database = connect(*arguments, **keywords)
    with suppress(sqlite3.Error):
        database.cursor().executescript("PRAGMA cache_size = 1; PRAGMA cache_spill = 1")
    return database


class Scene:
    """A class with rounds and a backup, which can be put back as it was."""

    def __init__(self, log):
        self.log, self.kept = log, log.parent.with_name("kept")
        with self.window() as teacher:
            classroom.rename(teacher, "Ronald", "Don")
            self.ids = {name: teacher.read().ids.id_of(name) for name in ("Bart", "Don")}
            play(teacher, WIN, LOSS)
            bluff(teacher, "t", challenge=CHALLENGE)
        shutil.copytree(log.parent, self.kept)

    def window(self):
        folder = self.log.parent.with_name("data")
        return closing(CsvRepository(self.log, [folder], pytest.fail))

    def begin_again(self):
        shutil.rmtree(self.log.parent.with_name("data"), ignore_errors=True)
        shutil.rmtree(self.log.parent)
        shutil.copytree(self.kept, self.log.parent)

    def do(self, change):
        with self.window() as teacher:
            change(teacher)

    def state(self, window):
        """The totals, each round's player and place in a try, and the players' present names."""
        snapshot = window.read()
        names = [snapshot.current_player(player, name) for name, player in self.ids.items()]
        return totals(self.log), [(each.name, each.place) for each in recorded(self.log)], names

    def before_and_after(self, change):
        with self.window() as window:
            before = self.state(window)
            change(window)
            after = self.state(window)
        assert before[1] != after[1]
        return before, after

    def assert_play_goes_on(self, window):
        games, rounds = sum(totals(self.log)["Ron"]), len(owners(self.log))
        play(window, WIN, name="Ron")
        assert (sum(totals(self.log)["Ron"]), len(owners(self.log))) == (games + 1, rounds + 1)
        assert list(self.log.parent.glob(".*.[0-9]*.tmp")) == []
        assert Cause.OUTSIDE_EDIT not in [each.cause for each in classroom.backups(window)]


@pytest.fixture
def scene(log, monkeypatch):
    monkeypatch.setattr(os, "fsync", fsync)
    return Scene(log)


@pytest.mark.parametrize("is_edited", [False, True], ids=["as it is", "edited by hand"])
@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_kill_leaves_a_change_done_or_not_done(scene, log, change, is_edited):
    before, after = scene.before_and_after(change)
    states = []
    for step in itertools.count():
        scene.begin_again()
        with scene.window() as onlooker, scene.window() as restarted:
            onlooker.read()
            was_killed = killed(partial(scene.do, change), step)
            if is_edited:
                log.write_bytes(log.read_bytes() + b"Eve, 1, 2, 3\n")
            state = scene.state(onlooker if step % 2 else restarted)
            assert scene.state(onlooker) == scene.state(restarted) == state
            scene.assert_play_goes_on(restarted)
        assert state[0].pop("Eve", None) == ((1, 2, 3) if is_edited else None)
        states.append(state)
        if not was_killed:
            break
    done = states.count(after)
    assert states == [before] * (len(states) - done) + [after] * done
    assert 1 < done < len(states)


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_change_is_done_unless_it_tells_of_a_failure(scene, change):
    before, after = scene.before_and_after(change)
    for step in itertools.count():
        scene.begin_again()
        with scene.window() as teacher:
            teacher.read()
            has_failed, is_told = disturbed(partial(change, teacher), step, fail)
            assert scene.state(teacher) == (before if is_told else after)
            scene.assert_play_goes_on(teacher)
        if not has_failed:
            break
    assert step > 20


@pytest.mark.parametrize("name", ["join", "new term"])
def test_a_kill_while_a_change_is_being_undone(scene, log, name):
    def die_before_the_rename(teacher):
        put_in_place = files.put_in_place
        files.put_in_place = lambda new, path: (
            die(False) if path == log else put_in_place(new, path)
        )
        CHANGES[name](teacher)

    before, _after = scene.before_and_after(CHANGES[name])
    for step in itertools.count():
        scene.begin_again()
        assert killed(partial(scene.do, die_before_the_rename), None)
        was_killed = killed(partial(scene.do, CsvRepository.read), step)
        with scene.window() as restarted:
            assert scene.state(restarted) == before
            scene.assert_play_goes_on(restarted)
        if not was_killed:
            break
    assert step > 3


def test_a_kill_while_a_leaver_is_forgotten_spoils_nothing_and_it_can_be_done_again(
    log, monkeypatch
):
    def forget(teacher):
        classroom.remove_everywhere(teacher, ["Quirinus"])

    def others(path):
        rows = {name: row for name, row in totals(path).items() if name in ("Bart", "Ron")}
        return rows, [each for each in recorded(path) if each.name == "bart"]

    monkeypatch.setattr(os, "fsync", fsync)
    with closing(CsvRepository(log, [log.parent.with_name("data")], pytest.fail)) as teacher:
        teacher.read()
        play(teacher, WIN, name="Ronald")
        classroom.new_term(teacher)
    scene = Scene(log)
    scene.do(lambda teacher: classroom.rename(teacher, "Don", "Quirinus"))
    shutil.copytree(log.parent, scene.kept, dirs_exist_ok=True)
    before = {path: others(path) for path in log.parent.rglob("*.csv")}
    for step in itertools.count():
        scene.begin_again()
        was_killed = killed(partial(scene.do, forget), step)
        assert {path: others(path) for path in before} == before
        with scene.window() as restarted:
            if restarted.read().log.find("Quirinus"):
                forget(restarted)
            scene.assert_play_goes_on(restarted)
        assert files_naming(log.parent, "Ronald", "Don", "Quirinus") == [], step
        if not was_killed:
            break
    assert step > 20
