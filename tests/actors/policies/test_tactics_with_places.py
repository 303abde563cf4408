"""A line can walk to a spot, a ground, a hazard, a zone or a body, and away from one."""

import pytest

from actors.policies.tactics.facts import Facts
from actors.policies.tactics.lines import why_passed_over
from engine.kernel.replay import rulebook_of
from events.command import Command
from events.errors import TurnwrightError
from tests.actors.policies.seats import glade, next_choice, view_of

PLACES = (
    'board.ground.hill={ area = [5, 4, 6, 4], tags = ["high"] }',
    "board.hazard.pit={ area = [2, 0, 3, 0] }",
    "status.marked={}",
    'ability.mark={ range = 9, targets = "any", do = { zone = "marked", radius = 0 } }',
    'ability.blink={ range = 9, targets = "spot", do = { teleport = "spot" } }',
    'character.Ada.abilities=["sword", "bow", "mark", "blink"]',
    'character.Bo.abilities=["mark"]',
    "character.Nib.at=[11, 0]",
)


def heading(direction, *more, action="move"):
    lines = f'[{{ action = "{action}", {direction} }}, {{ action = "end" }}]'
    return glade(*PLACES, f"character.Ada.tactics={lines}", *more)


def excuse(game):
    assert next_choice(game).action == "end"
    return why_passed_over(Facts(view_of(game)), game.rules.sheets["Ada"].tactics[0]).words


@pytest.mark.parametrize(
    ("direction", "spot"),
    [
        ("towards = [0, 4]", (0, 4)),
        ("towards = [8, 2]", (6, 2)),
        ("towards = [7, 2], distance = 2", (5, 2)),
        ('towards = "hill"', (5, 4)),
        ('towards = "high"', (5, 4)),
        ('towards = "pit"', (3, 0)),
        ("away_from = [4, 2], distance = 2", (2, 2)),
    ],
)
def test_a_move_goes_by_the_place(direction, spot):
    assert next_choice(heading(direction)).to == spot


def test_a_leap_does_too():
    game = heading('using = "blink", towards = [10, 4]', action="use")
    assert next_choice(game).to == (10, 4)


def test_the_way_leads_round_a_wall():
    game = heading("towards = [5, 2]", "board.walls=[[4, 0, 4, 3]]")
    for _ in range(2):
        assert game.submit(next_choice(game)) is None
    assert game.state.characters["Ada"].at == (5, 2)


def test_a_big_creature_only_has_to_touch_it():
    assert next_choice(heading("towards = [7, 2]", "character.Ada.size=2")).to == (6, 2)


def test_in_centimetres_the_very_spot_is_reached():
    spots = {"Ada": 30, "Bo": 10, "Nib": 100, "Oak": 120}
    moved = (f"character.{name}.at=[{x}, 20]" for name, x in spots.items())
    line = 'character.Ada.tactics=[{ action = "move", towards = [33, 21] }]'
    game = glade("rules=ruins", "board.size=[150, 50]", *moved, line)
    assert next_choice(game).to == (33, 21)


def test_a_zone_is_sought_once_it_is_laid_and_ones_own_first():
    game = heading('towards = "marked"', "character.Bo.initiative=20")
    assert game.submit(Command("Bo", "use", ("Bo",), ("mark",))) is None
    game.submit(Command("Bo", "end"))
    assert next_choice(game).to[0] == 2
    assert game.submit(Command("Ada", "use", ("Oak",), ("mark",))) is None
    assert next_choice(game).to == (6, 2)


def test_a_zone_is_left_by_one_step():
    game = heading('away_from = "marked", distance = 1')
    assert game.submit(Command("Ada", "use", ("Ada",), ("mark",))) is None
    assert game.submit(next_choice(game)) is None
    assert "marked" not in game.state.characters["Ada"].statuses
    assert excuse(game) == "No move would do better than staying put."


def test_a_line_that_is_passed_over_has_its_reason():
    assert excuse(heading('towards = "marked"')) == "No zone of 'marked' lies on the board."
    assert excuse(heading('towards = "hill", when = "round > 1"')) == "Its condition does not hold."


def test_a_fallen_opponent_is_a_choice():
    game = heading('towards = "fallen opponent"')
    assert excuse(game) == "Nobody fits 'fallen opponent'."
    assert game.submit(Command("GM", "set", ("Oak",), ("hp=0",))) is None
    assert next_choice(game).to == (6, 2)


def test_a_log_keeps_a_spot():
    header = heading("towards = [0, 4]").header()
    assert rulebook_of(header).sheets["Ada"].tactics[0].towards == (0, 4)


@pytest.mark.parametrize(
    ("direction", "words"),
    [
        ("towards = [40, 2]", "is off the board"),
        ("towards = 4", "must be a name in quotes, or"),
        ('towards = "hil"', "hill"),
        ('towards = "slow"', "cannot be 'slow'"),
        ('towards = "hill", when = "target.distance > 2"', "has no `target`"),
    ],
)
def test_a_faulty_place_is_refused(direction, words):
    with pytest.raises(TurnwrightError, match=words):
        heading(direction)
