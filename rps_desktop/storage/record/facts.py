"""The record's one row about the log as a whole: its id, its lock and the class's challenge."""

from sqlite3 import Connection
from typing import NamedTuple

from rps_desktop.errors import RecordDamaged


class Facts(NamedTuple):
    """The row."""

    id: str = ""
    first_contents: str = ""
    """A checksum of the log. It stood in for `id` as long as no record could be made."""
    restores: int = 0
    """How often a backup was restored or the record remade, which is not reported as a loss."""
    last_edit: str = ""
    """The file name of the backup from before the latest outside edit that lost scores."""
    class_lock: str = ""
    challenge: str = ""
    """The name of the class's challenge, until the teacher ends it."""
    challenge_seed: str = ""
    names_changed: str = ""
    """Only in a backup: the old and new names of the change that followed it, as JSON."""

    def is_log(self, log_id: str) -> bool:
        """Whether `log_id` stands for this log."""
        return log_id in (self.id, self.first_contents)


def read_facts(record: Connection) -> Facts:
    """The row as it is now."""
    row = record.execute("SELECT * FROM facts").fetchone() or ()
    if list(map(type, row)) != list(map(type, Facts())):
        raise RecordDamaged("the log's facts are malformed")
    return Facts(*row)


def write_facts(record: Connection, facts: Facts) -> None:
    """Replace the row."""
    record.execute("DELETE FROM facts")
    record.execute(f"INSERT INTO facts VALUES ({', '.join('?' * len(facts))})", facts)
