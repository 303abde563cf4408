"""Abilities that are stolen or copied: a status holds one, and `use` takes it `from` there."""

import pytest

from engine.effects.wording import in_words
from events.command import Command
from events.kinds.effects import Invoked, Prevented
from tests.actors.policies.drills import drill, fighter, turn, turns
from tests.engine.effects.support import Yard, complaint, losses, story
from tests.support import only

MIMIC = """
resource.mana = { most = 9 }
ability.spark = { range = 6, damage = 2, spend = { mana = 1 } }
ability.bolt = { range = 6, damage = 3, spend = { mana = 1 } }
ability.blast = { range = 6, area = { radius = 1 }, damage = 9, uses = 1 }
status.copy = {}
trait.mimic = { on = "action", whose = "enemy", do = { apply = "copy", on = "me" } }
ability.echo.range = 6
ability.echo.targets = "enemy"
ability.echo.do = { use = "ability", from = "copy", free = true }
"""
CAST = (
    'Ann = { abilities = ["echo"], traits = ["mimic"], hp = 20 }',
    'Rex = { abilities = ["spark", "bolt"], mana = 5, hp = 20 }',
)


def test_the_last_ability_is_held_and_an_action_with_none_changes_nothing():
    scene = Yard(MIMIC, *CAST)
    scene.play("Rex,use,Bo,spark", "Rex,use,Bo,bolt", "Rex,examine,Ann")
    events = scene.play("Ann,use,Rex,echo")
    assert [(each.actor, each.ability) for each in only(Invoked, events)] == [("Ann", "bolt")]
    assert losses(events) == [("Rex", 3)]
    assert any("Ann uses bolt" in line for line in story(scene) if line)


@pytest.mark.parametrize(
    ("free", "mana", "lost", "left"),
    [("true", 0, 2, 0), ("true", 2, 2, 2), ("false", 2, 2, 1), ("false", 0, 0, 0)],
)
def test_its_price_holds_unless_it_is_free(free, mana, lost, left):
    scene = Yard(MIMIC.replace("true", free), *CAST, f"Ann.mana = {mana}")
    scene.play("Rex,use,Bo,spark", "Ann,use,Rex,echo")
    assert (20 - scene["Rex"].hp, scene["Ann"].get("mana")) == (lost, left)


def test_what_a_free_ability_uses_in_turn_has_its_price():
    both = 'ability.spark.do = { use = "bolt" }', 'ability.gift.do = { use = "spark", free = true }'
    scene = Yard(
        MIMIC,
        *CAST,
        *both,
        'Ann = { mana = 2, abilities = ["gift"] }',
        "ability.gift.targets = 'enemy'",
    )
    assert losses(scene.play("Ann,use,Rex,gift")) == [("Rex", 2), ("Rex", 3)]
    assert scene["Ann"].get("mana") == 1


def test_with_nothing_held_it_says_so():
    [stop] = only(Prevented, Yard(MIMIC, *CAST).play("Ann,use,Rex,echo"))
    assert "Ann cannot use an ability from copy. None is held." in repr(stop)


def test_a_reaction_is_offered_only_once_something_is_held():
    retort = """
    [trait.retort]
    on = "damaged"
    reaction = true
    do = { use = "ability", from = "copy", free = true, on = "attacker" }
    """
    later = 'trait.mimic.on = "after action"'
    scene = Yard(MIMIC, *CAST, retort, later, 'Ann.traits = ["mimic", "retort"]')
    scene.play("Rex,use,Ann,spark")
    assert scene.asked is None
    assert losses(scene.play("Rex,use,Ann,bolt", "Ann,react,,retort")) == [("Rex", 2)]


def test_two_mimics_cannot_echo_each_other_for_ever():
    scene = Yard(MIMIC, *CAST, 'Rex = { abilities = ["echo"], traits = ["mimic"] }')
    assert losses(scene.play("Ann,use,Rex,echo", "Rex,use,Ann,echo")) == []
    assert scene.state.offer is None


def test_it_is_put_in_words():
    script = Yard(MIMIC, *CAST).game.rules.scenario.ability["echo"].script
    assert in_words(script) == "Use the ability from copy with nothing spent."


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('use = "ability"', '{ use = "ability", from = "holding" }'),
        ('use = "spark", from = "copy"', 'must be "ability"'),
        ('use = "ability", from = "cpy"', "Did you mean 'copy'?"),
    ],
)
def test_a_slip_is_refused_with_what_to_write(keys, words):
    assert words in complaint(MIMIC, f"ability.slip.do = {{ {keys} }}")


def mimic():
    return fighter("Ada", (2, 2), "nip echo", hp=60, more="traits = ['mimic']")


@pytest.mark.parametrize("policy", ["greedy", "search:200"])
def test_a_policy_uses_what_it_holds(policy):
    game = drill(MIMIC, mimic(), fighter("Imp", (3, 2), "bolt", more="mana = 5"))
    assert turns(game, 1) == ["nip"]
    turn(game)
    assert turn(game, policy) == ["echo Imp"]


def test_greedy_spares_friends_from_an_area_that_it_holds():
    game = drill(MIMIC, mimic(), fighter("Imp", (7, 2), "blast", hp=60, more="speed = 0"))
    crowd = [fighter(name, (8, y), "", more="speed = 0") for name, y in (("Bo", 2), ("Cy", 3))]
    crowded = drill(
        MIMIC, mimic(), fighter("Imp", (7, 2), "blast", hp=60, more="speed = 0"), *crowd
    )
    for each in (game, crowded):
        each.submit(Command("Ada", "end"))
        each.submit(Command("Imp", "use", (), ("blast",), (2, 2)))
    assert turns(game, 1) == ["echo"] and "echo" not in turns(crowded, 1)
