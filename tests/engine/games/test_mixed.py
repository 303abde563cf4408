from engine.kernel.decide import condition_results
from engine.registry import BUNDLED
from events.kinds.combat import StatusEnded
from tests.support import Scene, command

RECOVER = "Ila,recover,,fatigue,,2 2"


def mixed(*overrides):
    return Scene("squares", "rules=mixed", "Ila.stats.aptitude=2", *overrides)


def test_it_holds_no_mechanic_of_its_own():
    others = [*BUNDLED["rings"].mechanics, *BUNDLED["ruins"].mechanics]
    assert all(any(each is other for other in others) for each in BUNDLED["mixed"].mechanics)


def test_adjacent_is_engaged_and_4_squares_is_near():
    assert mixed().refusal(RECOVER) == "ruins.recover_engaged"
    assert mixed("Boar.at=[6, 2]").refusal(RECOVER) == "ruins.recover_near"
    assert mixed("Boar.at=[7, 2]", "Ila.start.hp=1").play(RECOVER)[-1].value == 2


def test_a_captive_is_neither_engaging_nor_near():
    assert mixed('Boar.start.statuses=["surrendered"]').play(RECOVER)[-1].kind == "recover"


def test_engagement_and_exhaustion_stop_no_rings_action():
    scene = mixed("Ila.start.hp=1")
    scene.play("Ila,move,,,2 1", "Ila,move,,,2 2", "Ila,move,,,2 1")
    assert not scene["Ila"].statuses


def test_a_harmful_spell_counts_as_an_attack_and_a_boost_is_4_squares():
    scene = Scene("journey", "rules=mixed", "Wolf.at=[11, 2]")
    scene.play("GM,fight", "Uma,end", "GM,set,Wolf,surrendered=true")
    assert scene.refusal("Vik,cast,Wolf,flare") == "core.range"
    assert scene.play("Vik,cast,Wolf,flare+range")[0] == StatusEnded(
        "Wolf", "surrendered", "rings.surrender_broken"
    )


def test_a_captive_is_not_named_as_the_opponent_who_is_too_near():
    scene = mixed('Boar.start.statuses=["surrendered"]')
    [near] = [
        f
        for f in condition_results(scene.state, command(RECOVER))
        if f.rule == "ruins.recover_near"
    ]
    assert near.holds and near.words.startswith("Crow is 8 squares away")
