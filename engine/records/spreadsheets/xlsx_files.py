"""Opens an xlsx workbook, within limits."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from engine.records.spreadsheets.faults import UnreadableError

ZIP_MARK = b"PK\x03\x04"
OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"
OLD_OFFICE = (
    "this is an old Excel file (.xls), or one with a password. "
    "Save it as xlsx with no password, or as CSV."
)
DAMAGED = "this workbook is damaged. Open it in a spreadsheet, and save it again as xlsx or CSV."
# A part of the archive that gives away each format that is not xlsx.
OTHER_FORMATS = {
    "content.xml": "an OpenDocument file (.ods)",
    "Index/Document.iwa": "a Numbers file",
    "xl/workbook.bin": "a binary workbook (.xlsb)",
}


@contextmanager
def refusing_damage() -> Iterator[None]:
    """On a damaged file, zipfile, the XML parser and openpyxl raise errors of any kind."""
    try:
        yield
    except UnreadableError:
        raise
    except Exception as error:
        raise UnreadableError(DAMAGED) from error


@contextmanager
def open_workbook(data: bytes, *, values: bool) -> Iterator[Any]:
    """Its formulas, or the `values` that were saved for them. Rows are parsed as they are read."""
    # Imported here, since it is slow to load.
    from openpyxl import load_workbook

    with warnings.catch_warnings():
        # It warns of styles and extensions that it drops. Only values matter here.
        warnings.filterwarnings("ignore", module="openpyxl")
        file = io.BytesIO(data)
        with closing(
            load_workbook(file, read_only=True, data_only=values, keep_links=False)
        ) as book:
            yield book


def check_archive(data: bytes, most_bytes: int, most_elements: int) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names, parts = archive.namelist(), archive.infolist()
        for name, kind in OTHER_FORMATS.items():
            if name in names:
                raise UnreadableError(f"this is {kind}. Save or export it as xlsx or CSV.")
        if "[Content_Types].xml" not in names:
            raise UnreadableError("this is a zip archive, not a workbook. Unpack it first.")
        if sum(part.file_size for part in parts) > most_bytes:
            raise UnreadableError(
                f"this workbook unpacks to more than {most_bytes // 10**6} MB. "
                "Save the log's sheet alone, as CSV."
            )
        elements = 0
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise UnreadableError(DAMAGED)
            # Reading in bounded steps exposes a part that understates its size.
            with archive.open(part) as stream:
                content = stream.read(part.file_size + 1)
            # No spreadsheet writes XML entities, which can expand far past that size.
            if b"<!ENTITY" in content.replace(b"\0", b""):
                raise UnreadableError(DAMAGED)
            elements += content.count(b"<") - content.count(b"</")
        if elements > most_elements:
            raise UnreadableError(
                "this workbook holds too many cells. Save the log's sheet alone, as CSV."
            )
