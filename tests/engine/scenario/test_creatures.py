import tomllib

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.scenario.load import load_data, load_text
from engine.scenario.rule_files import Uploaded
from events.errors import TurnwrightError
from tests.engine.scenario.test_load import VALUES, paths
from turnwright.operations.playtest import with_policies

TEXT = """rules = "rings"
board.size = [12, 8]
team = { party = { players = true }, foes = {} }
ability.axe = { kind = "attack", roll = ["might"], damage = 2 }
ability.bow = { kind = "attack", roll = ["grace"], damage = 1, range = 5 }
trait.caller = { on = "damaged", do = { summon = "wolf" } }
trait.breeder = { on = "damaged", do = { summon = "cub" } }

[creature]
goblin = { hp = 7, stats = { might = 2, grace = 3 }, abilities = ["axe"], tags = ["small"] }
chief = { like = "goblin", hp = 12, stats.might = 4, tags = [] }
wolf = { hp = 3, count = 2, traits = ["breeder"] }
cub = { hp = 1 }

[character]
Ila = { team = "party", at = [1, 1], hp = 9, abilities = ["bow"] }
Gob = { team = "foes", at = [8, 4], like = "goblin" }
Boss = { team = "foes", at = [9, 4], like = "chief", stats.grace = 1 }
"""
CALLING = 'character.Boss.traits=["caller"]'


def from_file(*overrides, base=()):
    return load_text(TEXT, "fight.toml", [*base, *overrides])


def from_log(*overrides, base=()):
    return load_data(from_file(base=base).resolved, "log", overrides)


either = pytest.mark.parametrize("read", [from_file, from_log])


def summoned(rules):
    sheets = rules.scenario.character.items()
    return {name: (each.team, each.count) for name, each in sheets if each.arrives == "summoned"}


@either
def test_own_keys_override_and_tables_merge(read):
    boss = read().sheets["Boss"]
    assert (boss.hp, boss.stats, boss.abilities, boss.tags) == (
        12,
        {"might": 4, "grace": 1},
        ("axe",),
        (),
    )


@either
def test_a_change_to_a_creature_reaches_those_who_do_not_say_otherwise(read):
    sheets = read("creature.goblin.hp=9", "creature.goblin.stats.grace=5").sheets
    assert [(sheets[n].hp, sheets[n].stats["grace"]) for n in ("Gob", "Boss")] == [(9, 5), (12, 1)]
    assert read("character.Gob.like=chief").sheets["Gob"].hp == 12


@either
def test_an_item_of_an_inherited_list_can_be_changed_for_one(read):
    sheets = read("character.Gob.abilities.1=bow").sheets
    assert (sheets["Gob"].abilities, sheets["Boss"].abilities) == (("bow",), ("axe",))


@either
def test_everyone_has_the_games_abilities_once(read):
    base = ['game.abilities=["bow"]']
    sheets = read(base=base).sheets
    assert (sheets["Ila"].abilities, sheets["Boss"].abilities) == (("bow",), ("axe", "bow"))
    assert read("game.abilities=[]", base=base).sheets["Boss"].abilities == ("axe",)


def test_a_teams_policy_replaces_a_creatures():
    rules = with_policies(from_file("creature.goblin.policy=random"), ["foes=greedy"])
    assert rules.policy_of("Gob") == "greedy"


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('like = "chief"', 'like = "cheif"', "line 18: character.Boss.like: there is no creature"),
        ("{ hp = 7", '{ like = "chief", hp = 7', "line 10: creature.goblin.like: goes round"),
        ("{ hp = 1 }", "{ hp = 1, at = [1, 1] }", "line 13: creature.cub.at: a creature has no"),
        ("{ hp = 1 }", "{}", "line 13: creature.cub.hp: is missing"),
    ],
)
def test_a_fault_says_where(old, new, said):
    with pytest.raises(TurnwrightError, match=said):
        load_text(TEXT.replace(old, new), "fight.toml")


def test_an_inherited_fault_is_the_creatures_alone():
    with pytest.raises(TurnwrightError) as caught:
        load_text(TEXT.replace('["axe"]', '["ax"]'), "fight.toml")
    [said] = str(caught.value).splitlines()
    assert said.startswith("fight.toml, line 10: creature.goblin.abilities: there is no ability")


@either
def test_whatever_a_team_could_summon_is_a_character(read):
    assert summoned(read()) == {}
    assert summoned(read(CALLING)) == {"cub": ("foes", 6), "wolf": ("foes", 2)}
    both = read('character.Ila.traits=["breeder"]', "creature.cub.count=3", base=[CALLING])
    assert summoned(both) == {
        "party cub": ("party", 3),
        "foes cub": ("foes", 3),
        "wolf": ("foes", 2),
    }


@either
def test_a_summoned_entry_follows_the_board_and_can_be_changed(read):
    rules = read("board.size=[10, 6]", base=[CALLING])
    assert rules.sheets["cub 1"].at == (0, 0, 9, 5)
    assert from_log("character.cub.hp=2", base=[CALLING]).sheets["cub 1"].hp == 2


def test_every_team_can_summon_by_a_rule():
    rules = from_file('rule.swarm={ on = "damaged", do = { summon = "cub" } }')
    assert set(summoned(rules)) == {"party cub", "foes cub"}


def test_a_summoned_entry_gives_way_to_a_namesake():
    wolf = 'character.Wolf={ like = "wolf", team = "foes", at = [3, 3] }'
    assert "foes wolf" in summoned(from_file(CALLING, wolf))


def test_a_character_may_be_summoned_by_name_and_needs_no_spot():
    imp = 'character.Imp={ team = "foes", hp = 2, arrives = "summoned" }'
    rules = from_file(CALLING, imp, "trait.caller.do.summon=Imp")
    assert summoned(rules) == {"Imp": ("foes", None)}


@pytest.mark.parametrize("again", [(), ["description=''"]])
def test_the_resolved_scenario_loads_as_itself(again):
    tactics = 'creature.goblin.tactics=[{ action = "attack" }]'
    rules = from_file(CALLING, 'game.abilities=["bow"]', tactics, "character.Gob.tactics=[]")
    assert rules.resolved["creature"]["cub"].keys().isdisjoint({"team", "at"})
    logged = msgspec.json.decode(rules.resolved_json)
    assert load_data(logged, "log", again).resolved_json == rules.resolved_json


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.data())
def test_any_value_anywhere_loads_as_itself_or_gives_a_clear_error(draws):
    data = tomllib.loads(f'use = ["a.toml"]\ngame.abilities = ["bow"]\n{TEXT}')
    data["character"]["Boss"]["traits"] = ["caller"]
    *above, key = draws.draw(st.sampled_from(list(paths(data))))
    place = data
    for part in above:
        place = place[part]
    place[key] = draws.draw(VALUES | st.sampled_from(["goblin", "cub", "summoned"]))
    files = Uploaded({"a.toml": b"creature.imp.hp = 1\ncreature.cub.size = 1"})
    overrides = draws.draw(st.sampled_from([(), ["creature.goblin.hp=3"]]))
    try:
        resolved = load_data(data, "fuzzed", overrides, files=files).resolved
    except TurnwrightError as error:
        assert str(error).startswith(("fuzzed", "--set", "a.toml"))
    else:
        assert load_data(resolved, "log").resolved == resolved
