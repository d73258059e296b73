"""How fast the real window answers a key."""

import os
import time
from collections import defaultdict
from datetime import date
from functools import partial
from pathlib import Path
from random import Random
from statistics import median, quantiles
from unittest.mock import patch

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMainWindow, QPushButton, QTableView

from rps_desktop.engine import CLASSIC
from rps_desktop.engine.rounds import Round
from rps_desktop.storage.repository import CsvRepository
from tests.benchmarks.challenge import days_from
from tests.benchmarks.measuring import make_log, memory_of, milliseconds, report
from tests.driver import Driver, pause, waiting_for
from tests.pupils import add_round
from tests.ui.bluffing import begin, play_bluffer

THROWS = 300
# Fast fingers: each key lands in the reveal of the round before.
THROW_GAP_MILLISECONDS = 100


def start_qt():
    QApplication(["benchmark", "-style", "Fusion"])


def paint():
    """Lay out, draw and flush whatever has changed."""
    for _ in range(2):
        QApplication.sendPostedEvents()


def open_game(log):
    game = Driver(log, log.parent)
    game.load("Player 7")
    game.choose("Mind Reader")
    pause(500)
    return game


def close(game):
    game.settle()
    game.shut_down()


def percentile_95(samples):
    return quantiles(samples, n=20)[-1]


def write_plainly(path, data):
    with path.with_suffix(".new").open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    path.with_suffix(".new").replace(path)


def measure_throws(scratch):
    start_qt()
    throw_in(log_with_rounds(scratch, 1000, 1000), "1,000 players")
    throw_in(log_with_rounds(scratch, 10_000, 1000), "10,000 players")
    throw_in(log_with_rounds(scratch, 1000, 100_000), "100,000 rounds")


def throw_in(log, size):
    rng = Random(1)
    bare, button = QMainWindow(), QPushButton()
    bare.setCentralWidget(button)
    bare.show()
    game = open_game(log)
    bare.resize(game.window.size())
    frames, saves, bare_frames, bare_saves = [], [], [], []
    for throw in range(THROWS):
        start = time.perf_counter()
        with waiting_for(game.controller.save_ended):
            game.type(rng.choice("rps"))
            paint()
            frames.append(1000 * (time.perf_counter() - start))
        saves.append(1000 * (time.perf_counter() - start))
        pause(THROW_GAP_MILLISECONDS)
        paint()
        button.setText(str(throw))
        bare_frames.append(milliseconds(paint))
        write = partial(write_plainly, log.with_name("plain"), log.read_bytes())
        bare_saves.append(milliseconds(write))
    for label, samples, baseline, name in (
        ("frame", frames, bare_frames, "one button"),
        ("disk", saves, bare_saves, "write and fsync"),
    ):
        figures = percentile_95(samples), percentile_95(baseline)
        report(f"Key to {label}, 95th percentile, {size}", *figures, "ms", name)
    bare.hide()
    close(game)


def measure_bluffer(scratch):
    """Every key of thirty tries, each at another day's puzzle, from the key to the frame."""
    start_qt()
    bare, button = QMainWindow(), QPushButton()
    bare.setCentralWidget(button)
    bare.show()
    game = Driver(make_log(scratch, 1000), Path(scratch))
    bare.resize(game.window.size())
    frames, bare_frames, type_key = defaultdict(list), [], game.type

    def type_timed(key):
        paint()  # What the click on Next Rule has left to draw is not this key's work.
        is_over = game.window.page.game.board.tally.is_over
        elapsed = milliseconds(partial(type_key, key)) + milliseconds(paint)
        is_ending = game.window.page.game.board.tally.is_over != is_over
        kind = "duel" if key == "9" else "switch" if key.isdigit() else "throw"
        frames["last throw" if is_ending else kind].append(elapsed)
        pause(THROW_GAP_MILLISECONDS)
        button.setText(str(len(bare_frames)))
        bare_frames.append(milliseconds(paint))

    for number, day in enumerate(days_from(date(2027, 1, 1), 30)):
        with patch("rps_desktop.control.sign_in.day_of", return_value=day):
            begin(game, f"Player {number}")
        with patch.object(game, "type", type_timed):
            play_bluffer(game, "ttWLWWWW" * 3)
        game.press("Esc", "Esc")
    for kind, samples in frames.items():
        for name, measure in (("median", median), ("95th percentile", percentile_95)):
            figures = measure(samples), measure(bare_frames)
            report(f"Bluffer, key to frame, {name}: {kind}", *figures, "ms", "one button")
    bare.hide()
    close(game)


def measure_growth(scratch):
    start_qt()
    game, rng = open_game(make_log(scratch, 1000)), Random(1)
    sizes = []
    for rounds in (1000, 9000):
        for _ in range(rounds):
            game.type(rng.choice("rps"))
            game.settle()
        sizes.append(memory_of(os.getpid(), "VmRSS"))
    report("Memory at round 10,000", *reversed(sizes), "MiB", "round 1,000")
    close(game)


def log_with_rounds(scratch, players, rounds):
    """A log of so many players, one of whom has so many rounds on record."""
    log, rng = make_log(scratch, players), Random(1)
    repository = CsvRepository(log, [log.parent], print)
    repository.read()
    for second in range(rounds):
        played = Round(CLASSIC, "random", *rng.choices(CLASSIC.moves, k=2))
        add_round(repository, "Player 7", played, second)
        if second % 1000 == 0:
            repository.save()
    repository.close()
    return repository.path


def visit_pages(log):
    """The milliseconds that each step takes in a new window, which has yet to build the pages."""
    game = open_game(log)
    game.press("r")
    pause(500)

    def open_statistics():
        with waiting_for(game.controller._worker.became_idle):
            game.type("2")

    def sort_by_ratio():
        game.visible(QTableView)[0].sortByColumn(6, Qt.SortOrder.DescendingOrder)

    steps = {
        "Statistics: open": open_statistics,
        "Leaderboard: open": partial(game.type, "3"),
        "All Players: open": lambda: game.button("All Players").click(),
        "All Players: sort": sort_by_ratio,
        "All Players: filter": partial(game.type, "7"),
    }
    times = {}
    for label, step in steps.items():
        times[label] = milliseconds(step) + milliseconds(paint)
        pause(100)
    close(game)
    return times


def measure_pages(scratch):
    start_qt()
    logs = [log_with_rounds(scratch, size, size) for size in (10_000, 1000)]
    visits = [[visit_pages(log) for log in logs] for _ in range(7)]
    for label in visits[0][0]:
        figures = (median(visit[size][label] for visit in visits) for size in (0, 1))
        report(f"{label}, 10,000 rounds and players", *figures, "ms", "1,000")
