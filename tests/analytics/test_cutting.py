import re

import pytest

from analytics.charts.cutting import folded, shortened

LABELS = [
    f"{'x' * padding}hp=1250; ability.sword.damage=2d10; when=0.375{'y' * (padding % 7)}"
    for padding in range(24)
]


def numbers(text):
    return set(re.findall(r"\d+(?:[.d]\d+)?", text))


@pytest.mark.parametrize("width", [4, 12, 22, 30])
def test_whatever_number_is_shown_is_whole(width):
    for label in LABELS:
        assert numbers(shortened(label, max(width, 12))) <= numbers(label)
        assert numbers(" ".join(folded(label, width, 3))) <= numbers(label)
        assert "".join(folded(label, width, 99)).replace(" ", "") == label.replace(" ", "")


def test_a_label_keeps_its_start_and_its_end():
    assert shortened("character.Matriarch.hp=120", 13) == "character.…120"
    assert shortened("Ogre 12", 13) == "Ogre 12"
    assert folded("character.Matriarch.hp=120", 8, 2) == ["characte", "…120"]
