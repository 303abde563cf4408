"""What entries become, in both phrasings, and that no sentence is lost in silence."""

import pytest

from tests.engine.games.fifth.arena import Played
from tests.engine.games.fifth.statblocks.homebrew import BITE, CLAW, HEAD, Read, lurker

REPEATS = "at the end of each of its turns, ending the effect on itself on a success."
HOWL = "Howl. Wisdom Saving Throw: DC 12, one creature within 30 feet. Failure: "
POISONED = {"apply": "poisoned", "save": "constitution >= 13"}
CASTER = (
    "Spellcasting. The lurker is a 5th-level spellcaster. Its spellcasting ability is Wisdom "
    "(spell save DC 13, +5 to hit with spell attacks). It has the following spells prepared:"
)


@pytest.mark.parametrize(
    ("rider", "effects"),
    [
        (
            ", and the target must succeed on a DC 13 Constitution saving throw or be poisoned for "
            f"1 minute. The target can repeat the saving throw {REPEATS}",
            [{"save": "constitution >= 13", "fail": [POISONED]}],
        ),
        (
            ". If the target is a creature, it must succeed on a DC 11 Strength saving throw or "
            "be knocked prone.",
            [{"save": "strength >= 11", "fail": [{"apply": "prone"}]}],
        ),
        (
            ", and the target must make a DC 11 Constitution saving throw, taking 7 (2d6) poison "
            "damage on a failed save, or half as much damage on a successful one.",
            [
                {
                    "save": "constitution >= 11",
                    "half": True,
                    "fail": [{"damage": "2d6", "type": "poison"}],
                }
            ],
        ),
        (
            ", and the target is grappled (escape DC 13). Until this grapple ends, the target is "
            "restrained.",
            [{"apply": "grappled"}, {"apply": "restrained", "while": "target's grappled"}],
        ),
        (
            ". If the target is a Large or smaller creature, it has the Prone condition.",
            [{"apply": "prone", "when": "target.size <= 2"}],
        ),
        (
            ", and the target has the Blinded condition until the start of the lurker's next turn.",
            [{"apply": "blinded", "until": "start of my next turn"}],
        ),
        (", and the target is pushed up to 10 feet straight away from the lurker.", [{"push": 2}]),
        (
            ", and its speed is reduced by 10 feet until the end of its next turn.",
            [{"apply": "speed cut 2", "until": "end of target's next turn"}],
        ),
    ],
)
def test_riders(rider, effects):
    read = lurker("Actions", BITE + rider)
    assert (read.sheet["ability"]["bite"]["hit"], read.missing) == (effects, [])
    assert "bite (bog lurker)" in read.rules().abilities


@pytest.mark.parametrize(
    "rider",
    [
        ", and the target turns to glass.",
        ". The target's shadow is stolen. It is knocked prone.",
        ". If the moon is full, the target is stunned.",
        ", and the target is restrained until the mud dries.",
        ", and the target is blinded and can't take reactions until the end of its next turn.",
        ", and the target is grappled.",
        " plus 3 (1d6) fire damage if it is raining.",
    ],
)
def test_an_unread_rider_is_named_with_its_line_and_the_damage_is_still_played(rider):
    read = lurker("Actions", BITE + rider)
    assert list(read.sheet["ability"]["bite"]) == ["like", "attack", "damage", "type"]
    assert read.remarks[0] == (9, read.missing[0]) and read.missing[0].startswith("bite: ")
    assert f"# line 9: not played ({read.missing[0]}): " in read.toml


def test_a_sentence_after_a_save_is_not_taken_for_part_of_its_failure():
    save = ". It must succeed on a DC 11 Strength saving throw or be knocked prone."
    read = lurker("Actions", BITE + save, "The target is pushed 5 feet away.")
    assert read.remarks == [(10, "bite: rider")]


