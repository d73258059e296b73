"""The system's locks on a file, taken so that they keep out every other game that shares it.

Windows locks the file's first byte. Linux and macOS use `flock`, which a mounted share turns into
a lock on every byte. But on a Linux disk `flock` and byte locks ignore each other, and Samba and
NFS keep their clients' locks there as byte locks. So on Linux a game takes both.
"""

import os
import struct
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path

if sys.platform == "linux":
    import fcntl

    # Unlike `lockf`, this lock belongs to the descriptor, so it lasts when another window of the
    # process closes the same file. Not every build of Python has a name for the number.
    _F_OFD_SETLK = 37
    # C's `struct flock`: the kind of lock, where the offset counts from, offset, length, process.
    _FIRST_BYTE = struct.pack("hhqqi", fcntl.F_WRLCK, os.SEEK_SET, 0, 1, 0)

    def _lock_first_byte(descriptor: int) -> bool:
        try:
            fcntl.fcntl(descriptor, _F_OFD_SETLK, _FIRST_BYTE)
        except (BlockingIOError, PermissionError):
            return False
        return True

    @cache
    def _flock_locks_bytes(folder: Path, device: int) -> bool:
        """Whether our own `flock` stands in the way of our byte lock, as on a cifs mount.

        The answer is kept by `device` too, since a share may be mounted on the folder later.
        """
        with tempfile.TemporaryFile(dir=folder) as unknown_to_others:
            fcntl.flock(unknown_to_others, fcntl.LOCK_EX)
            return not _lock_first_byte(unknown_to_others.fileno())


def try_lock(path: Path) -> ExitStack | None:
    """Lock `path`, or return None if it is held. Leaving a `with` on the result unlocks it."""
    import filelock  # Too slow and too large for start-up.

    with ExitStack() as undo:
        descriptor = os.open(path, os.O_RDWR | getattr(os, "O_NOFOLLOW", 0))
        undo.callback(_quietly, os.close, descriptor)
        # A `FileLock` would refuse another user's lock file in a sticky folder.
        if not filelock.lock_descriptor(descriptor, blocking=False):
            return None
        undo.callback(_quietly, filelock.unlock_descriptor, descriptor)
        if sys.platform == "linux":
            device = os.fstat(descriptor).st_dev
            if not (_lock_first_byte(descriptor) or _flock_locks_bytes(path.parent, device)):
                return None
        return undo.pop_all()


def _quietly(let_go: Callable[[int], None], descriptor: int) -> None:
    # The change has happened, so no error may say otherwise.
    with suppress(OSError):
        let_go(descriptor)
