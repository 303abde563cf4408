import json

import pytest

from engine.registry import BUNDLED
from engine.scenario.load import bundled_text
from tests.support import SCENARIOS

SQUARES = SCENARIOS / "squares.toml"


@pytest.fixture
def run(desk):
    """Gives what the command printed: to stdout, or to stderr if it is to fail."""
    return lambda *words, status=0: desk.run(*words, status=status)[bool(status)]


def test_check_says_what_a_scenario_holds_and_warns(run):
    said = run("check", SQUARES, "--set", "ability.axe.roll=['brwn']")
    assert "16 by 10 squares, 1 wall" in said
    assert "ability.axe.roll: no sheet has 'brwn'" in said
    found = json.loads(run("check", SQUARES, "--set", "character.Jon.policy=random", "--json"))
    assert found["teams"]["wardens"]["characters"] == {"Ila": "greedy", "Jon": "random"}
    assert [warning["key"] for warning in found["warnings"]] == ["options.rings"]


def test_check_names_each_wrong_policy_once(run):
    wrong = ["--set", "team.wardens.policy=gredy", "--set", "team.poachers.policy=randm"]
    first, second = run("check", SQUARES, *wrong, status=2).splitlines()
    assert first.endswith("Did you mean 'greedy'?")
    assert second.endswith("Did you mean 'random'?")


@pytest.mark.parametrize(
    ("words", "file", "source"),
    [
        (["mine"], "mine.toml", "rings-ambush"),
        (["caravan"], "caravan.toml", "caravan"),
        (["my day.toml", "--from", "ruins-oasis"], "my day.toml", "ruins-oasis"),
    ],
)
def test_new_copies_a_bundled_scenario(run, tmp_path, words, file, source):
    run("new", *words)
    assert (tmp_path / file).read_text(encoding="utf-8") == bundled_text(source)
    assert "is valid" in run("check", file)


def test_new_never_overwrites_and_leaves_nothing_after_a_mistake(run, tmp_path):
    (tmp_path / "mine.toml").write_text("my work")
    assert "exists already" in run("new", "mine", status=2)
    assert "Did you mean 'caravan'?" in run("new", "other", "--from", "carvan", status=2)
    assert {file.name for file in tmp_path.iterdir()} == {"bots.py", "duel.toml", "mine.toml"}
    assert (tmp_path / "mine.toml").read_text() == "my work"


@pytest.mark.parametrize(
    ("wanted", "ids"),
    [
        ("rings.luck", ["rings.luck"]),
        ("Rings.Revivals", ["rings.resuscitate"]),
        ("rings.threat", ["rings.threaten", "rings.threat_penalty"]),
        ("attack", ["rings.attack", "ruins.attack"]),
        ("ruins", [rule for rule in BUNDLED["ruins"].rules() if rule.startswith("ruins.")]),
        ("mixed", list(BUNDLED["mixed"].rules())),
    ],
)
def test_rules_are_found_by_id_start_option_or_ruleset(run, wanted, ids):
    found = json.loads(run("rules", wanted, "--json"))
    assert sorted(rule["id"] for rule in found["rules"]) == sorted(ids)


def test_rules_shows_origins_defaults_and_credits(run):
    said = " ".join(run("rules").split())
    assert "rings.threaten (book, ruling)" in said
    assert "Default: 10; 4 under mixed." in said
    assert all(credit in said for credit in ("RINGS, from", "Ruins of…, from", "CC BY-NC-SA 4.0"))
    assert "Did you mean 'rings.luck'?" in run("rules", "rings.lcuk", status=2)


SLIP = "Warning: trait.spare: nobody has it. List it in a character's traits.\n"
SPARE = 'trait.spare={ on = "hit", do = { heal = 1 } }'
BRIEFLY = ("-n", 2, "--seed", 1, "--workers", 1, "--json")


@pytest.mark.parametrize(
    "words",
    [
        ["playtest", "--set", SPARE],
        ["compare", "--vs", SPARE, "--vs", f"{SPARE}; character.Ash.hp=9"],
        ["compare", "duel.toml", "--set", SPARE],
        ["sweep", "--set", SPARE, "--vary", "character.Ash.hp=8,9"],
    ],
)
def test_commands_that_play_give_the_warnings_of_check_once(desk, words):
    command, *rest = words
    answer, warned = desk.run(command, "duel.toml", *rest, *BRIEFLY)
    assert warned == SLIP and json.loads(answer)


@pytest.mark.parametrize("words", [["playtest"], ["compare", "--vs", "team.blue.policy=random"]])
def test_a_policy_brings_no_warning_about_a_rule_files_spare_entries(desk, tmp_path, words):
    (tmp_path / "house.toml").write_text("resource.spare = {}")
    changes = "--set", "use=house.toml", "--policy", "red=random"
    assert desk.run(*words, "duel.toml", *changes, *BRIEFLY)[1] == ""
