"""What a status takes over from those that it `includes`."""

import pytest

from tests.engine.effects.support import Yard, losses


def asleep(soft, *more):
    """Rex is asleep, and so limp, and so soft."""
    return Yard(
        f'status = {{ soft = {{ {soft} }}, limp.includes = "soft", asleep.includes = "limp" }}',
        'Rex.start.statuses = "asleep"',
        *more,
    )


def poked(soft, damage, *more):
    scene = asleep(soft, f"ability.poke.damage = '{damage}'", 'Ann.abilities = "poke"', *more)
    return losses(scene.play("Ann,use,Rex,poke"))


@pytest.mark.parametrize(("revision", "lost"), [(3, 3), (2, 1)])
def test_their_tags(revision, lost):
    damage = 'pick("prey" in target.tags, 3, 1)'
    assert poked('tags = "prey"', damage, f"options.core.revision = {revision}") == [("Rex", lost)]


@pytest.mark.parametrize(("given", "counted"), [(1, 1), (2, 2), (5, 3)])
def test_its_stacks_count_for_them_up_to_their_own_limit(given, counted):
    scene = Yard(
        "status.sore = { stacks = 3, on = 'turn start', do.damage = 'stacks' }",
        "status.flayed = { stacks = 5, includes = 'sore' }",
        f"""ability.flay.do = [
            {{ apply = "flayed", stacks = {given} }}, {{ damage = 'stacks_of(target, "sore")' }}
        ]""",
        'Ann.abilities = "flay"',
    )
    assert losses(scene.play("Ann,use,Rex,flay")) == [("Rex", counted)]
    assert losses(scene.turn_of("Rex")) == [("Rex", counted)]


def test_acting_last():
    scene = asleep("acts_last = true", 'Ann.start.statuses = "asleep"')
    scene.next_turn_of("Ann")
    assert set(scene.state.order[-2:]) == {"Ann", "Rex"}


@pytest.mark.parametrize("flag", ["down", "beaten"])
def test_being_out_of_the_fight(flag):
    rex = asleep(f"{flag} = true")["Rex"]
    assert (rex.hostile, rex.down) == (False, flag == "down")


def test_nothing_if_it_is_switched_off():
    assert poked('do.vulnerable = "all"', 1, "status.limp.enabled = false") == [("Rex", 1)]
