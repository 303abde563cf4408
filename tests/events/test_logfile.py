import json
import zlib

import jsonschema_rs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from events import loglines
from events.errors import LogError
from events.log import check_log, record
from events.logfile import export_log, parse_log, read_log
from events.logschema import line_schema
from tests.events.logs import fight, header, log_of, log_with_undo

LOG = log_with_undo()
DATA = export_log(LOG, {"scenario": "duel 2"})
LINES = DATA.splitlines()
EVENT_LINES = range(1, len(LINES))


def parse(lines):
    return parse_log(b"\n".join(lines) + b"\n")


def places(found):
    assert not found.complete
    return [(fault.line, fault.seq) for fault in found.faults]


def rechecked(line):
    text = line[: line.rindex(b',"check"')]
    return b'%b,"check":"%08x"}' % (text, zlib.crc32(text))


@pytest.mark.parametrize(
    "log", [LOG, log_of(), record(header(), []), record(header(), fight(0, 2)[8:])]
)
def test_a_log_comes_back_byte_for_byte(log, tmp_path):
    path = tmp_path / "session.jsonl"
    path.write_bytes(export_log(log, {"source": "audit"}))
    found = read_log(path)
    assert (found.log, found.about, found.complete) == (log, {"source": "audit"}, True)


def test_events_are_flat_objects_that_fit_the_schema():
    validator = jsonschema_rs.validator_for(line_schema())
    for line in LINES:
        keys = [key for key, _ in json.loads(line, object_pairs_hook=list)]
        assert len(keys) == len(set(keys))
        validator.validate(json.loads(line))
    damage = json.loads(LINES[15])
    assert [damage[key] for key in ("seq", "round", "turn", "kind")] == [14, 1, 1, "damage"]
    assert not validator.is_valid(damage | {"amount": "seven"})
    assert json.loads(LINES[-1])["link"] == LOG.receipt


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbf" + DATA,
        DATA.replace(b"\n", b"\r\n"),
        b"\n" + DATA.replace(b"\n", b" \n\n"),
        DATA.rstrip(),
        loglines.joined(LINES, as_list=True),
        json.dumps([json.loads(line) for line in LINES], indent=2).encode(),
        json.dumps([json.loads(line) for line in LINES]).encode(),
        "\n".join(json.dumps(json.loads(line)) for line in LINES).encode(),
    ],
    ids=[
        "bom",
        "crlf",
        "blank lines",
        "no last newline",
        "list",
        "indented",
        "one line",
        "respaced",
    ],
)
def test_a_file_as_people_save_it_reads_the_same(data):
    assert parse_log(data) == parse_log(DATA)


@pytest.mark.parametrize(("encoding", "name"), [("utf-16", "UTF-16"), ("cp1252", "Windows-1252")])
@pytest.mark.parametrize("as_list", [False, True])
def test_another_encoding_reads_the_same_and_is_named(encoding, name, as_list):
    found = parse_log(loglines.joined(LINES, as_list=as_list).decode().encode(encoding))
    assert (found.log, found.complete) == (LOG, True)
    assert f"was read as {name}" in found.notes[0]


@pytest.mark.parametrize("as_list", [False, True])
@pytest.mark.parametrize("byte", [b"\xe9", b"\x81"])
def test_a_stray_byte_spoils_only_its_own_line(as_list, byte):
    lines = [*LINES[:20], LINES[20].replace(b"kind", b"k%bnd" % byte), *LINES[21:]]
    found = parse_log(loglines.joined(lines, as_list=as_list))
    assert (places(found), found.log.lines, found.notes) == ([(21, 19)], LOG.lines[:19], ())


def test_a_list_that_is_cut_or_changed_is_read_as_far_as_it_is_good():
    data = loglines.joined(LINES, as_list=True)
    found = parse_log(data[: data.index(LINES[20]) + 9])
    assert (places(found), found.log.lines, found.warning[:2]) == ([], LOG.lines[:19], (21, 19))

    indented = json.dumps(json.loads(data), indent=2)
    line = indented[: indented.index('"seq": 19,')].count("\n")
    assert places(parse_log(indented.replace('"seq": 19,', '"seq": 91,').encode())) == [(line, 19)]
    with pytest.raises(LogError, match="cut short or damaged"):
        parse_log(indented[:-50].encode())


def test_every_changed_digit_is_located():
    for number, line in enumerate(LINES):
        for at in (at for at, byte in enumerate(line) if chr(byte).isdigit()):
            changed = line[:at] + b"%d" % ((int(chr(line[at])) + 9) % 10) + line[at + 1 :]
            found = parse([*LINES[:number], changed, *LINES[number + 1 :]])
            assert places(found) == [(number + 1, max(number - 1, 0))]
            assert found.log.lines == LOG.lines[: max(number - 1, 0)]


