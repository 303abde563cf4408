"""Entries that start from others, a sheet's own entries, and a bundled game's library."""

import pytest

from engine.effects.program import includers_in
from engine.names import shortened
from engine.scenario.library import Library
from engine.scenario.load import load_data, load_text
from engine.scenario.tactics import list_played_by
from events.errors import TurnwrightError
from tests.engine.effects.support import D20, Yard, complaint, losses, rules_with, story
from tests.engine.games.fifth.arena import ARENA, arena

BOLT = """
resource = { slot_1 = { start = 1 }, slot_2 = { start = 1 } }
ability.magic = { pattern = true, numbered = "rank", with.fee = 1, spend."slot_{rank}" = "{fee}" }
ability.bolt = { like = "magic", with.rank = 1, damage = "{2 * rank}d6", max_targets = "{rank}" }
"""
WOLVES = """
creature.wolf = { hp = 9, ability.bite.damage = 2, trait.thick = { do.resist = "all" } }
creature.rat = { hp = 2, ability.bite.damage = 1 }
character.Rex = { like = "wolf", abilities = 0 }
character.Tor = { like = "rat", abilities = 0, at = [2, 3] }
"""


def test_braces_are_filled_and_a_number_after_the_name_makes_another():
    abilities = rules_with(BOLT, 'Ann.abilities = ["bolt", "bolt 2"]').abilities
    first, second = abilities["bolt"], abilities["bolt 2"]
    assert (first.script.damage, first.script.spend, first.max_targets) == ("2d6", {"slot_1": 1}, 1)
    assert (second.script.damage, second.script.spend) == ("4d6", {"slot_2": 1})
    assert second.script.tags == ("magic", "bolt") and "magic" not in abilities


def test_a_price_of_nothing_is_left_out():
    rules = rules_with(BOLT, 'ability.gift = { like = "bolt", with.fee = 0 }')
    assert rules.abilities["gift"].script.spend == {}


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ('like = "blot"', "ability.zap.like: there is no ability 'blot'. Did you mean 'bolt'?"),
        ('like = "zap"', "ability.zap.like: goes round"),
        ('like = "bolt", heal = "{rnak}"', "ability.zap.heal: in braces, 'rnak' is not a known"),
        ('like = "bolt", with = 3', "ability.zap.with: must be a table"),
    ],
)
def test_faults_in_a_pattern(entry, words):
    assert words in complaint(BOLT, f"ability.zap = {{ {entry} }}")


def test_two_creatures_have_a_bite_each_and_stories_say_only_that():
    scene = Yard(WOLVES)
    assert losses(scene.play("Rex,use,Ann,bite (wolf)")) == [("Ann", 2)]
    assert losses(scene.play("Tor,use,Ann,bite (rat)")) == [("Ann", 1)]
    assert "Rex uses bite on Ann." in story(scene)
    assert scene.game.rules.meant_by("Tor", "bite") == "bite (rat)"


def test_a_story_shortens_nothing_but_own_entries():
    text = "Fang (wolf) uses Big bite (wolf), and not big_bite (rat)."
    assert shortened(text, ["big_bite (wolf)"]) == text.replace("bite (wolf)", "bite")


def test_a_character_changes_an_inherited_entry_and_adds_to_a_list():
    rules = rules_with(WOLVES, 'Rex = { ability.bite.damage = 5, adds.abilities = "bow" }')
    assert rules.sheets["Rex"].abilities == ("bite (Rex)", "bow")
    assert rules.sheets["Rex"].traits == ("thick (Rex)",)
    damages = [rules.abilities[f"bite ({owner})"].script.damage for owner in ("Rex", "wolf")]
    assert damages == [5, 2]


def test_a_fault_in_an_own_entry_is_told_where_it_was_written():
    words = complaint(WOLVES, "creature.wolf.ability.bite.rnage = 1")
    assert "creature.wolf.ability.bite.rnage: unknown key" in words


@pytest.mark.parametrize("own", ["ability = 3", "ability.bite = 3", "adds = 3", "adds.tags = 3"])
def test_own_entries_of_the_wrong_shape(own):
    words = complaint(D20, f"Ann.{own}")
    assert "character.Ann." in words and "unknown key" not in words


def test_what_a_log_holds_loads_as_it_was():
    rules = rules_with(BOLT, WOLVES, 'Ann.abilities = "bolt 2"')
    assert load_data(rules.resolved, "log").resolved == rules.resolved


def test_a_scenario_holds_only_what_it_names_of_a_library():
    scenario = arena("Rex.like=ogre").scenario
    assert set(scenario.creature) == {"guard", "ogre"}
    assert not {"fireball", "melee", "rend (owlbear)"} & scenario.ability.keys()


