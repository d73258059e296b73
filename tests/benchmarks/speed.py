"""Measure speed and memory, each beside a baseline from the same run. Needs Linux and a display.

python -m tests.benchmarks.speed [--only PART] [--bundles GAME BARE]
"""

import argparse
import os
import sys
import tempfile

from tests.benchmarks import bare_window, log_speed, start_speed, window_speed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("start", "log", "window"))
    parser.add_argument("--bundles", nargs=2, metavar=("GAME", "BARE"), help="two executables")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_DATA_HOME"] = scratch
        # Players start from compiled files.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        if options.only in (None, "start"):
            game = [sys.executable, "-m", "rps_desktop"]
            start_speed.measure(scratch, "Source", game, [sys.executable, bare_window.__file__])
            if options.bundles:
                start_speed.measure(scratch, "Bundle", *([path] for path in options.bundles))
        if options.only in (None, "log"):
            log_speed.measure(scratch)
        if options.only in (None, "window"):
            window_speed.measure(scratch)


if __name__ == "__main__":
    main()
