"""Drills in which it matters where one stands: zones, cover and high ground."""

import pytest

from actors.policies.forecasting.rehearsing import rehearsals
from events.command import Command
from events.kinds.effects import ZoneLaid
from tests.actors.policies.drills import SPLIT, drill, fighter, turn, turns
from tests.support import only, play_session

BURNING = 'status.inside = { on = ["status starts", "turn start"], do = [{ damage = 5 }] }'
MENDING = 'status.inside = { on = "turn start", do = [{ heal = 4 }] }'
SMOKE = 'status.inside = { on = "attacked", do = [{ add = -8 }] }'
LAY = 'ability.lay = { actions = 0, uses = 1, range = 20, area.radius = 1, do.zone = "inside" }'


def with_a_zone(centre, *lines):
    """Ada has laid it, and has her whole turn left."""
    game = drill(LAY, *lines)
    assert game.submit(Command("Ada", "use", (), ("lay",), centre)) is None
    return game


def inside(game):
    return {name for name, each in game.state.characters.items() if "inside" in each.statuses}


@pytest.mark.parametrize(
    "shape",
    [
        "area.radius = 1, do = { ",
        'targets = "spot", area.radius = 1, do = { ',
        "do = { radius = 1, ",
    ],
)
@pytest.mark.parametrize(
    ("status", "best"), [(BURNING, {"Gob", "Hob"}), (MENDING, {"Bo", "Cy"}), (SMOKE, {"Bo", "Cy"})]
)
def test_a_zone_is_laid_where_it_does_most(shape, status, best):
    game = drill(
        status,
        f'ability.lay = {{ range = 9, {shape}zone = "inside", until = "3 rounds" }} }}',
        fighter("Ada", (2, 0), "bow lay", hp=60),
        fighter("Bo", (2, 6), "bow"),
        fighter("Cy", (2, 7), "bow"),
        fighter("Orc", (9, 0), "bow", hp=30),
        fighter("Gob", (9, 6), "bow", hp=30),
        fighter("Hob", (9, 7), "bow", hp=30),
    )
    turn(game)
    assert inside(game) == best


@pytest.mark.parametrize("split", ["", SPLIT])
@pytest.mark.parametrize("weapon", ["sword", "bow"])
def test_a_fire_is_left_for_a_spot_from_which_to_fight_on(split, weapon):
    ada = fighter("Ada", (5, 5), f"{weapon} lay", hp=30)
    game = with_a_zone((4, 5), split, BURNING, ada, fighter("Orc", (6, 5), "", hp=60))
    assert inside(game) == {"Ada"}
    turn(game)
    assert not inside(game)
    assert weapon in turns(game, 1)


@pytest.mark.parametrize("split", ["", SPLIT])
def test_a_fire_on_the_way_is_walked_round(split):
    ada = fighter("Ada", (2, 5), "sword lay")
    game = with_a_zone((6, 5), split, BURNING, ada, fighter("Orc", (12, 5), "", hp=60))
    assert "sword" in turns(game, 4)
    assert game.state.characters["Ada"].hp == 20


@pytest.mark.parametrize("split", ["", SPLIT])
def test_a_foe_who_sits_in_a_fire_is_still_fought(split):
    ada = fighter("Ada", (2, 5), "sword lay", hp=90)
    imp = fighter("Imp", (6, 5), "", hp=60, more='immune = ["inside"]')
    assert turns(with_a_zone((6, 5), split, BURNING, ada, imp), 5).count("sword") >= 3


@pytest.mark.parametrize("split", ["", SPLIT])
@pytest.mark.parametrize("status", [MENDING, SMOKE])
def test_an_archer_goes_to_a_helpful_zone_and_stays_there(split, status):
    ada = fighter("Ada", (2, 2), "bow lay", hp=60, more="start.hp = 30")
    game = with_a_zone((3, 6), split, status, ada, fighter("Orc", (11, 2), "bow", hp=60))
    for _ in range(3):
        turns(game, 1)
        assert "Ada" in inside(game)


def test_a_web_counts_for_as_long_as_it_lasts_since_nobody_walks_out_of_it():
    game = drill(
        'status.inside = { do = [{ set = 0, to = "speed" }] }',
        'ability.lay = { range = 8, area.radius = 1, do.zone = "inside", do.until = "3 rounds" }',
        fighter("Ada", (2, 2), "bow lay"),
        fighter("Orc", (9, 2), "maul", hp=30),
        fighter("Gob", (9, 3), "maul", hp=30),
    )
    turn(game)
    assert inside(game) == {"Orc", "Gob"}


def test_nobody_hides_in_smoke_from_which_they_cannot_strike():
    ada = fighter("Ada", (2, 2), "sword lay")
    game = with_a_zone((2, 2), SMOKE, ada, fighter("Orc", (9, 2), "nip", more="speed = 0"))
    assert turns(game, 3) == ["move", "move", "sword"]


@pytest.mark.parametrize(("x", "best"), [(5, "shove"), (12, "sword")])
def test_a_shove_is_for_when_there_is_a_fire_behind(x, best):
    game = with_a_zone(
        (x, 2),
        BURNING,
        "ability.shove = { do = [{ push = 2 }] }",
        fighter("Ada", (2, 2), "sword shove lay"),
        fighter("Orc", (3, 2)),
    )
    assert turns(game, 1) == [best]


