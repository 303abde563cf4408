"""One creature, as it comes from a PDF, a page and Homebrewery, and what stands around it."""

import time

import pytest

from events.errors import TurnwrightError
from tests.engine.games.fifth.statblocks.homebrew import BITE, HEAD, Read, lurker

PDF = """CINDER WOLF
Large monstrosity, neutral
evil
Armor Class 14 (natural armor)
Hit Points 27 (6d10 \u2212 6)
Speed 40 ft.
STR DEX CON INT WIS CHA
16 (+3) 12 (+1) 8 (\u20131) 5 (\u20143) 10 (+0) 7 (\u22122)
Saving Throws Dex +3,
Wis +2
Skills Perception +2, Stealth +5
Damage Immunities \ufb01re
Condition Immunities frightened
Senses blindsight 10 ft., darkvision 60 ft.,
passive Perception 12
Languages \u2014
Challenge 4 (1,100 XP)
Keen Smell. The wolf has advantage on Wisdom (Percep-
tion) checks that rely on smell.
A\u0441tions
Multiattack. The wolf makes two bite attacks.
Bite. Melee Weapon Attack: +5 to hit, reach 5 ft., one
target. Hit: 6 (1d6 + 3) pierc\xad
ing damage plus 2 (1d4) \ufb01re damage.
Ember Breath (Recharge 5\u20136). The wolf exhales \ufb01re in a 15-
foot cone. Each creature in that area must make a DC 12
Dexterity saving throw, taking 14 (4d6) \ufb01re damage on a
failed save, or half as much damage on a successful one.
""".replace("A\u0441tions", "ACTIONS")
OLDER_ENTRIES = """***Keen Smell.*** The wolf has advantage on Wisdom (Perception) checks.
### Actions
***Multiattack.*** The wolf makes two attacks with its bite.

***Bite.*** *Melee Weapon Attack:* +5 to hit, reach 5ft., one target. *Hit:* 6 (1d6+3) piercing
damage plus 2 (1d4) fire damage.

***Ember Breath (Recharge 5-6)***. Each creature in a 15-foot cone must make a DC 12 Dexterity
saving throw. On a failed save, a creature takes 14 (4d6) fire damage. On a successful save, it
takes half as much damage."""
MARKDOWN = f"""## Cinder Wolf
*Large monstrosity, neutral evil*
___
- **Armor Class** 14 (natural armor)
- **Hit Points** 27(6d10 - 6)
- **Speed** 40ft.
___
|STR|DEX|CON|INT|WIS|CHA|
|:---:|:---:|:---:|:---:|:---:|:---:|
|16 (+3)|12 (+1)|8 (-1)|5 (-3)|10 (+0)|7 (-2)|
___
- **Saving Throws** Dex +3, Wis +2
- **Skills** Stealth +5
- **Damage Immunities** fire
- **Condition Immunities** frightened
- **Senses** blindsight 10 ft., passive Perception 12
- **Languages** None
- **Challenge** 4 (1,100 XP)
___
{OLDER_ENTRIES}"""
LEGACY = "___\n" + "".join(f"> {line}\n" for line in MARKDOWN.splitlines())
V3 = (
    "{{monster,frame\n"
    + MARKDOWN.replace("\n- ", "\n")
    .replace("** 1", "** :: 1")
    .replace("\n\n", "\n:\n")
    .replace("XP)", "XP) {{bonus **Proficiency Bonus** +2}}")
    + "\n}}\n\\page\n"
)
PAGE = """Cinder Wolf
Large Monstrosity, Neutral Evil
AC 14    Initiative +1 (11)
HP
27 (6d10 - 6)
Speed 40 ft.
\tMod\tSave
STR\t16\t+3\t+3
DEX\t12\t+1\t+3
CON\t8\t-1\t-1
\tMod\tSave
INT\t5\t-3\t-3
WIS\t10\t+0\t+2
CHA\t7\t-2\t-2
Skills Stealth +5
Immunities Fire; Frightened
Senses Blindsight 10 ft.; Passive Perception 12
CR 4 (XP 1,100; PB +2)
Traits
Keen Smell. The wolf has Advantage on Wisdom (Perception) checks.
Actions
Multiattack. The wolf makes two Bite attacks.
Bite. Melee Attack Roll: +5, reach 5 ft. Hit: 6 (1d6 + 3) Piercing damage plus 2 (1d4) Fire damage.
Ember Breath (Recharge 5\u20136). Dexterity Saving Throw: DC 12, each creature in a 15-foot Cone.
Failure: 14 (4d6) Fire damage.
Success: Half damage.
"""
WOLF = {
    "replaces": True,
    "about": {"cr": "4", "xp": 1100, "no_bearing": ["keen smell"]},
    "type": "monstrosity",
    "size": 2,
    "tags": ["blindsight"],
    "defence": 14,
    "hp": 27,
    "speed": 8,
    "immune": ["fire", "frightened"],
    "stats": {"strength": 3, "dexterity": 1, "constitution": -1}
    | {"intelligence": -3, "wisdom": 0, "charisma": -2},
    "skills": {"dexterity_save": 2, "wisdom_save": 2, "proficiency": 2, "stealth": 4},
    "routines": ["2 bite"],
    "ability": {
        "bite": {"like": "melee", "attack": "1d20 + 5", "damage": "1d6 + 3", "type": "piercing"}
        | {"plus": {"fire": "1d4"}},
        "ember breath": {"area": {"cone": 3}, "save": "dexterity >= 12", "half": True}
        | {"damage": "4d6", "type": "fire", "recharge": "1d6 >= 5"},
    },
}
LAYOUTS = {"pdf": PDF, "markdown": MARKDOWN, "legacy": LEGACY, "v3": V3, "page": PAGE}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_creature(layout):
    read = Read(LAYOUTS[layout])
    assert (read.row["name"], read.sheet, read.remarks) == ("cinder wolf", WOLF, [])


