"""Greedy under Python rules that come with no advice."""

import pytest
import trio
from attrs import evolve

from actors.policies.registry import make_policies
from actors.table import open_table
from engine.kernel.game import Game
from engine.kernel.mechanic import Mechanic
from engine.kernel.numbers import hurt, regain
from engine.kernel.rulebook import Rulebook
from engine.scenario.load import load
from events.kinds.combat import Rolled
from tests.actors.policies.seats import glade, next_choice

SWORD_AT_NIB = "attack", ("Nib",), ("sword",)


def amended(rules, **hooks):
    mechanic = Mechanic(rules=(), **hooks)
    return Rulebook(rules.scenario, rules.ruleset.plus("amended", mechanic))


def choice(*overrides, **hooks):
    rules = glade(*overrides).rules
    return next_choice(Game(amended(rules, **hooks) if hooks else rules, b"glade").begin())[1:4]


def barbs(holds):
    """A rider by which an attack does 5 more, if something `holds`."""

    def rider(state, actor, command, dice, events):
        target = state.characters[command.targets[0]]
        if holds(command, target, events):
            events.append(hurt(actor.name, target, (("barbs", 5),), "rings.attack"))

    return {"attack": rider}


def test_it_takes_up_the_weapon_that_a_rider_makes_better():
    assert choice() == SWORD_AT_NIB
    assert choice(riders=barbs(lambda command, *_: command.using == ("bow",)))[2] == ("bow",)
    assert choice() == SWORD_AT_NIB


def test_a_weapon_that_is_worse_on_paper_gets_its_chance():
    armed = "character.Ada.abilities=['sword', 'club']"
    assert choice(armed)[2] == ("sword",)
    assert choice(armed, riders=barbs(lambda c, *_: c.using == ("club",)))[2] == ("club",)


def test_it_shoots_at_whoever_a_rule_gives_more_dice_against():
    def easy_mark(state, roller, pool):
        if pool.purpose == "attack" and "slow" in state.characters[pool.targets[0]].statuses:
            pool.terms.append(("easy mark", 4))

    slow = "character.Oak.start.statuses=['slow']"
    assert choice(slow) == choice(modify_roll=easy_mark) == SWORD_AT_NIB
    assert choice(slow, modify_roll=easy_mark) == ("attack", ("Oak",), ("bow",))


def test_it_foresees_a_rule_that_reads_the_faces():
    def a_six_with_the_bow(command, target, events):
        return command.using == ("bow",) and any(6 in e.faces for e in events if type(e) is Rolled)

    assert choice(riders=barbs(a_six_with_the_bow))[2] == ("bow",)


def test_it_heals_once_a_rider_makes_that_worth_while():
    def potent(state, actor, command, dice, events):
        target = state.characters[command.targets[0]]
        events.append(regain(actor, target, "hp", 9, target.max_hp, "rings.heal"))

    hurt_friend = "character.Bo.hp=20", "character.Bo.start.hp=4"
    assert choice(*hurt_friend) == SWORD_AT_NIB
    assert choice(*hurt_friend, riders={"heal": potent}) == ("heal", ("Bo",), ("mend",))


def test_it_stops_calling_for_surrender_once_a_rule_spoils_the_call():
    def scorn(state, roller, pool):
        if pool.purpose == "resolve":
            pool.terms.append(("scorn", 6))

    talk = "options.rings.surrender_below='unlimited'", "character.Ada.skills.charm=1"
    assert choice(*talk)[0] == "surrender"
    assert choice(*talk, modify_roll=scorn) == SWORD_AT_NIB


def test_a_hook_that_cannot_be_rehearsed_leaves_the_usual_choice():
    def needs_bo(state, roller, pool):
        pool.terms.append(("Bo's cheer", state.characters["Bo"].score("might")))

    assert choice(modify_roll=needs_bo) == SWORD_AT_NIB


@pytest.mark.parametrize("powers", ["[]", "['soft']"])
def test_a_rule_about_a_hidden_sheet_tells_it_nothing(powers):
    soft = barbs(lambda command, target, events: "soft" in target.sheet.powers)
    assert choice(f"character.Oak.powers={powers}", riders=soft) == SWORD_AT_NIB


def test_it_follows_a_game_whose_own_attack_is_changed():
    rules = glade().rules
    attack = rules.actions["attack"]

    def blunt(state, actor, command, dice):
        return [] if command.using == ("sword",) else attack.resolve(state, actor, command, dice)

    mechanics = [
        evolve(each, actions=(evolve(attack, resolve=blunt),)) if attack in each.actions else each
        for each in rules.ruleset.mechanics
    ]
    changed = Rulebook(rules.scenario, evolve(rules.ruleset, mechanics=tuple(mechanics)))
    assert next_choice(Game(changed, b"glade").begin()).using == ("bow",)


@pytest.mark.parametrize("name", ["rings-mirror", "rings-ambush", "ruins-oasis", "caravan"])
def test_advice_gives_its_forecasts_every_fact_that_its_game_reads(name):
    """Under an idle hook they are given all that can be seen, and play must not change."""

    async def play(rules):
        games, policies = [Game(rules, b"%d" % n).begin() for n in range(3)], make_policies(rules)
        async with open_table(rules.sheets) as table:
            for game in games:
                await table.play(game, policies)
        return [game.events for game in games]

    rules = load(name)
    assert trio.run(play, amended(rules, modify_roll=lambda *_: None)) == trio.run(play, rules)
