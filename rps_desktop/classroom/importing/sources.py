"""Finds and reads the files of an import. None of them is changed."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from rps_desktop.classroom.change import Progress
from rps_desktop.classroom.class_list import ClassList
from rps_desktop.classroom.importing import zips
from rps_desktop.classroom.review.encodings import CHECK_THE_NAMES, is_unicode
from rps_desktop.engine.rounds import PlayedRound
from rps_desktop.errors import STORAGE_ERRORS, NotALog, UnreadableTable
from rps_desktop.language import _
from rps_desktop.storage import opening
from rps_desktop.storage.log_format import MAX_BYTES, PlayerLog, header, read_log, read_or_empty
from rps_desktop.storage.reader import LogReader, without_false_doubt
from rps_desktop.storage.record import player_table, round_table
from rps_desktop.storage.record.facts import read_facts
from rps_desktop.storage.record.player_table import PlayerIds
from rps_desktop.storage.repository import CsvRepository

_SUFFIXES = (".csv", ".tsv", ".txt", ".zip")
# A hidden file, a record, a backup or an archived term.
_GAMES_OWN = re.compile(r"^\.|\.sqlite3|\.(backup-\w+|term)-\d{4}-\d\d-\d\d-\d{6}")


class Source(NamedTuple):
    """One file: a log with its recorded rounds, a class list, or neither."""

    label: str
    """The file with its folder, which tells one player_log.csv from the others."""
    troubles: Sequence[str] = ()
    """Why the file, or a part of it, is left out."""
    data: bytes = b""
    log: PlayerLog | None = None
    rounds: Sequence[PlayedRound] = ()
    log_id: str = ""
    ids: PlayerIds = PlayerIds({}, {})
    class_list: ClassList | None = None
    needs_review: bool = False


def find_sources(
    repository: CsvRepository, paths: Sequence[Path], progress: Progress
) -> list[Source]:
    """Read the files among `paths`, and the logs anywhere in the folders and zips among them."""
    # By their real paths, so that a file which is reached in two ways counts once.
    is_picked: dict[Path, bool] = {}
    for path in paths:
        if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where it may not look)
            is_picked = dict.fromkeys(_files_in(path, progress), False) | is_picked
        elif len(paths) == 1 or not _GAMES_OWN.search(path.name):
            is_picked[Path(os.path.realpath(path))] = True
    sources = []
    for done, path in enumerate(is_picked):
        progress(done, len(is_picked))
        label = str(Path(path.parent.name, path.name))
        try:
            if repository.path.exists() and path.samefile(repository.path):
                raise NotALog(_("It is the log that is open."))
            if path.is_fifo() or path.is_char_device():
                raise NotALog(_("It is not a file."))
            if path.suffix.lower() == ".zip":
                sources += _read_zip(path, progress)
            else:
                sources += _read(path, label, is_picked[path])
        except (NotALog, OSError) as error:
            sources.append(Source(label, [getattr(error, "strerror", None) or str(error)]))
    return sources


def is_for_import(paths: Sequence[Path]) -> bool:
    """Whether these are several files, a folder, a zip or a class list, and not one log."""
    path, suffix = paths[0], paths[0].suffix.lower()
    if len(paths) > 1 or path.is_dir() or suffix == ".zip":
        return True
    if suffix not in _SUFFIXES:
        return False
    data = LogReader(path).read_bytes()
    return _as_list(data, _as_log(data)[0]) is not None


def pasted(text: str) -> Source:
    """A class list that was pasted or typed."""
    return Source("", class_list=ClassList(text.encode("utf-8-sig", errors="replace")))


def reviewed(source: Source, data: bytes | None) -> Source:
    """`source` as Review has rewritten it. If that was cancelled, a list stays and a log goes."""
    if data is not None:
        return _with_log(source, read_log(data))
    if source.class_list:
        return source._replace(needs_review=False)
    return Source(source.label, [_("It is left out, because Review was cancelled.")])


def _files_in(folder: Path, progress: Progress) -> Iterator[Path]:
    closed: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=closed.append):
        progress(0, 0)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for path in (Path(parent, name) for name in sorted(names)):
            if path.suffix.lower() in _SUFFIXES and not _GAMES_OWN.search(path.name):
                yield Path(os.path.realpath(path))
    # Reading these fails as well, and so the preview says whose folder is missing.
    yield from (Path(error.filename) for error in closed)


def _read_zip(path: Path, progress: Progress) -> list[Source]:
    sources = []
    with TemporaryDirectory() as temporary:
        folder = Path(temporary, path.name)
        folder.mkdir()
        zips.unpack(path, folder, progress)
        for file in _files_in(folder, progress):
            label = str(Path(file.parent.name, file.name))
            if file.suffix.lower() == ".zip":
                sources.append(
                    Source(label, [_("It is a zip inside a zip. Unpack the outer one.")])
                )
            else:
                sources += _read(file, label, is_picked=False)
    return sources


def _read(path: Path, label: str, is_picked: bool) -> list[Source]:
    with path.open("rb") as file:
        source = Source(label, data=file.read(MAX_BYTES + 1))
    if len(source.data) > MAX_BYTES:
        return [Source(label, [_("it is larger than 16 MiB")])]
    log, is_table = _as_log(source.data)
    if is_picked and (names := _as_list(source.data, log)):
        troubles = [] if is_unicode(source.data) else [_(CHECK_THE_NAMES)]
        return [source._replace(class_list=names, troubles=troubles)]
    if not is_table:
        # Pupils' folders hold all sorts of text. Only a table is worth a word if it is no log.
        is_text = path.suffix.lower() == ".txt" and not is_picked
        return [] if is_text else [Source(label, [_("No scores were found in it.")])]
    log, troubles = log and without_false_doubt(path, log), list[str]()
    try:
        with opening.private_copy(
            path, log or read_or_empty(source.data), troubles.append
        ) as record:
            source = source._replace(
                rounds=round_table.select(record),
                log_id=read_facts(record).id,
                ids=player_table.read_ids(record),
            )
    except STORAGE_ERRORS as error:
        troubles.append(str(error))
    source = source._replace(troubles=troubles)
    return [_with_log(source, log) if log else source._replace(needs_review=True)]


def _as_log(data: bytes) -> tuple[PlayerLog | None, bool]:
    """The log in `data`, if any, and whether Review could make one of it."""
    try:
        return read_log(data), True
    except NotALog as error:
        return None, isinstance(error, UnreadableTable)


def _as_list(data: bytes, log: PlayerLog | None) -> ClassList | None:
    """A table with a header is scores only if that names wins, losses and ties."""
    if log and (log.layout.header is not None or not (log.problems or log.doubts)):
        return None
    names = ClassList(data)
    is_scores = header.is_header(names.header.cells) if names.header else log
    return None if is_scores else names


def _with_log(source: Source, log: PlayerLog) -> Source:
    troubles = [*(() if source.class_list else source.troubles), *map(str, log.problems)]
    return source._replace(
        log=log, class_list=None, troubles=troubles, needs_review=bool(log.doubts)
    )
