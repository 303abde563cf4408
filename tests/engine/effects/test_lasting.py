"""Statuses with sources and durations, resources, and those who come and go."""

import pytest

from events.kinds.combat import Damage, Moved, Rolled
from events.kinds.effects import Prevented
from events.kinds.table import TurnStarted
from tests.engine.effects.support import D20, Yard, losses
from tests.support import covers, only


def marking(*users, **keys):
    more = "".join(f', {key.rstrip("_")} = "{value}"' for key, value in keys.items())
    ability = (
        f'ability.mark = {{ range = 9, do = {{ apply = "marked"{more} }} }}\nstatus.marked = {{}}'
    )
    return ability, *(f'{name}.abilities = "mark"' for name in users)


def turns_started_with_it(scene, name):
    turns = []
    while "marked" in scene[name].statuses:
        turns.append(scene.state.active)
        scene.play(f"{scene.state.active},end")
    return " ".join(turns)


@pytest.mark.parametrize(
    ("until", "turns"),
    [
        ("end of this turn", "Bo"),
        ("end of my turn", "Bo"),
        ("start of target's next turn", "Bo"),
        ("end of target's next turn", "Bo Rex"),
        ("start of my next turn", "Bo Rex Tor Ann"),
        ("end of my next turn", "Bo Rex Tor Ann Bo"),
        ("2 rounds", "Bo Rex Tor Ann Bo Rex Tor Ann"),
    ],
)
def test_durations(until, turns):
    scene = Yard(*marking("Bo", until=until))
    scene.play("Bo,use,Rex,mark")
    assert turns_started_with_it(scene, "Rex") == turns


def test_it_ends_in_time_though_its_giver_has_fallen():
    scene = Yard(*marking("Bo", until="end of my next turn"))
    scene.play("Bo,use,Rex,mark", "Bo,end", "GM,set,Bo,hp=0")
    assert turns_started_with_it(scene, "Rex") == "Rex Tor Ann"


def test_it_lasts_while_any_giver_keeps_it_going():
    scene = Yard(*marking("Ann", "Bo", until="start of my next turn"))
    scene.play("Ann,use,Rex,mark", "Bo,use,Rex,mark")
    assert turns_started_with_it(scene, "Rex") == "Bo Rex Tor Ann"


def test_a_timed_helping_does_not_cut_a_lasting_one_short():
    scene = Yard(*marking("Ann", until="end of this turn"), 'Rex.start.statuses = "marked"')
    scene.play("Ann,use,Rex,mark", "Ann,end")
    assert "marked" in scene["Rex"].statuses


def test_one_concentration_ends_the_last_and_so_does_falling():
    scene = Yard(*marking("Ann"), "ability.mark.concentration = true")
    scene.play("Ann,use,Rex,mark", "Ann,use,Tor,mark")
    assert [name for name in ("Rex", "Tor") if scene[name].statuses] == ["Tor"]
    scene.play("GM,set,Ann,hp=0")
    assert not scene["Tor"].statuses


def test_a_status_hears_of_its_own_start_and_end():
    scene = Yard(
        *marking("Ann", until="end of this turn"),
        'status.marked = { on = "status starts", do.damage = 1 }',
        'status.marked.also = { on = "status ends", do.damage = 4 }',
    )
    assert losses(scene.play("Ann,use,Rex,mark")) == [("Rex", 1)]
    assert losses(scene.play("Ann,end")) == [("Rex", 4)]


def test_whoever_falls_as_their_turn_starts_is_passed_over():
    scene = Yard('trait.doom = { on = "turn start", do.damage = 99 }', 'Bo.traits = "doom"')
    assert [turn.actor for turn in only(TurnStarted, scene.play("Ann,end"))] == ["Bo", "Rex"]


def test_a_rule_can_keep_someone_up():
    scene = Yard(
        'trait.undying = { on = "down", once = true, do.heal = 2 }',
        'Tor = { traits = "undying", hp = 2 }',
    )
    scene.play("Ann,attack,Tor,bow,,4 4")
    assert (scene["Tor"].hp, scene["Tor"].down) == (2, False)
    scene.play("Ann,attack,Tor,bow,,4 4")
    assert scene["Tor"].down


def test_a_counter_fills_up_to_its_most():
    scene = Yard('resource.rage.most = 3\nrule.r = { on = "damaged", do.restore.rage = "damage" }')
    scene.play("Ann,attack,Rex,sword,,4 1 1")
    assert scene["Rex"].get("rage") == 2
    scene.play("Ann,attack,Rex,sword,,4 1 1")
    assert scene["Rex"].get("rage") == 3


