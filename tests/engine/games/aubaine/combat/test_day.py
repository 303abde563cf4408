"""From one fight to the next, under Aubaine's own combat."""

import pytest

from events.kinds.campaign import PartyRested, Rewarded
from events.kinds.table import FightStarted
from tests.actors.policies.drills import decide
from tests.engine.games.aubaine.combat.glade import Glade
from tests.support import only

TWO_FIGHTS = """stage = [
    { fight = ["Orc"], grant = { Ada = "karma", Ben = "karma" } }, { fight = ["Pox"] },
]"""
OFFERS = """stage = [
    { rest = "offer" }, { fight = ["Orc"] },
    { rest = "offer" }, { rest = "offer" }, { fight = ["Pox"] },
]"""


def after_adas_death(*stages, by_hand):
    curse = """rule.curse = { on = "turn start", when = "me.name != 'Ben'", do.kill = true }"""
    return Glade(*stages, curse, by_hand=by_hand)


def test_the_dead_get_no_karma_and_no_place_in_later_fights():
    scene = after_adas_death(TWO_FIGHTS, by_hand=False)
    while scene.state.fights < 2:
        scene.play(f"{scene.state.active},end")
    assert [each.target for each in only(Rewarded, scene.game.events)] == ["Ben"]
    assert only(FightStarted, scene.game.events)[1].order == ("Ben", "Pox")
    assert scene["Ada"].at is None


def test_someone_who_was_left_for_dead_and_is_raised_fights_again():
    scene = Glade('stage = [{ fight = ["Orc"] }, { fight = ["Pox"] }, { fight = ["Orc"] }]')
    scene.play("GM,fight", "GM,set,Ada+Orc,dead=true")
    scene.play(f"{scene.state.active},end", "GM,fight", "GM,set,Pox,dead=true", "Ben,end")
    assert "Ada" not in only(FightStarted, scene.game.events)[1].order
    scene.play("GM,set,Ada,dead=false", "GM,set,Ada,hp=5", "GM,fight")
    assert scene.state.order == ("Ada", "Ben", "Orc")


@pytest.mark.parametrize(("hp", "rests"), [(1, True), (20, False)])
def test_greedy_spends_a_scarce_rest_on_one_member_who_is_nearly_down(hp, rests):
    scene = Glade(OFFERS, f"Ada.start.hp = {hp}", "Ben.abilities = ['dagger']", by_hand=False)
    while not scene.state.fights:
        decide(scene.game)
    assert bool(only(PartyRested, scene.game.events)) == rests
