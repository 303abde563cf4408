from datetime import timedelta

import attrs
import pytest

from engine.records.importing.evenings import evenings_in
from engine.records.messages import Message
from events.kinds.records import RoundSeen, TurnSeen
from tests.records import START, d20, log_of

WORDS = {"i": "initiative", "a": "attack", "c": "check"}


def seen(word):
    """`iA` is A's initiative, `aA` an attack, `cA` a check, `tA` a turn and `r2` a round."""
    if word[0] == "r":
        return RoundSeen(round=int(word[1:]))
    return TurnSeen(actor=word[1]) if word[0] == "t" else d20(word[1], 10, WORDS[word[0]])


def stored(text):
    [evening] = evenings_in(log_of([seen(word) for word in text.split()]).messages)
    return evening.seen


def fights(observations):
    return "".join(str(each.fight or "-") for each in observations)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("cA iA iB aA cB aB cA", "-11111-"),
        ("iA iB aA aB iA iB aA", "1111222"),
        ("iA iB aA iC aC", "11111"),  # a latecomer
        ("iA iB iG aA iG aG", "111111"),  # another goblin
        ("aA iA iB aB", "1111"),  # an ambush
        ("iA aA iA aA", "1122"),
        ("aA aA cB", "---"),
        ("aA aA aB", "111"),
        ("r1 aA r2 aA r1 aA", "111122"),
        ("aA aA aA" + " cB" * 8 + " aA aA aA", "111--------222"),
        ("r2 aA" + " cB" * 8 + " r3 aA", "1" * 12),
    ],
)
def test_fights_are_found_from_what_is_rolled(text, expected):
    assert fights(stored(text)) == expected


def test_rounds_and_turns_are_numbered_as_far_as_the_log_has_them():
    told = stored("tA tB r2 r2 tA aA")
    assert [(each.kind, each.round, each.turn) for each in told[:4]] == [
        ("record.turn", 0, 1),
        ("record.turn", 0, 2),
        ("record.round", 2, 2),
        ("record.turn", 2, 3),
    ]


def at(*minutes, **more):
    return [
        Message(id=str(n), where="", time=START + timedelta(minutes=n), seen=(seen("aA"),), **more)
        for n in minutes
    ]


def test_a_lull_ends_a_fight_and_a_silence_ends_an_evening_but_midnight_does_not():
    late, next_day = evenings_in(at(230, 231, 232, 301, 302, 303, 1500))
    assert (late.title, fights(late.seen)) == ("2024-03-01", "111222")
    assert (next_day.title, fights(next_day.seen)) == ("2024-03-02", "-")


def test_a_logs_own_evenings_outrank_the_clock():
    messages = [*at(0, evening="One"), *at(1, evening="Two"), *at(2000, evening="One")]
    assert [(each.title, len(each.seen)) for each in evenings_in(messages)] == [
        ("One", 2),
        ("Two", 1),
    ]


def test_long_and_broken_names_are_made_fit_to_store():
    [message] = at(0)
    [evening] = evenings_in([attrs.evolve(message, seen=(d20("\ud800" + "x" * 999, 3),))])
    assert evening.seen[0].actor == "?" + "x" * 199
