"""Folding a log asks no rule: it needs no option, ability, condition, hook or wall."""

from types import SimpleNamespace

import pytest

from engine.kernel.evolve.registry import EVOLVERS
from engine.kernel.replay import fold, undone
from engine.scenario.load import load
from events.errors import LogError
from events.kinds.combat import Damage
from events.kinds.disputes import Doubted, OptionsChanged
from tests.engine.effects.support import Yard
from tests.golden.test_playthroughs import PLAYS, play_through
from tests.support import play_session


def without_rules(rules):
    """All that an evolver may read of a rulebook. Asking for anything else is an error."""
    edges = SimpleNamespace(contains=rules.board.contains, off_board=rules.board.off_board)
    kept = ("declared", "attributes", "statuses", "sheets", "old_evolver_of")
    return SimpleNamespace(board=edges, **{name: getattr(rules, name) for name in kept})


@pytest.fixture(scope="module")
def games():
    games = [play_through(name) for name in PLAYS]
    games[0].note(Doubted(target="Ila", field="hp", in_doubt=True, area=None, rule="core.ruling"))
    # Every bundled scenario is folded in tests/actors/test_bundled_sessions.py.
    for rules in map(load, ("rings-mirror", "ruins-oasis", "caravan")):
        games += [play_session(rules, 1, index) for index in range(3)]
    yard = Yard(
        "ability.feat.recharge = 2",
        "creature.Imp.hp = 1",
        "ability.feat.do = [{ push = 1 }, { restore.actions = 1 }, { summon = 'Imp' }, "
        "{ zone = 'slow' }, { temp_hp = 1, until = '2 rounds' }, { victory = true }]",
        'trait.parry = { on = "targeted", reaction = true, once = true, do.temp_hp = 1 }',
        'character = { Ann.abilities = "feat", Rex.traits = "parry" }',
    )
    yard.play("Ann,use,Rex,feat", "Rex,react,,parry")
    return [*games, yard.game]


def test_sessions_fold_to_the_state_that_they_were_played_to(games):
    for game in games:
        assert fold(without_rules(game.rules), game.events) == game.state


def test_they_reach_every_evolver_but_the_one_that_loads_new_options(games):
    folded = set()
    for game in games:
        gone = undone(game.events)
        folded |= {type(event) for seq, event in enumerate(game.events) if seq not in gone}
    bundled = {kind for kind in EVOLVERS if kind.__module__.startswith(("events.", "engine."))}
    assert bundled - folded == {OptionsChanged}


@pytest.mark.parametrize("asked", ["options", "revision"])
def test_an_evolver_that_reads_an_option_is_caught(games, monkeypatch, asked):
    monkeypatch.setitem(EVOLVERS, Damage, lambda state, _: getattr(state.rules, asked))
    game = games[0]
    fold(game.rules, game.events)
    with pytest.raises(LogError, match=asked):
        fold(without_rules(game.rules), game.events)
