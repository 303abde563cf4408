import os
from pathlib import Path

import pytest

from engine import limits
from engine.scenario.load import load, load_data, load_logged, load_text
from events.errors import TurnwrightError
from tests.running import DUEL, posix_only

FLANKING = """[rule.flanking]
on = "attack roll"
when = "distance <= 1"
do = [{ add = 1 }]
"""
LIBRARY = """
ability.bite = { kind = "attack", roll = ["might"], damage = 2 }
ability.big-bite = { kind = "attack", roll = ["might"], damage = 4 }
ability.lore = { kind = "heal", heal = 1, xp = 3 }
trait.venom = { on = "hit", when = "not 'numb' in target.statuses", do = { apply = "sick" } }
trait.idle = { says = "Unlike a bear.", on = "hit", do = { apply = "bored" } }
status = { sick = {}, numb = {}, bored = {}, burning = { says = "Ouch." } }
creature.beast = { hp = 4, stats.might = 2, abilities = ["bite"] }
creature.wolf = { like = "beast", traits = ["venom"] }
creature.bear = { like = "beast", abilities = ["big-bite"], traits = ["idle"] }
"""


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def fight(use, *overrides, text=DUEL, **files):
    """Each keyword is a file, with __ for a slash."""
    for name, content in (files | {"fight": f"use = {use!r}\n{text}"}).items():
        path = Path(f"{name.replace('__', '/')}.toml")
        path.parent.mkdir(exist_ok=True)
        path.write_text(content, encoding="utf-8")
    return load("fight.toml", overrides)


def complaint(*arguments, **files):
    with pytest.raises(TurnwrightError) as caught:
        fight(*arguments, **files)
    return str(caught.value).replace(os.sep, "/")


def test_a_path_starts_from_the_file_that_names_it_and_the_user_overrides_key_by_key():
    rules = fight(
        ["lib/house.toml"],
        lib__house='use = "base.toml"\nrule.flanking.when = "distance <= 2"',
        lib__base=f"ability.sword = {{ damage = 5, range = 3 }}\n{FLANKING}",
    )
    assert (rules.abilities["sword"].damage, rules.abilities["sword"].range) == (1, 3)
    assert rules.resolved["rule"]["flanking"] == {
        "on": ["attack roll"],
        "when": "distance <= 2",
        "do": [{"add": 1}],
    }


def test_two_files_may_share_a_third_that_one_of_them_changes():
    files = {"base": FLANKING, "a": 'use = "base.toml"', "c": FLANKING}
    files["b"] = 'use = "base.toml"\nrule.flanking.enabled = false'
    for order in (["a.toml", "b.toml"], ["b.toml", "a.toml"]):
        assert not fight(order, **files).scenario.rule["flanking"].enabled
    assert fight(["a.toml", "c.toml"], **files).scenario.rule["flanking"].enabled


def test_two_files_that_disagree_are_both_named():
    said = complaint(["a.toml", "b.toml"], a=FLANKING, b="\n" + FLANKING.replace("1", "2"))
    assert said.startswith("b.toml, line 2: rule.flanking: is also defined, differently, in a.toml")


@pytest.mark.parametrize(
    ("house", "words"),
    [
        ("\n[character.Imp]\nhp = 3", "house.toml, line 2: character.Imp: a rule file holds no"),
        ("board.size = [3, 3]", "house.toml, line 1: board.size: belongs in the scenario"),
        ("[rul.x]", "house.toml, line 1: rul.x: unknown key. Did you mean 'rule'?"),
        ("rule = 3", "house.toml, line 1: rule: must be a table"),
        ('rules = "ruins"', "only a game file has this"),
        ("[rule.x]\nsays = “x”", "Curly quotes"),
        ('use = ["house.toml"]', "use each other: house.toml -> house.toml"),
        ('use = ["hose.toml"]', "house.toml, line 1: use.1: there is no file hose.toml"),
        ('use = ["bot.py"]', "must name a file such as"),
        ("use = [3]", "must name a file such as"),
        ("\n[options.rings]\nrevival = 1", "house.toml, line 3: options.rings.revival"),
        ("\nability.sword.rang = 2", "house.toml, line 2: ability.sword.rang: unknown key"),
        ('[ability.unheld]\nkind = "heal"\nhael = 2', "house.toml, line 3: ability.unheld.hael"),
        (
            "[rule.x]\ndo = [\n  { add = 1 }, # ]\n  { add = 2 },\n  { ad = 3 },\n]",
            "house.toml, line 5: rule.x.do.3: 'ad' is no effect",
        ),
        (
            '[rule.x]\nsays = """\n[rule.y]\n"""\n[[rule.x.also]]\nonce = true\n'
            "[[rule.x.also]]\nonce = 3",
            "house.toml, line 8: rule.x.also.2.once",
        ),
        ("[rule.x]\n[rule.x.do]\nadd = 1\ntoo = 2", "house.toml, line 4: rule.x.do.1.too"),
    ],
)
def test_a_fault_in_a_used_file_names_that_file_and_its_line(house, words):
    assert words in complaint(["house.toml"], house=house)


def test_a_fault_in_the_scenarios_own_change_names_the_scenario():
    said = complaint(["house.toml"], house=FLANKING, text=f"rule.flanking.once = 3{DUEL}")
    assert said.startswith("fight.toml, line 2: rule.flanking.once")


