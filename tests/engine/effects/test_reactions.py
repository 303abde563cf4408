"""Offers: who is asked and when, and what a session is while it waits."""

import pytest

from engine.kernel.game import Game
from engine.kernel.replay import fold
from events.command import Command
from events.kinds.combat import Attempted, Moved, Rolled
from events.kinds.effects import LoopStopped, Offered, Prevented, Triggered
from tests.engine.effects.support import D20, Yard, losses
from tests.support import command, covers, only

RIPOSTE = """
[trait.riposte]
on = "hit"
reaction = true
when = "target == me and distance <= 1"
do = [{ use = "sword", on = "attacker" }]
"""
PARRY = (
    'trait.parry = { on = "about to be hit", reaction = true, do = { add = 2, to = "defence" } }'
)
HIT = "Ann,attack,Rex,sword,,4 2 2"


def test_nobody_is_asked_who_has_nothing_to_answer_with():
    scene = Yard(RIPOSTE, 'Tor.traits = "riposte"', 'Rex.traits = "riposte"', "Rex.reactions = 0")
    scene.play(HIT, "Ann,attack,Tor,bow,,4 1")
    assert not only(Offered, scene.game.events)


def test_a_reaction_to_a_reaction_is_resolved_first():
    scene = Yard(RIPOSTE, PARRY, 'Rex.traits = "riposte"', 'Ann.traits = ["parry", "riposte"]')
    scene.play(HIT, "Rex,react,,riposte,,4 4")
    assert scene.asked == ("Ann", "parry")
    assert losses(scene.play("Ann,decline")) == [("Ann", 3)]
    assert losses(scene.play("Ann,react,,riposte,,4 4 4")) == [("Rex", 4)]
    assert (scene.asked, scene.state.active, scene.state.actions_left) == (None, "Ann", 2)


def test_while_an_offer_is_open_only_its_answer_is_taken():
    scene = Yard(RIPOSTE, 'Rex.traits = "riposte"')
    scene.play(HIT)
    for row in (HIT, "Ann,end", "Rex,end", "Bo,decline", "Rex,react,,bow", "Rex,pick,,riposte"):
        assert scene.refusal(row) == "core.offer"
    scene.play("Rex,decline")
    assert scene.refusal("Rex,react,,riposte", wait_for_turn=False) == "core.offer"


def test_those_asked_go_in_turn_order_from_the_active_one():
    scene = Yard(
        'rule.jeer = { on = "down", whose = "other", reaction = true, do.restore.luck = 1 }'
    )
    scene.play("Rex,attack,Bo,sword,,4 4", "GM,set,Bo,hp=0")
    asked = []
    while scene.asked:
        asked.append(scene.asked[0])
        scene.play(f"{asked[-1]},decline")
    assert asked == ["Rex", "Tor", "Ann"]


def test_a_parry_that_falls_short_still_takes_from_the_margin():
    scene = Yard(PARRY, 'Rex.traits = "parry"')
    events = scene.play("Ann,attack,Rex,sword,,4 4 4", "Rex,react,,parry")
    assert only(Attempted, events) == [Attempted("Ann", "Rex", True, 3, 3, "rings.attack")]
    assert losses(events) == [("Rex", 2)]


@pytest.mark.parametrize(
    ("answer", "lost"), [("Rex,decline", [("Rex", 7)]), ("Rex,react,,parry", [])]
)
def test_typed_dice_wait_out_an_offer_and_may_go_unused(answer, lost):
    scene = Yard(D20, PARRY, 'Rex.traits = "parry"')
    assert losses(scene.play("Ann,use,Rex,sword,,10 / 7", answer)) == lost


def test_a_session_is_taken_up_in_the_middle_of_an_offer():
    scene = Yard(D20, PARRY, RIPOSTE, 'Rex.traits = ["parry", "riposte"]', "Ann.stats.might = 20")
    scene.game.submit(Command("Ann", "use", ("Rex",), ("sword",)))
    log = scene.game.log()
    resumed = Game.resume(log.header(), log.events())
    assert resumed.state == scene.state and scene.asked == ("Rex", "parry")
    for game in (scene.game, resumed):
        assert not game.submit(Command("Rex", "decline"))
        assert not game.submit(Command("Rex", "react", using=("riposte",)))
    assert resumed.events == scene.game.events
    assert [roll.actor for roll in only(Rolled, resumed.events)][:3] == ["Ann", "Ann", "Rex"]


def test_an_undo_goes_back_to_the_offer_and_then_to_before_it():
    scene = Yard(RIPOSTE, 'Rex.traits = "riposte"')
    scene.play(HIT, "Rex,react,,riposte,,4 4", "GM,undo")
    assert (scene.asked, scene["Ann"].hp, scene["Rex"].hp) == (("Rex", "riposte"), 10, 18)
    scene.play("GM,undo")
    assert (scene.asked, scene["Rex"].hp) == (None, 20)


