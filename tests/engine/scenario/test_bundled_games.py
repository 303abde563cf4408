"""`rules = "aubaine"` names a game file that comes with Turnwright."""

import pytest

from engine import registry
from engine.scenario import rule_files
from engine.scenario.bundled_games import load_game
from engine.scenario.load import load, load_logged, load_text
from engine.scenario.numbers import numbers_in
from engine.scenario.warnings import find_warnings
from events.errors import TurnwrightError
from tests.support import SCENARIOS, rulebook
from turnwright.operations.scenarios import check, describe_rules

GLADE = (SCENARIOS / "glade.toml").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["aubaine", "Aubaine"])
def test_it_needs_no_file_of_the_users(name):
    rules = load_text(GLADE.replace('"aubaine"', f'"{name}"'), "pasted")
    assert (rules.ruleset.name, find_warnings(rules)) == ("aubaine", [])


def test_a_log_holds_what_it_used_and_reads_no_file(monkeypatch):
    data = rulebook("glade", "rule.agonie.do.1.stacks=5").resolved
    assert "longsword" in data["ability"] and "creature" not in data
    monkeypatch.setattr(rule_files, "BUNDLED_FILES", {})
    assert load_logged(data).scenario.rule["agonie"].do[0].stacks == 5


def test_a_variant_of_it_is_a_few_lines(tmp_path):
    (tmp_path / "quick.toml").write_text('rules = "aubaine"\ngame.speed = 8\n')
    (tmp_path / "fight.toml").write_text(GLADE.replace('"aubaine"', '"quick.toml"'))
    assert load(tmp_path / "fight.toml").scenario.game.speed == 8


def test_an_installed_ruleset_keeps_its_name(monkeypatch):
    monkeypatch.setitem(registry.BUNDLED, "aubaine", registry.BUNDLED["rings"])
    assert load(SCENARIOS / "yard.toml", ["rules=aubaine"]).scenario.game is None


def test_a_users_file_cannot_pass_for_one_of_its_own():
    with pytest.raises(TurnwrightError, match="was not sent"):
        load_text('use = "combat/foes.toml"\n' + GLADE, "(bundled)/aubaine/aubaine.toml")


def test_a_slip_in_its_name_is_put_right():
    with pytest.raises(TurnwrightError, match="Did you mean 'aubaine'"):
        load(SCENARIOS / "yard.toml", ["rules=aubane"])


def test_its_rules_are_listed_with_their_origins():
    origins = {rule["id"]: rule["origin"] for rule in describe_rules("aubaine")["rules"]}
    wanted = {"aubaine.short_rest": "book", "status.agonie": "book", "ability.lunge": "house"}
    assert origins.items() >= wanted.items()
    assert "rule.criticals" in {
        r["key"] for r in check("aubaine-day")["data_rules"] if r["bundled"]
    }


def test_a_licence_notice_is_credited_and_logged_but_is_no_description():
    rules = load_game("5e")
    game = rules.resolved["game"]
    assert "legalcode" in rules.ruleset.credit and "legalcode" in game["notice"]
    assert "legalcode" not in game["says"]
    assert not [keys for keys, _, _ in numbers_in(game, ("game",)) if "notice" in keys]