def test_a_missing_file_suggests_the_nearest():
    assert "Did you mean 'house.toml'?" in complaint(["huose.toml"], house="")


@posix_only
def test_only_ordinary_files_are_read():
    os.mkfifo("pipe.toml")
    Path("folder.toml").mkdir()
    for name in ("pipe.toml", "folder.toml"):
        assert f"{name} is not an ordinary .toml file" in complaint([name])


def test_depth_count_and_bytes_are_limited():
    chain = {f"f{n}": f'use = "f{n + 1}.toml"' for n in range(limits.RULE_FILE_DEPTH + 1)}
    assert "more than 8 deep" in complaint(["f0.toml"], **chain)
    many = {f"m{n}": "" for n in range(limits.RULE_FILES + 1)}
    assert "at most 50 files" in complaint([f"{name}.toml" for name in many], **many)
    large = {f"l{n}": "#" * 900_000 for n in range(5)}
    assert "4,000,000 bytes in all" in complaint([f"{name}.toml" for name in large], **large)


def test_a_used_file_reads_the_same_however_it_was_saved():
    text = f'{FLANKING}says = "Zoë\'s rule"\n'
    Path("house.toml").write_text(text, encoding="utf-16", newline="\r\n")
    rules = fight(["house.toml"])
    assert rules.scenario.rule["flanking"].says == "Zoë's rule"
    assert "house.toml is not valid UTF-8" in rules.notes[0]


def test_a_log_holds_what_can_be_reached_and_needs_no_file():
    text = DUEL.replace("hp = 6,", 'like = "wolf",', 1).replace(', abilities = ["sword"]', "", 1)
    resolved = fight(["library.toml"], library=LIBRARY, text=text).resolved
    assert {
        table: set(resolved[table]) for table in ("creature", "ability", "trait", "status")
    } == {
        "creature": {"wolf", "beast"},
        "ability": {"sword", "bite", "lore"},
        "trait": {"venom"},
        "status": {"sick", "numb", "burning"},
    }
    Path("library.toml").unlink()
    assert load_logged(resolved).resolved_json == load_data(resolved, "again").resolved_json
    assert load_logged(resolved).resolved == resolved


def test_a_mistyped_name_is_matched_with_what_was_out_of_reach():
    said = complaint(["library.toml"], 'character.Ash.abilities=["big-bit"]', library=LIBRARY)
    assert "Did you mean 'big-bite'?" in said


def test_pasted_text_and_logs_read_no_file():
    resolved = fight(["house.toml"], house=FLANKING).resolved
    for read in (
        lambda: load_text(f'use = "house.toml"{DUEL}', "pasted"),
        lambda: load_text(DUEL, "pasted", ["rules=house.toml"]),
        lambda: load_logged(resolved | {"use": ["house.toml"]}),
    ):
        with pytest.raises(TurnwrightError, match="no other file is read"):
            read()


def test_a_game_file_may_be_a_variant_which_a_used_file_overrides():
    variant = 'rules = "rings"\noptions.rings.revivals = 2\noptions.core.round_cap = 7'
    rules = fight(
        ["house.toml"],
        text=DUEL.replace('"rings"', '"variant.toml"'),
        variant=variant,
        house="options.core.round_cap = 9",
    )
    assert rules.resolved["rules"] == "rings"
    assert (rules.options["rings.revivals"], rules.options["core.round_cap"]) == (2, 9)


@pytest.mark.parametrize("override", ["use=extra.toml", 'use=["extra.toml", "house.toml"]'])
def test_an_override_adds_a_file_which_has_its_way(override):
    extra = "ability.sword.damage = 4\nrule.more.do = { add = 1, to = 'defence' }"
    rules = fight(["house.toml"], "rule.more.enabled=false", override, house=FLANKING, extra=extra)
    assert {name: rule.enabled for name, rule in rules.scenario.rule.items()} == {
        "flanking": True,
        "more": False,
    }
    assert rules.abilities["sword"].damage == 4


GAME = """
resource.mana = { start = 1 }
ability.sword = { attack = "1d20 + might", damage = "1d6" }
creature.mage = { hp = 6, mana = 3, stats.might = 1, abilities = ["sword"] }
"""
ARENA = """rules = "tiny.toml"
board.size = [4, 1]
team = { red = {}, blue = {} }
character.Ash = { team = "red", at = [1, 0], like = "mage" }
character.Birch = { team = "blue", at = [2, 0], like = "mage", mana = 1 }
"""


@pytest.mark.parametrize(("opening", "name"), [("", "tiny"), ('game.name = "Wee"', "Wee")])
def test_a_whole_game_has_its_name_or_its_files(opening, name):
    rules = fight([], text=ARENA, tiny=opening + GAME)
    assert (rules.ruleset.name, rules.resolved["rules"]) == (name, name)
    Path("tiny.toml").unlink()
    assert load_logged(rules.resolved).resolved_json == rules.resolved_json
    changed = load_data(rules.resolved, "log", ["creature.mage.mana=5"])
    assert [sheet.own["mana"] for sheet in changed.sheets.values()] == [5, 1]


def test_an_override_swaps_the_game_file():
    other = GAME.replace("1d6", "1d8")
    rules = fight([], "rules=other.toml", text=ARENA, tiny=GAME, other=other)
    assert (rules.ruleset.name, rules.resolved["ability"]["sword"]["damage"]) == ("other", "1d8")
