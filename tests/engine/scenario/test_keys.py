import json
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.scenario.faults import ScenarioError
from engine.scenario.keys import join_key, join_seat, split_key, split_seat
from engine.scenario.load import load_text
from turnwright.operations.experiments.variants import read_axis, read_changes, seatings, setting

names = st.text("ab .=;,\"'\\[]#é日", min_size=1, max_size=6).filter(lambda n: n == n.strip())
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)
TEXT = """rules = "rings"
board.size = [5, 5]
team = { a = {}, b = {} }
character."O'Dea" = { team = "a", at = [0, 0], hp = 4 }
[character."St. Ives [2]"]
team = "b"
at = [1, 1]
hp = 5
"""


@seeded
@given(names, names)
def test_any_name_survives_every_way_of_writing_a_change(name, other):
    paths = [join_key(["character", each, "hp"]) for each in (name, other)]
    assert split_key(f"{paths[0]}=3") == (("character", name, "hp"), "3")
    changes = [setting(path, 3) for path in paths]
    assert read_changes("; ".join(changes)) == changes
    assert read_axis(f"{paths[0]}=3..4") == read_axis(f"{paths[0]}=3,4") == (paths[0], [3, 4])
    assert split_seat(join_seat(name, "a=b.py:C")) == (name, "a=b.py:C")
    [seat] = seatings([f"{join_key(['team', name, 'policy'])}=random"])
    assert split_seat(seat) == (name, "random")


@seeded
@given(names)
def test_a_quoted_key_means_what_it_does_in_toml(name):
    for written in [json.dumps(name)] + [f"'{name}'"] * ("'" not in name):
        assert tomllib.loads(f"a . {written} = 1") == {"a": {name: 1}}
        assert split_key(f"a . {written} = 1") == (("a", name), " 1")


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ('character."St. Ives [2]".hp', "St. Ives [2]"),
        ("character.St. Ives [2].hp", "St. Ives [2]"),
        ("character.O'Dea.hp", "O'Dea"),
    ],
)
def test_a_name_is_set_with_or_without_its_quotes(path, name):
    sheets = load_text(TEXT, "duel", [f"{path}=9"]).sheets
    assert [each for each in sheets if sheets[each].hp == 9] == [name]


def test_a_fault_gives_its_line_and_a_key_that_can_be_set():
    with pytest.raises(ScenarioError, match=r'line 8: character\."St\. Ives \[2\]"\.hp: '):
        load_text(TEXT.replace("hp = 5", "hp = 0"), "duel")


def test_a_seat_needs_no_quotes_for_a_dot_and_a_policy_needs_no_seat():
    assert split_seat("St. Ives = random") == ("St. Ives", "random")
    assert split_seat("bot.py:Bot") == (None, "bot.py:Bot")
