"""Writing what versions 1 and 2 stored, and looking at what has become of it."""

import json
from collections import defaultdict
from pathlib import Path

from rps_desktop import classroom
from tests.pupils import write
from tests.storage.scenes import recorded

FIXTURES = Path(__file__).parents[1] / "fixtures"
_MOVES = {"R": "Rock", "P": "Paper", "S": "Scissors"}


def history_of(log):
    return log.with_name(f"{log.name}.history.sqlite3")


def changes_of(log):
    return log.with_name(f".{log.name}.changes.json")


def edit_changes(log, **values):
    changes_of(log).write_text(json.dumps(json.loads(changes_of(log).read_text()) | values))


def leave_waiting(
    folder, log, name, others, *, progress=None, term=0, queue="0123456789ab", **more
):
    """Write an old file of rounds in which `name` threw Rock, and the computer `others`."""
    first_time = more.pop("played_at", 1_800_000_000.5)
    lines = [{"format": 1, "log": str(log)}]
    for number, other in enumerate(others, 1):
        cells = ["classic", "habit", "Rock", _MOVES[other], None, None, None]
        line = {"number": number, "name": name, "round": cells, "challenge": "", "head": ""}
        lines.append(line | {"played_at": first_time + number - 1} | more)
    if progress:
        lines.append({"progress": progress, "term": term})
    return write(folder / f"waiting/00000000-{queue}.jsonl", "\n".join(map(json.dumps, lines)))


def outcomes(log):
    """The recorded rounds, as W, L and T by each player's key."""
    letters = defaultdict(str)
    for played in recorded(log):
        letters[played.name] += played.round.outcome.name[0]
    return dict(letters)


def backup_before(repository, cause):
    """The oldest backup with this cause."""
    return [each for each in classroom.backups(repository) if each.cause is cause][-1]
