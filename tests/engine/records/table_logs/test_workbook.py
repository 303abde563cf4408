import datetime
import io
import zipfile

import pytest

from engine.records.table_logs import limits
from tests.engine.records.table_logs.samples import CELLS, ROWS, read, refusal, saved, workbook_of

SHEET = "xl/worksheets/sheet1.xml"


def with_dice(*cells):
    return workbook_of([["who", "action", "dice"], ["Asha", "luck", *cells]])


def archive_of(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def edited(workbook, old, new):
    with zipfile.ZipFile(io.BytesIO(saved(workbook))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    # openpyxl spells an empty value in one way with lxml, and in another without.
    parts[SHEET] = parts[SHEET].replace(b"<v></v>", b"<v />").replace(b"<v/>", b"<v />")
    assert old in parts[SHEET]
    return archive_of(parts | {SHEET: parts[SHEET].replace(old, new)})


def test_a_workbook_reads_as_the_clean_file():
    assert read(saved(workbook_of(CELLS))) == ROWS


def test_a_wrongly_recorded_size_loses_no_rows():
    assert read(edited(workbook_of(CELLS), b'ref="A1:J5"', b'ref="A1:A1"')) == ROWS


def test_lines_are_the_sheets_row_numbers():
    cells = [["Third night"], [], [None, "Who", "Action"], [], [None, "GM", "fight", "aside"]]
    assert [row.line for row in read(saved(workbook_of(cells)))] == [5]


@pytest.mark.parametrize("cells", [[652], [652.0], ["6,5,2"], [6, 5, 2]])
def test_dice_may_be_numbers(cells):
    assert read(saved(with_dice(*cells)))[0].dice == ((6, 5, 2),)


def test_a_formula_gives_its_saved_value():
    workbook = with_dice("=650+2")
    formula = b'<c r="C2"><f>650+2</f><v /></c>'
    assert read(edited(workbook, b"<v />", b"<v>652</v>"))[0].dice == ((6, 5, 2),)
    assert read(edited(workbook, formula, formula.replace(b'"C2"', b'"C2" t="str"')))[0].dice == ()


@pytest.mark.parametrize(
    ("value", "what"),
    [
        (datetime.datetime(2002, 6, 5), "a date (2002-06-05)"),
        (datetime.time(6, 5), "a time"),
        (6.5, "a decimal"),
        (6521_6521_6521_6521_6, "a rounded number"),
        ("=650+2", "a formula with no saved value"),
        ("#REF!", "an error"),
    ],
)
def test_a_mangled_cell_is_named(value, what):
    message = refusal(saved(with_dice(value)))
    assert message.startswith("log, line 2, column 'dice': ")
    assert what in message


def test_dice_that_became_a_whole_fraction_are_noticed():
    workbook = with_dice(4)  # Typed as 2 4/2.
    workbook.active["C2"].number_format = "# ?/?"
    assert "a fraction" in refusal(saved(workbook))


def test_the_sheet_is_the_one_with_a_log_and_among_several_the_open_one():
    workbook = workbook_of([["How to fill this in"]])
    for title in ("Monday", "Friday"):
        sheet = workbook.create_sheet(title)
        sheet.append(["who", "action"])
        sheet.append([title, "end"])
    assert "several sheets hold a table log ('Monday', 'Friday')" in refusal(saved(workbook))
    workbook["Friday"].sheet_state = "hidden"
    assert read(saved(workbook))[0].who == "Monday"
    workbook["Friday"].sheet_state = "visible"
    workbook.active = 2
    assert read(saved(workbook))[0].who == "Friday"


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        ("content.xml", ".ods"),
        ("Index/Document.iwa", "Numbers"),
        ("log.csv", "Unpack it"),
        ("[Content_Types].xml", "damaged"),
    ],
)
def test_other_archives_are_named(part, cause):
    assert cause in refusal(archive_of({part: "x"}))


def test_a_workbook_past_a_limit_is_refused():
    workbook, start = with_dice(6), b"<worksheet"
    swollen = edited(workbook, start, b" " * limits.MAX_UNPACKED_BYTES + start)
    assert "unpacks to more than 20 MB" in refusal(swollen)
    assert "damaged" in refusal(edited(workbook, start, b'<!DOCTYPE a [<!ENTITY b "c">]>' + start))
    crowded = edited(workbook, b"</row>", b"<c/>" * limits.MAX_XML_ELEMENTS + b"</row>")
    assert "too many cells" in refusal(crowded)
    assert "100,000 lines" in refusal(edited(workbook, b'<row r="2"', b'<row r="999999999"'))
