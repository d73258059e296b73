"""How fast a class's logs are imported and its rounds exported, and how long the window stalls.

python -m tests.benchmarks.class_speed
"""

import csv
import io
import os
import sqlite3
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from datetime import datetime, timedelta
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random
from unittest.mock import patch

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog

from rps_desktop.classroom import importing
from rps_desktop.engine.rounds import PlayedRound
from rps_desktop.storage.record.database import record_of
from rps_desktop.storage.repository import CsvRepository
from tests.benchmarks.measuring import make_log, medians, memory_of, milliseconds, report
from tests.driver import Driver, pause, waiting_for
from tests.pupils import (
    ROUNDS,
    STARTER,
    add_names,
    import_rounds,
    lesson_of_dice,
    play,
    put_in,
    quietly,
    write,
)
from tests.workbooks import workbook

PUPILS = 30


class PatientDriver(Driver):
    def settle(self):
        worker = self.controller._worker
        while not worker.is_idle:
            with waiting_for(worker.became_idle, seconds=600):
                pass
        super().settle()


def make_played_log(log, names, rounds_each):
    """The starter roster, and players whose rounds are all on record."""
    rng = Random(str(names))
    repository = CsvRepository(write(log, STARTER), [log.parent / ".data"], print)
    entries = []
    for name in names:
        rounds = rng.choices(list(ROUNDS.values()), k=rounds_each)
        entries += [PlayedRound(name, played, 1.77e9 + rng.random() * 1e6) for played in rounds]
    import_rounds(repository, entries)
    repository.close()
    return log


def plain_rows(log):
    with closing(sqlite3.connect(record_of(log))) as database:
        return database.execute("SELECT * FROM rounds").fetchall()


def copy_plainly(logs):
    """The baseline of an import: every row from one SQLite table into another."""
    rows = [row for log in logs for row in plain_rows(log)]
    with closing(sqlite3.connect(":memory:")) as database:
        columns = range(len(rows[0]))
        database.execute(f"CREATE TABLE rounds ({', '.join(f'c{n}' for n in columns)})")
        database.executemany(f"INSERT INTO rounds VALUES ({', '.join('?' for _ in columns)})", rows)


