"""Each edit of the builder."""

import pytest

from engine.scenario.load import bundled_text, load_text
from events.errors import TurnwrightError
from tests.turnwright.building.drafts import Building, comments
from turnwright.operations.building.addable_characters import ready_parties, search
from turnwright.operations.building.cookbook import recipes
from turnwright.operations.building.outline import Outline
from turnwright.operations.building.parties import party_text
from turnwright.operations.building.starts import starts

BLOCK = """Bog Lurker
Medium monstrosity, unaligned
Armor Class 13
Hit Points 26 (4d8 + 8)
Speed 30 ft.
STR DEX CON INT WIS CHA
14 (+2) 12 (+1) 14 (+2) 4 (-3) 10 (+0) 6 (-2)
Challenge 1 (200 XP)
Actions
Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 6 (1d8 + 2) piercing damage.
"""


@pytest.mark.parametrize(
    ("start", "path", "value"),
    [
        ("rings-boss", "character.Asha.hp", 12),
        ("rings-boss", "rule.flanking.do.1.add", 2),
        ("rings-boss", "rule.flanking.do.add", 2),
        ("rings-boss", "ability.flame-wave.recharge.3", 6),
        ("rings-boss", "options.core.round_cap", 9),
        ("5e-goblins", "rule.cover.enabled", False),
        ("5e-goblins", "character.Boss.ability.scimitar.damage.3", 5),
        ("5e-goblins", "creature.goblin warrior.hp", 20),
        ("aubaine-day", "ability.heavy-blow.energy", 1),
    ],
)
def test_set_does_what_an_override_does(start, path, value):
    built, text = Building(start).do("set", path=path, value=value), bundled_text(start)
    overridden = load_text(text, start, [f"{path}={str(value).lower()}"])
    assert built.draft.rules().resolved == overridden.resolved
    assert comments(built.draft.text) == comments(text) and built.draft.text != text


def test_what_is_typed_is_toml_or_else_text_and_nothing_removes_it():
    built = Building("rings-boss")
    for typed, value in (("3", 3), (" 1d6 + 2", "1d6 + 2"), ("[1]", [1])):
        assert (
            built.do("enter", path="ability.bow.heal", text=typed).data["ability"]["bow"]["heal"]
            == value
        )
    built.do("enter", path="ability.bow.heal", text=" ")
    built.do("enter", path="options.core.round_cap", text="5")
    built.do("enter", path="options.core.round_cap", text="")
    assert built.draft.text == bundled_text("rings-boss")


def test_a_name_follows_its_entry():
    built = Building("aubaine-day").do("rename", path="character.Garance", name="Dr. No")
    built.do("rename", path="character.Wolf", name="Cur").do(
        "rename", path="team.foes", name="wild"
    )
    assert built.data["stage"][0]["fight"] == ["Cur"]
    assert built.data["stage"][2]["grant"] == {"Dr. No": "karma"}
    assert built.do("remove", path="character.Hound").data["stage"][4]["fight"] == ["Troll"]
    assert comments(built.draft.text) == comments(bundled_text("aubaine-day"))
    assert built.faults == []


def test_an_own_ability_is_followed_on_its_own_sheet_alone():
    built = Building("5e").do("invent", team="party", name="Al")
    built.do("invent", team="foes", name="Bo").do(
        "ability", path="character.Bo.ability", name="jab"
    )
    built.do("set", path="character.Al.routines", value=["2 blow"])
    built.do("set", path="character.Bo.routines", value=["2 blow + jab or blow"])
    built.do("append", path="character.Bo.tactics", value={"action": "use", "using": "blow"})
    cast = built.do("rename", path="character.Bo.ability.blow", name="bite").data["character"]
    assert cast["Al"]["routines"] == ["2 blow"]
    assert cast["Bo"]["routines"] == ["2 bite + jab or bite"]
    assert cast["Bo"]["tactics"][0]["using"] == "bite" and built.faults == []


def test_a_status_keeps_who_is_immune_and_a_resource_keeps_its_prices():
    built = Building("rings-boss").do("recipe", title="A stun")
    built.do("recipe", title="A fireball, paid for in mana")
    for key, value in {"immune": ["stunned"], "mana": 8, "start.mana": 2}.items():
        built.do("set", path=f"character.Asha.{key}", value=value)
    built.do("rename", path="status.stunned", name="dazed")
    data = built.do("rename", path="resource.mana", name="vim").data
    asha = data["character"]["Asha"]
    assert (asha["immune"], asha["vim"], asha["start"]) == (["dazed"], 8, {"vim": 2})
    assert data["ability"]["fireball"]["spend"] == {"vim": 3} and built.faults == []