def test_a_recharge_can_be_a_number_of_turns():
    scene = Yard("ability.sword.recharge = 2")
    scene.play("Ann,attack,Rex,sword,,1 1 1")
    scene.next_turn_of("Ann")
    assert scene.refusal("Ann,attack,Rex,sword,,1 1 1") == "core.recharge"
    scene.next_turn_of("Ann")
    scene.play("Ann,attack,Rex,sword,,1 1 1")


def test_an_ability_can_take_several_actions():
    scene = Yard("ability.sword.actions = 2")
    scene.play("Ann,attack,Rex,sword,,1 1 1")
    assert scene.refusal("Ann,attack,Rex,sword,,1 1 1") == "rings.three_actions"
    scene.play("Ann,attack,Rex,bow,,1 1")


@covers("core.arrivals")
def test_reinforcements_take_their_place_in_their_round():
    scene = Yard("Tor = { arrives = 2, initiative = 9 }")
    assert scene["Tor"].at is None
    turns = [turn.actor for turn in only(TurnStarted, scene.next_turn_of("Ann"))]
    assert turns == ["Bo", "Rex", "Tor", "Ann"] and scene["Tor"].at == (8, 2)


def test_no_more_are_summoned_than_there_are_and_they_leave_in_time():
    scene = Yard(
        'ability.call.do = { summon = "Tor", count = 2, until = "1 round" }',
        'Tor.arrives = "summoned"',
        'Ann.abilities = "call"',
    )
    events = scene.play("Ann,use,,call")
    assert only(Prevented, events) == [Prevented("Ann", "summons", "core.arrivals")]
    assert scene["Tor"].team == "party" and scene.state.order[:2] == ("Ann", "Tor")
    scene.next_turn_of("Ann")
    assert scene["Tor"].at is None


@covers("core.split_movement")
def test_split_movement_shares_one_speed_and_a_dash_adds_to_it():
    scene = Yard(
        D20,
        "game = { split_movement = true, speed = 4 }",
        'ability.dash.do.restore.movement = "speed"',
        'Ann.abilities = "dash"',
    )
    scene.play("Ann,move,,,2 5")
    assert scene.refusal("Ann,move,,,2 7") == "core.split_movement"
    scene.play("Ann,use,,dash", "Ann,move,,,7 5")
    assert [move.amount for move in only(Moved, scene.game.events)] == [3, 5]
    assert scene.state.actions_left == 2 and scene.refusal("Ann,move,,,7 6")


@covers("core.initiative")
def test_initiative_is_rolled_by_those_whose_sheets_give_none():
    scene = Yard('game.initiative = "1d4 + 10"', "Tor.initiative = 0", by_hand=False)
    assert [roll.actor for roll in only(Rolled, scene.game.events)] == ["Tor"]
    assert scene.state.order == ("Tor", "Ann", "Bo", "Rex")


def test_a_day_with_summons_rests_and_healing_between_fights():
    scene = Yard(
        'stage = [{ fight = ["Rex"] }, { fight = ["Tor"] }]',
        'creature.Pet.hp = 2\nability.call.do.summon = "Pet"\nability.snack.heal = "1d4"',
        "resource.nerve.most = 9",
        'rule.r = { on = "rest", when = "rest == \'short\'", do.restore.nerve = 2 }',
        'Ann = { abilities = ["call", "snack"], start.hp = 1 }',
    )
    scene.play("GM,fight", "Ann,use,,call", "GM,set,Rex,hp=0", "Ann,end")
    assert (scene.state.phase, scene["Pet 1"].at) == ("camp", None)
    assert scene.refusal("Ann,use,,call") == "core.fight_end"
    scene.play("Ann,use,Ann,snack,,3")
    assert scene["Ann"].hp == 4
    events = scene.play("Ann,rest,,short")
    assert scene["Bo"].get("nerve") == 2
    assert not [event for event in events if "Pet" in repr(event)]
    scene.play("GM,fight")
    assert scene.state.order == ("Ann", "Bo", "Tor")


FIRE = """
ability.wall = { range = 6, area.radius = 0, do = { zone = "scorched", until = "1 round" } }
status.scorched = { on = ["status starts", "turn start"], do.damage = 2 }
character.Ann.abilities = "wall"
"""


