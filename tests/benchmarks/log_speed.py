"""How fast a large log is loaded and saved."""

import csv
import tracemalloc
from functools import partial

from rps_desktop.engine.rules import Outcome
from rps_desktop.storage.repository import CsvRepository
from tests.benchmarks.measuring import make_log, medians, milliseconds, report


def read_plainly(log):
    with log.open(newline="") as file:
        return [(name, int(w), int(lost), int(t)) for name, w, lost, t in csv.reader(file)]


def load(log):
    return CsvRepository(log).load()


def peak_mebibytes(action):
    tracemalloc.start()
    action()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 2**20


def measure(scratch):
    logs = [make_log(scratch, players) for players in (100_000, 10_000)]
    loads = [partial(load, log) for log in logs]
    saves = [partial(CsvRepository(log).add_rounds, [("Player 7", Outcome.WIN)]) for log in logs]
    plain = partial(read_plainly, logs[0])
    times = medians(partial(milliseconds, loads[0]), partial(milliseconds, plain))
    report("Load 100,000 rows", *times, "ms", "csv.reader and int")
    for verb, actions in (("Load", loads), ("Save", saves)):
        times = medians(*(partial(milliseconds, action) for action in actions))
        report(f"{verb} 100,000 rows", *times, "ms", "10,000 rows")
        report(f"{verb} 100,000 rows", *map(peak_mebibytes, actions), "MiB", "10,000 rows")