@pytest.mark.parametrize(
    ("text", "routines", "missing"),
    [
        ("makes three attacks: one with its bite and two with its claws", ["bite + 2 claw"], []),
        ("makes two melee attacks", ["2 melee"], []),
        ("makes two attacks, using Bite or Claw in any combination", ["2 bite or claw"], []),
        ("makes one Bite attack and uses Howl", ["bite + howl"], []),
        ("makes two Bite attacks, or it makes three Claw attacks", ["2 bite", "3 claw"], []),
        ("can use its Howl. It then makes two claw attacks", ["howl + 2 claw"], []),
        (
            "makes three Claw attacks. It can replace one attack with a use of Howl",
            ["3 claw", "2 claw + howl"],
            [],
        ),
        ("makes two Claw attacks and uses Sink", ["2 claw"], ["multiattack: sink"]),
        ("makes two Claw attacks. At night it makes four", ["2 claw"], ["multiattack"]),
        ("makes three attacks: one with its bite and one with its claws", None, ["multiattack"]),
        ("makes two Tail attacks", None, ["multiattack"]),
    ],
)
def test_multiattack(text, routines, missing):
    entries = [f"{BITE}.", f"{CLAW}.", f"{HOWL}3 (1d6) Psychic damage.", "Sink. It sinks."]
    read = lurker("Actions", f"Multiattack. The lurker {text}.", *entries)
    assert (read.sheet.get("routines"), read.missing) == (routines, [*missing, "sink"])


@pytest.mark.parametrize(
    ("text", "trait"),
    [
        ("Magic Resistance. The lurker has advantage on saving throws against spells.", None),
        ("Regeneration. It regains 7 hit points at the start of its turn.", "regeneration 7"),
        (
            "Legendary Resistance (2/Day). If it fails a saving throw, it can choose to succeed "
            "instead.",
            "legendary resistance 2",
        ),
        (
            "Reactions\nParry. It adds 3 to its AC against one melee attack that would hit it.",
            "parry 3",
        ),
    ],
)
def test_a_trait_of_the_librarys(text, trait):
    read = lurker(text)
    assert (read.sheet["traits"], read.missing) == ([trait or "magic resistance"], [])
    assert read.rules()


@pytest.mark.parametrize(
    "text",
    [
        "Regeneration. It regains 7 hit points at the start of its turn. Salt stops this.",
        "Pack Tactics. It deals 1d6 more if an ally is near.",
        "Magic Resistance. It takes half damage from spells.",
        "Amphibious. Whoever touches it takes 1d6 acid damage.",
        "Lair Actions\nMire. The ground softens.",
    ],
)
def test_a_known_name_with_other_words_is_missing(text):
    read = lurker(text)
    assert len(read.missing) == 1 and not read.sheet.keys() & {"traits", "trait"}


def test_a_charge_adds_its_dice_and_its_save_only_after_a_run():
    read = lurker(
        "Charge. If the lurker moves at least 10 feet straight toward a target and then hits it "
        "with a bite attack on the same turn, the target takes an extra 7 (2d6) piercing damage. "
        "If the target is a creature, it must succeed on a DC 13 Strength saving throw or be "
        f"knocked prone.\nActions\n{BITE}."
    )
    standing = read.played("Rex,use,Ann,bite,,15 / 2")
    assert (standing.lost("Ann"), standing.statuses("Ann"), read.missing) == (5, set(), [])
    run = read.played("Rex,move,,,4 1", "Rex,move,,,4 3", "Rex,use,Ann,bite,,15 / 2 / 3 4 / 2")
    assert (run.lost("Ann"), run.statuses("Ann")) == (12, {"prone"})


def test_a_critical_hit_doubles_the_blow_and_not_the_venom():
    venom = ". It must succeed on a DC 11 Constitution saving throw or take 3 (1d6) poison damage."
    read = lurker("Actions", BITE + venom)
    assert read.played("Rex,use,Ann,bite,,20 / 1 1 / 2 / 6").lost("Ann") == 11


def test_extra_damage_with_advantage():
    read = lurker("Actions", f"{CLAW}, plus 2 (1d4) Acid damage if the attack roll had Advantage.")
    assert read.played("Rex,use,Ann,claw,,15 / 2").lost("Ann") == 5
    rules = read.rules("character.Tor.at=[2, 3]")
    rows = ["Tor,use,Ann,help", "Rex,use,Ann,claw,,15 3 / 2 / 4"]
    assert Played(rules, *rows).lost("Ann") == 9


