"""The lock that a teacher puts on a class. It keeps out mischief, not someone who edits files."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from rps_desktop.engine.seal import sha256
from rps_desktop.errors import RecordDamaged
from rps_desktop.storage.backups import original_of
from rps_desktop.storage.migration import old_files
from rps_desktop.storage.record import database
from rps_desktop.storage.record.facts import Facts, read_facts


class ClassLock(NamedTuple):
    """What is stored of the code: its SHA-256 after a random `salt`."""

    salt: str
    digest: str

    def code_among(self, codes: Iterable[str]) -> str | None:
        """The one of `codes` that opens the lock, if any."""
        return next((code for code in codes if lock_with(code, self.salt) == self), None)

    def __str__(self) -> str:
        return f"{self.salt}:{self.digest}"


def lock_with(code: str, salt: str) -> ClassLock:
    """The lock that this code opens."""
    return ClassLock(salt, sha256(f"{salt}:{code}".encode(errors="replace")))


def read_lock(log: Path, facts: Facts | None) -> ClassLock | None:
    """The lock of `log`, whose `facts` may be known. A past term or backup has its class's."""
    original = original_of(log)
    is_copy = original != log and original.exists()
    of_class = facts if facts and not is_copy else _facts_of(original)
    stored = of_class.class_lock if of_class else old_files.read_lock(original)
    if is_copy and facts and not (of_class and of_class.id == facts.id):
        # It may only be named like a copy of that log, and have a lock of its own.
        stored = facts.class_lock or stored
    salt, _colon, digest = stored.rpartition(":")
    return ClassLock(salt, digest) if stored else None


def _facts_of(log: Path) -> Facts | None:
    if not database.has_record(log):
        return None
    try:
        with database.reading(database.record_of(log)) as record:
            return read_facts(record)
    except RecordDamaged:
        return Facts()


def is_shut(lock: ClassLock | None, codes: Iterable[str]) -> bool:
    """Whether there is a lock that none of `codes` opens."""
    return lock is not None and lock.code_among(codes) is None
