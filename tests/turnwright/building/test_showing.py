"""What the builder is given to show, of sound drafts and of faulty ones."""

import contextlib
import random
import tomllib

import pytest

from engine.scenario.load import bundled_names, bundled_text
from events.errors import TurnwrightError
from tests.turnwright.building.drafts import Building, comments, fields_of, forms_in
from tests.turnwright.building.test_rewriting import holders
from turnwright.operations.building.draft import Draft
from turnwright.operations.building.toml_text.rewriting import rewritten


@pytest.mark.parametrize("name", bundled_names())
def test_every_bundled_scenario_opens_and_is_edited(name):
    built = Building(name)
    shown = built.shown
    assert (shown["faults"], shown["text"]) == ([], bundled_text(name))
    sheets = built.draft.rules().sheets
    drawn = {token["name"] for view in shown["view"]["scene"]["views"] for token in view["tokens"]}
    assert drawn == {who for who, sheet in sheets.items() if sheet.arrives != "summoned"}

    first = shown["numbers"][0]
    assert (
        first["label"].endswith(": HP")
        and fields_of(shown)[first["path"]]["value"] == first["value"]
    )
    built.do("set", path=first["path"], value=first["value"] + 7)
    built.do("draw", what="wall", area=[0, 0, 0, 0]).do(
        "invent", team=shown["teams"][1]["name"], name="Zed"
    )
    shown = built.shown
    assert shown["faults"] == [] and shown["numbers"][0]["value"] == first["value"] + 7
    assert comments(shown["text"]) == comments(bundled_text(name))


def test_a_sheet_has_the_keys_of_its_own_game():
    rings, fifth = fields_of(Building("rings-boss").shown), fields_of(Building("5e-goblins").shown)
    assert rings["character.Cleo.luck"]["is_rare"] is False and "character.Cleo.mp" not in rings
    assert "character.Wizard.luck" not in fifth
    slots, bite = fifth["character.Wizard.slot_1"], fifth["character.Boss.ability.scimitar.damage"]
    assert (slots["value"], slots["is_own"], bite["value"]) == (3, False, "1d6 + 2")
    assert rings["options.rings.actions"]["value"] == 3 and "options.rings.actions" not in fifth
    assert rings["rule.flanking.do.1.add"]["value"] == "1"


def test_a_game_is_shown_in_its_own_words_and_lengths():
    fifth, rings = Building("5e-goblins").shown, fields_of(Building("rings-boss").shown)
    speed = fields_of(fifth)["character.Boss.speed"]
    assert (speed["label"], speed["value"], speed["scale"]) == ("Speed, in ft", 6, 5)
    assert fields_of(fifth)["character.Boss.defence"]["label"] == "AC"
    forms = {form["key"]: form for form in forms_in(fifth["view"]["panels"]["cast"])}
    assert forms["character.Boss.ability.shortbow"]["summary"].endswith("range 320 ft")
    assert fields_of(fifth)["character.Boss.ability.shortbow.range"]["label"] == "Range, in ft"
    assert rings["character.Cleo.defence"]["label"] == "Defence"
    assert rings["ability.bow.range"]["scale"] == 1


def test_hp_has_the_name_that_the_game_gives_it():
    built = Building("rings").do("invent", team="party", name="Al")
    built.do("set", path="game", value={"name": "dread", "hp_label": "Nerve"})
    assert fields_of(built.shown)["character.Al.hp"]["label"] == "Nerve"


@pytest.mark.parametrize("game", ["rings", "ruins", "5e"])
def test_an_attack_gains_each_effect_on_offer_and_loses_it_again(game):
    built = (
        Building(game).do("invent", team="party", name="Al").do("invent", team="foes", name="Bo")
    )
    before = built.data
    forms = forms_in(built.shown["view"]["panels"]["cast"])
    for edit in next(form for form in forms if form["title"] == "Add an effect")[
        "buttons"
    ].values():
        built.do(**edit)
    assert len(built.data["character"]["Al"]["ability"]["blow"]["hit"]) == 4 and built.faults == []
    assert fields_of(built.shown)["character.Al.ability.blow.hit.3.push"]["value"] == "1"
    for _ in range(4):
        built.do("remove", path="character.Al.ability.blow.hit.1")
    assert built.data == before


def test_the_book_weighs_a_fifth_edition_fight():
    budget = Building("5e-goblins").shown["view"]["budget"]
    assert (budget["xp"], budget["label"]) == (450, "moderate")


