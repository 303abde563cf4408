import pytest

from events.kinds.combat import Recover
from tests.support import Scene, covers


@covers("ruins.psionist")
def test_moves_and_recoveries_pay_2_with_no_ceiling():
    scene = Scene("sands")
    assert scene.play("Pia,recover,,psp") == [
        Recover("Pia", "Pia", "psp", 2, 0, 5, "ruins.psionist")
    ]
    scene.play("Pia,move,,,6 15", "Pia,sprint,,,7 15")
    assert scene["Pia"].psp == 9


@pytest.mark.parametrize(
    ("row", "override", "psp"),
    [
        ("Pia,recover,,fatigue,,1 2", "options.ruins.text=en", 5),
        ("Pia,recover,,fatigue,,1 2", "options.ruins.text=fr", 3),
        ("Pia,move,,,5 15", "options.ruins.text=en", 3),
        ("Pia,move,,,0 15", "Ghoul.at=[14, 15]", 3),
        ("Pia,move,,,14 15", "Ghoul.at=[16, 15]", 5),
    ],
)
def test_what_pays(row, override, psp):
    scene = Scene("sands", override)
    scene.play(row)
    assert scene["Pia"].psp == psp
