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
    if facts and (original == log or not original.exists()):
        stored = facts.class_lock
    elif database.header_of(database.record_of(original)):
        try:
            with database.reading(database.record_of(original)) as record:
                stored = read_facts(record).class_lock
        except RecordDamaged:
            stored = ""
    else:
        stored = old_files.read_lock(original)
    salt, _colon, digest = stored.rpartition(":")
    return ClassLock(salt, digest) if stored else None


def is_shut(lock: ClassLock | None, codes: Iterable[str]) -> bool:
    """Whether there is a lock that none of `codes` opens."""
    return lock is not None and lock.code_among(codes) is None
