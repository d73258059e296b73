"""The type that is chosen in a file dialog decides, and no file is replaced unasked."""

import zipfile

import pytest


@pytest.fixture
def type_name(monkeypatch, tmp_path):
    """Answers the next file dialog with a name and the type at this place in its list."""

    def type_name(name, place=0):
        def answer(_parent, _title, _start, types, options):
            return str(tmp_path / name), types.split(";;")[place]

        monkeypatch.setattr("PySide6.QtWidgets.QFileDialog.getSaveFileName", answer)

    return type_name


@pytest.mark.parametrize(
    ("typed", "place", "written"),
    [
        ("marks", 0, "marks.xlsx"),
        ("Marks 29.12.2026", 0, "Marks 29.12.2026.xlsx"),
        ("Marks 29.12.2026", 1, "Marks 29.12.2026.csv"),
        ("marks.XLSX", 0, "marks.XLSX"),
        ("marks.xlsx", 1, "marks.xlsx.csv"),
    ],
)
def test_an_export_is_of_the_chosen_type(game, type_name, tmp_path, typed, place, written):
    type_name(typed, place)
    game.menu("Export…")
    assert f"0 rounds were exported to {written}." in game.lines
    assert zipfile.is_zipfile(tmp_path / written) == (place == 0)


@pytest.mark.parametrize("answer", ["Cancel", "Replace"])
def test_a_file_that_has_the_completed_name_is_asked_about(game, type_name, tmp_path, answer):
    (tmp_path / "marks.xlsx").write_text("last year's marks")
    type_name("marks")
    game.menu("Export…")
    assert game.box.text() == "marks.xlsx is there already. Replace it?"
    game.click(answer)
    assert zipfile.is_zipfile(tmp_path / "marks.xlsx") == (answer == "Replace")


def test_a_new_log_with_a_dot_in_its_name_is_a_csv_file(game, type_name, tmp_path):
    type_name("Class 7.B")
    game.menu("New Player Log…")
    assert game.controller.log_path == tmp_path / "Class 7.B.csv"
