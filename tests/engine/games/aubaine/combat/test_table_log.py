"""The sample table log on Aubaine's page, and others like it."""

import re

import pytest

from engine.audit.commands import to_commands
from engine.audit.run import audit
from engine.records.table_logs import read_table_log
from engine.scenario.load import load_text
from tests.running import ROOT

PAGE = (ROOT / "docs" / "aubaine.md").read_text(encoding="utf-8")
MILL, LOG = (re.findall(rf"```{kind}\n(.*?)```", PAGE, re.S)[0] for kind in ("toml", "csv"))
MISS = "The attack missed Bandit: 15 against 16."


def violations(log):
    rules = load_text(MILL, "mill.toml")
    rows = read_table_log(log.encode(), "mill.csv", rules.ruleset.sides).rows
    found = audit(rules, to_commands(rules, rows, "mill.csv"))
    return [(each.line, each.message) for each in found.violations]


@pytest.mark.parametrize("result", ["damage=7", "hit=yes", "Bandit.hp=15", ""])
def test_a_miss_that_may_have_been_played_as_a_hit_is_called_a_miss(result):
    [(line, message)] = violations(LOG.replace("damage=7", result))
    assert line == 6 and message.startswith(MISS)


@pytest.mark.parametrize("result", ["hit=no", "damage=0"])
@pytest.mark.parametrize("action", ["use", "attack", "Cast", "heal"])
def test_a_miss_may_have_its_damage_thrown_alongside(action, result):
    assert violations(LOG.replace("damage=7", result).replace("attack", action)) == []


def test_a_hit_may_not_have_dice_to_spare():
    assert violations(LOG.replace("7 6 / 2", "7 6 / 2 / 2"))[0] == (
        3,
        "The rules call for 2 rolls here, and the dice typed make 3.",
    )


def test_a_block_needs_a_raised_shield():
    found = violations(LOG.replace("1,Brune,use,,raise-shield,,\n", ""))
    assert found[0] == (4, "Brune is not behind a raised shield, and block needs that.")
