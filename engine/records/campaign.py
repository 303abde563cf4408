"""Stored records read back: a campaign's evenings, under the names that its people have merged."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from typing import Any, NamedTuple

import attrs
import msgspec
from attrs import frozen

from engine.records import limits
from events.errors import LogError
from events.header import OBSERVED, Header
from events.kinds.records import Die, Observation, RollSeen
from events.log import Log

_RECORD = "record"


@frozen(kw_only=True)
class Part:
    """What a record's header says of its session, which is an evening or a part of one."""

    format: str
    # Which of the run's logs it came from, and which of the run's evenings it belongs to.
    log: int
    evening: int
    # The log's own name for the evening, or else its date; and when it began, if that is known.
    title: str | None
    began: str | None

    def header(self) -> Header:
        scenario = {_RECORD: attrs.asdict(self)}
        return Header(rules_version=_RECORD, dice=OBSERVED, seed="", scenario=scenario)


def part_of(header: Header) -> Part | None:
    """None if the session was played under rules."""
    if header.dice != OBSERVED:
        return None
    try:
        return msgspec.convert(header.scenario.get(_RECORD), Part)
    except msgspec.ValidationError as error:
        raise LogError(f"the record's header cannot be read: {error}") from None


class Moment(NamedTuple):
    session: str
    seq: int
    seen: Observation


@frozen
class Evening:
    """`number` counts from 1, in order of time if every evening has one."""

    number: int
    title: str
    began: str | None
    moments: tuple[Moment, ...]


def moments_of(
    session: str, log: Log, names: Mapping[str, str], *, secrets: bool
) -> Iterator[Moment]:
    """`names` gives the name into which each other one was merged."""
    for seq, event in enumerate(log.events()):
        if not isinstance(event, Observation):
            raise LogError(f"event {seq} is a '{event.kind}', which no record can hold")
        if secrets or not event.secret:
            yield Moment(session, seq, _renamed(event, names) if names else event)


def names_in(seen: Observation) -> list[str]:
    return [name for role in ("actor", "target") if (name := getattr(seen, role, None))]


def require_sound(log: Log) -> None:
    """A log that came as a file has been through no reader."""
    for _, seq, seen in moments_of("", log, {}, secrets=True):
        dice = seen.dice if isinstance(seen, RollSeen) else ()
        numbers = (each for each in attrs.astuple(seen, recurse=False) if type(each) is int)
        try:
            if seen.time is not None:
                datetime.fromisoformat(seen.time)
        except ValueError:
            raise LogError(f"event {seq} has a time that cannot be read") from None
        if len(dice) > limits.DICE_IN_A_ROLL or not all(map(_is_possible, dice)):
            raise LogError(f"event {seq} has dice that nobody could have thrown")
        if any(abs(number) > limits.LARGEST_NUMBER for number in numbers):
            raise LogError(f"event {seq} has a number over {limits.LARGEST_NUMBER:,}")


def _is_possible(die: Die) -> bool:
    return 1 <= (1 if die.face is None else die.face) <= die.sides <= limits.SIDES


def evenings_of(
    sessions: Iterable[tuple[str, Log]], names: Mapping[str, str], *, secrets: bool
) -> list[Evening]:
    parts: dict[int, Part] = {}
    moments: dict[int, list[Moment]] = defaultdict(list)
    for session, log in sessions:
        if part := part_of(log.header()):
            parts.setdefault(part.evening, part)
            moments[part.evening] += moments_of(session, log, names, secrets=secrets)
    ordered = sorted(parts.values(), key=lambda part: part.evening)
    if all(part.began for part in ordered):
        ordered.sort(key=lambda part: part.began or "")
    return [
        Evening(
            number, part.title or f"Evening {number}", part.began, _in_order(moments[part.evening])
        )
        for number, part in enumerate(ordered, 1)
    ]


def _in_order(moments: list[Moment]) -> tuple[Moment, ...]:
    """A later copy may have filled in an evening's gaps. Local and UTC times do not compare."""
    times = [moment.seen.time or "" for moment in moments]
    if all(times) and len({time.endswith("+00:00") for time in times}) == 1:
        moments.sort(key=lambda moment: moment.seen.time or "")
    return tuple(moments)


def _renamed(seen: Observation, names: Mapping[str, str]) -> Observation:
    written = {role: getattr(seen, role, "") for role in ("actor", "target")}
    merged: dict[str, Any] = {role: names[name] for role, name in written.items() if name in names}
    return attrs.evolve(seen, **merged) if merged else seen
