"""How fast a large log is loaded, changed or refused."""

import csv
import tracemalloc
from contextlib import suppress
from functools import partial

from rps_desktop.engine.rules import Outcome
from rps_desktop.errors import NotALog
from rps_desktop.storage.log_format import read_log
from rps_desktop.storage.reader import LogReader
from rps_desktop.storage.record.database import record_of
from rps_desktop.storage.repository import CsvRepository
from tests.benchmarks.measuring import make_log, medians, milliseconds, report


def read_plainly(log):
    with log.open(newline="") as file:
        return [(name, int(w), int(lost), int(t)) for name, w, lost, t in csv.reader(file)]


def load(log):
    return LogReader(log).load()


def open_in_game(log):
    """As a window does: the log, and its record, which the first opening makes."""
    repository = CsvRepository(log, [log.parent / "data"], print)
    repository.read()
    repository.close()


def open_first_time(log):
    record_of(log).unlink(missing_ok=True)
    open_in_game(log)


def refuse(data):
    with suppress(NotALog):
        read_log(data)
        raise AssertionError("The file was not refused.")


def peak_mebibytes(action):
    tracemalloc.start()
    action()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 2**20


def compare(label, action, baseline, baseline_name):
    times = medians(partial(milliseconds, action), partial(milliseconds, baseline))
    report(label, *times, "ms", baseline_name)
    report(label, peak_mebibytes(action), peak_mebibytes(baseline), "MiB", baseline_name)


def measure(scratch):
    large, small = (make_log(scratch, players) for players in (100_000, 10_000))
    plain = partial(read_plainly, large)
    compare("Load 100,000 rows", partial(load, large), plain, "csv.reader and int")
    compare("Load 100,000 rows", partial(load, large), partial(load, small), "10,000 rows")
    for label, action in (("the first time", open_first_time), ("again", open_in_game)):
        compare(f"Open 100,000 rows {label}", partial(action, large), plain, "csv.reader and int")
    rounds = [partial(load(log).with_rounds, [("Player 7", Outcome.WIN)]) for log in (large, small)]
    compare("Count a round among 100,000 rows", *rounds, "10,000 rows")
    bad = b"Bart,9,1,8\n" + b"Al,nine,1,8\n" * 1_000_000
    compare("Refuse a million bad rows", partial(refuse, bad), plain, "csv.reader on 100,000")