def test_a_turn_is_handed_on_only_once_its_end_is_answered():
    scene = Yard(
        'trait.lair = { on = "turn end", whose = "enemy", reaction = true, do = { damage = 1 } }',
        'Tor.traits = "lair"',
    )
    scene.play("Ann,end")
    assert scene.state.active == "Ann"
    assert losses(scene.play("Tor,react,,lair")) == [("Ann", 1)]
    assert scene.state.active == "Bo"


def test_a_reaction_to_burning_waits_until_the_turn_has_been_handed_on():
    scene = Yard(
        'trait.howl = { on = "damaged", reaction = true, do = { temp_hp = 3 } }',
        'Bo = { traits = "howl", start.statuses = ["burning"] }',
    )
    scene.play("Ann,end", "Bo,react,,howl")
    assert (scene["Bo"].hp, scene["Bo"].temp_hp, scene.state.decider) == (9, 3, "Bo")


def test_luck_still_follows_a_miss_that_was_answered():
    scene = Yard(RIPOSTE.replace('"hit"', '"missed"'), 'Rex.traits = "riposte"')
    scene.play("Ann,attack,Rex,sword,,1 1 1", "Rex,react,,riposte,,4 4")
    assert losses(scene.play("Ann,luck,,,,4 1 1")) == [("Rex", 2)]


SENTINEL = """
[trait.sentinel]
on = "leaves reach"
reaction = true
do = [{ attack = "might", hit = [{ cancel = true }] }]
"""


def test_a_declined_offer_leaves_a_move_in_one_piece():
    scene = Yard(SENTINEL, 'Rex.traits = "sentinel"', "Ann.at = [2, 1]")
    scene.play("Ann,move,,,2 4", "Rex,decline")
    assert only(Moved, scene.game.events) == [Moved("Ann", (2, 4), 3, "rings.speed")]


def test_a_move_is_stopped_on_the_last_square_in_reach():
    scene = Yard(SENTINEL, 'Rex.traits = "sentinel"', "Ann.at = [2, 1]")
    events = scene.play("Ann,move,,,2 4", "Rex,react,,sentinel,,4 1")
    assert scene["Ann"].at == (2, 3)
    assert only(Prevented, events) == [Prevented("Ann", "move", "trait.sentinel")]


def test_a_choice_is_put_to_whoever_the_rule_names():
    scene = Yard(
        """
        [ability.dilemma]
        targets = "enemy"
        do = { by = "target", choose = { bleed = { damage = 3 }, kneel = { apply = "slow" } } }
        """,
        'Ann.abilities = "dilemma"',
    )
    scene.play("Ann,use,Rex,dilemma")
    assert scene.asked == ("Rex", "bleed", "kneel")
    assert scene.refusal("Rex,decline") == "core.offer"
    assert losses(scene.play("Rex,pick,,bleed")) == [("Rex", 3)]


@covers("core.trigger_depth")
@pytest.mark.parametrize("blows", [1, 8], ids=["a chain", "a tree"])
def test_rules_that_loop_are_stopped_and_named(blows):
    scene = Yard(
        f'rule.thorns = {{ on = "damaged", do = [{"{ heal = 9 }," * blows}] }}',
        f'rule.spite = {{ on = "healed", do = [{"{ damage = 1 }," * blows}] }}',
        "Rex.hp = 100",
    )
    events = scene.play(HIT)
    assert only(LoopStopped, events) == [
        LoopStopped(("rule.thorns", "rule.spite"), "core.trigger_depth")
    ]
    assert len(only(Triggered, events)) == 12
    assert fold(scene.game.rules, scene.game.events) == scene.state
    assert scene.game.submit(command("Ann,end")) is None


def test_answers_do_not_renew_a_loops_limits():
    blows = ", ".join(["{ temp_hp = 5 }, { damage = 1 }"] * 8)
    scene = Yard(f'rule.echo = {{ on = "damaged", reaction = true, spend = {{}}, do = [{blows}] }}')
    scene.play(HIT)
    while scene.asked:
        scene.play("Rex,react,,echo")
    assert len(only(Offered, scene.game.events)) == 12


def test_groups_within_groups_are_stopped_too():
    effect = {"temp_hp": 1}
    for _ in range(3):
        effect = {"if": "true", "on": "everyone", "then": [effect]}
    scene = Yard({"ability": {"all": {"do": [effect]}}}, 'Ann.abilities = "all"', "Tor.count = 60")
    [stopped] = only(LoopStopped, scene.play("Ann,use,,all"))
    assert stopped.rules == ("ability.all",)
