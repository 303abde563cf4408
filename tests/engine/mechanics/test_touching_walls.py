"""Nothing passes between two walls that touch at a corner, as they do between Ila and the Boar."""

import pytest

from tests.support import Scene, covers

FENCE = (
    "board.walls=[[3, 0, 3, 2], [2, 3, 2, 9]]",
    *("Ila.at=[2, 2]", "Jon.at=[0, 0]", "Boar.at=[3, 3]"),
)
CROSSINGS = [
    ("Ila,attack,Boar,axe,,6 6 6", "core.range", ()),
    ("Ila,attack,Crow,dart,,6", "core.range", ("Crow.at=[6, 6]",)),
    ("Ila,attack,Crow,dart,,6", "core.range", ("Ila.at=[1, 2]", "Crow.at=[4, 3]")),
    ("Ila,heal,Boar,charity", "core.range", ()),
    ("Ila,move,,,3 3", "core.blocked", ("Boar.at=[9, 9]",)),
    ("Ila,resuscitate,Boar", "rings.resuscitate", ("Boar.start.hp=0",)),
]


@covers("core.revision")
@pytest.mark.parametrize(("row", "rule", "overrides"), CROSSINGS)
def test_it_is_refused_except_under_the_first_revision(row, rule, overrides):
    assert Scene("squares", *FENCE, *overrides).refusal(row) == rule
    Scene("squares", *FENCE, *overrides, "options.core.revision=1").play(row)


def test_one_corner_may_still_be_cut():
    scene = Scene("squares", *FENCE, "board.walls=[[3, 0, 3, 2]]", "Boar.at=[9, 9]")
    assert scene.play("Ila,move,,,3 3")[0].amount == 1


def test_a_hazard_and_a_wall_leave_a_gap():
    scene = Scene(
        *("squares", *FENCE, "board.walls=[[3, 0, 3, 2]]", "Boar.at=[9, 9]"),
        "board.hazard.embers.area=[2, 3, 2, 9]",
    )
    scene.play("Ila,move,,,4 4")
    assert scene["Ila"].hp == 10


def test_nobody_gets_up_on_the_far_side():
    walls = "board.walls=[[3, 0, 3, 2], [2, 3, 2, 9], [1, 2, 1, 3]]"
    scene = Scene(
        "squares", walls, "Ila.at=[0, 0]", "Jon.at=[2, 2]", "Jon.start.hp=0", "Boar.at=[9, 9]"
    )
    scene.play("GM,set,Ila,at=2 2", "GM,set,Boar,at=2 1", "GM,set,Crow,at=1 1")
    scene.play("Ila,resuscitate,Jon")
    assert scene["Jon"].at == (2, 0)
