"""Equal events are one object, which must not hand one caller's types to the next."""

from fractions import Fraction

import pytest

from events.codec import decode, encode
from events.command import Details, Result
from events.kinds.combat import Attempted, Damage, Moved
from events.kinds.table import Declared


@pytest.mark.parametrize("one", [1, True, 1.0, Fraction(1)], ids=repr)
def test_whoever_asks_first_an_event_has_its_declared_types(one):
    name = f"first asked with {one!r}"

    def events(flag, number):
        return [
            Attempted(name, None, flag, number, number, "rule"),
            Moved(name, (number, 2), amount=number, rule="rule"),
            Damage(None, name, 2, 0, 2, 0, (("fire", number),), "rule"),
        ]

    first, later = events(one, one), events(True, 1)
    assert later[0].success is True
    assert {type(n) for n in (later[0].amount, later[1].to[0], later[2].terms[0][1])} == {int}
    assert [decode(encode(event)) for event in first] == later


def test_a_tables_result_of_true_is_not_one_of_1():
    for value in (1, True):
        details = Details(result=(Result("Orc", "slow", value),))
        declared = Declared("Ada", "end", (), (), None, details, "rule", 0)
        assert declared.details.result[0].value is value


def test_shared_events_are_forgotten_now_and_then(monkeypatch):
    monkeypatch.setattr("events.event._MOST_SHARED", 10)
    first = Moved("Forgotten", (0, 0), 0, "rule")
    assert Moved("Forgotten", (0, 0), 0, "rule") is first
    for length in range(1, 11):
        Moved("Forgotten", (0, 0), length, "rule")
    again = Moved("Forgotten", (0, 0), 0, "rule")
    assert again == first
    assert again is not first
