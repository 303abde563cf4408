import tomllib

import jsonschema_rs
import pytest

from engine.registry import SCENARIOS
from engine.scenario.load import load
from engine.scenario.schema import scenario_schema
from tests.running import DUEL, ROOT

SCHEMA = jsonschema_rs.validator_for(scenario_schema())
FILES = [*SCENARIOS.values(), *(ROOT / "examples").rglob("*.toml")]


@pytest.mark.parametrize(
    "path", [path for path in FILES if path.stem != "pyproject"], ids=lambda path: path.stem
)
def test_the_bundled_and_example_files_fit(path):
    SCHEMA.validate(tomllib.loads(path.read_text(encoding="utf-8")))


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_logs_scenario_fits(name):
    SCHEMA.validate(load(name).resolved)


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ('use = ["house.toml"]', 'use = ["house.py"]'),
        ("rule.x.enabled = false", "rule.x.enable = false"),
        ("rule.x.do = { add = 1 }", "rule.x.do = { ad = 1 }"),
        ("trait.x.do = [{ if = 'a', then = [{ heal = 1 }] }]", "trait.x.do = [{ then = [] }]"),
        ("ability.x.hit = [{ damage = '1d6' }]", "ability.x.hit = [{ damage = 1, heal = 1 }]"),
        ("ability.x.area.cone = 3", "ability.x.area.cone = 0"),
        ("creature.x.mana = 3", "creature.x.stat.might = 3"),
        ("options.rings.revivals = 1", "options.rings.revival = 1"),
    ],
)
def test_a_slip_does_not_fit(good, bad):
    for rest in ("", DUEL):
        assert SCHEMA.is_valid(tomllib.loads(good + rest))
        assert not SCHEMA.is_valid(tomllib.loads(bad + rest))
