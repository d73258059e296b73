"""Asking for files and folders. Nothing, or None, means that the dialog was cancelled."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QFileInfo
from PySide6.QtWidgets import QFileDialog, QWidget

from rps_desktop.language import _
from rps_desktop.ui.widgets.message_box import MessageBox

# Qt's own file dialog would let a pupil delete or rename the class's files.
_NO_DELETING = QFileDialog.Option.ReadOnly


def log_to_open(parent: QWidget, title: str, start: Path) -> Path | None:
    """A log that is there."""
    types = f"{_log_type()};;{_('All files')} (*)"
    name, _type = QFileDialog.getOpenFileName(
        parent, title, str(start), types, options=_NO_DELETING
    )
    return Path(name) if name else None


def file_to_write(
    parent: QWidget,
    title: str,
    start: Path,
    then: Callable[[Path], object],
    types: str = "",
    may_replace: bool = True,
) -> None:
    """Give `then` a log, or a file of other `types`. Its name ends as the chosen type's do."""
    types = types or _log_type()
    options = (
        _NO_DELETING if may_replace else _NO_DELETING | QFileDialog.Option.DontConfirmOverwrite
    )
    name, chosen = QFileDialog.getSaveFileName(parent, title, str(start), types, options=options)
    if not name:
        return
    suffixes = re.findall(r"\*(\.\w+)", chosen or types)
    if name.lower().endswith(tuple(suffixes)):
        then(Path(name))
    elif may_replace:
        # The dialog has asked only about the name as it was typed.
        ask_before_replacing(parent, Path(name + suffixes[0]), then)
    else:
        then(Path(name + suffixes[0]))


def ask_before_replacing(parent: QWidget, path: Path, then: Callable[[Path], object]) -> None:
    """Give `path` to `then`, unless a file is there and the user wants to keep it."""
    if QFileInfo.exists(str(path)):
        question = _("{file} is there already. Replace it?", file=path.name)
        MessageBox(parent, question, {_("Replace"): partial(then, path), _("Cancel"): None})
    else:
        then(path)


def any_files(parent: QWidget, title: str, start: Path) -> list[Path]:
    """Files of any type."""
    names, _type = QFileDialog.getOpenFileNames(parent, title, str(start), options=_NO_DELETING)
    return [Path(name) for name in names]


def a_folder(parent: QWidget, title: str, start: Path) -> list[Path]:
    """One folder."""
    options = QFileDialog.Option.ShowDirsOnly | _NO_DELETING
    name = QFileDialog.getExistingDirectory(parent, title, str(start), options)
    return [Path(name)] if name else []


def _log_type() -> str:
    return f"{_('Player logs')} (*.csv *.tsv *.txt)"
