"""Stored campaigns for tests, made from observations and so needing no file."""

from datetime import UTC, datetime, timedelta

from engine.records.messages import Message, Record
from events.kinds.records import Die, RollSeen
from turnwright.operations.records.importing import import_record

START = datetime(2024, 3, 1, 19, tzinfo=UTC)


def d20(actor, face, purpose="check", modifier=0, **more):
    total = None if face is None else face + modifier
    facts = {"dice": (Die(20, face),), "modifier": modifier, "amount": total} | more
    return RollSeen(actor=actor, purpose=purpose, **facts)


def log_of(*evenings, name="log", **more):
    """Each evening is a list of observations, ten seconds apart. Evenings are a week apart."""
    messages = [
        Message(
            id=f"{name} {week} {place}",
            where=f"line {place + 1}",
            time=START + timedelta(weeks=week, seconds=10 * place),
            seen=(seen,),
        )
        for week, evening in enumerate(evenings)
        for place, seen in enumerate(evening)
    ]
    return Record(format="foundry", messages=messages, **more)


def store_campaign(store, *evenings, name="log"):
    """Gives the run's id."""
    return import_record(store, log_of(*evenings, name=name), f"{name}.db")["run"]
