from collections import Counter

from tests.support import Scene

# The wall shuts the top left corner off, but for the way round by (0, 2).
NOOK = "board.walls=[[1, 0, 1, 1]]"


def starts(*overrides):
    return [Scene("squares", *overrides, seed=b"%d" % seed) for seed in range(60)]


def test_a_fixed_spot_is_never_taken_by_a_copy_who_was_moved_aside():
    for scene in starts("Jon.count=9", "Jon.at=[9, 2]"):
        assert (scene["Jon 1"].at, scene["Crow"].at) == ((9, 2), (10, 2))


def test_equal_spots_are_drawn_by_lot():
    scenes = starts("board.size=[15, 9]", "board.walls=[]", "Crow.count=2", "Crow.at=[7, 4]")
    spots = Counter(scene["Crow 2"].at for scene in scenes)
    assert spots.keys() == {(6, 4), (8, 4), (7, 3), (7, 5)}


def test_the_first_in_the_file_has_no_better_claim_to_a_shared_area():
    scenes = starts("Ila.at=[9, 9, 9, 9]", "Jon.at=[9, 9, 9, 9]")
    assert 15 < sum(scene["Ila"].at == (9, 9) for scene in scenes) < 45


def test_nobody_is_moved_aside_through_a_wall():
    scene = Scene("squares", NOOK, "Crow.count=4", "Crow.at=[0, 0]")
    assert {scene[f"Crow {n}"].at for n in range(1, 5)} == {(0, 0), (0, 1), (0, 2), (1, 2)}