def test_a_zone_hurts_those_who_are_in_it_until_they_leave_or_it_goes():
    scene = Yard(FIRE)
    assert losses(scene.play("Ann,use,,wall,8 2", "Ann,use,,wall,3 2")) == [("Rex", 2)]
    [blow] = only(Damage, scene.turn_of("Rex"))
    assert (blow.actor, blow.target) == ("Ann", "Rex")
    scene.play("Rex,move,,,3 4")
    assert not scene["Rex"].statuses and "scorched" in scene["Tor"].statuses
    scene.next_turn_of("Ann")
    assert not scene["Tor"].statuses and not scene.state.get("zones")


def test_a_zone_that_is_walked_through_is_entered_and_left():
    scene = Yard(FIRE)
    events = scene.play("Ann,use,,wall,5 2", "Bo,move,,,7 2")
    assert losses(events) == [("Bo", 2)] and not scene["Bo"].statuses
    assert [move.to for move in only(Moved, events)] == [(5, 2), (6, 2), (7, 2)]


def test_a_zone_can_keep_someone_down():
    scene = Yard(FIRE, "status.scorched.down = true")
    scene.play("Ann,use,,wall,3 2")
    assert scene["Rex"].down
    scene.next_turn_of("Ann")
    assert not scene["Rex"].down


def test_a_chain_halves_the_whole_blow_and_leaves_out_those_whom_it_has_struck():
    jump = {"damage": "damage / 2", "on": "other allies within 5 of target", "most": 1}
    arc = {"damage": 12, "then": jump | {"then": jump}}
    scene = Yard(
        {"ability": {"arc": {"do": arc}}},
        'Ann.abilities = "arc"',
        "Bo = { count = 2, hp = 20 }",
        "Rex.hp = 2",
    )
    assert losses(scene.play("Ann,use,Rex,arc")) == [("Rex", 2), ("Bo 2", 6), ("Bo 1", 3)]


def test_a_status_that_removes_itself_leaves_its_bearer():
    scene = Yard(
        'status.aiming = { on = "attack roll", do = [{ add = 1 }, { remove = "aiming" }] }',
        'character = { Ann.start.statuses = "aiming", Rex.start.statuses = "aiming" }',
    )
    scene.play("Ann,attack,Rex,sword,,1 1 1 1")
    assert (list(scene["Ann"].statuses), list(scene["Rex"].statuses)) == ([], ["aiming"])


def test_pushes_pulls_and_teleports():
    scene = Yard(
        "board.hazard.pit = { area = [10, 2, 10, 2], damage = 4 }",
        "ability.gust = { range = 9, do.push = 2 }\nability.hook = { range = 9, do.pull = 9 }",
        'ability.blink = { range = 4, do.teleport = "spot" }',
        'Ann.abilities = ["gust", "hook", "blink"]',
    )
    assert losses(scene.play("Ann,use,Tor,gust")) == [("Tor", 4)]
    scene.play("Ann,use,Tor,hook", "Ann,use,,blink,5 5")
    assert (scene["Tor"].at, scene["Ann"].at) == ((5, 2), (5, 5))


def test_a_group_is_filtered_and_taken_from_the_nearest():
    scene = Yard(
        'ability.arc.do = { damage = 1, on = "others", where = "target.hp < 20", most = 1 }',
        'Ann.abilities = "arc"',
    )
    assert losses(scene.play("Ann,use,,arc")) == [("Bo", 1)]


@pytest.mark.parametrize(
    ("most", "keys", "left"),
    [(1, "", ["Bo"]), (9, "", ["Bo"]), (9, ", stacks = 1", ["Bo", "Ann"])],
)
def test_remove_can_end_only_what_one_giver_gave(most, keys, left):
    scene = Yard(
        f"status.marked.stacks = {most}",
        'ability.mark = { targets = "enemy", do.apply = "marked" }',
        f'ability.lift = {{ targets = "enemy", do = {{ remove = "marked", giver = "me"{keys} }} }}',
        *(f'{name}.abilities = ["mark", "lift"]' for name in ("Ann", "Bo")),
    )
    scene.play("Ann,use,Rex,mark", "Ann,use,Rex,mark", "Bo,use,Rex,mark", "Ann,use,Rex,lift")
    assert [each.giver for each in scene.state.characters["Rex"].holds["marked"]] == left
    scene.play("Ann,use,Rex,lift", "Ann,use,Rex,lift")
    assert "marked" in scene.state.characters["Rex"].statuses
    scene.play("Bo,use,Rex,lift")
    assert "marked" not in scene.state.characters["Rex"].statuses
