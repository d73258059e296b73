"""A file of JSON lines that one process owns, and that another takes over when that one ends."""

import errno
import json
import os
import re
import sys
import threading
from contextlib import suppress
from pathlib import Path

MAX_BYTES = 64 * 2**20
_SYNC_SECONDS = 0.5
# Whatever else a damaged file holds is passed over at the speed of a search.
_RECORD = re.compile(rb'\{"\w+": .{0,20000}\}')
_FLAGS = os.O_RDWR | os.O_APPEND | getattr(os, "O_BINARY", 0)

# Not `filelock`: importing it would hold up the window in the first round.
if sys.platform == "win32":
    import msvcrt

    def _lock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


class Journal:
    """Holds its file's lock until `close`. The system frees the lock if the process dies."""

    def __init__(self, path: Path, *, create: bool) -> None:
        """Raises `OSError`, also if a live process owns the file."""
        self.path = path
        self._sync_timer: threading.Timer | None = None
        self._descriptor = os.open(path, _FLAGS | (os.O_CREAT if create else 0), 0o600)
        try:
            _lock(self._descriptor)
        except OSError:
            os.close(self._descriptor)
            raise

    def read(self) -> list[object]:
        """Every record, but for one that a power cut or a full disk has cut short."""
        records = []
        with open(self._descriptor, "rb", closefd=False) as file:
            file.seek(0)
            data = file.read(min(MAX_BYTES, os.fstat(self._descriptor).st_size))
        for line in _RECORD.finditer(data):
            with suppress(ValueError, RecursionError):
                records.append(json.loads(line[0]))
        return records

    def append(self, record: object) -> None:
        """Add a record. It outlives the process at once, and a power cut within a second."""
        # The break comes first, since a full disk may have cut the line before short.
        line = b"\n" + json.dumps(record).encode()
        if os.fstat(self._descriptor).st_size + len(line) > MAX_BYTES:
            raise OSError(errno.EFBIG, os.strerror(errno.EFBIG))
        while line:
            line = line[os.write(self._descriptor, line) :]
        if self._sync_timer is None:
            # On a thread of its own: the window must not wait, and the worker may be stuck.
            self._sync_timer = threading.Timer(_SYNC_SECONDS, self._sync_quietly)
            self._sync_timer.daemon = True
            self._sync_timer.start()

    def sync(self) -> None:
        """Wait until every record is on the disk."""
        os.fsync(self._descriptor)

    def clear(self) -> None:
        """Forget every record."""
        os.ftruncate(self._descriptor, 0)

    def close(self, *, delete: bool = False) -> None:
        """Let go of the file."""
        if timer := self._sync_timer:
            timer.cancel()
            timer.join()
        if delete:
            # Windows deletes only a closed file, and by then another window may have opened it.
            with suppress(OSError):
                self.clear()
        self._sync_quietly()
        with suppress(OSError):
            os.close(self._descriptor)
            if delete:
                self.path.unlink()

    def _sync_quietly(self) -> None:
        self._sync_timer = None
        with suppress(OSError):
            self.sync()
