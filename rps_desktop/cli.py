"""The command line: open the window, or print from the log without one."""

import argparse
import codecs
import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from rps_desktop import __version__
from rps_desktop.engine import sentences
from rps_desktop.engine.players import single_spaced
from rps_desktop.engine.standings import leaderboard


def main(arguments: Sequence[str] | None = None) -> int:
    """Run `rps-desktop` and return its exit status."""
    _make_streams_safe()
    options = _parser().parse_args(arguments)
    if options.leaderboard or options.stats is not None:
        return _print_from_log(options.log, options.stats)
    # Python would see Ctrl+C only at the next event. Every round is saved as it is played.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Imports leave hardly any garbage, and looking for it would slow the start by a twentieth.
    gc.disable()
    # Imported here, so that printing needs neither a display nor Qt's system libraries.
    from rps_desktop.app import run

    gc.freeze()
    gc.enable()
    return run(options.log, options.seed)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="rps-desktop", description="Play Rock, Paper, Scissors on the desktop."
    )
    add = parser.add_argument
    add("--log", type=Path, metavar="PATH", help="use this player log; a missing one starts empty")
    add("--seed", type=int, metavar="N", help="make the computer's moves repeatable")
    add("--version", action="version", version=f"%(prog)s {__version__}")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--leaderboard", action="store_true", help="print the leaderboard and exit")
    add("--stats", metavar="NAME", help="print a player's statistics and exit")
    return parser


def _make_streams_safe() -> None:
    """A windowed build has no streams, and a console may not know every letter of a name."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, Path(os.devnull).open("w", errors="replace"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            # ASCII is what a script gets when no locale is set, not a limit of its reader.
            is_ascii = codecs.lookup(stream.encoding).name == "ascii"
            stream.reconfigure(encoding="utf-8" if is_ascii else None, errors="backslashreplace")


def _print_from_log(path: Path | None, name: str | None) -> int:
    from rps_desktop.storage.errors import STORAGE_ERRORS, LogError
    from rps_desktop.storage.repository import CsvRepository

    try:
        log = CsvRepository(path or _usual_log()).load()
        if name is None:
            text = sentences.leaderboard_text(leaderboard(log.players.values()))
        elif player := log.find(single_spaced(name)):
            text = "\n".join(sentences.statistics_lines(player))
        else:
            raise LogError(sentences.not_found(name))
    except STORAGE_ERRORS as error:
        print(error, file=sys.stderr)
        return 1
    for problem in log.problems:
        print(problem, file=sys.stderr)
    return _print(text)


def _print(text: str) -> int:
    try:
        print(text, flush=True)
    except OSError as error:
        # A reader such as `head` may leave early; that is no news to the user.
        if not isinstance(error, BrokenPipeError):
            print(f"The text could not be printed: {error}", file=sys.stderr)
        # Or Python would try again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return 0


def _usual_log() -> Path:
    from rps_desktop.control.preferences import STARTER_ROSTER, Preferences

    choice = Preferences().choose_log(None)
    return choice.path if choice.path.exists() or not choice.is_default else STARTER_ROSTER
