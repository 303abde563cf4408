"""Kinds of event that another package could declare."""

import pytest
from attrs import frozen
from msgspec import UNSET, UnsetType

from events.codec import decode, encode
from events.event import KINDS, Event, stored_as
from events.log import record
from events.logfile import export_log, parse_log
from tests.events.logs import header


@pytest.fixture(autouse=True)
def forgetting_the_new_kinds():
    known = set(KINDS)
    yield
    for kind in KINDS.keys() - known:
        del KINDS[kind]


def test_an_event_needs_no_field():
    @stored_as("test.dawn")
    @frozen
    class Dawn(Event):
        omen: str | UnsetType = UNSET

    assert decode(encode(Dawn())) == Dawn()
    log = record(header(), [Dawn(), Dawn("a red sky"), Dawn()])
    assert parse_log(export_log(log)).log == log


def test_a_field_cannot_be_called_kind():
    @frozen
    class Burnt(Event):
        kind: str

    with pytest.raises(ValueError, match="Burnt has a field called 'kind'"):
        stored_as("test.burnt")(Burnt)
