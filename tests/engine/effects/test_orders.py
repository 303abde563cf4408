"""Effects that someone else does, and a `use` that must find its own target or say why not."""

import pytest

from engine.explain.actions import explain
from engine.kernel.replay import Replay
from events.kinds.effects import Invoked, Prevented, Won
from tests.engine.effects.support import Yard, complaint, losses, story
from tests.support import only

JAB = "ability.jab.damage = 1"
DART = "ability.dart = { damage = 2, range = 5 }"


def ordering(effect, *more):
    order = f"ability.order = {{ range = 9, do = [{effect}] }}"
    return Yard(JAB, DART, order, 'Ann.abilities = "order"', 'Bo.abilities = "jab"', *more)


def uses(events):
    return [(each.actor, each.ability, *each.targets) for each in only(Invoked, events)]


def test_an_ally_strikes_the_one_foe_in_their_own_range():
    scene = ordering('{ use = "damage", by = "target" }')
    assert uses(scene.play("Ann,use,Bo,order")) == [("Bo", "jab", "Rex")]
    assert scene.refusal("Ann,use,Rex,order") == "core.target"


def test_the_ally_picks_whom_and_then_with_what():
    scene = ordering('{ use = "damage", by = "target" }', 'Bo.abilities = ["jab", "dart"]')
    scene.play("Ann,use,Bo,order")
    assert scene.asked == ("Bo", "Rex", "Tor")
    scene.play("Bo,pick,,Rex")
    assert scene.asked == ("Bo", "dart", "jab")
    assert losses(scene.play("Bo,pick,,dart")) == [("Rex", 2)]


def test_a_group_strikes_my_target():
    scene = ordering('{ use = "jab", by = "my team" }')
    assert uses(scene.play("Ann,use,Rex,order")) == [("Ann", "jab", "Rex"), ("Bo", "jab", "Rex")]


def test_a_puppet_strikes_whom_its_master_picks():
    effect = '{ use = "dart", by = "target", on = "others", pick = true }'
    scene = ordering(effect, 'ability.order.targets = "enemy"')
    scene.play("Ann,use,Rex,order")
    assert scene.asked == ("Ann", "Bo", "Tor")
    assert uses(scene.play("Ann,pick,,Tor")) == [("Rex", "dart", "Tor")]


def test_a_status_that_says_attack_finds_a_foe():
    status = 'status.told = { on = "status starts", do = [{ use = "jab" }, { remove = "told" }] }'
    scene = ordering('{ apply = "told" }', status)
    assert uses(scene.play("Ann,use,Bo,order")) == [("Bo", "jab", "Rex")]
    assert not scene["Bo"].statuses


def test_a_foe_who_is_merely_out_of_range_is_not_swapped_for_another():
    assert uses(ordering('{ use = "jab" }').play("Ann,use,Tor,order")) == []


@pytest.mark.parametrize(
    ("word", "more", "reason"),
    [
        ("jab", ["Bo.at = [0, 7]"], "jab reaches 1 square"),
        ("heal", [], "Bo has no ability with the tag 'heal'."),
        ("jab", ['rule.truce.do.forbid = "jab"'], "truce keeps Bo from using jab."),
        ("jab", ["resource.ki = {}", "ability.jab.spend.ki = 1"], "jab costs 1 ki"),
    ],
)
def test_explain_says_why_nothing_is_used(word, more, reason):
    scene = ordering(f'{{ use = "{word}", by = "target" }}', *more)
    scene.play("Ann,use,Bo,order")
    [said] = explain(Replay(scene.game.log()))[-1]["outcome"]
    assert said["words"].startswith(f"Bo cannot use {word}.") and reason in said["words"]


def test_a_limited_rule_says_why_too_and_keeps_its_use():
    trait = 'trait.spite = { on = "damaged", once = true, do = { use = "jab", on = "attacker" } }'
    scene = ordering("{ damage = 1 }", trait, 'Tor.traits = "spite"')
    [excuse] = only(Prevented, scene.play("Ann,use,Tor,order"))
    assert excuse.why.startswith("Tor cannot use jab.")
    scene.play("Bo,move,,,7 2")
    assert ("Tor", "jab", "Bo") in uses(scene.play("Bo,use,Tor,jab"))


def test_the_reason_is_as_secret_as_the_sheet():
    scene = ordering('{ use = "heal", by = "target" }')
    scene.play("Ann,use,Bo,order")
    [said] = explain(Replay(scene.game.log()), viewer="Rex")[-1]["outcome"]
    assert said["words"] == "Nothing comes of it for Bo."


@pytest.mark.parametrize(
    ("effect", "name", "spot"),
    [
        ('{ move = 2, by = "target", towards = "me" }', "Tor", (6, 2)),
        ('{ push = 2, by = "target", on = "me" }', "Ann", (0, 2)),
    ],
)
def test_me_in_its_own_keys_is_still_the_owner(effect, name, spot):
    scene = ordering(effect, 'ability.order.targets = "any"')
    scene.play("Ann,use,Tor,order")
    assert scene[name].at == spot


def test_someone_is_brought_to_my_side():
    scene = ordering('{ teleport = "beside me", by = "target" }', "Bo.at = [9, 6]")
    scene.play("Ann,use,Bo,order")
    assert max(abs(each - 2) for each in scene["Bo"].at) == 1


def test_the_roll_and_the_amounts_are_the_doers():
    effect = '{ attack = "might", by = "target", on = "enemies within 1", hit.damage = "might" }'
    assert losses(ordering(effect).play("Ann,use,Bo,order,,6")) == [("Rex", 1)]


def test_the_other_side_wins_when_a_ward_falls():
    ward = 'trait.ward = { on = "down", do = { victory = true, by = "enemies" } }'
    scene = ordering("{ damage = 9 }", ward, 'Tor.traits = "ward"')
    assert [each.team for each in only(Won, scene.play("Ann,use,Tor,order"))] == ["party"]


def test_a_swap_that_cannot_be_says_why():
    scene = ordering('{ teleport = "swap" }', "Tor.size = 2")
    scene.play("Ann,use,Tor,order")
    assert "Ann cannot teleport. Tor is of another size." in story(scene)


def test_by_is_checked():
    assert "Did you mean 'target'?" in complaint('ability.order.do = { use = "bow", by = "targt" }')
