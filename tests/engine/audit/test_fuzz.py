"""A GM's notes with slips in them are refused, or give a session that reproduces."""

import pytest

from engine.scenario.load import load_text
from tests.engine.audit.data_tables import audit_of
from tests.engine.games.fifth.arena import arena
from tests.fuzzing import chances, mutated, unless_refused
from tests.turnwright.disputes.fights import BOARDLESS

NOTES = {
    "rings": (
        lambda: load_text(BOARDLESS, "marsh", no_map=True),
        "Wren,attack,Toad,pike,,3 hits,damage=3,1\n"
        "Toad,attack,Wren,pike,,[6 2],Wren.hp=-1,1\n"
        "GM,set,Toad,hp=5,,,,\n"
        "Wren,attack,Toad,pike,,,damage=2 Toad.hp=3,2\n",
    ),
    "5e": (
        arena,
        "Ann,attack,Rex,spear,,total 19 / total 4,damage=4,1\n"
        "Bo,move,,,4 9,,,1\n"
        "Rex,attack,Ann,spear,,14+3 / 2,Ann.hp=8,1\n"
        "Ann,attack,Rex,spear,,nat 20,hit=yes damage=5,2\n",
    ),
}


@pytest.mark.soak
@pytest.mark.parametrize("game", NOTES)
def test_changed_notes(game):
    load, notes = NOTES[game]
    rules = load()

    def audited(text, apply=False):
        return audit_of(rules, text.splitlines(), no_map=True, apply=apply)

    assert audited(notes).violations == []
    tries = ((mutated(notes, chance), chance.random() < 0.5) for chance in chances(game, 10))
    found = [unless_refused(("log.csv", "line "), audited, *each) for each in tries]
    assert any(found)
