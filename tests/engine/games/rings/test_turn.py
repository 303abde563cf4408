from tests.support import Scene, covers


@covers("rings.three_actions")
def test_three_actions_of_any_kind_and_none_saved():
    scene = Scene("squares")
    scene.play("Ila,end", "Ila,threaten", "Ila,threaten", "Ila,threaten")
    assert scene.refusal("Ila,move,,,2 2") == "rings.three_actions"


def test_the_count_is_an_option():
    assert Scene("squares", "options.rings.actions=5").state.actions_left == 5


@covers("rings.no_takebacks")
def test_a_character_takes_nothing_back():
    scene = Scene("squares")
    scene.play("Ila,move,,,2 1")
    assert scene.refusal("Ila,undo") == "rings.no_takebacks"
