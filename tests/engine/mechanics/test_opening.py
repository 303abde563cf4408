from events.kinds.table import Entered
from tests.support import Scene, covers, only


@covers("core.setup")
def test_everyone_enters_on_their_spot_once():
    scene = Scene("squares")
    assert only(Entered, scene.game.events)[0] == Entered(
        "Ila", "wardens", (2, 2), False, "core.setup"
    )
    assert scene.refusal("GM,begin") == "core.setup"


def test_copies_are_drawn_from_an_area_and_never_share_a_spot():
    layouts = set()
    for seed in range(10):
        scene = Scene("squares", "Crow.count=3", "Crow.at=[9, 0, 10, 1]", seed=b"%d" % seed)
        spots = tuple(scene[f"Crow {number}"].at for number in (1, 2, 3))
        assert len(set(spots)) == 3
        assert set(spots) < {(9, 0), (9, 1), (10, 0), (10, 1)}
        layouts.add(spots)
    assert len(layouts) > 3
