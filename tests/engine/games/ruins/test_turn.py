from tests.support import Scene, covers


@covers("ruins.three_actions", "ruins.twice")
def test_three_actions_and_none_thrice_with_a_sprint_as_a_move():
    scene = Scene("sands")
    scene.play("Oru,move,,,6 5", "Oru,sprint,,,7 5")
    assert scene.refusal("Oru,move,,,8 5") == scene.refusal("Oru,sprint,,,8 5") == "ruins.twice"
    scene.play("Oru,heal,Oru,bandage")
    assert scene.refusal("Oru,heal,Oru,bandage") == "ruins.three_actions"
