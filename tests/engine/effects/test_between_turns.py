"""What rules do as a turn is handed on bears on who goes next, and with how many actions."""

import pytest

from events.kinds.combat import Rolled
from events.kinds.table import TurnStarted
from tests.engine.effects.support import Yard
from tests.support import only

ORDER = "Bo.initiative = 30", "Rex.initiative = 20", "Ann.initiative = 10", "Bo.hp = 1"
FELL_BO = "Rex,attack,Bo,sword,,4 4"
RISING = 'on = "round start", while_down = true, when = "me.down"'
AT_ROUND_START = f'rule.rise = {{ {RISING}, do = [{{ heal = 1, on = "me" }}] }}'


def on_falling(effect):
    return f'status.waiting = {{}}\nrule.rise = {{ on = "down", do = [{{ {effect} }}] }}'


def rising_at(until):
    return on_falling(f'apply = "waiting", on = "me", until = "{until}", then = [{{ heal = 1 }}]')


def opening_of_round_2(*texts, **keywords):
    """Bo is first in the order, and falls in round 1."""
    scene = Yard(*ORDER, *texts, **keywords)
    scene.play(FELL_BO)
    assert scene.state.characters["Bo"].down
    while scene.state.round == 1:
        events = scene.play(f"{scene.state.active},end")
    return scene, events


def turns(events):
    return [each.actor for each in only(TurnStarted, events)]


@pytest.mark.parametrize(
    "rule", [AT_ROUND_START, rising_at("end of this round"), rising_at("start of my next turn")]
)
def test_one_who_is_raised_before_their_turn_takes_it(rule):
    scene, events = opening_of_round_2(rule)
    assert turns(events) == ["Bo"] and scene.state.characters["Bo"].hp == 1
    assert scene.state.actions_left == 3
    assert turns(scene.play("Bo,end")) == ["Rex"]


def test_one_who_is_raised_as_their_turn_ends_has_missed_it():
    scene, events = opening_of_round_2(rising_at("end of my next turn"))
    assert turns(events) == ["Rex"] and scene.state.characters["Bo"].hp == 1


def test_an_older_revision_passes_them_over():
    _, events = opening_of_round_2(AT_ROUND_START, "options.core.revision = 2")
    assert turns(events) == ["Rex"]


def test_a_roll_to_rise_is_made_once_and_settles_who_starts():
    effect = 'roll = "1d6 >= 4", success = [{ heal = 1, on = "me" }]'
    rule, starters = f"rule.rise = {{ {RISING}, do = [{{ {effect} }}] }}", set()
    for seed in range(8):
        _, events = opening_of_round_2(rule, by_hand=False, seed=bytes([seed]))
        [roll] = only(Rolled, events)
        assert turns(events) == ["Bo" if roll.amount >= 4 else "Rex"]
        starters.update(turns(events))
    assert starters == {"Bo", "Rex"}


def test_a_status_that_keeps_them_down_until_their_turn_starts_does_not_cost_it():
    effect = 'apply = "gone", until = "start of target\'s next turn"'
    banish = f"ability.banish = {{ range = 9, do = [{{ {effect} }}] }}"
    scene = Yard(*ORDER, "status.gone.down = true", banish, 'Bo.abilities = ["banish"]')
    assert turns(scene.play("Bo,use,Rex,banish", "Bo,end")) == ["Rex"]


def test_one_who_is_summoned_as_a_turn_starts_acts_next_after_it():
    effect = 'apply = "calling", on = "me", until = "end of this round"'
    effect += ', then = [{ summon = "Imp" }]'
    call = f'ability.call = {{ targets = "self", do = [{{ {effect} }}] }}'
    imp = 'Imp = { team = "party", hp = 3, arrives = "summoned" }'
    scene = Yard(*ORDER, "status.calling = {}", call, imp, 'Bo.abilities = ["call"]')
    scene.play("Bo,use,,call")
    scene.next_turn_of("Bo")
    assert turns(scene.play("Bo,end")) == ["Imp"]


def test_one_who_is_felled_as_the_round_starts_hands_the_turn_on():
    blight = 'on = "round start", when = "round == 2", do = [{ damage = 1, on = "me" }]'
    scene = Yard(*ORDER, f"rule.blight = {{ {blight} }}")
    while scene.state.round == 1:
        scene.play(f"{scene.state.active},end")
    assert scene.state.active == "Rex"


@pytest.mark.parametrize(
    "rule",
    [
        'when = "round == 2", do = [{ add = -1, to = "actions" }]',
        'on = "round start", when = "round == 2", do = [{ apply = "weary", on = "me" }]',
    ],
)
def test_the_first_in_a_round_has_as_many_actions_as_the_rest(rule):
    weary = 'status.weary.do = [{ add = -1, to = "actions" }]'
    scene = Yard(*ORDER, weary, f"rule.dusk = {{ {rule} }}")
    scene.next_turn_of("Bo")
    first = scene.state.actions_left
    scene.turn_of("Rex")
    assert first == scene.state.actions_left == 2
