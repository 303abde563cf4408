"""Spells of level 1, each with the dice of a table log."""

import pytest

from tests.engine.games.fifth.arena import Played
from tests.engine.games.fifth.low_spells import NEAR, cast, outcome

CASES = [
    ("animal friendship", ["Tor.type=beast", "Bo,use,Tor,~,,5"], {"Tor charmed": True}),
    ("bane", ["Bo,use,Tor,~,,5", "Tor,use,Bo,spear,,14 / 2"], {"Bo": 0}),
    ("bless", ["Bo,use,Ann,~", "Ann,use,Tor,spear,,11 / 2 / 2"], {"Tor": 3}),
    ("burning hands 2", ["Bo,use,Tor,~,,15 / 2 2 2 3"], {"Tor": 4}),
    ("charm person", ["Bo,use,Tor,~,,2 13"], {"Tor charmed": False}),
    ("charm person", ["Bo,use,Tor,~,,2 5", "Tor,use,Bo,spear,,15 / 1 !"], {"Tor charmed": True}),
    ("charm person", ["Bo,use,Tor,~,,2 5", "Ann,use,Tor,spear,,15 / 1"], {"Tor charmed": False}),
    ("chromatic orb", ["Bo,use,Tor,~,,11 / 1 2 3"], {"Tor": 6}),
    ("color spray", ["Bo,use,Tor,~,,5"], {"Tor blinded": True}),
    (
        "command",
        ["Bo,use,Tor,~,,5", "Tor,use,,stand !", "Tor,end"],
        {"Tor prone": True, "Tor command": False},
    ),
    ("cure wounds 2", ["Ann.start.hp=1", "Bo,use,Ann,~,,1 2 3 4"], {"Ann": 36}),
    (
        "dissonant whispers",
        ["Rex.at=[20, 2]", "Bo,use,Tor,~,,5 / 1 2 3"],
        {"Tor": 6, "Tor at": (12, 9)},
    ),
    ("divine favor", ["Bo,use,,~", "Bo,use,Tor,spear,,15 / 1 / 4"], {"Tor": 6}),
    ("divine smite", [NEAR, "Bo,use,Tor,spear,,15 / 1", "Bo,react,,~,,2 3"], {"Tor": 7}),
    ("divine smite", [NEAR, "Bo,use,Tor,spear,,20 / 1 1", "Bo,react,,~,,2 2 2 2"], {"Tor": 11}),
    (
        "divine smite 2",
        [NEAR, "Tor.type=undead", "Bo,use,Tor,spear,,15 / 1", "Bo,react,,~,,2 2 2 2"],
        {"Tor": 10},
    ),
    (
        "ensnaring strike",
        ["Bo,use,Tor,spear,,15 / 1", "Bo,react,,~,,5", "Tor,roll,,,,4"],
        {"Tor": 6, "Tor restrained": True},
    ),
    ("entangle", ["Bo,use,Tor,~,7 9,5"], {"Tor restrained": True, "Tor on hard going": True}),
    (
        "entangle",
        ["Bo,use,Tor,~,7 9,5", "Tor,react,,~,,12", "Tor,use,,dodge !"],
        {"Tor restrained": False},
    ),
    (
        "expeditious retreat",
        ["Bo,use,,~", "Bo,move,,,11 1", "Tor,end", "Bo,react,,~", "Bo,move,,,23 1"],
        {"Bo at": (23, 1)},
    ),
    ("faerie fire", ["Bo,use,Tor,~,7 9,5", "Ann,use,Tor,spear,,2 15 / 1"], {"Tor": 2}),
    (
        "false life 2",
        ["Tor.like=ogre", NEAR, "Bo,use,,~,,1 1", "Tor,use,Bo,greatclub,,15 / 4 4"],
        {"Bo": 1},
    ),
    (
        "fog cloud",
        ["Bo,use,,~,9 9", "Ann,use,Tor,spear,,15 / 1"],
        {"Tor": 2, "Tor fog cloud": True},
    ),
    ("grease", ["Bo,use,Tor,~,,5"], {"Tor prone": True}),
    ("grease", ["Bo,use,,~,9 9", "Tor,move,,,8 9,5"], {"Tor prone": True}),
    (
        "guiding bolt",
        ["Bo,use,Tor,~,,11 / 1 1 1 1", "Ann,use,Tor,spear,,2 15 / 1"],
        {"Tor": 6, "Tor guiding bolt": False},
    ),
    (
        "healing word",
        ["Ann.start.hp=0", "Bo,use,Ann,~,,2 3", "Bo,use,,dodge"],
        {"Ann": 42, "Ann unconscious": False},
    ),
    ("hellish rebuke", ["Tor,use,Bo,spear,,15 / 1", "Bo,react,,~,,15 / 4 5"], {"Tor": 4}),
    ("heroism", ["Bo,use,Ann,~", "Ann,end", "Tor,use,Ann,spear,,15 / 4"], {"Ann": 2}),
    ("hex", ["Bo,use,Tor,~", "Bo,use,Tor,spear,,20 / 1 1 / 2 2"], {"Tor": 7}),
    (
        "hex",
        ["Tor.hp=4", "Bo,use,Tor,~", "Bo,use,Tor,spear,,15 / 1 / 2", "Rex,end", "Bo,react,Rex,~"],
        {"Rex hexed": True, "Bo without a quarry": False},
    ),
    ("hideous laughter", ["Bo,use,Tor,~,,5"], {"Tor prone": True, "Tor incapacitated": True}),
    (
        "hideous laughter",
        ["Bo,use,Tor,~,,5", "Tor,end,,,,5", "Ann,use,Tor,spear,,15 15 / 1 / 2 13"],
        {"Tor prone": True, "Tor incapacitated": False},
    ),
    (
        "hunter's mark",
        ["Bo,use,Tor,~", "Bo,use,Tor,spear,,15 / 1 / 5", "Ann,use,Tor,spear,,15 / 1"],
        {"Tor": 9},
    ),
    (
        "hunter's mark",
        ["Tor.hp=4", "Bo,use,Tor,~", "Bo,use,Tor,spear,,15 / 1 / 2", "Rex,end", "Bo,react,Rex,~"],
        {"Rex hunted": True},
    ),
    ("ice knife", ["Rex.at=[7, 9]", "Bo,use,Tor,~,,11 / 5 / 5 / 5 / 1 2"], {"Tor": 8, "Rex": 3}),
    ("inflict wounds", [NEAR, "Bo,use,Tor,~,,15 / 5 5"], {"Tor": 5}),
    ("jump", ["Bo,use,Bo,~", "Bo,move,,,13 1"], {"Bo at": (13, 1)}),
    ("longstrider", ["Bo,use,Bo,~", "Bo,move,,,11 1"], {"Bo at": (11, 1)}),
    ("mage armor", ["Bo.defence=11", "Bo,use,Bo,~", "Tor,use,Bo,spear,,10"], {"Bo": 0}),
    ("magic missile 2", ["Bo,use,Tor,~,,1 / 2 / 3 / 4"], {"Tor": 14}),
    ("magic missile", ["Tor.hp=2", "Bo,use,Tor,~,,1 / 2 / 3"], {"Tor": 2, "Rex": 7}),
    (
        "protection from evil and good",
        ["Tor.type=fiend", "Bo,use,Ann,~", "Tor,use,Ann,spear,,18 2"],
        {"Ann": 0},
    ),
    (
        "protection from evil and good",
        [
            "Tor.type=fey",
            "Tor.abilities=['charm person']",
            "Tor.slot_1=1",
            "Tor.skills={spell_dc=13}",
            "Bo,use,Ann,~",
            "Tor,use,Ann,charm person,,2 2",
        ],
        {"Ann charmed": False},
    ),
    ("ray of sickness", ["Bo,use,Tor,~,,11 / 1 1"], {"Tor poisoned": True}),
    ("sanctuary", ["Bo,use,Ann,~", "Tor,use,Ann,spear,,5"], {"Ann": 0}),
    (
        "sanctuary",
        ["Bo,use,Ann,~", "Tor,use,Ann,spear,,13 / 15 / 1", "Ann,use,Tor,spear,,2"],
        {"Ann": 2, "Ann sanctuary": False},
    ),
    (
        "searing smite",
        [NEAR, "Bo,use,Tor,spear,,15 / 1", "Bo,react,,~,,3", "Tor,roll,,,,4 / 15"],
        {"Tor": 9, "Tor searing smite": False},
    ),
    (
        "shield",
        ["Rex.at=[5, 8]", "Rex,use,Bo,spear,,15 / 1", "Bo,react,,~", "Tor,use,Bo,spear,,17"],
        {"Bo": 0},
    ),
    (
        "shield",
        [
            "Tor.abilities=['magic missile']",
            "Tor.slot_1=1",
            "Tor,use,Bo,magic missile,,1 / 1 / 1",
            "Bo,react,,~",
        ],
        {"Bo": 0},
    ),
    ("shield of faith", ["Bo,use,Ann,~", "Tor,use,Ann,spear,,14"], {"Ann": 0}),
    ("sleep", ["Bo,use,Tor,~,,5"], {"Tor incapacitated": True, "Tor unconscious": False}),
    ("sleep", ["Bo,use,Tor,~,,5", "Tor,end,,,,5"], {"Tor unconscious": True}),
    (
        "sleep",
        ["Bo,use,Tor,~,,5", "Tor,end,,,,13"],
        {"Tor unconscious": False, "Tor lulled": False},
    ),
    (
        "sleep",
        ["Bo,use,Tor,~,,5", "Tor,end,,,,5", "Ann,use,Tor,spear,,15 / 1"],
        {"Tor unconscious": False},
    ),
    (
        "sleep",
        ["Bo,use,Tor,~,,5", "Rex,move,,,7 9", "Rex,pick,,wake", "Rex,use,,dodge !"],
        {"Tor incapacitated": False},
    ),
    ("sleep", ["Tor.immune=['exhaustion']", "Bo,use,,~,6 9"], {"Tor incapacitated": False}),
    ("thunderwave", ["Bo,use,Tor,~,,5 / 1 2"], {"Tor": 3, "Tor at": (8, 9)}),
]


@pytest.mark.parametrize(("spell", "steps", "expected"), CASES, ids=[each[0] for each in CASES])
def test_what_a_spell_does(spell, steps, expected):
    assert outcome(cast(spell, *steps), expected) == expected


def test_a_smite_takes_the_bonus_action_and_a_slot_but_no_reaction():
    bo = cast("divine smite", NEAR, "Bo,use,Tor,spear,,15 / 1", "Bo,react,,~,,2 3")["Bo"]
    assert [bo.get(name) for name in ("bonus", "slot_1", "reactions")] == [0, 0, 1]


def test_a_shield_whose_slot_is_waived_needs_none():
    rules = ["trait.ward={like='shield', with={slots=0}}", "Rex.traits=['ward']"]
    assert Played(rules, "Ann,use,Rex,spear,,13 / 2", "Rex,react,,ward").lost("Rex") == 0