def test_resistance_to_nonmagical_attacks():
    line = "Damage Resistances cold; bludgeoning, piercing, and slashing from nonmagical attacks"
    read = Read(HEAD.replace("Challenge", f"{line} that aren't silvered\nChallenge"))
    assert (read.sheet["resist"], read.missing) == (["cold"], [])
    assert read.played("Ann,use,Rex,spear,,15 / 5").lost("Rex") == 3
    magical = read.rules('character.Ann.ability.spear.tags=["magical"]')
    assert Played(magical, "Ann,use,Rex,spear,,15 / 5").lost("Rex") == 6


def test_a_fright_that_is_withstood_cannot_come_again():
    read = lurker(
        "Actions\nDread. Each creature of the lurker's choice that is within 10 feet of the lurker "
        "must succeed on a DC 12 Wisdom saving throw or become frightened for 1 minute. A creature "
        f"can repeat the saving throw {REPEATS} If a creature's saving throw is successful or the "
        "effect ends for it, the creature is immune to the lurker's Dread for the next 24 hours."
    )
    assert read.missing == []
    assert read.played("Rex,use,Ann,dread,,19").statuses("Ann") == {"inured"}
    assert read.played("Rex,use,Ann,dread,,2").statuses("Ann") == {"inured", "frightened"}


def test_a_legendary_action_costs_what_it_says():
    read = lurker(
        f"Actions\n{BITE}.\nLegendary Actions",
        "The lurker can take 2 legendary actions, choosing from the options below.",
        "Bite (Costs 2 Actions). The lurker makes one bite attack.",
    )
    played = read.played("Ann,use,,dodge", "Ann,end", "Rex,react,Ann,legendary bite,,15 15 / 2")
    assert (played.lost("Ann"), read.missing) == (5, [])
    assert played["Rex"].get("legendary_uses") == 0


def test_spells_by_slots():
    read = lurker(
        CASTER,
        "Cantrips (at will): fire bolt, light",
        "1st level (2 slots): magic missile, shield, borrowed bones",
        "Amphibious. It breathes air and water.",
    )
    sheet = read.sheet
    assert (sheet["slot_1"], sheet["level"], sheet["skills"]["spell_dc"]) == (2, 5, 13)
    assert sheet["ability"] == {each: {"like": each} for each in ("fire bolt", "magic missile")}
    assert (sheet["trait"], read.remarks) == (
        {"shield": {"like": "shield"}},
        [(10, "borrowed bones")],
    )
    assert sheet["about"]["no_bearing"] == ["light", "amphibious"]
    assert read.played("Rex,use,Ann,fire bolt,,15 15 / 3 4").lost("Ann") == 7


def test_spells_by_the_day():
    read = lurker(
        "Actions\nSpellcasting. The lurker casts one of the following spells, using Wisdom as the "
        "spellcasting ability (spell save DC 12):",
        "2/Day Each: Burning Hands (level 2 version)",
        "Bonus Actions\nBoon (3/Day). The lurker casts Bless or Cure Wounds, using the same "
        "spellcasting ability as Spellcasting.",
    )
    free, abilities = {"with": {"slots": 0}}, read.sheet["ability"]
    daily = {"like": "burning hands 2", "uses": 2, "per": "long_rest"}
    shared = {"like": "bless", "actions": 0, "spend": {"boon_uses": 1, "bonus": 1}}
    assert (abilities["burning hands"], abilities["bless"]) == (daily | free, shared | free)
    assert read.played("Rex,use,Tor,bless!", "Rex,use,Rex,bless")["Rex"].get("boon_uses") == 2


def test_a_creature_takes_nothing_from_its_namesake_in_the_library():
    read = Read(HEAD.replace("Bog Lurker", "Goblin Warrior") + f"Actions\n{BITE}.")
    rex = read.rules().scenario.character["Rex"]
    assert [each for each in rex.abilities if " " in each] == ["bite (goblin warrior)"]
    assert (rex.traits, rex.tags, rex.skills) == ((), (), {"proficiency": 2})
    assert Read(HEAD.replace("Bog Lurker", "Aboleth")).row["missing"] == []
