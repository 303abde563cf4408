"""Divides a log into evenings, and gives each observation its key, time, fight, round and turn."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from hashlib import blake2b
from typing import Any, NamedTuple

import attrs

from engine.records.importing.fights import fights_in
from engine.records.limits import NAME_CHARACTERS
from engine.records.messages import Message
from events.kinds.records import Observation, RoundSeen, TurnSeen

# A longer silence than this ends an evening.
SILENCE = timedelta(hours=4)


class LogEvening(NamedTuple):
    """Its fights are numbered from 1."""

    title: str | None
    began: str | None
    seen: list[Observation]


def evenings_in(messages: Sequence[Message]) -> Iterator[LogEvening]:
    """Those in which anything was seen."""
    for evening in _divided(messages):
        if seen := [each for message in evening for each in _keyed(message)]:
            began = next((message.time for message in evening if message.time), None)
            title = evening[0].evening or (began.date().isoformat() if began else None)
            yield LogEvening(title and _cut(title), _written(began), list(_in_fights(seen)))


def _divided(messages: Sequence[Message]) -> list[list[Message]]:
    evenings: dict[str | int, list[Message]] = {}
    unnamed, latest = 0, None
    for message in messages:
        if message.time:
            unnamed += latest is not None and abs(message.time - latest) > SILENCE
            latest = message.time
        evenings.setdefault(message.evening or unnamed, []).append(message)
    return list(evenings.values())


def _keyed(message: Message) -> Iterator[Observation]:
    """A card may gain rolls after it is posted, so each thing in it has a key of its own."""
    so_far: Counter[str] = Counter()
    for seen in message.seen:
        so_far[seen.kind] += 1
        identity = f"{message.id}\n{seen.kind}\n{so_far[seen.kind]}".encode(errors="replace")
        fields = attrs.asdict(seen, recurse=False) | {"where": message.where}
        texts: dict[str, Any] = {k: _cut(v) for k, v in fields.items() if isinstance(v, str)}
        texts |= {"key": blake2b(identity, digest_size=8).hexdigest()}
        yield attrs.evolve(
            seen, **texts, time=_written(message.time), secret=message.secret or seen.secret
        )


def _in_fights(evening: list[Observation]) -> Iterator[Observation]:
    """A round that every message repeats is kept once."""
    fights = {at: n for n, places in enumerate(fights_in(evening), 1) for at in places}
    fight, round, turn = None, 0, 0
    for place, seen in enumerate(evening):
        if fights.get(place) != fight:
            fight, round = fights.get(place), 0
        if isinstance(seen, RoundSeen):
            if seen.round != round:
                round = seen.round
                yield attrs.evolve(seen, fight=fight, turn=turn)
        elif isinstance(seen, TurnSeen):
            turn += 1
            yield attrs.evolve(seen, fight=fight, round=round, turn=turn)
        else:
            yield attrs.evolve(seen, fight=fight) if fight else seen


def _cut(text: str) -> str:
    """JSON can hold half of a character, which no file can."""
    return text[:NAME_CHARACTERS].encode(errors="replace").decode()


def _written(time: datetime | None) -> str | None:
    return time.isoformat(timespec="seconds") if time else None
