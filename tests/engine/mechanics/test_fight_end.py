from events.kinds.table import FightEnded, SessionDecided
from tests.support import Scene, covers


@covers("core.fight_end")
def test_the_fight_ends_with_the_turn_and_then_nothing_can_be_done():
    scene = Scene("squares", "Boar.start.hp=1", "Crow.start.hp=0")
    scene.play("Ila,attack,Boar,axe,,6 1 1", "Ila,move,,,2 1")
    assert scene.state.winner is None
    assert scene.play("Ila,end") == [
        FightEnded("wardens", 1, "core.fight_end"),
        SessionDecided("wardens", True, "core.fight_end"),
    ]
    assert scene.refusal("Jon,move,,,2 4") == "core.fight_end"


def test_the_round_cap_makes_a_draw():
    scene = Scene("squares", "options.core.round_cap=2")
    assert scene.play("Crow,end", "Crow,end") == [
        FightEnded(None, 2, "core.fight_end"),
        SessionDecided(None, True, "core.fight_end"),
    ]
