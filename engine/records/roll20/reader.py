"""Chooses how to read the file, and joins the two copies of the log that a whole page holds."""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path

from attrs import evolve

from engine.records.files.text import TextFile, ascii_of, gathered, opening_of
from engine.records.messages import Message, Record
from engine.records.roll20 import pasted
from engine.records.roll20.markup import MarkupReader
from engine.records.roll20.message_data import read_message_data
from engine.records.roll20.page import data_of, messages_of
from engine.records.roll20.times import Clock
from events.errors import TurnwrightError
from events.kinds.records import RollSeen

_PAGE = re.compile(
    rb"""<div\b[^<>]{0,500}\bclass=["']message\b[^<>]{0,500}\bdata-messageid="""
    rb"""|<div\b[^<>]{0,500}\bclass=["'](?:message (?:general|rollresult)|textchatcontainer)"""
    rb"""|<title>\s*Chat Log for |\bvar msgdata\s*=\s*["']"""
)
NO_MESSAGES = (
    "this Roll20 page holds no messages. Open the chat archive, choose 'Show on One Page', wait "
    "until the messages show, and save it as 'Webpage, Complete'."
)
UNDECIDED = (
    "Where a character sheet threw two d20s without saying which counted, both faces are recorded, "
    "and the total is unknown."
)
NO_OUTCOMES = "Roll20's chat has no targets, hits, applied damage, turns or rounds."


def recognises(opening: bytes) -> bool:
    opening = ascii_of(opening)
    return _PAGE.search(opening) is not None or pasted.recognises(opening)


def read(path: Path, name: str) -> Record:
    file = TextFile(path, name)
    opening = ascii_of(opening_of(path))
    if not _PAGE.search(opening) and pasted.recognises(opening):
        return pasted.read(file)
    messages = gathered(_messages(file), name)
    if not messages:
        raise TurnwrightError(f"{name}: {NO_MESSAGES}")
    rolls = (seen for message in messages for seen in message.seen if isinstance(seen, RollSeen))
    is_undecided = any(die.kept is None for roll in rolls for die in roll.dice)
    notes = (*file.notes, NO_OUTCOMES, *([UNDECIDED] if is_undecided else []))
    return Record(format="roll20", messages=messages, notes=notes)


def _messages(file: TextFile) -> Iterator[Message]:
    """The data says more than the markup, so the markup gives only the messages that it lacks."""
    data = gathered(read_message_data(data_of(file), file), file.name)
    known = {message.id: message for message in data}
    reader = MarkupReader(Clock(in_utc=bool(known)))
    if not known:
        yield from map(reader.read, messages_of(file))
        return
    placed = list(_timed(known.values()))
    latest = datetime.min.replace(tzinfo=UTC)
    for piece in messages_of(file):
        if twin := known.get(reader.id_of(piece) or ""):
            reader.pass_over(piece)
            latest = twin.time or latest
        else:
            message = reader.read(piece)
            known[message.id] = message
            placed.append((message.time or latest, message))
    placed.sort(key=lambda entry: entry[0])
    for number, (_, message) in enumerate(placed, 1):
        yield evolve(message, where=f"message {number}")


def _timed(messages: Iterable[Message]) -> Iterator[tuple[datetime, Message]]:
    """Each with the time to sort it by. One with no time stays behind its neighbour."""
    latest = datetime.min.replace(tzinfo=UTC)
    for message in messages:
        latest = message.time or latest
        yield latest, message
