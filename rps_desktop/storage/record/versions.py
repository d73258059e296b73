"""The log's bytes as the game last saw them. During a change there is a newer version too."""

from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from rps_desktop.engine.players import name_key
from rps_desktop.engine.seal import sha256
from rps_desktop.errors import RecordDamaged
from rps_desktop.storage.log_format import PlayerLog


class Version(NamedTuple):
    """A row of the table."""

    number: int
    last_row: str
    """A checksum of the last player's row as the game itself last wrote it."""
    rounds_before: int
    """The number of the last round that was recorded before the change to this version."""
    backup: str
    """The file name of the backup from before that change, if it had one."""
    csv: bytes

    def temporary_file(self, log: Path) -> Path:
        """Where this version is written before it is renamed over the log."""
        return log.with_name(f".{log.name}.{self.number}.tmp")


def read_versions(record: Connection) -> list[Version]:
    """The remembered version, and then that of a change which has not been seen to end."""
    rows = record.execute("SELECT * FROM versions ORDER BY number").fetchall()
    if len(rows) not in (1, 2) or any(
        [*map(type, row)] != [int, str, int, str, bytes] for row in rows
    ):
        raise RecordDamaged("the remembered log is malformed")
    return [Version(*row) for row in rows]


def store(record: Connection, version: Version) -> None:
    """Add a version, or replace the one of its number."""
    record.execute("INSERT OR REPLACE INTO versions VALUES (?, ?, ?, ?, ?)", version)


def keep_only(record: Connection, version: Version) -> None:
    """Forget the other version."""
    record.execute("DELETE FROM versions WHERE number != ?", (version.number,))


def last_row_of(log: PlayerLog) -> str:
    """The checksum for `Version.last_row`. It is empty if that row may be a spreadsheet's sum."""
    if not log.players or log.may_end_in_a_sum:
        return ""
    name, *counts = log.players[next(reversed(log.places))]
    return checksum(f"{name_key(str(name))}{counts}".encode())


def checksum(data: bytes) -> str:
    """Sixteen characters that stand for `data`."""
    return sha256(data)[:16]
