from events.kinds.combat import Moved, Paid
from tests.support import Scene, covers


@covers("ruins.move")
def test_distance_is_exact():
    scene = Scene("sands")
    assert scene.refusal("Oru,move,,,15 6") == "ruins.move"
    assert scene.play("Oru,move,,,11 13") == [Moved("Oru", (11, 13), 10, "ruins.move")]


def test_a_way_round_a_wall_goes_by_its_corners_with_each_leg_rounded_up():
    assert Scene("sands", "Oru.at=[28, 14]").play("Oru,move,,,32 14") == [
        Moved("Oru", (32, 14), 4 + 3, "ruins.move")
    ]


def test_slow_halves_the_sheets_speed_and_the_immobilized_stay():
    scene = Scene(
        "sands", "Oru.speed=7", 'Oru.start.statuses=["slow"]', 'Pia.start.statuses=["immobilized"]'
    )
    assert scene.refusal("Oru,move,,,10 5") == "ruins.move"
    scene.play("Oru,move,,,9 5")
    assert scene.refusal("Pia,sprint,,,6 15") == "ruins.move"


@covers("ruins.sprint")
def test_a_sprint_adds_5_cm_for_1_fatigue():
    scene = Scene("sands")
    assert scene.refusal("Oru,sprint,,,21 5") == "ruins.sprint"
    assert scene.play("Oru,sprint,,,20 5") == [
        Paid("Oru", "hp", 1, 8, "ruins.sprint"),
        Moved("Oru", (20, 5), 15, "ruins.sprint"),
    ]