def test_several_blocks_each_keep_their_own_entries_and_get_a_name_of_their_own():
    rows = Read("\n".join([*LAYOUTS.values(), HEAD])).rows
    wolves = ["cinder wolf", *(f"cinder wolf {number}" for number in range(2, 6))]
    assert [row["name"] for row in rows] == [*wolves, "bog lurker"]
    assert not any(row["missing"] for row in rows)


def test_a_block_with_no_size_is_not_taken_for_part_of_the_one_before():
    read = Read(PAGE + HEAD.replace("Large monstrosity, unaligned\n", "") + f"Actions\n{BITE}.")
    assert read.sheet == WOLF
    assert "taken as Medium" in read.rows[1]["remarks"][0]["text"]


@pytest.mark.parametrize("block", [LEGACY, V3])
def test_lore_is_passed_over_and_a_rule_outside_the_frame_is_missing(block):
    read = Read(f"# Beasts of the ash\n{block}\nThey attack at dusk. Few return.")
    assert read.sheet == WOLF and [missing for _, missing in read.remarks] == [None, None]
    assert Read(f"{block}\nIn its den it deals 1d6 more.").missing == ["other text"]


@pytest.mark.parametrize(
    ("old", "new", "missing"),
    [
        ("(natural armor)", "(17 in its shell)", "another armor class"),
        ("swim 40 ft.", "60 ft. when angry", "speed: a special case"),
        ("Challenge", "Senses passive Perception 10\nMorale 7\nChallenge", "a line of its head"),
        ("Challenge", "Resistances fire (in rain)\nChallenge", "resistance: a special case"),
    ],
)
def test_what_a_head_has_besides_is_named(old, new, missing):
    assert Read(HEAD.replace(old, new)).missing == [missing]


def test_an_average_that_does_not_fit_is_named_and_the_dice_are_played():
    read = lurker("Actions", BITE.replace("Hit: 6", "\nHit: 9") + ".")
    assert (read.remarks, read.sheet["ability"]["bite"]["damage"]) == ([(10, None)], "1d6 + 3")
    assert "# line 10: 9 (1d6 + 3) does not fit: its dice average 6." in read.toml


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "brew.txt: there is no stat block here"),
        (
            HEAD.replace("Hit Points 45 (6d10 + 12)\n", ""),
            "line 1: 'Bog Lurker' has no .* Hit Points",
        ),
        (HEAD.replace("Armor Class 14 (natural armor)\n", ""), "line 1: .* Armor Class"),
        (HEAD.replace("45 (6d10 + 12)", "0"), "line 4: .* a number from 1"),
        (HEAD.replace(" CHA 7 (-2)", ""), "line 6: .* six ability scores"),
        (HEAD.replace("Bog Lurker", "???"), "line 1: .* is no name"),
        (HEAD * 401, "401 stat blocks, and the limit is 400"),
        (HEAD + "Glow. It glows.\n" * 101, "more than 100 entries"),
    ],
    ids=range(8),
)
def test_a_block_that_makes_no_creature_is_refused(text, complaint):
    with pytest.raises(TurnwrightError, match=complaint):
        Read(text)


@pytest.mark.parametrize(
    ("printed", "name"),
    [
        ('Grak, "the Bold" [II]', 'grak, "the bold" [ii]'),
        ("O'Hare\"] hp = 1 # {x} (old)", "o'hare\"] hp = 1 # x old"),
        ("Élan " * 20, ("élan " * 9).strip()),
    ],
)
def test_names_stay_text(printed, name):
    attack = BITE.replace("Bite.", '***{slot} "Big" ] + Bite or Gnaw.***')
    read = Read(
        HEAD.replace("Bog Lurker", printed) + f"Actions\n{attack}.\nOdd. ''' \x1b[2J \"\"\""
    )
    assert (read.row["name"], read.sheet["hp"], read.missing) == (name, 45, ["odd"])
    assert any(each.startswith("slot big") for each in read.rules().abilities)
    assert "\x1b" not in read.toml


@pytest.mark.parametrize(
    "filler", ["1 ", "(", "*", "a, ", "<a", "[", "{{", "1d6 + ", "the lurker "]
)
def test_no_text_takes_long(filler):
    start = time.process_time()
    long, short = filler * 10_000, filler * (450 // len(filler))
    read = lurker(
        "Actions", f"{BITE} {long}.", f"Multiattack. It makes {short}.", f"{BITE}{short}."
    )
    assert read.missing and time.process_time() - start < 2
