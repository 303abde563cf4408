from events.kinds.combat import Changed
from tests.support import covers, only, scene_with
from turnwright.rules import Attribute

RULE = "core.refill"


@covers(RULE)
def test_each_resets_at_its_own_moment():
    moments = ("turn", "fight", "short_rest", "long_rest")
    attributes = tuple(Attribute(moment, resets=moment) for moment in moments)
    scene = scene_with("rules=rings", scenario="journey", attributes=attributes)
    scene.play("GM,fight", "GM,set,Uma,turn=1+fight=1+short_rest=1+long_rest=1")

    def left():
        return [moment for moment in moments if scene["Uma"].get(moment)]

    scene.play("Uma,end")
    scene.turn_of("Uma")
    assert left() == ["fight", "short_rest", "long_rest"]
    scene.play("GM,set,Wolf,hp=0", "Uma,end")
    assert left() == ["short_rest", "long_rest"]
    scene.play("Uma,rest,,short")
    assert left() == ["long_rest"]
    scene.play("Uma,rest,,long")
    assert left() == []
    refills = [each for each in only(Changed, scene.game.events) if each.rule == RULE]
    assert [each.field for each in refills] == list(moments)
