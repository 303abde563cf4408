from events.kinds.combat import StatusEnded, StatusSet
from tests.support import Scene, covers

RULE = "ruins.exhausted"
FRENCH = "options.ruins.text=fr"


@covers(RULE)
def test_it_sets_in_at_once_and_lifts_when_a_turn_ends():
    scene = Scene("sands", "Oru.start.hp=2")
    assert scene.play("Oru,sprint,,,6 5")[-1] == StatusSet(
        None, "Oru", "exhausted", None, None, RULE
    )
    assert scene.play("Oru,recover,,fatigue,,2 2")[0].pool == (("aptitude", 3), ("exhausted", -1))
    assert scene.refusal("Oru,move,,,7 5") == RULE
    assert scene.play("Oru,end")[0] == StatusEnded("Oru", "exhausted", RULE)


def test_anyones_turn_lifts_it():
    scene = Scene("sands", "Pia.start.hp=1")
    assert scene.play("Oru,heal,Pia,bandage", "Oru,end")[0] == StatusEnded("Pia", "exhausted", RULE)


def test_the_exhausted_defend_with_a_die_less():
    scene = Scene("sands", "Oru.start.hp=1", "Ghoul.at=[8, 5]")
    assert scene.play("Ghoul,attack,Oru,club,,1 2 / 6")[1].pool == (
        ("defence", 2),
        ("exhausted", -1),
    )


def test_in_english_disengaging_has_the_penalty_and_standing_is_forbidden():
    Scene("sands", "Oru.start.hp=1", "Ghoul.at=[8, 5]").play("Oru,disengage,,,1 5,2 2")
    assert (
        Scene("sands", 'Oru.start={hp=1, statuses=["prone"]}').refusal("Oru,stand,,,,2 2") == RULE
    )


def test_in_french_standing_has_the_penalty_and_disengaging_none():
    scene = Scene("sands", FRENCH, 'Oru.start={hp=1, statuses=["prone"]}', "Ghoul.at=[8, 5]")
    scene.play("Oru,stand,,,,2 2", "Oru,disengage,,,1 5,2 2 1")
    assert scene["Oru"].at == (1, 5)
