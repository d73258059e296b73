"""Makes the workbooks and zips that schools and pupils hand in."""

import io
import warnings
import zipfile

import xlsxwriter


def workbook(*rows, hidden=(), **sheets):
    """The bytes of a workbook with one sheet of `rows`, or with `sheets` by title.

    A sheet is a list of rows, or a dictionary of cells such as {"B2": "Ada"}.
    """
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        for title, cells in (sheets or {"Sheet1": rows}).items():
            sheet = book.add_worksheet(title)
            if title in hidden:
                sheet.hide()
            if isinstance(cells, dict):
                for place, value in cells.items():
                    sheet.write(place, value)
            else:
                for at, row in enumerate(cells):
                    sheet.write_row(at, 0, row)
    return data.getvalue()


def zip_of(*entries, **options):
    """The bytes of a zip of (name, contents) pairs. A name may come twice."""
    data = io.BytesIO()
    with warnings.catch_warnings(), zipfile.ZipFile(data, "w", **options) as archive:
        warnings.filterwarnings("ignore", "Duplicate name")
        for name, contents in entries:
            archive.writestr(name, contents)
    return data.getvalue()


def with_part_changed(data, name, change):
    """A zip or workbook in which `change` has been applied to the bytes of one file."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {each: archive.read(each) for each in archive.namelist()}
    return zip_of(*(parts | {name: change(parts[name])}).items(), compression=zipfile.ZIP_DEFLATED)
