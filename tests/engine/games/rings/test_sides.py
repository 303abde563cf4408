import pytest

from tests.support import Scene, covers


@covers("rings.players_only")
@pytest.mark.parametrize(
    "row",
    [
        "Boar,threaten",
        "Boar,resuscitate,Jon",
        "Boar,surrender,Ila,brawn+blades",
        "Ila,surrender,Ila,guile+charm",
    ],
)
def test_some_actions_belong_to_the_players_side(row):
    assert Scene("squares", "Jon.start.hp=0").refusal(row) == "rings.players_only"


def test_with_no_team_marked_every_team_is_both():
    scene = Scene("squares", "team.wardens.players=false", "Jon.start.hp=0")
    scene.play(
        "Boar,threaten",
        "Boar,resuscitate,Jon",
        "Boar,surrender,Ila,brawn+blades,,6 1 1 / 1 1 1 1",
        "Jon,yield",
    )
    assert list(scene["Ila"].statuses) == list(scene["Jon"].statuses) == ["surrendered"]
