"""The one preview of Import and Add Names: who gets what, and what is left out."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QPlainTextEdit, QWidget
from shiboken6 import isValid

from rps_desktop.classroom.class_list import ClassList
from rps_desktop.classroom.importing import (
    Choices,
    Known,
    Line,
    Row,
    Source,
    Sum,
    plan_import,
    rows_of,
)
from rps_desktop.control.controller import GameController
from rps_desktop.engine.players import name_key
from rps_desktop.language import _, joined, ngettext
from rps_desktop.sentences.players import captioned
from rps_desktop.ui.classroom import import_table as table
from rps_desktop.ui.classroom.dialog import Dialog, button, paragraph
from rps_desktop.ui.widgets.buttons import Toggle, one_of
from rps_desktop.ui.widgets.labels import Label
from rps_desktop.ui.widgets.layouts import Box, column, framed, row

_TROUBLES_PER_FILE = 5


class ImportPreview(Dialog):
    """Changes nothing itself. Once it is accepted, `rows` and `choices` are what is to be added."""

    review_chosen = Signal(int)  # the number of a list that is to be read as scores

    def __init__(
        self,
        parent: QWidget,
        controller: GameController,
        known: Known,
        sources: Sequence[Source],
        rows: Sequence[Row],
    ) -> None:
        has_logs = any(source.log for source in sources)
        title = _("Import") if has_logs else _("Add Names")
        super().__init__(parent, title)
        self.rows, self.choices = rows, Choices()
        self._controller, self._known, self._sources = controller, known, sources
        self._plans_awaited = 0
        self._model = table.LinesModel(sources)
        advice = _("Check the names. Double-click one to change it, or untick it to leave it out.")
        self._view = table.LinesView(self._model, advice, table.FROM if has_logs else table.NAME)
        for at in (table.WINS, table.LOSSES, table.TIES):
            self._view.setColumnHidden(at, not has_logs)
        self._view.setColumnHidden(table.FROM, len(sources) == 1 and not has_logs)

        self._answers = [
            Toggle(_(text), partial(self._answer_all, each), "")
            for each, text in table.SUMS.items()
        ]
        one_of(self, self._answers)
        question = _(
            "Some games have no recorded rounds, so they may be the same games on both sides."
            " Which sum is right? You can also tick one in each line."
        )
        self._question = framed(column(paragraph(question), row(*self._answers, 1)), "caution")
        lists = [
            self._column_choice(at, s.class_list) for at, s in enumerate(sources) if s.class_list
        ]
        troubles = QPlainTextEdit(
            "\n".join(troubles_of(sources)), readOnly=True, tabChangesFocus=True
        )
        troubles.setAccessibleName(_("Left out:"))
        self._summary = paragraph(role="strong")
        self._accept = self.add_buttons(title)
        self.arrange(
            paragraph(advice),
            *lists,
            self._question,
            (self._view, 4),
            (troubles, 1),
            self._summary,
            width=66 if has_logs else 36,
            height=34,
        )
        troubles.setMaximumHeight(5 * self.fontMetrics().height())
        troubles.setVisible(any(source.troubles for source in sources))
        self._question.hide()
        self._accept.setEnabled(False)
        self._view.setFocus()
        self._model.chosen.connect(self._plan)
        self._plan()

    def _column_choice(self, number: int, names: ClassList) -> Box:
        """Drop-downs for the columns of a list that has several."""
        boxes = [QComboBox(), QComboBox()]
        # Translators: the second drop-down of a list's columns, if the first holds the whole name.
        boxes[1].addItem(_("(nothing more)"), None)
        for box, at in zip(boxes, [*names.name_columns, None], strict=False):
            for place, example in names.choices.items():
                box.addItem(example[:30], place)
            box.setCurrentIndex(max(0, box.findData(at)))
            box.setAccessibleName(_("Names are in:"))
            box.currentIndexChanged.connect(lambda: self._read_list(number, boxes))
        choice = framed(row(Label(_("Names are in:")), *boxes))
        choice.setHidden(len(names.choices) < 2)
        # Translators: a button that opens Review for a table that was taken for a list of names.
        review = button(_("Review as Scores…"), partial(self.review_chosen.emit, number))
        review.setAutoDefault(False)
        review.setHidden(not (names.has_numbers and self._sources[number].data))
        return row(choice, 1, review)

    def _read_list(self, number: int, boxes: Sequence[QComboBox]) -> None:
        columns = [box.currentData() for box in boxes if box.currentData() is not None]
        others = [each for each in self.rows if each.source != number]
        self.rows = [*rows_of(number, self._sources[number], columns), *others]
        self._plan()

    def _answer_all(self, answer: Sum) -> None:
        self._model.choose(answer_for_all=answer, answers={})

    def _plan(self) -> None:
        self.choices = self._model.choices
        self._plans_awaited += 1
        job = partial(plan_import, self._known, self.rows, self.choices)
        self._controller.work_out(job, self._show_plan, lambda error: None)

    def _show_plan(self, plan: Sequence[Line]) -> None:
        self._plans_awaited -= 1
        if self._plans_awaited or not isValid(self):
            return
        self._model.show_lines(plan)
        lines = [line for line in plan if line.is_ticked]
        is_asked = any(line.sums for line in lines)
        is_open = any(line.is_open for line in lines)
        self._question.setVisible(is_asked)
        self._view.show_sums(is_asked)
        names = len({name_key(line.name) for line in lines} - self._known.log.players.keys())
        games = sum(line.gain.total() for line in lines)
        parts = [
            names
            and ngettext("{count} name will be added.", "{count} names will be added.", names),
            games
            and ngettext("{count} game will be added.", "{count} games will be added.", games),
        ]
        summary = joined(*parts) or _("There is nothing to add.")
        self._summary.setText(_("Answer the question first.") if is_open else summary)
        has_rounds = any(line.new_rounds for line in lines)
        self._accept.setEnabled(bool(names or games or has_rounds) and not is_open)


def troubles_of(sources: Sequence[Source]) -> list[str]:
    """A line for each file or part of one that is left out."""
    lines = []
    for source in sources:
        more = ["…"] if len(source.troubles) > _TROUBLES_PER_FILE else []
        for trouble in [*source.troubles[:_TROUBLES_PER_FILE], *more]:
            lines.append(captioned(source.label, trouble))
    return lines