def test_a_dropped_line_is_located():
    assert places(parse(LINES[1:])) == [(1, 0)]
    for number in EVENT_LINES[:-1]:
        found = parse(LINES[:number] + LINES[number + 1 :])
        assert places(found) == [(number + 1, number - 1)]
        assert "missing" in found.faults[0].message


def test_a_repeated_line_is_located():
    assert places(parse(LINES[:1] + LINES)) == [(2, 0)]
    for number in EVENT_LINES:
        found = parse(LINES[: number + 1] + LINES[number:])
        assert places(found) == [(number + 2, number - 1)]
        assert "repeated" in found.faults[0].message


@pytest.mark.parametrize("apart", [1, 7])
def test_swapped_lines_are_both_located(apart):
    for one in EVENT_LINES[:-apart]:
        lines, other = list(LINES), one + apart
        lines[one], lines[other] = lines[other], lines[one]
        assert places(parse(lines)) == [(one + 1, one - 1), (other + 1, other - 1)]


def test_a_change_with_its_check_recomputed_still_breaks_the_chain():
    def forged(number, old, new):
        line = rechecked(LINES[number].replace(old, new))
        return places(parse([*LINES[:number], line, *LINES[number + 1 :]]))

    assert forged(15, b'"amount":', b'"amount":1') == [(10, 8)]
    assert forged(15, b'"turn":1', b'"turn":2') == [(16, 14)]
    assert forged(0, b'"hp":20', b'"hp":21') == [(2, 0)]
    assert forged(0, LOG.receipt.encode(), b"0" * 32) == [(1, 0)]


def test_a_file_cut_short_gives_its_good_part_and_a_warning():
    for size in range(len(DATA) - len(LINES[-1]) - 1, len(DATA) - 1):
        found = parse_log(DATA[:size])
        assert (places(found), found.log.lines) == ([], LOG.lines[:-1])
        assert found.warning[:2] == (len(LINES), len(LOG.lines) - 1)
    for kept in range(len(LOG.lines)):
        found = parse(LINES[: kept + 1])
        assert (places(found), found.log.lines, found.warning.seq) == ([], LOG.lines[:kept], kept)
        assert check_log(found.log) == []


def test_text_after_the_last_event_is_a_fault():
    assert places(parse([*LINES, b"the end"])) == [(len(LINES) + 1, len(LOG.lines))]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not a session's log"),
        (b"who,action\nAsha,end\n", "not a session's log"),
        (rechecked(b'{"turnwright":2,"check"'), "Install a newer"),
        (rechecked(b'{"turnwright":1,"check"'), "header line cannot be read"),
        (b"\n" * (loglines.MAX_LINES + 1), "lines"),
        (b"x" * (loglines.MAX_LINE_BYTES + 1), "line 1: longer"),
        (b"[" * 100_000, "not a session's log"),
    ],
    ids=range(7),
)
def test_what_is_not_a_readable_log_is_refused(data, message):
    with pytest.raises(LogError, match=message):
        parse_log(data)


def test_a_missing_or_oversized_file_is_refused(tmp_path, monkeypatch):
    with pytest.raises(LogError, match=r"Cannot read .*absent"):
        read_log(tmp_path / "absent")
    monkeypatch.setattr(loglines, "MAX_FILE_BYTES", 100)
    (tmp_path / "large").write_bytes(DATA)
    with pytest.raises(LogError, match="larger than 100 bytes"):
        read_log(tmp_path / "large")


@st.composite
def mangled(draw):
    lines = list(LINES)
    for _ in range(draw(st.integers(1, 4))):
        number = draw(st.integers(0, len(lines) - 1))
        line = draw(st.sampled_from([lines[number], *LINES[:3], LINES[9], LINES[-1]]))
        at = draw(st.integers(0, len(line)))
        inserted = draw(st.binary(max_size=4) | st.sampled_from([b"9", b"-", b'"', b"\n", b""]))
        line = line[:at] + inserted + line[at + draw(st.integers(0, 3)) :]
        lines[number] = rechecked(line) if b',"check"' in line and draw(st.booleans()) else line
    return b"\n".join(lines)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(mangled() | st.binary())
def test_any_input_gives_a_result_or_a_clear_error(data):
    try:
        found = parse_log(data)
    except LogError:
        return
    assert check_log(found.log) == []
    assert not found.complete or found.log == LOG
