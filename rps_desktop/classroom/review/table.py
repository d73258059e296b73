"""A file as a table of text, what a person says about it, and how it is read then.

`ScoreTable` reads such a table as a player log, and `ClassList` as names. One dialog shows both.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import Enum
from typing import NamedTuple

from rps_desktop.classroom.review.encodings import usual_codec
from rps_desktop.engine.players import Player, single_spaced
from rps_desktop.errors import NotALog
from rps_desktop.language import N_, _, ngettext
from rps_desktop.storage.log_format import PlayerLog, layout, records
from rps_desktop.storage.log_format.encoding import STRAY_BYTE, WESTERN, Encoding, encoding_of
from rps_desktop.storage.log_format.findings import Reason
from rps_desktop.storage.log_format.other_formats import require_plain_text

# Columns beyond these are not shown. A reviewed log keeps them all the same.
MAX_COLUMNS = 60
# For a class list and for a workbook's sheet.
MAX_ROWS = 5000
SAMPLE_LINES = 200


class ColumnRole(Enum):
    """What a column holds."""

    NAME = N_("Name")
    # Translators: what a column of a table holds, such as a surname.
    MORE_NAME = N_("More of the name")
    WINS = N_("Wins")
    LOSSES = N_("Losses")
    TIES = N_("Ties")
    # Translators: a column of a table that holds neither names nor scores.
    OTHER = N_("Other")
    OPEN = N_("Choose…")


COUNTS = {"wins": ColumnRole.WINS, "losses": ColumnRole.LOSSES, "ties": ColumnRole.TIES}


class FileRow(NamedTuple):
    """A record that is not blank: its line number, and its cells up to the last full one."""

    line: int
    cells: list[str]

    def cell(self, at: int) -> str:
        """The text in a column."""
        return self.cells[at] if at < len(self.cells) else ""

    @property
    def has_counts(self) -> bool:
        """Whether the row could be a player's."""
        return records.has_three_numbers(self.cells)


class Answers(NamedTuple):
    """What a person has said about a table. For all the rest, the table's own proposal holds."""

    ticks: Mapping[int, bool] = {}
    """By line number."""
    roles: Mapping[int, ColumnRole] = {}
    """Of a log's columns."""
    name_columns: Sequence[int] | None = None
    """Of a list, in the order in which the parts of a name are said."""
    names: Mapping[int, str] = {}
    """Those that were edited in a list, by line number."""
    has_heading: bool | None = None


class Pupil(NamedTuple):
    """What a row of a list is read as. While a row `is_wrong`, the list cannot be accepted."""

    name: str
    remark: str = ""
    is_wrong: bool = False


class Reading(NamedTuple):
    """A table as it is read with some `Answers`: all that the dialog shows."""

    table: "FileTable"
    ticks: Collection[int]
    rows: Mapping[int, Player | Pupil | Reason]
    """By line number, what a row is read as, or why it cannot be read."""
    summary: str
    details: str = ""
    roles: Sequence[ColumnRole] = ()
    name_columns: Sequence[int] = ()
    log: PlayerLog | None = None
    """The rewritten log, once the answers make one."""
    names: Sequence[str] = ()
    """The names of a list, once nothing is left to settle."""

    @property
    def is_settled(self) -> bool:
        """Whether it can be accepted."""
        return bool(self.log or self.names)


class FileTable(ABC):
    """A file's `rows` in one encoding, by default the usual one. Raises `NotALog`."""

    header: FileRow | None = None
    possible_heading: FileRow | None = None
    """The row of which a person has to say whether it is a heading, if there is one."""
    title = ""
    """The lines above a log's table, as they stand. They are not among the rows."""

    def __init__(self, data: bytes, codec: str = "") -> None:
        found = encoding_of(data)
        self.data, self.is_unicode = data, found.codec != WESTERN
        self.codec = codec or usual_codec(found)
        self.lines = list(Encoding(self.codec, found.mark).lines(data))
        require_plain_text(data, self.lines)
        head = self.lines[: layout.HEAD_LINES]
        declared = layout.declared_separator(head)
        self.separator = declared or separator_of(head)
        self.rows = rows_in(self.lines, self.separator)[bool(declared) :]
        self.width = max((len(row.cells) for row in self.rows), default=1)
        self.questions: list[str] = []
        """What a person should look at."""
        if not self.is_unicode:
            self.questions.append(_("It is not Unicode, so check that the names look right."))

    def left_out(self, ticks: Collection[int]) -> str:
        """A sentence on the rows without a tick, if any, so that none is dropped unnoticed."""
        count = sum(row.line not in ticks and row is not self.header for row in self.rows)
        sentence = ngettext(
            "{count} row has no tick and will not be in the log.",
            "{count} rows have no tick and will not be in the log.",
            count,
        )
        return sentence if count else ""

    @abstractmethod
    def in_encoding(self, codec: str) -> "FileTable":
        """The same file in another encoding."""

    @abstractmethod
    def read(self, answers: Answers) -> Reading:
        """What the table gives. On a large one this takes seconds, so it is for the worker."""


def separator_of(head: Sequence[str]) -> str:
    """The separator that gives rows of scores, or else the one that splits most lines."""

    def lines_split(separator: str) -> int:
        return sum(len(records.rough_cells(line, separator)) > 1 for line in head[:SAMPLE_LINES])

    # Of equals the first counts. The comma is last, since "Ruiz, Ana" has one too.
    return layout.table_separator(head) or max("\t;,", key=lines_split)


def rows_in(lines: Iterable[str], separator: str) -> list[FileRow]:
    """The records that are not blank."""
    return [
        FileRow(at + 1, _trimmed(records.rough_cells(text, separator)))
        for at, text in enumerate(records.records_in(lines, separator))
        if not records.is_blank(text, separator)
    ]


def too_many_rows() -> NotALog:
    """The refusal of a list or a sheet that is too long."""
    return NotALog(_("A list or a sheet can have at most {limit} rows.", limit=MAX_ROWS))


def excerpt(text: str) -> str:
    """The start of a cell's text, on one line and fit to be shown."""
    return STRAY_BYTE.sub("\N{REPLACEMENT CHARACTER}", single_spaced(text[:200]))


def _trimmed(cells: list[str]) -> list[str]:
    cells = [text.strip() for text in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells
