"""Greedy makes the play that a competent player would, in positions where that is clear."""

from itertools import product

import pytest

from actors.memory import Memory
from actors.policies.greedy import GreedyPolicy
from actors.view import View
from engine.dice import DOUBLE, hits
from engine.dice.outcomes import outcomes_of
from engine.dice.readings import best_double
from events.command import Command
from events.kinds.campaign import Improved
from events.kinds.disputes import OptionsChanged
from tests.support import Scene

NO_TALK = 'options.core.disabled=["surrender", "skill", "threaten"]'


def choice(scene, name):
    scene.turn_of(name)
    return GreedyPolicy().choose(View(scene.state, name, Memory(scene.game, name)))


def whole_turn(scene, name):
    """Plays it with the session's own dice, and gives the commands."""
    commands = [choice(scene, name)]
    while commands[-1].action != "end":
        assert scene.game.submit(commands[-1]) is None
        commands.append(choice(scene, name))
    return commands[:-1]


def test_it_walks_round_a_wall_to_strike():
    scene = Scene("squares", "Boar.at=[7, 9]", "Ila.at=[5, 9]", "Jon.at=[0, 0]", "Crow.at=[15, 0]")
    turns = [whole_turn(scene, "Boar")]
    scene.play("Boar,end")
    turns.append(whole_turn(scene, "Boar"))
    assert [command.action for command in turns[0]][:2] == ["move", "move"]
    assert turns[1][-1][1:3] == ("attack", ("Ila",))


def test_it_passes_a_friend_and_stops_on_a_free_square():
    corridor = "board={ size = [8, 1] }", "task={}", "Ila.abilities=['axe']", NO_TALK
    places = "Ila.at=[0, 0]", "Jon.at=[2, 0]", "Boar.at=[4, 0]", "Crow.at=[7, 0]"
    assert choice(Scene("squares", *corridor, *places), "Ila") == Command("Ila", "move", to=(3, 0))


def test_it_keeps_out_of_a_hazard():
    scene = Scene("squares", "Boar.at=[0, 7]", "Ila.at=[0, 4]", "Jon.at=[15, 9]")
    assert "attack" in [command.action for command in whole_turn(scene, "Boar")]
    assert scene["Boar"].hp == 9


def test_it_finishes_off_the_foe_that_it_knows_to_be_weak():
    scene = Scene("squares", "Crow.at=[3, 3]", "Crow.start.hp=1", "Ila.abilities=['axe']", NO_TALK)
    assert choice(scene, "Ila").targets == ("Boar",)
    scene.play("Ila,examine,Crow")
    assert choice(scene, "Ila").targets == ("Crow",)


def test_hidden_values_do_not_change_its_choice():
    weak, strong = (Scene("squares", f"Boar.hp={hp}", f"Boar.defence={hp % 7}") for hp in (1, 7919))
    assert choice(weak, "Ila") == choice(strong, "Ila")


def test_it_resuscitates_heals_and_tries_its_luck():
    assert choice(Scene("squares", "Jon.start.hp=0", NO_TALK), "Ila").action == "resuscitate"
    assert choice(Scene("squares", "Jon.start.hp=1", NO_TALK), "Ila")[1:3] == ("heal", ("Jon",))
    scene = Scene("squares")
    scene.play("Ila,attack,Boar,axe,,1 1 1")
    assert choice(scene, "Ila").action == "luck"


def test_it_spares_a_captive():
    scene = Scene("squares", "Boar.start.statuses=['surrendered']", NO_TALK)
    attacks = [command for command in whole_turn(scene, "Ila") if command.action == "attack"]
    assert {command.targets for command in attacks} == {("Crow",)}


def test_it_backs_off_to_recover():
    scene = Scene("sands", "Rask.at=[42, 30]")
    assert [command.action for command in whole_turn(scene, "Rask")][:2] == ["move", "recover"]


def test_it_hides_when_it_cannot_get_far_enough():
    scene = Scene("sands", "Rask.at=[29, 17]", "Ghoul.at=[33, 16]", "Rask.speed=5")
    step = choice(scene, "Rask")
    assert not scene.state.rules.board.sees(step.to, (33, 16))


def test_it_leaves_a_drained_spot():
    scene = Scene("sands", "Quill.start.mp=0", "Quill.abilities=['spark']")
    scene.play("Quill,recover,,mp,,6 6 1 / 1")
    assert [command.action for command in whole_turn(scene, "Quill")] == ["move", "recover"]


def test_the_exhausted_break_away():
    scene = Scene("sands", "Oru.start.hp=1", "Ghoul.at=[7, 5]")
    assert choice(scene, "Oru").action == "disengage"


@pytest.mark.parametrize(("power", "boosts"), [(3, 2), (12, 3)])
def test_a_stronger_priest_asks_for_more(power, boosts):
    caster = "Sefa.abilities=['spark']", f"Sefa.stats.power={power}", "Ghoul.at=[20, 35]"
    assert choice(Scene("sands", *caster), "Sefa").using.count("power") == boosts


@pytest.mark.parametrize(("stages", "weapon"), [("[{fight=['Wolf']}]", "kick"), (None, "staff")])
def test_it_saves_energy_for_the_fights_to_come(stages, weapon):
    skill = "ability.kick={ kind = 'attack', roll = ['brawn'], damage = 4, energy = 4 }"
    scene = Scene(
        "journey", skill, NO_TALK, *([f"stage={stages}"] if stages else []), by_hand=False
    )
    assert choice(scene, "Uma").using == (weapon,)


@pytest.mark.parametrize(
    ("start", "action"), [("{ hp = 14 }", "end"), ("{ hp = 3, energy = 0 }", "rest")]
)
def test_it_takes_a_scarce_rest_only_when_it_pays(start, action):
    stages = "stage=[{rest='offer'}, {fight=['Wolf']}, {rest='offer'}, {fight=['Bear']}]"
    plain = "Uma.known=[]", "Uma.memorised=[]", "options.aubaine.short_rests=1"
    scene = Scene("journey", stages, *plain, f"Uma.start={start}", by_hand=False)
    assert choice(scene, "Uma").action == action


def test_it_spends_rewards_and_swaps_skills_at_a_rest():
    stages = "stage=[{rest='short'}, {fight=['Wolf', 'Bear']}]"
    scene = Scene("journey", stages, "Uma.start={ mastery = 3, potential = 1 }", by_hand=False)
    whole_turn(scene, "Uma")
    uma = scene["Uma"]
    assert (uma.max_hp, uma.stats["brawn"], uma.memorised) == (20, 3, ("relic", "tea"))


def test_it_spends_karma_on_a_roll_that_matters():
    scene = Scene("squares", "Ila.start.karma=1", "Boar.start.hp=2", NO_TALK)
    scene.play("Ila,examine,Boar")
    assert choice(scene, "Ila")[1:4] == ("karma", ("Ila",), ("advantage",))


@pytest.mark.parametrize("dice", range(6))
def test_its_odds_are_those_of_the_dice(dice):
    throws = list(product(range(1, 7), repeat=dice))

    def at_least(reading, needed, rounded):
        found = outcomes_of(lambda d: d.roll("", "", (("dice", dice),), reading, ""), rounded)
        return 1000 * sum(n for e, n in found if e.amount >= needed) // sum(n for _, n in found)

    for needed, rounded in product(range(1, 8), (0, 1)):
        doubles = sum(best_double(faces) >= needed for faces in throws)
        enough = sum(sum(face >= 4 for face in faces) >= needed for faces in throws)
        assert at_least(DOUBLE, needed, rounded) == 1000 * doubles // len(throws)
        assert at_least(hits(4), needed, rounded) == 1000 * enough // len(throws)


@pytest.mark.parametrize(
    "change",
    [
        OptionsChanged({"core.disabled": ["attack"]}, "core.ruling"),
        Improved("Ila", "stat", "guile", 9, "core.ruling"),
        Improved("Ila", "skill", "charm", 9, "core.ruling"),
    ],
    ids=["an option", "a stat", "a skill"],
)
def test_what_it_has_worked_out_does_not_outlast_a_change(change):
    scene = Scene("squares", "task={}", "Ila.skills.blades=4", "Ila.stats.guile=0", "Boar.hp=3")
    scene.play("GM,set,Ila,max_hp=3")
    veteran = GreedyPolicy()

    def choice_of(policy):
        return policy.choose(View(scene.state, "Ila", Memory(scene.game, "Ila")))

    before = choice_of(veteran)
    scene.game.note(change)
    assert choice_of(veteran) == choice_of(GreedyPolicy()) != before


def test_a_task_that_was_finished_in_one_session_is_taken_up_in_the_next():
    scene = Scene("squares", "Ila.abilities=[]", "Ila.stats.brawn=8")
    veteran, done = GreedyPolicy(), scene.state.copy()
    done.finished_tasks = ("douse", "horn")
    assert veteran.choose(View(done, "Ila", Memory(scene.game, "Ila"))).action != "skill"
    assert veteran.choose(View(scene.state, "Ila", Memory(scene.game, "Ila"))).using == ("horn",)
