import pytest

from events.errors import TurnwrightError
from events.text import decode

READ_AS = {
    "utf-8": None,
    "utf-8-sig": None,
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16",
    "utf-16-be": "UTF-16",
    "cp1252": "Windows-1252",
}


@pytest.mark.parametrize("encoding", READ_AS)
@pytest.mark.parametrize("name", ["Zoé", "ÉÉ", "Œil", "Éloïse’s", "Þór\xa0"])
@pytest.mark.parametrize("form", ["who,action\n{},end\n", "action,who\r\nend,{}"])
def test_a_short_file_reads_right_and_says_as_what(form, name, encoding):
    text, notes = decode(form.format(name).encode(encoding), "log.csv")
    assert text == form.format(name)
    assert len(notes) == bool(READ_AS[encoding])
    assert all("log.csv" in note and f"read as {READ_AS[encoding]}" in note for note in notes)


@pytest.mark.parametrize("text", ["", "plain", "Иван", "李雷", "🐉", "# coding: cp1252\nZoé"])
def test_utf_8_is_never_taken_for_anything_else(text):
    assert decode(text.encode(), "log.csv") == (text, ())


@pytest.mark.parametrize("padding", [0, 900_000])
def test_a_stray_byte_is_told_of_wherever_it_lies(padding):
    data = "name = 'Zoé'\n".encode() + b"\n" * padding + b"# caf\xe9 noir\n"
    _, [note] = decode(data, "duel.toml")
    assert "read as Windows-1252" in note


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", bytes(range(256))])
def test_what_is_not_text_is_refused(data):
    with pytest.raises(TurnwrightError, match=r"log\.csv: this is not text in UTF-8"):
        decode(data, "log.csv")


def test_a_letter_that_is_cut_short_is_refused_with_its_line():
    with pytest.raises(TurnwrightError, match=r"log\.csv, line 2: a byte here is not UTF-8"):
        decode("Zoé\nZoé".encode()[:-1], "log.csv")
