"""Runs the game as `python -m rps_desktop`."""

import sys

from rps_desktop.cli import main

sys.exit(main())
