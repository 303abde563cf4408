from events.kinds.combat import Recover
from tests.support import Scene, covers


@covers("ruins.heal")
def test_a_healing_ability_gives_back_fatigue():
    assert Scene("sands", "Pia.start.hp=2").play("Oru,heal,Pia,bandage") == [
        Recover("Oru", "Pia", "hp", 2, 0, 4, "ruins.heal")
    ]
