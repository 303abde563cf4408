"""A forecast that leaves the amounts of resources out of its scene is still the true one."""

import pytest

from actors.policies.forecasting.rehearsing.forecaster import Forecaster
from actors.policies.forecasting.rehearsing.rehearsals import Rehearsals
from events.command import Command
from tests.actors.policies.drills import drill, fighter
from tests.actors.policies.seats import view_of

RULES = """
resource = { heat = { most = 6 }, armour = { start = 5 }, ammo = { most = 4 }, grit = {} }
ability.laser = { damage = "1d8", do = [{ restore = { heat = 3 } }] }
ability.flare = { do = [{ restore = { heat = 2 } }, { damage = "heat" }] }
ability.vent = { damage = 1, do = [{ spend = { heat = 4 } }] }
ability.swap = { damage = 1, do = [{ spend = { ammo = 9 } }, { restore = { ammo = 2 } }] }
rule.plate = { on = "taking damage", do = [{ add = "-armour" }, { spend = { armour = 2 } }] }
rule.spite = { on = "damaged", spend = { grit = 2 }, do = [{ temp_hp = 1 }] }
"""
ABILITIES = "laser flare vent swap"
COMMAND = Command("Ada", "use", ("Orc",))


def scene_of(ability, **amounts):
    game = drill(RULES, fighter("Ada", (2, 2), ABILITIES), fighter("Orc", (3, 2)))
    for each in game.state.characters.values():
        for name, amount in amounts.items():
            each.put(name, amount)
    view = view_of(game)
    ahead = view.ask(Forecaster, view)
    return ahead, ahead.pair(COMMAND._replace(using=(ability,)), game.state.characters["Orc"], 1)


@pytest.mark.parametrize("ability", ABILITIES.split())
def test_it_is_what_the_real_amounts_would_give(ability):
    ahead, _ = scene_of(ability)
    rehearsals = ahead.rehearsals
    for amount in range(5):
        _, scene = scene_of(ability, heat=amount + 1, armour=amount, ammo=amount, grit=amount)
        assert rehearsals.forecast(scene) == rehearsals._rehearse(scene, rehearsals.staged(scene))


def test_one_rehearsal_serves_for_any_amount_that_no_rule_asks_for(monkeypatch):
    ahead, scene = scene_of("laser", heat=0)
    ahead.rehearsals.forecast(scene)
    monkeypatch.delattr(Rehearsals, "_rehearse")
    [(ada, here), orc] = scene.cast
    hotter = scene._replace(cast=((ada.holding("heat", 5), here), orc))
    [change] = ahead.rehearsals.forecast(hotter).changes["Ada"]
    assert change.resources == (("heat", 1),)
