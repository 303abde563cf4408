import pytest

from engine.games.aubaine.advice.free_rests import RestingWhenHurt
from engine.planning.kit import Kit
from engine.planning.viewpoint import Viewpoint
from events.kinds.campaign import PartyRested, Rest
from events.kinds.combat import Changed, Damage
from tests.engine.effects.support import Yard
from tests.support import Scene, covers

SHORT, LONG = "Uma,rest,,short", "Uma,rest,,long"


@covers("aubaine.short_rest")
def test_a_short_rest_gives_each_member_half_their_maximums_rounded_down():
    rule = "aubaine.short_rest"
    assert Scene("journey", "Uma.start={hp=2, energy=0}", "Vik.start.hp=7").play(SHORT) == [
        PartyRested("short", "taken", 10, 1, rule),
        Rest("Uma", "short", 7, 0, 9, 3, 0, 3, rule),
        Rest("Vik", "short", 1, 3, 8, 0, 0, 0, rule),
    ]


@covers("aubaine.long_rest")
def test_a_long_rest_fills_all_and_takes_eight_hours():
    scene = Scene("journey", "Uma.start={hp=2, energy=0}")
    scene.play(LONG)
    assert (scene["Uma"].hp, scene["Uma"].energy, scene.state.minutes) == (15, 7, 480)


@pytest.mark.parametrize(
    ("rest", "uses"), [(SHORT, {"hymn": 0, "relic": 1}), (LONG, {"hymn": 0, "relic": 0})]
)
def test_each_rest_renews_its_own_uses(rest, uses):
    scene = Scene("journey", 'Uma.memorised=["hymn", "relic"]')
    scene.play("Uma,heal,Vik,hymn", "Uma,heal,Vik,relic", rest)
    assert scene["Uma"].uses == uses


@covers("aubaine.two_short_rests")
def test_two_short_rests_between_long_ones():
    scene = Scene("journey")
    scene.play(SHORT, "Vik,rest,,short")
    assert scene.refusal(SHORT) == "aubaine.two_short_rests"
    scene.play(LONG, SHORT, SHORT)


@covers("aubaine.long_rest_gap")
def test_sixteen_hours_run_from_waking_and_short_rests_count():
    scene = Scene("journey")
    scene.play(LONG, "GM,wait,,950")
    assert scene.refusal(LONG) == "aubaine.long_rest_gap"
    scene.play(SHORT, LONG)


@covers("aubaine.rest")
def test_an_interrupted_rest_is_nothing_and_a_fight_allows_none():
    scene = Scene("journey", "Uma.start={hp=2, temp_hp=3}")
    assert scene.play("Uma,rest,,long+interrupted") == [
        PartyRested("long", "interrupted", 0, 0, "aubaine.rest")
    ]
    scene.play(LONG, "GM,fight")
    assert scene.refusal(SHORT) == "aubaine.rest"


@covers("aubaine.temp_hp")
def test_healing_leaves_temporary_hp_alone_and_a_rest_ends_it():
    scene = Scene("journey", "Uma.start.temp_hp=3")
    assert Changed("Uma", "temp_hp", -3, 0, "aubaine.temp_hp") in scene.play(
        "Uma,heal,Uma,tea", SHORT
    )


@covers("aubaine.rhythm")
def test_the_rhythm_forbids_nothing():
    scene = Scene("journey", "stage=[" + '{fight=["Wolf", "Bear"]},' * 8 + "]")
    scene.play(*["GM,fight", "Wolf,yield", "Bear,yield", "Bear,end"] * 8)
    assert (scene.state.fights, scene.state.winner) == (8, "pilgrims")


@pytest.mark.parametrize("rest", [SHORT, LONG])
def test_a_rest_clears_the_wounds_that_others_have_counted(rest):
    scene = Scene("journey")
    scene.game.note(Damage(None, "Uma", 3, 0, 12, 0, (("burning", 3),), "core.lingering"))
    assert scene["Uma"].wounds == 3
    scene.play(rest)
    assert scene["Uma"].wounds == 0


@pytest.mark.parametrize(("trigger", "applies"), [("rest", True), ("Rest", True), ("hit", False)])
def test_policies_know_of_a_rule_for_rests_however_it_is_spelt(trigger, applies):
    scene = Yard(
        "stage = [{ fight = ['Rex'] }]",
        "options.aubaine.short_rest_share = 0.0",
        f'rule.nap = {{ on = "{trigger}", do.heal = 1 }}',
    )
    view = Viewpoint(scene.state, "Ann", None, dict)
    assert bool(Kit(view, [RestingWhenHurt]).advice) == applies
