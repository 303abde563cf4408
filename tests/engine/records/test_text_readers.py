"""What holds for Roll20, Fantasy Grounds and roll sheets alike."""

import pytest

from engine.records import fantasy_grounds, limits, roll20, roll_sheets
from engine.records.files.opening import read_record
from events.errors import TurnwrightError
from tests.engine.records import log_files
from tests.engine.records.log_files import d20s_in, plays, read_with

# Each makes a log with so many d20s.
LOGS = {
    "fantasy-grounds": lambda count: "".join(log_files.long_grounds_log(count * 5)),
    "roll20": lambda count: "".join(log_files.long_roll20_page(count)),
    "roll20 fragment": lambda count: "".join(log_files.long_roll20_fragment(count)),
    "roll20-text": lambda count: "".join(log_files.long_roll20_text(count)),
    "roll-sheet": lambda count: log_files.sheet_csv(log_files.long_sheet_rows(count)),
}


@pytest.fixture(params=LOGS)
def kind(request):
    return request.param


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "log").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_record(tmp_path / "log", "log")

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_each_is_recognised_and_gives_every_face(read, kind, encoding):
    record = read(LOGS[kind](30).encode(encoding))
    assert record.format == kind.split()[0]
    assert d20s_in(record) == [(who, face) for who, face, _ in plays(30)]


def test_a_longer_copy_has_the_same_ids_and_none_twice(read, kind):
    short, long = ([message.id for message in read(LOGS[kind](n)).messages] for n in (100, 210))
    assert long[: len(short)] == short
    assert len(set(long)) == len(long)


def test_a_fragment_and_a_whole_page_have_the_same_ids_and_rolls(read):
    page, fragment = read(LOGS["roll20"](10)), read(LOGS["roll20 fragment"](10))
    assert [(m.id, m.seen) for m in page.messages] == [(m.id, m.seen) for m in fragment.messages]


@pytest.mark.parametrize("size", [53, 211])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_it_does_not_matter_where_a_block_ends(read, kind, size, encoding, monkeypatch):
    whole = read(log := LOGS[kind](8).encode(encoding))
    monkeypatch.setattr("engine.records.files.text.BLOCK_BYTES", size)
    assert read(log) == whole


@pytest.mark.parametrize("limit", ["MESSAGES", "DICE_IN_A_LOG"])
def test_too_many_messages_or_dice_are_refused(read, kind, limit, monkeypatch):
    monkeypatch.setattr(limits, limit, 5)
    with pytest.raises(TurnwrightError, match=r"log, \w+ \d+: a log has at most.* 5 "):
        read(LOGS[kind](6))


def test_too_long_a_message_is_refused(read, kind, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGE_BYTES", 10)
    with pytest.raises(TurnwrightError, match=r"log, line \d+: .*a message has at most"):
        read(LOGS[kind](2))


@pytest.mark.parametrize("reader", [fantasy_grounds, roll20, roll_sheets])
@pytest.mark.parametrize("content", ["", "Dear diary, we played.\n", "<html><p>Hello</p></html>"])
def test_another_kind_of_file_is_neither_recognised_nor_read(tmp_path, reader, content):
    assert not reader.recognises(content.encode())
    with pytest.raises(TurnwrightError, match=r"^log"):
        read_with(reader, tmp_path, content)


def test_a_stray_byte_in_a_later_block_is_refused_with_its_line(read, monkeypatch):
    monkeypatch.setattr("engine.records.files.text.BLOCK_BYTES", 30)
    with pytest.raises(TurnwrightError, match="log, line 12: a byte here is not UTF-8"):
        read(("name,roll\n" + "Zoë,5\n" * 10).encode() + "Zoë,6\n".encode("cp1252"))
