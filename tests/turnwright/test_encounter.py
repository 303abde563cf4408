"""`turnwright encounter`, on fights that are over at once."""

import pytest

import turnwright
from analytics.statistics.rates import rate_of
from events.errors import TurnwrightError
from turnwright.operations.encounters.risk_search import Aim

HOMEBREW = """
[creature.dummy]
about.xp = 10
hp = 1
speed = 0
[creature.seer]
hp = 10
slot_1 = 2
skills.initiative_bonus = 50
[creature.seer.ability.zap]
like = "spell"
with.slot = 1
range = 20
targets = "enemy"
damage = "1"
[creature.bomb]
hp = 1
missing = ["ticking"]
skills.initiative_bonus = 90
[creature.bomb.ability.blast]
range = 20
targets = "enemy"
damage = "12"
"""
QUICKLY = ("--use", "own.toml", "-n", 2, "--seed", 1, "--workers", 1)


@pytest.fixture(autouse=True)
def homebrew(desk):
    (desk.folder / "own.toml").write_text(HOMEBREW)


def times(risk):
    return [risk[key]["times"] for key in ("win", "drop", "death", "loss")]


def test_it_is_a_playtest_of_the_scenario_that_it_writes(desk):
    (desk.folder / "in").mkdir()
    found = desk.json("encounter", "2 Dummies", "--party", "seer", *QUICKLY, "-o", "in/a.toml")
    again = desk.json("playtest", "in/a.toml", *QUICKLY[2:])
    assert again.keys() <= found.keys()
    assert again["digest"] == found["digest"]
    assert list(found["teams"]) == ["party", "foes"]
    assert list(found["characters"]) == ["Seer", "Dummy 1", "Dummy 2"]
    assert (found["budget"]["xp"], found["budget"]["label"]) == (20, "low")
    risk = found["risk"]
    assert (risk["policy"], found["careless"]["policy"]) == ("greedy", "novice")
    assert times(risk) == [2, 0, 0, 0]
    assert [risk[key]["mean"] for key in ("rounds", "hp_lost", "slots_spent")] == [2, 0, 2]
    assert (
        "exists already"
        in desk.run(
            "encounter", "dummy", "--party", "seer", *QUICKLY, "--write", "in/a.toml", status=2
        )[1]
    )


@pytest.mark.parametrize(
    ("party", "damage", "counts"),
    [("seer", 12, [0, 2, 2, 2]), ("2 seers", 12, [2, 2, 0, 0]), ("2 seers", 20, [2, 2, 2, 0])],
)
def test_a_drop_a_death_and_a_total_loss_are_told_apart(desk, party, damage, counts):
    change = f"creature.bomb.ability.blast.damage='{damage}'"
    words = ("--party", party, "--set", change, "--no-careless")
    risk = desk.json("encounter", "bomb", *words, *QUICKLY)["risk"]
    assert times(risk) == counts
    assert sum(each["times"] for each in risk["drops"].values()) == 2
    assert risk["hp_lost"]["mean"] == 10


def test_a_day_is_shown_fight_by_fight_with_what_is_not_played(desk):
    day = ("dummy", "short-rest", "bomb", "then", "dummy")
    out, _ = desk.run("encounter", *day, "--party", "seer", *QUICKLY)
    for words in ("label is not known", "Careless (novice)", "never reached", "of Bomb: ticking"):
        assert words in out


def test_it_finds_the_count_for_a_risk_and_confirms_it_on_other_dice(desk):
    words = ("--party", "2 seers", "--risk", "loss=90%", "--no-careless")
    found = desk.json("encounter", "bomb", *words, *QUICKLY)
    curve = found["found"]["curve"]
    assert [(each["value"], each["rate"]) for each in curve] == [(1, 0), (2, 1)]
    assert "Bomb 2" in found["characters"]
    assert "2 × bomb" in found["found"]["verdict"] and "rough" in found["found"]["verdict"]
    assert desk.json("results", curve[0]["run"])["seed"] != found["seed"]


@pytest.mark.parametrize(
    ("vary", "start", "deadly", "chosen", "reached"),
    [
        ("count", 1, 7, range(6, 8), True),
        ("hp", 400, 100, range(90, 111), True),
        ("count", 2, 99, [30], False),
        ("hp", 8, 0, [1], False),
    ],
)
def test_the_search_goes_either_way_and_knows_its_bounds(vary, start, deadly, chosen, reached):
    aim = Aim.read(vary, "50%")

    def risk_at(value):
        return rate_of(100 * (value >= deadly), 100)

    found = aim.search(start, risk_at)
    assert found["value"] in chosen
    assert ("out of reach" not in aim.verdict(found, risk_at(found["value"]), "rat")) == reached


@pytest.mark.parametrize(
    ("find", "risk"), [("ac", "5%"), ("hp", None), (None, "pain=5%"), (None, "10"), (None, "nan")]
)
def test_an_aim_that_cannot_be_meant_is_refused(find, risk):
    with pytest.raises(TurnwrightError):
        Aim.read(find, risk)


def test_from_python():
    found = turnwright.encounter("dummy", party="seer", use="own.toml", sessions=1, workers=1)
    assert found["risk"]["win"]["rate"] == 1
    assert "seer against dummy (10 XP, low)" in repr(found)
