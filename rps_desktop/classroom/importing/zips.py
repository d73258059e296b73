"""Unpacking a zip of pupils' folders, within limits."""

import io
import re
import shutil
import struct
import unicodedata
import zipfile
import zlib
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from rps_desktop.classroom.change import Progress
from rps_desktop.errors import NotALog
from rps_desktop.language import N_, _

MAX_UNPACKED_BYTES, MAX_FILES = 2**30, 10_000
# A zip's list of files is read in one piece. This is room enough for `MAX_FILES`.
_MAX_LIST_BYTES = 8 * 2**20
# Python unpacks the other kinds without a limit on memory.
_USUAL_KINDS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, ValueError, RuntimeError)
_DAMAGED = N_("This zip is damaged, has a password or is of an unusual kind. Unpack it first.")
_NAME_IS_UTF_8 = 0x800
# A disk takes 255 bytes for a name, and the name of a log's record is longer than the log's.
_MAX_NAME_BYTES = 200
_NOT_FOR_WINDOWS = re.compile(r'[<>:"|?*\x00-\x1f]')


class Entry(NamedTuple):
    """A file in a zip: its folders and name there, and where it is if it was unpacked."""

    parts: tuple[str, ...]
    path: Path
    trouble: str = ""


class _SmallReads(io.BufferedReader):
    def read(self, size: int | None = -1) -> bytes:
        if size and size > _MAX_LIST_BYTES:
            raise _too_large()
        return super().read(size)


def unpack(path: Path, folder: Path, suffixes: tuple[str, ...], progress: Progress) -> list[Entry]:
    """List all files, and put those with `suffixes` into `folder`. Raises `NotALog`, `OSError`."""
    try:
        with _SmallReads(io.FileIO(path)) as file, zipfile.ZipFile(file) as archive:
            infos = [info for info in archive.infolist() if not re.search(r"[/\\]$", info.filename)]
            if len(infos) > MAX_FILES or sum(each.file_size for each in infos) > MAX_UNPACKED_BYTES:
                raise _too_large()
            entries = _places(list(map(_parts_of, infos)), folder)
            for at, (info, entry) in enumerate(zip(infos, entries, strict=True)):
                progress(at, len(infos))
                if entry.path.name.lower().endswith(suffixes):
                    entries[at] = entry._replace(trouble=_extract(archive, info, entry.path))
            return entries
    except _DAMAGE:
        raise NotALog(_(_DAMAGED)) from None


def _parts_of(info: zipfile.ZipInfo) -> tuple[str, ...]:
    """An entry's folders and name, as their owner saw them."""
    name = info.filename
    if not info.flag_bits & _NAME_IS_UTF_8:
        # A Mac writes UTF-8 without saying so, and Python has then read it as DOS 437.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    parts = re.split(r"[/\\]", unicodedata.normalize("NFC", name))
    return tuple(part for part in parts if part not in ("", ".", "..")) or ("_",)


def _places(all_parts: list[tuple[str, ...]], folder: Path) -> list[Entry]:
    """Where each file goes. Folders are numbered, so that none is too long or leads elsewhere.

    A file keeps its name, by which a log finds its record, unless that is too long or not unique.
    """
    numbers: dict[tuple[str, ...], int] = {}
    paths = []
    for *folders, name in all_parts:
        number = numbers.setdefault(tuple(folders), len(numbers))
        paths.append(folder / str(number) / _NOT_FOR_WINDOWS.sub("_", name))
    uses = Counter(str(path).casefold() for path in paths)
    for at, path in enumerate(paths):
        if uses[str(path).casefold()] > 1 or len(path.name.encode()) > _MAX_NAME_BYTES:
            paths[at] = path.with_name(f"{path.stem[-40:]}.{at}{path.suffix[:10]}")
    return [Entry(parts, path) for parts, path in zip(all_parts, paths, strict=True)]


def _extract(archive: zipfile.ZipFile, info: zipfile.ZipInfo, target: Path) -> str:
    """Unpack one file, and return why that has failed, if it has. The others may be sound."""
    if info.compress_type not in _USUAL_KINDS:
        return _(_DAMAGED)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with archive.open(info) as packed, target.open("wb") as file:
            shutil.copyfileobj(packed, file)
    except (OSError, *_DAMAGE) as error:
        target.unlink(missing_ok=True)
        return getattr(error, "strerror", None) or _(_DAMAGED)
    return ""


def _too_large() -> NotALog:
    return NotALog(_("This zip holds more than 1 GiB or 10,000 files."))
