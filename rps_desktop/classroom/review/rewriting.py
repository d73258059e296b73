"""The log that a table makes, once each column has its role and each row its tick."""

import io
from collections.abc import Collection, Sequence
from typing import NamedTuple

from rps_desktop.classroom.review.table import COUNTS, ColumnRole, FileRow, FileTable
from rps_desktop.engine.players import Player
from rps_desktop.errors import LogError, NotALog
from rps_desktop.language import _
from rps_desktop.storage.log_format import MAX_BYTES, PlayerLog, doubts, header, read_log, records
from rps_desktop.storage.log_format.encoding import utf_8_for
from rps_desktop.storage.log_format.findings import Reason
from rps_desktop.storage.log_format.reading import TWICE


class Rewritten(NamedTuple):
    """The new log, and by each ticked row's old line number its player, or why it has none."""

    log: PlayerLog
    readings: dict[int, Player | Reason]


def lines_of_sums(table: FileTable, roles: Sequence[ColumnRole], rows: list[FileRow]) -> set[int]:
    """The lines of those among `rows` that look like sums."""
    try:
        log, lines = _written(table, roles, rows)
    except LogError:
        return set()
    findings = [*log.problems, *log.doubts]
    return {lines[found.line] for found in findings if found.cause.text == doubts.SUM}


def rewritten(table: FileTable, roles: Sequence[ColumnRole], ticks: Collection[int]) -> Rewritten:
    """The ticked rows as a log that raises no doubt. Raises `LogError` if they make none."""
    rows = [row for row in table.rows if row.line in ticks]
    log, lines = _written(table, roles, rows)
    if any(doubt.cause.text == doubts.SUM for doubt in log.doubts):
        # The last row is a player after all. So that the doubt does not come back, the row with
        # the fewest games moves to the end: that one cannot be a sum of the others.
        fewest = min(log.players, key=lambda key: log.players[key].games)
        last_line = lines[log.places[fewest] + 1]
        log, lines = _written(table, roles, sorted(rows, key=lambda row: row.line == last_line))
    if log.doubts:
        doubt = log.doubts[0]
        raise LogError(str(doubt._replace(line=lines.get(doubt.line, doubt.line))))
    readings: dict[int, Player | Reason] = {
        lines[at + 1]: log.players[key] for key, at in log.places.items()
    }
    for line, cause, _names in log.problems:
        if cause.text == TWICE:
            first = next(old for new, old in lines.items() if ("line", new) in cause.values)
            cause = Reason(TWICE, (("line", first),))
        readings[lines[line]] = cause
    return Rewritten(log, readings)


def _written(
    table: FileTable, roles: Sequence[ColumnRole], rows: list[FileRow]
) -> tuple[PlayerLog, dict[int, int]]:
    """The log of these rows, and for each row's line in it, the line that it had."""
    if any(roles.count(role) != 1 for role in (ColumnRole.NAME, *COUNTS.values())):
        raise LogError(_("Choose one column each for name, wins, losses and ties."))
    names = [roles.index(ColumnRole.NAME), *_places(roles, ColumnRole.MORE_NAME)]
    counts = [roles.index(role) for role in COUNTS.values()]
    others = _places(roles, ColumnRole.OTHER, ColumnRole.OPEN)
    texts = [table.title]
    # Other versions of this game read no header, so a file gets one only if it needs one.
    if table.header or others:
        headings = [_heading(table, at) for at in others]
        texts.append(_record(table, ["Name", "Wins", "Losses", "Ties", *headings]))
    line = 1 + sum(map(_line_breaks, texts))
    lines = {}
    for row in rows:
        name = " ".join(row.cell(at) for at in names if row.cell(at))
        texts.append(_record(table, [name, *(row.cell(at) for at in counts + others)]))
        lines[line] = row.line
        line += _line_breaks(texts[-1])
    text = "".join(texts)
    data = utf_8_for(text).encode(text)
    if len(data) > MAX_BYTES:
        raise LogError(_("The player log would grow beyond its limit of 16 MiB."))
    try:
        log = read_log(data)
    except NotALog as error:
        raise LogError(_("This is not a player log yet: {cause}.", cause=str(error))) from None
    read_lines = {at + 1 for at in log.places.values()} | {row.line for row in log.problems}
    if not read_lines <= lines.keys():
        raise LogError(_("After this change the log would be misread, so it was not made."))
    return log, lines


def _places(roles: Sequence[ColumnRole], *wanted: ColumnRole) -> list[int]:
    return [at for at, role in enumerate(roles) if role in wanted]


def _heading(table: FileTable, at: int) -> str:
    """The heading of a further column, which must not pass for the name's or a count's."""
    text = table.header.cell(at) if table.header else ""
    is_taken = header.count_headings([text]) or header.letters(text) == "name"
    return f"Other {text}".strip() if is_taken or not text else text


def _record(table: FileTable, cells: list[str]) -> str:
    separator, line_end = table.separator, records.line_end_of("".join(table.lines[:1])) or "\n"
    cells_as_written = (
        records.quoted(text) if records.needs_quotes(text, separator) else text for text in cells
    )
    record = separator.join(cells_as_written) + line_end
    # Lines of a note that look like rows would be read as rows, so such a note becomes one line.
    if next(records.records_in(io.StringIO(record, newline=""), separator)) != record:
        return " ".join(record.splitlines()) + line_end
    return record


def _line_breaks(text: str) -> int:
    return text.count("\n") + text.count("\r") - text.count("\r\n")
