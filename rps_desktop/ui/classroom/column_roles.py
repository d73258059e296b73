"""What stands above a column of the table, and lets a person say what that column holds."""

from PySide6.QtWidgets import QComboBox, QPushButton

from rps_desktop.classroom.review.table import ColumnRole
from rps_desktop.language import _
from rps_desktop.sentences.players import captioned
from rps_desktop.ui.classroom.review_model import RowsModel


class RoleBox(QComboBox):
    """Above a column of a log: a drop-down of all roles."""

    def __init__(self, model: RowsModel, column: int) -> None:
        super().__init__()
        self._model, self._column = model, column
        self.setPlaceholderText(_(ColumnRole.OPEN.value))
        for role in ColumnRole:
            if role is not ColumnRole.OPEN:
                self.addItem(_(role.value), role)
        self.setAccessibleName(_("Column {number}", number=column + 1))
        self.view().setMinimumWidth(self.sizeHint().width())
        self.show_role()
        self.currentIndexChanged.connect(self._choose)

    def text(self) -> str:
        """What it says."""
        return self.currentText() or self.placeholderText()

    def show_role(self) -> None:
        """Follow the model. In another encoding, a header may turn out to be known."""
        self.setCurrentIndex(self.findData(self._model.role_of(self._column)))

    def _choose(self) -> None:
        role = self.currentData() or ColumnRole.OPEN
        if role is not self._model.role_of(self._column):
            self._model.answer(roles={**self._model.answers.roles, self._column: role})


class NameButton(QPushButton):
    """Above a column of a list. A click adds the column to the end of the name, or takes it off."""

    def __init__(self, model: RowsModel, column: int) -> None:
        super().__init__()
        self._model, self._column = model, column
        self.setProperty("role", "column")
        self.setCheckable(True)
        self.setAutoDefault(False)
        self.show_role()
        self.clicked.connect(self._choose)

    def show_role(self) -> None:
        """Say which part of the name the column holds, if any."""
        columns = self._model.name_columns
        if self._column not in columns:
            role = ColumnRole.OTHER if columns else ColumnRole.OPEN
            text = _(role.value)
        elif len(columns) == 1:
            text = _("Name")
        else:
            # Translators: above a column that holds the first, second or third part of a name.
            text = _("Name {number}", number=columns.index(self._column) + 1)
        self.setText(text)
        self.setChecked(self._column in columns)
        self.setAccessibleName(captioned(_("Column {number}", number=self._column + 1), text))

    def _choose(self, is_checked: bool) -> None:
        others = [at for at in self._model.name_columns if at != self._column]
        self._model.answer(name_columns=[*others, self._column] if is_checked else others)
