"""Unpacking a zip of pupils' folders, within limits."""

import io
import struct
import zipfile
import zlib
from pathlib import Path

from rps_desktop.classroom.change import Progress
from rps_desktop.errors import NotALog
from rps_desktop.language import _

MAX_UNPACKED_BYTES, MAX_FILES = 2**30, 10_000
# A zip's list of files is read in one piece. This is room enough for `MAX_FILES`.
_MAX_LIST_BYTES = 8 * 2**20
_WANTED = (".csv", ".tsv", ".txt", ".zip", ".sqlite3", ".json")
# Python unpacks the other kinds without a limit on memory.
_USUAL_KINDS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, ValueError, RuntimeError)


class _SmallReads(io.BufferedReader):
    def read(self, size: int | None = -1) -> bytes:
        if size and size > _MAX_LIST_BYTES:
            raise _too_large()
        return super().read(size)


def unpack(path: Path, folder: Path, progress: Progress) -> None:
    """Put the files that an import may need into `folder`. Raises `NotALog` or `OSError`."""
    try:
        with _SmallReads(io.FileIO(path)) as file, zipfile.ZipFile(file) as archive:
            entries = [entry for entry in archive.infolist() if not entry.is_dir()]
            if len(entries) > MAX_FILES or sum(e.file_size for e in entries) > MAX_UNPACKED_BYTES:
                raise _too_large()
            for done, entry in enumerate(entries):
                progress(done, len(entries))
                if entry.filename.lower().endswith(_WANTED):
                    if entry.compress_type not in _USUAL_KINDS:
                        raise zipfile.BadZipFile
                    # This drops ".." and a drive from the name, and writes no more than was said.
                    archive.extract(entry, folder)
    except _DAMAGE:
        text = _("This zip is damaged, has a password or is of an unusual kind. Unpack it first.")
        raise NotALog(text) from None


def _too_large() -> NotALog:
    return NotALog(_("This zip holds more than 1 GiB or 10,000 files."))
