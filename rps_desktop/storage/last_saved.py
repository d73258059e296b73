"""Each user's last saved round in each log, by which a sync that put older files back is seen."""

from contextlib import suppress
from os import fsencode
from pathlib import Path
from sqlite3 import Connection
from zlib import crc32

from rps_desktop.storage.record import round_table
from rps_desktop.storage.record.facts import Facts


def note(data_folder: Path, log: Path, facts: Facts, round_id: str) -> None:
    """Remember a round that has just been saved."""
    file = _file_for(data_folder, log)
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"{facts.id} {facts.restores} {round_id}\n", encoding="utf-8")


def find_missing(data_folder: Path, log: Path, facts: Facts, record: Connection) -> str:
    """That round's id if the record lacks it, and no backup was restored since. It is told once."""
    file = _file_for(data_folder, log)
    with suppress(OSError, ValueError):
        log_id, restores, round_id = file.read_text(encoding="utf-8").split()
        is_expected = log_id == facts.id and facts.restores <= int(restores)
        if is_expected and not round_table.look_up(record, [round_id]):
            file.unlink()
            return round_id
    return ""


def _file_for(data_folder: Path, log: Path) -> Path:
    # Two paths may share a number, but the file holds its log's id.
    return data_folder / "last_saved" / f"{crc32(fsencode(log)):08x}"
