"""A blank table log, for a GM to fill in."""

import io
from csv import reader
from pathlib import Path

_ROWS_FORMATTED = 500


def template_csv() -> bytes:
    return Path(__file__).with_suffix(".csv").read_bytes()


def template_xlsx() -> bytes:
    """Every cell is formatted as text, so that the spreadsheet leaves dice as they are typed."""
    from openpyxl import Workbook
    from openpyxl.styles import Font

    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title, sheet.freeze_panes = "Table log", "A2"
    for row in reader(template_csv().decode().splitlines()):
        sheet.append([cell or None for cell in row])
    for cells in sheet.iter_cols(max_row=_ROWS_FORMATTED):
        cells[0].font = Font(bold=True)
        sheet.column_dimensions[cells[0].column_letter].width = 14  # type: ignore[union-attr]
        for cell in cells:
            cell.number_format = "@"
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()