def time_and_stall(action):
    """The milliseconds that `action` takes, and the longest for which no event was handled."""
    ticks = [time.perf_counter()]
    timer = QTimer(interval=5, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    action()
    timer.stop()
    ticks.append(time.perf_counter())
    return 1000 * (ticks[-1] - ticks[0]), 1000 * max(b - a for a, b in pairwise(ticks))


def show(label, action, baseline, baseline_name):
    start = time.process_time()
    taken, stall = time_and_stall(action)
    computing = 1000 * (time.process_time() - start)
    report(label, taken, milliseconds(baseline), "ms", baseline_name)
    report("  processor time", computing, taken, "ms", "the whole job")
    report("  longest stall of the window", stall, taken, "ms", "the whole job")
    return taken


def measure_import(scratch, pupils, rounds_each):
    folder = Path(tempfile.mkdtemp(dir=scratch))
    logs = [
        make_played_log(folder / "in" / str(n) / "player_log.csv", [f"Pupil {n}"], rounds_each)
        for n in range(pupils)
    ]
    game = PatientDriver(write(folder / "class.csv", ""), folder / "settings")

    def gather():
        game.menu("Import…")
        with patch.object(QFileDialog, "getExistingDirectory", return_value=str(folder / "in")):
            game.click("Choose a Folder…")
        game.click("Import")

    label = f"Import {pupils} logs of {rounds_each:,} rounds"
    taken = show(label, gather, lambda: copy_plainly(logs), "copying the rows")
    assert len(plain_rows(folder / "class.csv")) == pupils * rounds_each
    game.shut_down()
    return taken


def measure_imports(scratch):
    usual = measure_import(scratch, PUPILS, 1000)
    for what, size in {"pupils": (10 * PUPILS, 1000), "rounds": (PUPILS, 10_000)}.items():
        report(f"  ten times the {what}", measure_import(scratch, *size), usual, "ms", "a tenth")


def measure_workbooks(scratch):
    """Neither a stray cell nor the length of a sheet that is refused should cost time."""
    repository = CsvRepository(write(Path(scratch, "workbooks.csv"), ""), [Path(scratch)], print)

    def reading(name, cells):
        path = write(Path(scratch, name), workbook(Sheet=cells))
        return partial(milliseconds, partial(importing.find_sources, repository, [path], quietly))

    names = {f"A{n}": f"Pupil {n}" for n in range(1, PUPILS + 1)}
    stray = reading("stray.xlsx", names | {"XFD1048576": "x"}), reading("plain.xlsx", names)
    report("A workbook with a stray last cell", *medians(*stray), "ms", "without it")
    huge = [reading(f"{rows}.xlsx", [["Ada", 1, 2, 3]] * rows) for rows in (500_000, 6000)]
    report("Refuse a sheet of 500,000 rows", *medians(*huge, runs=5), "ms", "6,000 rows")


def preview_of(folder, pupils):
    """The preview of a second hand-in, in which every round is known already."""
    for n in range(pupils):
        make_played_log(folder / "in" / str(n) / "player_log.csv", [f"Pupil {n}"], 100)
    repository = CsvRepository(write(folder / "class.csv", ""), [folder / ".data"], print)

    def preview():
        sources = importing.find_sources(repository, [folder / "in"], quietly)
        known, rows = importing.look_at(repository, sources)
        importing.plan_import(known, rows, importing.Choices())
        return rows

    importing.carry_out(repository, preview(), importing.Choices(), quietly)
    return partial(milliseconds, preview)


def measure_preview(scratch):
    previews = [preview_of(Path(tempfile.mkdtemp(dir=scratch)), n) for n in (300, 30)]
    report("Import's preview, 300 pupils", *medians(*previews, runs=5), "ms", "30 pupils")


def add_one_name(log):
    """The milliseconds that it takes, and the MiB by which it raises the process's peak."""
    repository = CsvRepository(log, [log.parent / ".data"], print)
    repository.read()
    Path("/proc/self/clear_refs").write_text("5")  # The peak begins anew.
    before = memory_of(os.getpid(), "VmRSS")
    taken = milliseconds(partial(add_names, repository, ["Newcomer"]))
    return taken, memory_of(os.getpid(), "VmHWM") - before


def measure_adding_a_name(scratch):
    figures = []
    for doublings in (10, 0):
        log = make_played_log(Path(tempfile.mkdtemp(dir=scratch), "class.csv"), ["Ada"], 3000)
        with closing(sqlite3.connect(record_of(log))) as record, record:
            columns = ", ".join(row[1] for row in record.execute("PRAGMA table_info(rounds)"))
            copies = columns.replace("number, id", "NULL, hex(randomblob(8))")
            for _ in range(doublings):
                record.execute(f"INSERT INTO rounds SELECT {copies} FROM rounds")
        with ProcessPoolExecutor(1) as process:
            figures.append(process.submit(add_one_name, log).result())
    for unit, pair in zip(("ms", "MiB"), zip(*figures, strict=True), strict=True):
        report("Add one name to 3 million rounds", *pair, unit, "3,000 rounds")


def measure_export(folder, rounds):
    log = make_played_log(folder / "class.csv", [f"Pupil {n}" for n in range(25)], rounds // 25)
    game = PatientDriver(log, folder / "settings")
    target = folder / "rounds.csv"
    with patch.object(QFileDialog, "getSaveFileName", return_value=(str(target), "")):
        show(
            f"Export {rounds:,} rounds",
            lambda: game.menu("Export…"),
            lambda: csv.writer(io.StringIO()).writerows(plain_rows(log)),
            "csv.writer",
        )
    assert target.read_bytes().count(b"\n") == rounds + 1
    game.shut_down()


def measure_together(folder, players, earlier_lessons):
    """From the click to the whole picture. In each lesson, a day apart, all play their hundred."""
    rng, log = Random(f"{players}/{earlier_lessons}"), write(folder / "class.csv", "")
    first_day = datetime(2026, 3, 2, 9) - timedelta(days=earlier_lessons)
    days = (first_day + timedelta(days=day) for day in range(earlier_lessons + 1))
    put_in(log, [entry for day in days for entry in lesson_of_dice(day, players, rng)])
    game = PatientDriver(log, folder / "settings")
    game.click("Leaderboard")
    label = f"Together, {players} players, {earlier_lessons} earlier lessons"
    reading = partial(plain_rows, log)
    show(label, lambda: game.click("Together"), reading, "reading the rows")
    play(log, "Latecomer", "W")
    show("  after one more round", game.poll, reading, "reading the rows")
    game.click("Reveal")
    assert any(f" of {players} ha" in line and "a tell" in line for line in game.lines)
    game.shut_down()


def measure_marks(folder, players):
    """The workbook, for players of 1,000 rounds each."""
    log = make_played_log(folder / "class.csv", [f"Pupil {n}" for n in range(players)], 1000)
    game = PatientDriver(log, folder / "settings")
    with patch.object(QFileDialog, "getSaveFileName", return_value=(str(folder / "a.xlsx"), "")):
        show(
            f"The workbook, {players} players",
            lambda: game.menu("Export…"),
            lambda: csv.writer(io.StringIO()).writerows(plain_rows(log)),
            "csv.writer",
        )
    game.shut_down()


def measure_manage_players(folder):
    def browse(game):
        game.menu("Manage Players…")
        for key in ("7", "Backspace", "Tab", "Ctrl+A", "PgDown", "Esc"):
            pause(50)
            game.press(key)

    stalls = []
    for players in (10_000, 30):
        game = PatientDriver(make_log(folder, players), folder / "settings")
        stalls.append(time_and_stall(partial(browse, game))[1])
        game.shut_down()
    report("Longest stall in Manage Players, 10,000 players", *stalls, "ms", "30 players")


def measure(scratch):
    measure_adding_a_name(scratch)
    measure_preview(scratch)
    measure_workbooks(scratch)
    application = QApplication(["class_speed", "-style", "Fusion"])
    measure_imports(scratch)
    for scale in (1, 10):
        measure_export(Path(tempfile.mkdtemp(dir=scratch)), 100_000 * scale)
        measure_marks(Path(tempfile.mkdtemp(dir=scratch)), PUPILS * scale)
    for size in ((PUPILS, 0), (PUPILS, 100), (10 * PUPILS, 0)):
        measure_together(Path(tempfile.mkdtemp(dir=scratch)), *size)
    measure_manage_players(Path(tempfile.mkdtemp(dir=scratch)))
    application.shutdown()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure(scratch)
