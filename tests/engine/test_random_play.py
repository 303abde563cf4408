import pytest

from tests.engine.random_play import play_at_random
from tests.support import rulebook

SHORT = "options.core.round_cap=5"
# Close quarters and few HP, so that a short fight reaches every action.
CROWDED = [
    "Jon.start.hp=1",
    "Ila.start.karma=1",
    "Boar.aura={range=1}",
    "Crow.count=3",
    "Crow.resolve=0",
    "Crow.joins=true",
    "task.horn.successes=3",
]
BULKY = [
    "Boar.size=2",
    "Jon.size=2",
    "Jon.at=[1, 3]",
    "board.ground.mud={area=[0, 0, 5, 1], cost=2}",
]
MELEE = [
    "Ghoul.at=[7, 5]",
    "Ghoul.hp=20",
    'Pia.start.statuses=["prone"]',
    "Oru.start.karma=1",
    "board.hazard.tar={area=[8, 10, 12, 30]}",
]
BETWEEN_FIGHTS = {"rest", "memorise", "spend", "choose"}


@pytest.mark.parametrize(
    ("scenario", "overrides", "out_of_reach"),
    [
        ("squares", CROWDED, set()),
        ("squares", [*CROWDED, "rules=mixed", "team.wardens.players=false"], {"cast"}),
        ("squares", [*CROWDED, *BULKY, "rules=mixed", "team.wardens.players=false"], {"cast"}),
        ("sands", MELEE, set()),
        (
            "sands",
            [*MELEE, "options.ruins={text='fr', drained='lasting'}", "options.aubaine.agonie=true"],
            set(),
        ),
    ],
    ids=["rings", "mixed", "big and muddy", "ruins", "ruins in French"],
)
def test_fights(scenario, overrides, out_of_reach):
    rules = rulebook(scenario, SHORT, *overrides)
    accepted = play_at_random(rules, 16)
    assert set(rules.ruleset.action_names()) - accepted.keys() == BETWEEN_FIGHTS | out_of_reach
    assert accepted["set"] and accepted["undo"]


@pytest.mark.parametrize("by_hand", [False, True], ids=["by stages", "by hand"])
@pytest.mark.parametrize("ruleset", ["rings", "ruins", "mixed"])
def test_campaigns(ruleset, by_hand):
    rules = rulebook(
        "journey", SHORT, f"rules={ruleset}", "Uma.start={xp=5, mastery=3}", "Wolf.hp=1"
    )
    accepted = play_at_random(rules, 10, by_hand=by_hand)
    assert accepted.keys() >= BETWEEN_FIGHTS - ({"choose"} if by_hand else set())
    assert ruleset == "rings" or accepted["cast"]