@pytest.mark.parametrize("rule", ['"attacked", do.add = -5', '"attack roll", do.add = 4'])
def test_ground_that_helps_in_a_fight_is_taken_and_kept(rule):
    game = drill(
        SPLIT,
        'board.ground.ruin = { area = [4, 4, 4, 4], tags = ["good"] }',
        f"""rule.vantage = {{ when = '"good" in me.grounds', on = {rule} }}""",
        fighter("Ada", (2, 2), "bow"),
        fighter("Orc", (11, 2), "bow", hp=60),
    )
    for _ in range(2):
        assert "bow" in turns(game, 1)
        assert game.state.characters["Ada"].at == (4, 4)


def test_no_choice_depends_on_the_zones_of_earlier_sessions():
    rules = drill(
        BURNING,
        "ability.shove = { do = [{ push = 2 }] }",
        'ability.lay = { range = 6, area.radius = 1, recharge = "1d6 >= 5", do.zone = "inside" }',
        *(fighter(name, (2, y), "sword shove lay") for name, y in (("Ada", 2), ("Bo", 6))),
        *(fighter(name, (9, y), "sword shove lay") for name, y in (("Orc", 3), ("Gob", 5))),
    ).rules
    warm = [play_session(rules, 1, index) for index in range(4)]
    assert len({tuple(only(ZoneLaid, game.events)) for game in warm}) > 1
    for index in (2, 3):
        rehearsals._shared.cache_clear()
        assert play_session(rules, 1, index).events == warm[index].events


FUSE = """
status.ticking = {}
ability.bomb = { range = 6, uses = 1, area.radius = 1, actions = ACTIONS, do = [
    { zone = "ticking", until = "UNTIL", then = [{ damage = 15 }] },
] }
"""


def test_a_bomb_is_thrown_for_what_it_will_do():
    game = drill(
        FUSE.replace("ACTIONS", "1").replace("UNTIL", "start of my next turn"),
        fighter("Ada", (0, 2), "bow bomb"),
        *(fighter(name, (5, y), more="speed = 0") for name, y in (("Orc", 2), ("Imp", 3))),
    )
    assert turns(game, 1) == ["bomb"]


def test_a_bomb_that_is_about_to_go_off_is_left_behind():
    game = drill(
        FUSE.replace("ACTIONS", "0").replace("UNTIL", "end of this turn"),
        fighter("Ada", (2, 2), "bow bomb"),
        fighter("Orc", (9, 2)),
    )
    assert game.submit(Command("Ada", "use", (), ("bomb",), (2, 2))) is None
    turn(game)
    assert game.state.characters["Ada"].hp == 20


def on_the_brink(x, condition, effect="push = 1"):
    """The ground at `x` takes out whoever enters it, if the condition holds."""
    return (
        f'board.ground.pit = {{ area = [{x}, 0, {x}, 10], tags = ["out"] }}',
        f"""rule.out = {{ on = "enters ground", when = '{condition}', do.dismiss = true }}""",
        f'ability.shove = {{ targets = "enemy", do = [{{ {effect} }}] }}',
    )


@pytest.mark.parametrize(
    "condition",
    [
        'ground == "out"',
        '"out" in me.grounds',
        '"pit" in target.grounds',
        "enemies_beside(me) == 0",
        "enemies_within(me, 1) == 0",
    ],
)
@pytest.mark.parametrize(("x", "best"), [(4, "shove"), (6, "sword")])
def test_a_push_is_judged_by_where_it_ends_however_the_rule_asks(condition, x, best):
    game = drill(
        *on_the_brink(x, condition),
        fighter("Ada", (2, 2), "sword shove"),
        fighter("Orc", (3, 2)),
    )
    assert turns(game, 1) == [best]


@pytest.mark.parametrize("condition", ['ground == "out"', '"out" in me.grounds'])
def test_nobody_walks_on_to_ground_that_takes_them_out(condition):
    game = drill(*on_the_brink(4, condition), fighter("Ada", (2, 2)), fighter("Orc", (5, 2)))
    turn(game)
    assert game.state.characters["Ada"].at is not None


@pytest.mark.parametrize("moment", ["turn start", "turn end"])
@pytest.mark.parametrize(
    ("columns", "best"), [((4, 4), "shove"), ((3, 4), "sword"), ((3, 3), "sword")]
)
def test_a_foe_is_pushed_on_to_ground_that_harms_in_their_turn_and_not_off_it(
    moment, columns, best
):
    game = drill(
        f"board.ground.lava.area = [{columns[0]}, 0, {columns[1]}, 10]",
        f"""rule.burn = {{ on = "{moment}", when = '"lava" in me.grounds', do.damage = 15 }}""",
        'ability.shove = { targets = "enemy", do.push = 1 }',
        fighter("Ada", (2, 2), "sword shove"),
        fighter("Orc", (3, 2)),
    )
    assert turns(game, 1) == [best]
