"""Spells of level 2, each with the dice of a table log."""

import pytest

from tests.engine.games.fifth.low_spells import HOLDER, NEAR, cast, outcome

CASES = [
    ("acid arrow", ["Bo,use,Tor,~,,11 / 1 1 1 1", "Tor,end,,,,2 3"], {"Tor": 9}),
    ("acid arrow", ["Bo,use,Tor,~,,2 / 1 2 2 2"], {"Tor": 3, "Tor only splashed": False}),
    ("aid 3", ["Bo,use,Ann,~"], {"Ann": -10}),
    ("barkskin", ["Ann.defence=10", "Bo,use,Ann,~", "Tor,use,Ann,spear,,13"], {"Ann": 0}),
    ("blindness deafness", ["Bo,use,Tor,~,,5", "Tor,end,,,,5"], {"Tor blinded": True}),
    ("blur", ["Bo,use,,~", "Tor,use,Bo,spear,,18 2"], {"Bo": 0}),
    (
        "calm emotions",
        ["Ann.start.statuses=['frightened']", "Bo,use,Ann,~"],
        {"Ann frightened": False, "Ann calm emotions": True},
    ),
    (
        "dragon's breath",
        ["Bo,use,,~", "Bo,react,,conjured breath,,5 / 1 2 3", "Bo,use,,dodge !"],
        {"Tor": 6},
    ),
    (
        "enhance ability",
        [*HOLDER, "Bo,use,Ann,~", "Tor,use,Ann,hold", "Ann,use,Tor,escape,,2 15"],
        {"Ann grappled": False},
    ),
    ("enlarge reduce", ["Bo,use,Ann,~", "Ann,use,Tor,spear,,15 / 1 / 4"], {"Tor": 6}),
    ("enlarge reduce", ["Bo,use,Tor,~,,5", "Tor,use,Ann,spear,,15 / 1 / 4"], {"Ann": 1}),
    ("flame blade 3", [NEAR, "Bo,use,,~", "Bo,react,,~,,11 / 1 1 1 1"], {"Tor": 7}),
    ("flaming sphere", ["Bo,use,,~,7 9", "Tor,end,,,,5 / 2 3"], {"Tor": 5}),
    (
        "flaming sphere",
        ["Bo,use,,~,7 9", "Bo,react,Rex,~,,5 / 2 3"],
        {"Rex": 5, "Rex beside a flaming sphere": True, "Tor beside a flaming sphere": False},
    ),
    ("gust of wind", ["Rex.at=[20, 2]", "Bo,use,Tor,~,,5", "Tor,end,,,,5"], {"Tor at": (12, 9)}),
    (
        "heat metal",
        ["Bo,use,Tor,~,,1 2", "Tor,use,Ann,spear,,18 2", "Bo,react,Tor,~,,2 2"],
        {"Tor": 7, "Ann": 0},
    ),
    ("hold person", ["Bo,use,Tor,~,,5", "Tor,end,,,,12"], {"Tor paralyzed": True}),
    ("hold person", ["Bo,use,Tor,~,,5", "Tor,end,,,,13"], {"Tor paralyzed": False}),
    ("hold person", ["Tor.type=giant", "Bo,use,Tor,~,,5 !"], {"Tor": 0}),
    ("invisibility", ["Bo,use,Bo,~"], {"Bo invisible": True}),
    ("invisibility", ["Bo,use,Ann,~", "Ann,use,Tor,spear,,2 3"], {"Ann invisible": False}),
    (
        "lesser restoration",
        ["Ann.start.statuses=['poisoned', 'paralyzed']", "Bo,use,Ann,~"],
        {"Ann paralyzed": False, "Ann poisoned": True},
    ),
    ("magic weapon 3", ["Bo,use,Bo,~", "Bo,use,Tor,spear,,11 / 1"], {"Tor": 4}),
    ("mind spike", ["Bo,use,Tor,~,,15 / 2 2 2"], {"Tor": 3}),
    ("mirror image", ["Bo,use,,~", "Tor,use,Bo,spear,,15 / 1 1 3"], {"Bo": 0}),
    (
        "mirror image",
        ["Bo,use,,~", "Tor,use,Bo,spear,,15 / 1 1 3", "Ann,end", "Tor,use,Bo,spear,,15 / 2 2 / 1"],
        {"Bo": 2},
    ),
    ("misty step", ["Bo,use,,~,3 3", "Bo,use,,dodge"], {"Bo at": (3, 3)}),
    ("moonbeam", ["Bo,use,Tor,~,,5 / 1 2", "Tor,end,,,,15 / 4 4"], {"Tor": 7}),
    (
        "moonbeam",
        ["Bo,use,,~,9 3", "Tor,end", "Bo,react,Rex,~,,5 / 1 2", "Bo,use,,dodge !"],
        {"Rex": 3, "Rex in a moonbeam": True},
    ),
    ("phantasmal force", ["Bo,use,Tor,~,,5", "Bo,end,,,,2 3"], {"Tor": 5}),
    ("prayer of healing", ["Ann.start.hp=1", "Bo,use,Ann,~,,2 2 !"], {"Ann": 49}),
    (
        "prayer of healing",
        [
            "Ann.start.hp=1",
            "Tor.hp=1",
            "stage=[{fight=['Tor']}, {fight=['Rex']}]",
            "GM,fight",
            "Bo,use,Tor,spear,,15 / 1",
            "Bo,end",
            "Bo,use,Ann,~,,2 2",
        ],
        {"Ann": 45},
    ),
    (
        "protection from poison",
        [
            "Ann.start.statuses=['poisoned']",
            "Tor.abilities=['poison spray']",
            "Bo,use,Ann,~",
            "Tor,use,Ann,poison spray,,18 / 9",
        ],
        {"Ann": 4, "Ann poisoned": False},
    ),
    ("ray of enfeeblement", ["Bo,use,Tor,~,,5", "Tor,use,Ann,spear,,15 15 / 6 / 4"], {"Ann": 3}),
    ("ray of enfeeblement", ["Bo,use,Tor,~,,15", "Tor,use,Ann,spear,,18 2"], {"Ann": 0}),
    ("scorching ray 3", ["Bo,use,Tor,~,,11 / 1 1 / 2 / 11 / 2 2 / 20 / 1 1 1 1"], {"Tor": 10}),
    (
        "see invisibility",
        ["Tor.start.statuses=['invisible']", "Bo,use,,~", "Tor,use,Bo,spear,,15 / 1"],
        {"Bo": 2},
    ),
    ("shatter", ["Tor.type=construct", "Bo,use,Tor,~,7 9,18 2 / 1 2 3"], {"Tor": 6}),
    (
        "shining smite",
        [NEAR, "Bo,use,Tor,spear,,15 / 1", "Bo,react,,~,,2 3"],
        {"Tor": 7, "Tor lit up": True, "Bo concentrating": True},
    ),
    (
        "silence",
        ["Tor.abilities=['fire bolt']", "Bo,use,,~,9 9", "Tor,use,Bo,fire bolt,,18 / 1 !"],
        {"Tor silence": True},
    ),
    ("spike growth", ["Tor.at=[6, 3]", "Bo,use,,~,11 3", "Tor,move,,,7 3,1 2"], {"Tor": 3}),
    (
        "spiritual weapon 3",
        ["Bo,use,Tor,~,,11 / 1 2", "Tor,end", "Bo,use,,dodge", "Bo,react,Rex,~,,11 / 2 2"],
        {"Tor": 6, "Rex": 7},
    ),
    ("suggestion", ["Bo,use,Tor,~,,5", "Tor,use,Ann,spear,,15 / 1 !"], {"Tor charmed": True}),
    ("warding bond", ["Bo,use,Ann,~", "Tor,use,Ann,spear,,15 / 5"], {"Ann": 3, "Bo": 3}),
    ("web", ["Bo,use,,~,7 9", "Tor,roll,,,,5"], {"Tor restrained": True}),
    (
        "web",
        ["Bo,use,,~,7 9", "Tor,roll,,,,5", "Tor,react,,among webs,,15"],
        {"Tor restrained": False},
    ),
]


@pytest.mark.parametrize(("spell", "steps", "expected"), CASES, ids=[each[0] for each in CASES])
def test_what_a_spell_does(spell, steps, expected):
    assert outcome(cast(spell, *steps), expected) == expected
