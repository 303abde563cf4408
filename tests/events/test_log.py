import pytest
from attrs import evolve

from events.log import Block, check_log, receipts, record, record_lines, undone_ranges
from tests.events.logs import fight, header, log_of, log_with_undo


def replaced(items, at, item):
    return [*items[:at], item, *items[at + 1 :]]


@pytest.mark.parametrize(
    "log", [log_of(), log_with_undo(), record(header(), []), record(header(), fight(0, 2)[8:])]
)
def test_a_log_is_intact_and_can_be_rebuilt_from_its_lines(log):
    assert check_log(log) == []
    assert record_lines(log.header_line, log.lines) == log


def test_a_changed_event_is_located_in_its_turn_alone():
    log = log_of()
    for seq, line in enumerate(log.lines):
        changed = evolve(log, lines=replaced(log.lines, seq, line[:-1] + b" }"))
        first = max(block.first for block in log.blocks if block.first <= seq)
        assert [fault.seq for fault in check_log(changed)] == [first]


def test_a_changed_header_link_or_block_is_found():
    log = log_of()
    assert [fault.seq for fault in check_log(evolve(log, header_line=b"{}"))] == [0]
    links = replaced(log.links, 1, bytes(16))
    assert [fault.seq for fault in check_log(evolve(log, links=links))] == [8]
    blocks = replaced(log.blocks, 1, Block(8, 1, 9))
    assert [fault.seq for fault in check_log(evolve(log, blocks=blocks))] == [8]
    assert check_log(evolve(log, links=log.links[:-1]))
    assert check_log(evolve(log, lines=log.lines[:10]))


def test_undone_ranges():
    assert undone_ranges(log_with_undo()) == [(22, 29)]
    assert undone_ranges(log_of()) == []


def test_each_event_has_the_receipt_of_the_log_that_stops_there():
    log = log_with_undo()
    stops = range(1, len(log.lines) + 1)
    shorter = [record_lines(log.header_line, log.lines[:stop]).links[-1] for stop in stops]
    assert list(receipts(log)) == shorter
