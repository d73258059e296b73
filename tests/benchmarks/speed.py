"""Measure speed and memory, each beside a baseline from the same run. Needs Linux and a display.

python -m tests.benchmarks.speed [--only PART] [--bundles GAME BARE]
"""

import argparse
import os
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor

from tests.benchmarks import bare_window, log_speed, start_speed, window_speed

PARTS = {
    "log": log_speed.measure,
    "pages": window_speed.measure_pages,
    "throws": window_speed.measure_throws,
    "bluffer": window_speed.measure_bluffer,
    "growth": window_speed.measure_growth,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("start", *PARTS))
    parser.add_argument("--bundles", nargs=2, metavar=("GAME", "BARE"), help="two executables")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_DATA_HOME"] = scratch
        # Players start from compiled files.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        if options.only in (None, "start"):
            commands = ([sys.executable, "-m", m] for m in ("rps_desktop", bare_window.__name__))
            start_speed.measure(scratch, "Source", *commands)
            if options.bundles:
                start_speed.measure(scratch, "Bundle", *([path] for path in options.bundles))
        for name, measure in PARTS.items():
            if options.only in (None, name):
                # A process each, or memory that one part has freed would hide later growth.
                with ProcessPoolExecutor(1) as process:
                    process.submit(measure, scratch).result()


if __name__ == "__main__":
    main()
