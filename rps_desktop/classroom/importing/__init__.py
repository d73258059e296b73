"""Importing logs and class lists, by the four rules in docs/classroom.md."""

from rps_desktop.classroom.importing.known import Known
from rps_desktop.classroom.importing.plan import Choices, Line, Remark, Sum, plan_import
from rps_desktop.classroom.importing.rows import Row, all_rows
from rps_desktop.classroom.importing.sources import (
    Source,
    cancelled,
    find_sources,
    first_reading,
    is_for_import,
    pasted,
    reviewed,
)
from rps_desktop.classroom.importing.store import Added, carry_out, look_at

__all__ = [
    "Added",
    "Choices",
    "Known",
    "Line",
    "Remark",
    "Row",
    "Source",
    "Sum",
    "all_rows",
    "cancelled",
    "carry_out",
    "find_sources",
    "first_reading",
    "is_for_import",
    "look_at",
    "pasted",
    "plan_import",
    "reviewed",
]