def test_a_scenario_changes_a_librarys_entry_key_by_key():
    rules = load_text(ARENA + '[creature.guard.ability.spear]\ndamage = "3d6"', "arena.toml")
    spear = rules.abilities["spear (guard)"].script
    assert (spear.damage, spear.attack) == ("3d6", "1d20 + 3")


def test_a_mistyped_name_gets_the_librarys_nearest():
    with pytest.raises(TurnwrightError, match="Did you mean 'owlbear'"):
        arena("Rex.like=Owlbare")


def test_a_library_flattens_a_line_of_creatures():
    library = Library(
        [
            '[creature.cub]\nhp = 2\ntags = ["small"]\n'
            '[creature."old bear"]\nlike = "cub"\nhp = 9\nadds.tags = ["grey"]\n'
        ]
    )
    assert library.named_in({"like": "old bear"}) == {
        "creature": {"old bear": {"hp": 9, "tags": ["small", "grey"]}}
    }


def test_a_library_has_one_entry_of_each_name():
    with pytest.raises(ValueError, match="two of"):
        Library(["[trait.a]\nuses = 1\n", "[trait.a]\nuses = 2\n"])


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ('ability.zap = { pattern = "yes" }', "ability.zap.pattern: must be true or false"),
        ("ability.zap = { numbered = true }", "ability.zap.numbered: must name a value"),
        ("ability.zap.with.rank = 1.5", "ability.zap.with: 'rank' must be a whole number"),
        (f"ability.zap.with.rank = {'9' * 4_000}", "ability.zap.with: 'rank' must be"),
        (f'ability.zap.with.when = "{"x" * 501}"', "a text of up to 500 characters"),
        ('Ann.adds.abilites = "bow"', "adds.abilites: cannot be added to. Did you mean"),
    ],
    ids=lambda text: text[:30],
)
def test_a_key_of_the_wrong_kind_is_not_passed_over(entry, words):
    assert words in complaint(D20, entry)


def test_own_abilities_have_nowhere_to_go_in_a_list():
    with pytest.raises(TurnwrightError, match="ability: must be a table"):
        load_text('rules = "rings"\nability = []\ncreature.rat.ability.bite = {}', "rat.toml")


@pytest.mark.parametrize("table", ["ability", "creature"])
def test_like_cannot_multiply_a_file_without_limit(table):
    heirs = "".join(f'{table}.heir{n}.like = "big"\n' for n in range(600))
    with pytest.raises(TurnwrightError, match=rf"{table}\.heir\d+: .* over 500,000 values"):
        load_text(f'rules = "rings"\n{table}.big.tags = {["x" * 5_000] * 10}\n{heirs}', "big.toml")


def test_the_search_for_mistyped_likes_stops():
    heirs = "".join(f'ability.heir{n}.like = "nobody"\n' for n in range(100))
    assert len(complaint(D20, heirs).splitlines()) == 30


def test_statuses_may_include_each_other_in_a_ring():
    ring = "".join(f'status.s{n}.includes = ["s{(n + 1) % 200}"]\n' for n in range(200))
    assert len(includers_in(rules_with(D20, ring).scenario)["s0"]) == 200


@pytest.mark.parametrize(("like", "own"), [("wolf", "bite"), ("rat", "bite"), ("rat", "claw")])
def test_a_character_cannot_lose_an_own_entry_to_a_creature_of_the_same_name(like, own):
    namesake = f'character.wolf = {{ like = "{like}", team = "foes", at = [9, 5] }}'
    words = complaint(WOLVES, namesake, f"character.wolf.ability.{own}.damage = 5")
    assert "character.wolf.ability.bite: the creature 'wolf' has one too" in words


def test_a_character_with_its_creatures_name_may_add_entries():
    namesake = 'character.wolf = { like = "wolf", team = "foes", at = [9, 5] }'
    rules = rules_with(WOLVES, namesake, "character.wolf.ability.claw.damage = 5")
    assert rules.sheets["wolf"].abilities == ("bite (wolf)", "claw (wolf)")


def test_a_tactic_knows_an_own_ability_by_its_short_name():
    leap = 'Rex.ability.leap = { targets = "spot", range = 4, do.teleport = "spot" }'
    line = 'Rex.tactics = [{ action = "use", using = "leap", towards = "nearest" }]'
    [played] = list_played_by(rules_with(leap, line), "Rex")
    assert (played.using, played.towards) == (("leap (Rex)",), "nearest")
