import pytest

from engine.typed_text import find_name, known_name
from events.errors import TurnwrightError

NAMES = ["Déï", "Orc 1", "Orc 2", "bronze_blade", "Ka’el", "Imp", "IMP"]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("DE\u0301I\u0308", "Déï"),
        (" orc\xa0 1", "Orc 1"),
        ("\uff2frc2.", "Orc 2"),
        ("Bronze Blade", "bronze_blade"),
        ("ka'el", "Ka’el"),
        ("Imp", "Imp"),
        ("IMP ", "IMP"),
        ("imp", None),
        ("Orc", None),
    ],
)
def test_a_name_is_found_only_when_there_is_no_doubt(text, name):
    assert find_name(text, iter(NAMES)) == name


def test_an_unknown_name_suggests_the_nearest():
    assert known_name("orc 2", NAMES, "character") == "Orc 2"
    with pytest.raises(TurnwrightError, match=r"no character 'Déy'\. Did you mean 'Déï'\?"):
        known_name("Déy", iter(NAMES), "character")
