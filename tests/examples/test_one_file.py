"""A rule, and a whole game, each in one file that the command line names."""

import json

import pytest

from tests.running import ROOT, output_of

EXAMPLES = ROOT / "examples" / "one_file"
FLANKING, DELVE = (("--rules", EXAMPLES / f"{name}.py") for name in ("flanking", "delve"))
SCENARIO = EXAMPLES / "delve.toml"


@pytest.fixture(autouse=True)
def _no_files_are_left_named(monkeypatch):
    monkeypatch.setenv("TURNWRIGHT_RULES", "")


def test_workers_play_by_the_file_and_a_log_alone_never_runs_it(desk):
    words = ("compare", "rings-mirror", *FLANKING, "--vs", "rules=rings", "-n", 4, "--workers", 2)
    with desk.start(*words, "--json") as process:
        baseline = json.loads(output_of(process)[0])["baseline"]["run"]
    flanked = "SELECT DISTINCT run FROM events WHERE kind = 'roll' AND 'flanking' IN data::VARCHAR"
    assert desk.json("sql", flanked) == [{"run": baseline}]
    assert "--rules FILE.py" in desk.run("replay", f"{baseline}-0", status=2)[1]
    assert desk.json("verify", *FLANKING)["reproduced"]


def test_a_run_is_resumed_with_its_file_named_again(desk):
    run = desk.playtest(1, *FLANKING)["run"]
    assert desk.json("playtest", "--resume", run, *FLANKING)["run"] == run


def test_an_edit_to_the_file_shows_in_verify(desk):
    desk.playtest(1, *FLANKING)
    edited = desk.folder / "edited.py"
    edited.write_text(FLANKING[1].read_text() + "# A remark.\n")
    with desk.start("verify", "--rules", edited) as process:
        assert "played under version" in output_of(process)[0]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("from turnwright.rules import RINGS", "must define one Ruleset"),
        ("\n1 / 0", "rule.py, line 2: ZeroDivisionError"),
        ("def", "line 1: not valid Python"),
    ],
)
def test_a_bad_file_is_refused_with_its_place(desk, text, words):
    (desk.folder / "rule.py").write_text(text)
    assert words in desk.run("check", "duel.toml", "--rules", "rule.py", status=2)[1]


@pytest.mark.parametrize(
    ("declared", "words"),
    [
        ('attributes=(Attribute("wounds"),)', "'wounds' has a name that Turnwright uses"),
        ('attributes=(Attribute("turn", of_table=True),)', "'turn' has a name that"),
        ('attributes=(Attribute("mana", most="top"),)', "no attribute has that name"),
        ('attributes=(Attribute("oath", kind="words", on_sheet=True),)', "cannot be on_sheet"),
        ('sheet_keys=(Option("defence", 1, ""),)', "Every sheet has a key 'defence'"),
        ('ability_keys=(Option("damage", 1, ""),)', "Every ability has a key 'damage'"),
    ],
)
def test_a_declaration_that_would_go_wrong_in_play_is_refused(desk, declared, words):
    text = f'from turnwright.rules import *\nX = RINGS.plus("x", Mechanic(rules=(), {declared}))'
    (desk.folder / "rule.py").write_text(text)
    error = desk.run("check", "duel.toml", "--rules", "rule.py", status=2)[1]
    assert "rule.py" in error and words in error


def test_an_action_is_not_taken_for_one_that_stages_borrow(desk):
    (desk.folder / "rule.py").write_text(DELVE[1].read_text().replace('"rally"', '"rest"'))
    assert "its own 'rest'" in desk.run("check", SCENARIO, "--rules", "rule.py", status=2)[1]


def test_a_number_of_the_tables_shows_only_to_those_who_may_see_it(desk):
    (desk.folder / "rule.py").write_text(
        "from turnwright.rules import *\n"
        'DOOM = Attribute("doom", 77, label="Doom", of_table=True, seen_by="gm")\n'
        'X = RINGS.plus("x", Mechanic(rules=(), attributes=(DOOM,)))'
    )
    desk.playtest(1, "--rules", "rule.py")
    assert "Doom: 77" in desk.run("replay")[0]
    assert "Doom" not in desk.run("replay", "--as", "Ash")[0]


def test_a_table_log_can_give_a_number_under_0(desk):
    (desk.folder / "rule.py").write_text(
        "from turnwright.rules import *\n"
        'X = RINGS.plus("x", Mechanic(rules=(), attributes=(Attribute("mood", -2, least=-9),)))'
    )
    rows = [
        "GM,set,Ash,mood=-3,mood=-5",
        "GM,set,Ash,mood==-1,mood==-1",
        "GM,set,Ash,hp=1,mood==-4",
    ]
    (desk.folder / "table.csv").write_text("\n".join(["who,action,target,using,result", *rows]))
    found = desk.json("audit", "duel.toml", "table.csv", "--rules", "rule.py", "--apply", status=1)
    assert [each["line"] for each in found["violations"]] == [4]
    assert found["state"]["characters"]["Ash"]["mood"] == -4


def test_a_game_with_no_rules_for_stages_has_rests_and_rewards(desk):
    played = desk.json("playtest", SCENARIO, *DELVE, "-n", 12, "--seed", 1, "--workers", 1)
    assert not played["forfeits"] and played["spent"]["grit"]
    assert "aubaine" not in json.dumps(
        [played["campaign"], [f["text"] for f in played["findings"]]]
    )
    kinds = {row["kind"] for row in desk.json("sql", "SELECT DISTINCT kind FROM events")}
    assert {"rest", "reward", "fall"} <= kinds
    assert desk.json("verify")["reproduced"]


def test_its_own_keys_resource_and_status_hold_in_an_audit(desk):
    rows = [
        "GM,fight,,,,,",
        "GM,set,Rat 1,at=2 4,,,",
        "GM,set,Moss,hp=4+might==-1,,,",
        "Moss,attack,Rat 1,staff,,10,success=false",
        "Moss,rally,,,,1 2,Moss.grit=0",
        "Wren,attack,Rat 1,sword,,7 / 3 2,senseless=true",
        "GM,set,Rat 1,slow=true,,,",
        "Moss,rally,,,,1 2,",
    ]
    (desk.folder / "table.csv").write_text(
        "\n".join(["who,action,target,using,to,dice,result", *rows])
    )
    first = ("--set", "character.Moss.initiative=2", "--set", "character.Wren.initiative=1")
    found = desk.json("audit", SCENARIO, "table.csv", *DELVE, *first, status=1)
    assert [(each["line"], each["rule"]) for each in found["violations"]] == [(9, "delve.rally")]
    moss = found["state"]["characters"]["Moss"]
    assert (moss["hp"], moss["grit"], moss["stats"]) == (7, 0, {"might": -1})


@pytest.mark.parametrize(
    ("override", "words"),
    [
        ("character.Wren.armour=99", "armour: must be a whole number from 1 to 30"),
        ("character.Wren.armor=9", "Did you mean 'armour'?"),
        ("character.Wren.start.grit=-1", "start.grit: must be a whole number from 0"),
        ("ability.bite.dice=2d", "ability.bite.dice"),
        ("character.Wren.own={armour=9}", "own: unknown key"),
    ],
)
def test_its_own_keys_are_checked(desk, override, words):
    assert words in desk.run("check", SCENARIO, *DELVE, "--set", override, status=2)[1]
