"""Cantrips, each with the dice of a table log."""

import pytest

from tests.engine.games.fifth.low_spells import HOLDER, NEAR, cast, outcome

CASES = [
    ("acid splash", ["Bo,use,Tor,~,,11 / 4"], {"Tor": 4}),
    ("fire bolt", ["Bo.level=4", "Bo,use,Tor,~,,11 / 4"], {"Tor": 4}),
    ("fire bolt", ["Bo.level=5", "Bo,use,Tor,~,,20 / 1 2 3 4"], {"Tor": 10}),
    ("fire bolt", ["Bo.level=11", "Bo,use,Tor,~,,11 / 1 2 3"], {"Tor": 6}),
    ("poison spray", ["Bo.level=17", "Bo,use,Tor,~,,11 / 12 1 1 1"], {"Tor": 15}),
    ("produce flame", ["Bo,use,Tor,~,,11 / 8"], {"Tor": 8}),
    (
        "chill touch",
        [
            NEAR,
            "Tor.abilities=['cure wounds']",
            "Tor.slot_1=1",
            "Bo,use,Tor,~,,11 / 9",
            "Tor,use,Tor,cure wounds,,4 4",
        ],
        {"Tor": 9},
    ),
    ("eldritch blast", ["Bo,use,Tor,~,,11 / 4"], {"Tor": 4}),
    ("eldritch blast", ["Bo.level=5", "Bo,use,Tor,~,,11 / 4 / 11 / 5"], {"Tor": 9}),
    (
        "eldritch blast",
        ["Bo.level=5", "Tor.hp=4", "Bo,use,Tor,~,,11 / 4 / 11 / 5"],
        {"Tor": 4, "Rex": 5},
    ),
    (
        "guidance",
        [*HOLDER, "Bo,use,Ann,~", "Tor,use,Ann,hold", "Ann,use,Tor,escape,,9 / 3"],
        {"Ann grappled": False},
    ),
    ("ray of frost", ["Bo,use,Tor,~,,11 / 2", "Tor,move,,,6 5", "Tor,move,,,6 4 !"], {"Tor": 2}),
    (
        "resistance",
        [NEAR, "Tor.like=owlbear", "Bo,use,Bo,~", "Tor,use,Bo,rend,,15 / 1 1 / 4 / 15"],
        {"Bo": 3},
    ),
    (
        "sacred flame",
        ["board.ground.rock={area=[6, 9, 6, 9], tags=['half cover']}", "Bo,use,Tor,~,,11 / 5"],
        {"Tor": 5},
    ),
    ("sacred flame", ["Bo,use,Tor,~,,12"], {"Tor": 0}),
    ("shillelagh", [NEAR, "Bo.level=5", "Bo,use,Tor,~,,11 / 10"], {"Tor": 13}),
    (
        "shocking grasp",
        [NEAR, "Bo,use,Tor,~,,11 / 2", "Bo,move,,,1 7", "Tor,react,Bo,spear,,15 / 1 !"],
        {"Tor": 2},
    ),
    ("sorcerous burst", ["Bo,use,Tor,~,,11 / 8 3"], {"Tor": 11}),
    ("spare the dying", ["Ann.start.hp=0", "Bo,use,Ann,~"], {"Ann stable": True}),
    (
        "starry wisp",
        ["Tor.start.statuses=['invisible']", "Bo,use,Tor,~,,11 11 / 2"],
        {"Tor invisible": False},
    ),
    ("true strike", ["Bo.level=5", "Bo,use,Tor,~,,11 / 2 / 6"], {"Tor": 11}),
    (
        "vicious mockery",
        ["Bo,use,Tor,~,,5 / 2", "Tor,use,Bo,spear,,18 2"],
        {"Bo": 0, "Tor put off": False},
    ),
]


@pytest.mark.parametrize(("spell", "steps", "expected"), CASES, ids=[each[0] for each in CASES])
def test_what_a_spell_does(spell, steps, expected):
    assert outcome(cast(spell, *steps), expected) == expected
