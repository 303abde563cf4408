"""Whatever shows a result says what it left unplayed, in any game."""

import pytest

from engine.scenario.gaps import not_played
from engine.scenario.load import load_text
from events.store import Store
from tests.running import DUEL
from turnwright.operations.dashboard import dashboard

GAP = 'character.Ash.missing=["a curse"]'
KEEN = 'trait.keen={missing=["smell"], on="turn start", do.heal=1}'
FOG = 'rule.fog={missing=["wind"], on="turn start", do.heal=1}'
FOUND = [{"who": "Ash", "missing": ["a curse"]}]


@pytest.mark.parametrize(
    ("changes", "found"),
    [
        ([], {}),
        (['ability.sword.missing=["cleave"]'], dict.fromkeys(("Ash", "Birch"), "sword: cleave")),
        ([KEEN], {}),
        ([KEEN, "character.Ash.traits=keen"], {"Ash": "keen: smell"}),
        ([FOG], {"rule.fog": "wind"}),
        ([FOG, "rule.fog.enabled=false"], {}),
        (['status.sick={missing=["cure"]}'], {"status.sick": "cure"}),
    ],
)
def test_only_what_is_in_play_counts(changes, found):
    rows = not_played(load_text(DUEL, "duel.toml", changes).resolved)
    assert rows == [{"who": who, "missing": [what]} for who, what in found.items()]


def test_a_check_a_playtest_and_its_dashboard_warn(desk):
    assert desk.json("check", "duel.toml", "--set", GAP)["not_played"] == FOUND
    assert "Ash: a curse" in desk.run("check", "duel.toml", "--set", GAP)[0]
    assert desk.playtest(1, "--set", GAP)["not_played"] == FOUND
    assert "Not played, of Ash: a curse." in desk.run("results")[1]
    with dashboard(Store(desk.store_path), "latest") as board:
        assert board.headline().not_played == ["Not played, of Ash: a curse."]


def test_a_comparison_warns_of_any_variant(desk):
    assert (
        "Ash: a curse" in desk.run("compare", "duel.toml", "--vs", GAP, "-n", 1, "--workers", 1)[1]
    )
    assert desk.json("comparison", "latest")["not_played"] == FOUND