@pytest.mark.parametrize("name", ["hp", "luck", "speed", "energy", "abilities"])
def test_a_resource_with_the_name_of_a_sheets_key_takes_nothing_with_it(name):
    built = Building("rings-boss").do("set", path="character.Asha.speed", value=3)
    before = built.do("set", path="character.Asha.energy", value=3).data
    built.do("name", path="resource", name=name, value={}).do("remove", path=f"resource.{name}")
    assert built.data == before


def two_waves():
    """Of three wolves, two are in the first fight and one is in the second."""
    built = Building("rings").do("invent", team="party", name="Al")
    built.do("invent", team="foes", name="Wolf").do("set", path="character.Wolf.count", value=3)
    built.do("append", path="team.party.tactics", value={"action": "attack", "target": "Wolf 2"})
    waves = [{"fight": ["Wolf 1", "Wolf 2"]}, {"fight": ["Wolf 3"]}]
    assert built.do("set", path="stage", value=waves).faults == []
    return built


def test_a_name_follows_its_numbered_copies():
    built = two_waves().do("rename", path="character.Wolf", name="Cur")
    assert [each["fight"] for each in built.data["stage"]] == [["Cur 1", "Cur 2"], ["Cur 3"]]
    assert built.data["team"]["party"]["tactics"][0]["target"] == "Cur 2" and built.faults == []
    assert built.do("remove", path="character.Cur").data["stage"] == [{"fight": []}] * 2


def test_copies_are_shown_in_their_own_fights_and_can_be_parted():
    built = two_waves()
    for _ in range(2):
        views = built.shown["view"]["scene"]["views"]
        drawn = [[token["name"] for token in view["tokens"]] for view in views]
        assert drawn == [["Al", "Wolf 1", "Wolf 2"], ["Al", "Wolf 3"]] and built.faults == []
        if "Wolf" in built.data["character"]:
            built.do("split", name="Wolf")
    assert list(built.data["character"]) == ["Al", "Wolf 1", "Wolf 2", "Wolf 3"]


def test_taking_back_a_change_to_the_games_ability_leaves_it_on_the_sheets():
    built = Building("aubaine-day").do("set", path="ability.longsword.range", value=2)
    assert built.do("remove", path="ability.longsword").draft.text == bundled_text("aubaine-day")


def test_lists_grow_shrink_and_change_order():
    built = Building("5e-goblins").do("tick", path="character.Boss.abilities", name="fire bolt")
    assert built.data["character"]["Boss"]["abilities"] == ["nimble escape", "fire bolt"]
    built.do("tick", path="character.Boss.abilities", name="nimble escape", held=False)
    assert built.data["character"]["Boss"]["abilities"] == ["fire bolt"]
    for action in ("end", "decline"):
        built.do("append", path="team.foes.tactics", value={"action": action})
    built.do("reorder", path=built.made, by=-1)
    assert [line["action"] for line in built.data["team"]["foes"]["tactics"]] == ["decline", "end"]
    built.do("remove", path="team.foes.tactics.1").do("remove", path="team.foes.tactics.1")
    assert built.data["team"]["foes"] == {}
    assert built.do("name", path="team", name="wolves", value={}).data["team"]["wolves"] == {}


def test_an_option_with_no_names_left_is_lifted_and_a_first_tactic_is_played():
    built = Building("rings-ambush")
    for skill in ("coerce", "connect"):
        built.do("tick", path="options.rings.surrender_skills", name=skill, held=False)
    rules = built.do("append", path="team.bandits.tactics", value={"action": "end"}).draft.rules()
    assert rules.options["rings.surrender_skills"] is None
    assert rules.scenario.team["bandits"].policy == "tactics"


@pytest.mark.parametrize("game", [start["game"] for start in starts() if start["examples"]])
def test_every_game_gets_from_an_empty_board_to_a_fight(game):
    built = Building(game)
    assert [key for key, _ in built.faults] == ["character"]
    built.do(**ready_parties(Outline(built.draft))[0]["edit"], team="party")
    built.do(**search(Outline(built.draft), "")["rows"][-1]["edit"], team="foes")
    built.do("invent", team="foes", name="Boss").do(
        "ability", path="character.Boss.ability", name="kick"
    )
    assert built.faults == []
    assert "kick (Boss)" in built.draft.rules().sheets["Boss"].abilities


def test_one_more_foe_is_a_copy_and_one_more_hero_is_not():
    built = Building("5e")
    for creature, team in (("fighter 2", "party"), ("ogre", "foes")) * 2:
        built.do("recruit", creature=creature, team=team)
    assert list(built.do("level", team="party", level=5).draft.rules().sheets) == [
        *("Fighter", "Ogre 1", "Ogre 2", "Fighter B")
    ]
    assert built.data["character"]["Fighter B"]["like"] == "fighter 5"
    assert {"Ogre 1", "Ogre 2"} < built.do("split", name="Ogre").data["character"].keys()
    assert built.faults == []


