"""A scene under Aubaine's combat, with any tables that a test adds."""

from events.kinds.combat import Attempted, Rolled
from tests.engine.effects.support import Yard
from tests.support import only


class Glade(Yard):
    scenario = "glade"


def starting(name, *statuses):
    return f"{name}.start.statuses = {list(statuses)}"


def first_roll(events):
    return only(Rolled, events)[0]


def verdict(events):
    """Of the first test: whether it succeeded, its total, and what it needed."""
    attempt = only(Attempted, events)[0]
    return attempt.success, attempt.amount, attempt.needs