def test_a_fault_is_shown_at_its_field_and_the_forms_still_stand():
    shown = (
        Building("rings-boss")
        .do("set", path="rule.flanking.when", value="allies_besid(target)")
        .shown
    )
    [fault] = shown["faults"]
    assert "allies_besid(" in shown["text"].splitlines()[fault["line"] - 1]
    assert fields_of(shown)[fault["shown_at"]]["value"] == "allies_besid(target)"
    assert shown["view"]["scene"]["views"][0]["tokens"]


def test_a_policy_that_is_code_is_a_fault():
    built = Building("rings-boss").do("set", path="team.forge.policy", value="bot.py:Bot")
    assert [key for key, _ in built.faults] == ["team.forge.policy"]


def test_a_text_that_is_not_toml_comes_back_as_it_is_with_its_line():
    built = Building("rings")
    built.draft = Draft('rules = "rings"\r\n[board\r\n')
    shown = built.shown
    assert (shown["text"], shown["view"], shown["faults"][0]["line"]) == (built.draft.text, None, 2)


@pytest.mark.parametrize("text", ["[rule.x]\ndo = [", "[rule.x]\ndo = { ad = 1 }"])
def test_a_fault_in_a_rule_file_names_that_file(text):
    shown = Building("rings-boss").do("attach", name="house.toml", text=text).shown
    assert (shown["faults"][0]["file"], shown["faults"][0]["line"]) == ("house.toml", 2)
    assert "character.Asha.hp" in fields_of(shown)


def test_a_kept_rule_file_comes_along_once_it_is_named():
    kept = {"a.toml": 'use = ["b.toml"]', "b.toml": "", "c.toml": "", "d.toml": "# the kept one"}
    draft = Draft('use = ["a.toml", "d.toml"]  # not "c.toml"', {"d.toml": ""})
    assert draft.with_files_from(kept).files == {
        "a.toml": kept["a.toml"],
        "b.toml": "",
        "d.toml": "",
    }


def test_numbers_to_tune_are_told_in_words():
    numbers = Building("5e-goblins").shown["numbers"]
    assert [each["label"] for each in numbers if "Boss.ability.scimitar" in each["path"]] == [
        "Boss: scimitar attack, the 4 in 1d20 + 4",
        "Boss: scimitar damage, the dice in 1d6 + 2",
        "Boss: scimitar damage, the 2 in 1d6 + 2",
    ]


def test_numbers_to_tune_start_with_the_foes_and_leave_out_what_the_library_gives():
    built = Building("5e-goblins").do("set", path="character.Boss.stats.wisdom", value=3)
    labels = [each["label"] for each in built.shown["numbers"]]
    foes = ("Boss", "Archer", "Lurker")
    assert labels[:6] == [f"{foe}: {what}" for foe in foes for what in ("HP", "how many")]
    assert [each for each in labels if "Fighter" in each] == ["Fighter: HP", "Fighter: AC"]
    assert "Boss: wisdom" in labels and "Archer: wisdom" not in labels


def test_an_empty_side_or_fight_is_the_next_step():
    for built in (Building("rings"), Building("rings-boss").do("stage", what="fight")):
        shown = built.shown
        assert [each["key"] for each in shown["faults"]] == [shown["view"]["to_do"][0]["key"]]


def test_no_file_of_the_machine_is_read(tmp_path):
    (tmp_path / "house.toml").write_text("[rule.secret]")
    shown = Building("rings-boss").do("set", path="use", value=[str(tmp_path / "house.toml")]).shown
    assert "was not sent" in shown["faults"][0]["message"]
    assert "rule.secret.says" not in fields_of(shown)


@pytest.mark.parametrize("name", ["rings-boss", "caravan"])
def test_values_of_any_type_are_shown_and_their_buttons_answer(name):
    chance = random.Random(name)
    for _ in range(6):
        data = tomllib.loads(bundled_text(name))
        for _ in range(8):
            tops = [each for each in data.values() if isinstance(each, dict | list)]
            holder = chance.choice(chance.choice([list(holders(data)), [data, *tops]]))
            keys = list(holder) if isinstance(holder, dict) else range(len(holder))
            for key in chance.sample(keys, min(1, len(keys))):
                holder[key] = chance.choice([-1, "x", 0.5, [], {}, [[1]], [{"a": []}], {"1": {}}])
        built = Building(name)
        built.draft = Draft(rewritten("", data))
        shown = built.shown
        assert shown["faults"]
        forms = forms_in([form for panel in shown["view"]["panels"].values() for form in panel])
        edits = [edit for form in forms for edit in form["buttons"].values()]
        edits += [{"edit": "enter", "path": key, "text": ""} for key in fields_of(shown)][::40]
        for edit in chance.sample(edits, 4):
            with contextlib.suppress(TurnwrightError):
                built.do(**edit)