def test_a_kept_party_brings_all_that_it_needs():
    kept = party_text(Outline(Building("rings-boss").draft), "forge")
    built = (
        Building("rings").do("party", text=kept, team="foes").do("invent", team="party", name="Al")
    )
    assert built.faults == []
    assert "Ember" in built.data["creature"] and "enraged" in built.data["status"]
    assert "sword" not in built.data["ability"]
    with pytest.raises(TurnwrightError, match="another game: rings"):
        Building("ruins").do("party", text=kept, team="foes")


def test_a_stat_block_becomes_a_rule_file_and_a_foe_of_the_fight_shown():
    built = Building("5e-day").do("statblocks", text=BLOCK, team="foes", stage=2)
    assert built.data["use"] == ["bog-lurker.toml"] == list(built.draft.files)
    assert built.data["stage"][1]["fight"] == ["Ogre", "Bog Lurker"]
    assert built.draft.rules().sheets["Bog Lurker"].hp == 26
    assert search(Outline(built.draft), "bog")["rows"][0]["name"] == "bog lurker"
    assert "bog lurker" not in party_text(Outline(built.draft), "party")
    built.do("detach", name="bog-lurker.toml")
    assert "use" not in built.data and not built.draft.files


def test_drawing_and_erasing():
    built = Building("5e").do("draw", what="wall", area=[4, 2, 2, -3])
    assert built.data["board"]["walls"] == [[2, 0, 4, 2]]
    built.do("draw", what="hazard", area=[3, 1, 3, 1]).do("draw", what="hazard", area=[9, 9, 9, 9])
    built.do("draw", what="ground", area=[0, 0, 1, 1], tag="half cover")
    assert built.data["board"]["ground"] == {
        "half cover": {"area": [0, 0, 1, 1], "tags": ["half cover"]}
    }
    ring = [[2, 0, 4, 0], [2, 2, 4, 2], [2, 1, 2, 1], [4, 1, 4, 1]]
    assert built.do("erase", area=[3, 1, 3, 1]).data["board"]["walls"] == ring
    assert list(built.do("erase", area=[3, 1, 3, 1]).data["board"]["hazard"]) == ["hazard B"]


def test_what_is_dragged_stays_on_the_board_and_out_of_the_way():
    built = Building("rings-boss").do("shift", path="character.Matriarch", by=[9, 1])
    built.do("shift", path="character.Imp", by=[1, -9]).do(
        "shift", path="board.walls.1", by=[-1, 0]
    )
    built.do("shift", path="character.Asha", by=[3, -3]).do(
        "shift", path="board.hazard.slag", by=[0, 1]
    )
    at = {name: sheet["at"] for name, sheet in built.data["character"].items()}
    assert (at["Matriarch"], at["Imp"], at["Asha"]) == ([14, 6], [11, 0, 13, 7], [6, 1])
    assert built.data["board"]["hazard"]["slag"]["area"] == [9, 1, 10, 2]
    assert built.faults == []


def test_a_fight_becomes_a_day():
    built = Building("5e-goblins").do("stage", what="short").do("stage", what="fight")
    built.do("recruit", creature="goblin warrior", team="foes")
    assert built.data["stage"] == [
        {"fight": ["Boss", "Archer", "Lurker"]},
        {"rest": "short"},
        {"fight": ["Goblin Warrior"]},
    ]
    assert built.faults == []


@pytest.mark.parametrize("title", recipes())
def test_every_recipe_can_be_added(title):
    built = Building("rings-ambush").do("recipe", title=title)
    assert built.faults == []
    with pytest.raises(TurnwrightError, match="already"):
        built.do("recipe", title=title)


def test_a_recipe_leaves_the_games_rule_of_the_same_name_alone():
    built = Building("5e-goblins").do("recipe", title="Cover and difficult ground")
    assert list(built.data["rule"]) == ["house-cover"] and built.made == "rule.house-cover"
    assert "house-cover" in built.remarks[0]


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        ({"edit": "set", "path": "rules.x", "value": 1}, "is a value, not a table"),
        ({"edit": "set", "path": "a", "value": [None]}, "no null"),
        ({"edit": "rename", "path": "character.Asha", "name": "bram"}, "is taken"),
        ({"edit": "invent", "team": "party", "name": " "}, "a name first"),
        ({"edit": "invent", "team": "nobody", "name": "Al"}, "no team"),
        ({"edit": "recruit", "team": "party", "creature": "elf"}, "no creature"),
        ({"edit": "attach", "name": "../house.toml", "text": ""}, "no folder"),
        ({"edit": "reorder", "path": "board", "by": 1}, "no item"),
        ({"edit": "shift", "path": "team.party", "by": [1, 1]}, "no place"),
    ],
)
def test_an_edit_that_cannot_be_made_says_why(edit, said):
    with pytest.raises(TurnwrightError, match=said):
        Building("rings-boss").do(**edit)
