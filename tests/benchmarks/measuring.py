"""What the speed benchmarks share: made-up logs, clocks and the report."""

import time
from pathlib import Path
from random import Random
from statistics import median
from tempfile import mkdtemp


def make_log(scratch, players):
    """A log in a folder of its own, with names from "Player 0" on in no order."""
    rng = Random(1)
    rows = [
        f"Player {number}, {rng.randrange(500)}, {rng.randrange(500)}, {rng.randrange(500)}\n"
        for number in rng.sample(range(players), players)
    ]
    log = Path(mkdtemp(dir=scratch), "player_log.csv")
    log.write_text("".join(rows))
    return log


def milliseconds(action):
    start = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - start)


def medians(*measures, runs=11):
    """Take the measures in turn, so that a busy moment hits all alike."""
    samples = [[measure() for measure in measures] for _ in range(runs)]
    return [median(column) for column in zip(*samples, strict=True)]


def memory_of(process_id, field):
    """VmRSS (now) or VmHWM (peak) of a Linux process, in MiB."""
    status = Path(f"/proc/{process_id}/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) / 1024


def report(label, value, baseline, unit, baseline_name):
    ratio = f"{value / baseline:6.2f} x" if baseline else " " * 8
    print(f"{label:48}{value:8.2f} {unit:4}{ratio} {baseline_name} ({baseline:.2f})", flush=True)
