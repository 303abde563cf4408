"""A text is changed to hold other data, and as little of it as can be is touched."""

import copy
import random
import tomllib

import pytest

from engine.scenario.load import bundled_names, bundled_text
from tests.turnwright.building.drafts import comments
from turnwright.operations.building.toml_text.rewriting import rewritten

TEXT = """\
# The top.
rules = "rings"

[board]
size = [16, 12]      # squares
walls = [            # rocks
    [1, 1, 1, 2],    # the well
    [3, 3, 4, 3]
]
hazard.slag = { area = [9, 0, 10, 1], damage = 0x3 }

# The cast.

[character.Asha]
hp = 24
stats.might = 3

# Dawn.
[[stage]]
fight = ['Imp']

[[stage]]
rest = "short"  # by the fire
"""


def after(change):
    change(data := tomllib.loads(TEXT))
    return rewritten(TEXT, data)


@pytest.mark.parametrize(
    ("change", "old", "new"),
    [
        (lambda d: d["board"].update(size=[8, 12]), "[16, 12]      #", "[8, 12]       #"),
        (lambda d: d["board"]["hazard"]["slag"].update(team="a"), "0x3 }", '0x3, team = "a" }'),
        (lambda d: d.update(use=["a.toml"]), '"rings"\n', '"rings"\nuse = ["a.toml"]\n'),
        (
            lambda d: d["board"].update(ground={"deep mud": {"cost": 2}}),
            "0x3 }\n",
            '0x3 }\nground."deep mud" = { cost = 2 }\n',
        ),
        (lambda d: d["board"]["walls"].append([0]), "4, 3]\n", "4, 3],\n    [0],\n"),
        (lambda d: d["board"]["walls"].pop(), "    [3, 3, 4, 3]\n", ""),
        (
            lambda d: d["board"]["walls"].reverse(),
            "[1, 1, 1, 2],    # the well\n    [3, 3, 4, 3]\n",
            "[3, 3, 4, 3],\n    [1, 1, 1, 2],    # the well\n",
        ),
        (
            lambda d: d["character"]["Asha"]["stats"].update(wits=1),
            "= 3\n",
            "= 3\nstats.wits = 1\n",
        ),
        (lambda d: d["character"]["Asha"]["stats"].clear(), "stats.might = 3", "stats = {}"),
        (lambda d: d["character"].update(Bo={"hp": 1}), "= 3\n", "= 3\n\n[character.Bo]\nhp = 1\n"),
        (lambda d: d.update(character={"Dr. No": d["character"]["Asha"]}), "Asha", '"Dr. No"'),
        (lambda d: d["stage"][0]["fight"].append("Rat"), "['Imp']", "['Imp', \"Rat\"]"),
        (lambda d: d["stage"].append({"wait": 5}), "fire\n", "fire\n\n[[stage]]\nwait = 5\n"),
        (lambda d: d["stage"].pop(0), "# Dawn.\n[[stage]]\nfight = ['Imp']\n\n", ""),
        (
            lambda d: d.update(options={"rings": {"actions": 2}}),
            "fire\n",
            "fire\n\n[options.rings]\nactions = 2\n",
        ),
    ],
)
def test_only_what_differs_is_touched(change, old, new):
    assert TEXT.count(old) == 1
    assert after(change) == TEXT.replace(old, new)


def test_a_stage_moves_with_its_comments():
    ending = "[[stage]]\nrest = \"short\"  # by the fire\n\n# Dawn.\n[[stage]]\nfight = ['Imp']\n"
    assert after(lambda data: data["stage"].reverse()).endswith(ending)


def test_a_table_that_goes_leaves_the_comment_beneath_it():
    left = comments(after(lambda data: data.pop("board")))
    assert left == ["# The top.", "# The cast.", "# Dawn.", "# by the fire"]


def holders(value):
    if isinstance(value, dict | list):
        yield value
        for item in value.values() if isinstance(value, dict) else value:
            yield from holders(item)


@pytest.mark.parametrize("name", bundled_names())
def test_any_change_to_a_bundled_scenario_can_be_written(name):
    chance, text = random.Random(name), bundled_text(name)
    values = [1, True, 0.5, 'a "b"\n#', [], {}, [{"a": 1}], {"a b": {"c": [1]}}, {"x": "y" * 120}]
    for _ in range(25):
        data = tomllib.loads(text)
        found = list(holders(data))
        holder = chance.choice(chance.choice([found, [data, *data.values()]]))
        value, step = copy.deepcopy(chance.choice(values)), chance.choice("+-=")
        if not isinstance(holder, dict | list):
            continue
        keys = list(holder) if isinstance(holder, dict) else range(len(holder))
        if step == "+" or not keys:
            before = comments(text)
            holder.update({f"new {len(keys)}": value}) if isinstance(
                holder, dict
            ) else holder.append(value)
            assert comments(rewritten(text, data)) == before
        elif step == "-":
            del holder[chance.choice(keys)]
        else:
            holder[chance.choice(keys)] = value
        text = rewritten(text, data)
        assert tomllib.loads(text) == data
