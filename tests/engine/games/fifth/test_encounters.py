"""From a GM's words to a scenario, and its XP budget."""

import tomllib
from itertools import product

import pytest

from engine.games.fifth.encounters.budget import budgets_for, label_for
from engine.games.fifth.encounters.encounter import Encounter
from engine.games.fifth.encounters.reading import Group, read_groups, read_steps
from engine.kernel.game import Game
from engine.scenario.contents import Contents
from engine.scenario.library import Library
from events.errors import TurnwrightError
from turnwright.operations.encounters.encounter import Request

NAMES = ("wolf", "harpy", "lich", "swarm of rats", "will-o'-wisp", "goblin boss", "goblin warrior")
HEROES = [f"{name} {level}" for name in ("fighter", "wizard") for level in (1, 3)]
CREATURES = {name: {"hp": 5} for name in NAMES}
CREATURES |= {name: {"hp": 5, "about": {"kind": "hero"}} for name in HEROES}
CONTENTS = Contents(Library([]), {"creature": CREATURES})


@pytest.mark.parametrize(
    ("words", "groups"),
    [
        (["3 Wolves"], [("wolf", 3)]),
        (["2", "harpies", "liches x4"], [("harpy", 2), ("lich", 4)]),
        (["2x swarms of rats, Will o’ Wisp"], [("swarm of rats", 2), ("will-o'-wisp", 1)]),
        (["wolf", "2 wolf"], [("wolf", 3)]),
        (["2 fighters, wizard 1"], [("fighter 3", 2), ("wizard 1", 1)]),
    ],
)
def test_words_are_forgiven(words, groups):
    assert read_groups(words, CONTENTS, 3) == tuple(Group(*each) for each in groups)


def test_then_and_rests_part_the_fights_of_a_day():
    words = ["wolf", "lich", "then", "wolf", "Short-Rest", "then", "lich", "long rest"]
    wolf, lich = Group("wolf"), Group("lich")
    assert read_steps(words, CONTENTS, 1) == ((wolf, lich), (wolf,), "short", (lich,), "long")


@pytest.mark.parametrize(
    ("foes", "more", "words"),
    [
        (["2 harpie"], {}, "Did you mean 'harpy'"),
        (["goblins"], {}, "'goblin boss' or 'goblin warrior'"),
        (["zzz"], {}, "turnwright library"),
        (["0 wolf"], {}, "a count is from 1"),
        (["short-rest", "wolf"], {}, "Begin with the foes"),
        (["wolf"], {"level": 11}, "no fighter of level 11: they go from 1 to 3"),
        (["wolf"], {"party": "wizard 9"}, "no wizard of level 9"),
        (["wolf"], {"party": "figter"}, "Did you mean 'fighter'"),
        (["wolf"], {"party": " "}, "names nobody"),
        (["wolf"], {"level": 0}, "--level"),
        (["wolf"], {"feet": 0}, "--distance"),
        (["wolf"], {"surprised": "all"}, "--surprised"),
    ],
)
def test_what_cannot_be_meant_is_refused(foes, more, words):
    with pytest.raises(TurnwrightError, match=words):
        Encounter.read(CONTENTS, foes, **more)


@pytest.mark.parametrize(
    ("xp", "label"),
    [(2000, "low"), (2001, "moderate"), (4400, "high"), (4401, "beyond"), (None, None)],
)
def test_the_label_is_the_least_whose_budget_holds_the_foes(xp, label):
    assert label_for(xp, budgets_for([5] * 4)) == label


@pytest.fixture
def homebrew(tmp_path):
    (tmp_path / "own.toml").write_text("""
        [creature]
        "paladin 20" = { like = "guard", level = 20, about.kind = "hero" }
        "bard 19" = { like = "guard", level = 19, about.kind = "hero" }
        titan = { like = "ogre", size = 4, about.xp = 1000 }
        blob = { hp = 3 }
    """)
    return [str(tmp_path / "own.toml")]


def budget_of(request):
    return request.encounter.budget(request.rules())


def test_each_hero_brings_their_own_levels_budget_and_homebrew_its_xp(homebrew):
    budget = budget_of(Request.read(["2 titans"], homebrew, party="paladin 20, guard", level=2))
    assert (budget["xp"], budget["label"], budget["low"]) == (2000, "low", 6400 + 100)
    budget = budget_of(Request.read(["ogre", "blob"], homebrew, party="guard"))
    assert (budget["xp"], budget["label"]) == (None, None)


def test_a_day_has_a_label_for_each_fight_as_overrides_leave_it():
    foes, more = ["guard", "then", "guard", "short-rest", "guard"], ["character.Guard.count=3"]
    request = Request.read(foes, (), more, party="ogre")
    budget = budget_of(request)
    assert [each["label"] for each in budget["fights"]] == ["moderate", "low", "low"]
    assert (budget["xp"], budget["label"]) == (125, "moderate")
    assert list(request.rules().scenario.character) == ["Ogre", "Guard", "Guard B", "Guard C"]


@pytest.mark.parametrize("feet", [5, 60])
def test_everyone_has_room_and_the_front_line_stands_ahead(homebrew, feet):
    party = "bard 19, paladin 20, ogre, 2 guards"
    request = Request.read(["3 titans", "9 guards"], homebrew, party=party, feet=feet)
    everyone = Game(request.rules(), b"seed").begin(by_hand=True).state.characters
    squares = [square for each in everyone.values() for square in each.squares]
    assert len(set(squares)) == len(squares)
    assert everyone["Bard"].at[0] < everyone["Paladin"].at[0] == everyone["Guard 1"].at[0]
    sides = [[c for c in everyone.values() if c.team == team] for team in ("party", "foes")]
    gaps = (b.at[0] - max(x for x, _ in a.squares) for a, b in product(*sides))
    assert 0 <= min(gaps) - feet // 5 <= 2
    assert "Enemy Guard 9" in everyone


def test_only_the_first_fight_is_a_surprise():
    request = Request.read(["ogre", "then", "owlbear"], party="guard", surprised="foes")
    starts = {name: sheet.start.statuses for name, sheet in request.rules().sheets.items()}
    assert starts == {"Guard": (), "Ogre": ("surprised",), "Owlbear": ()}


def test_every_mistake_is_reported_at_once():
    with pytest.raises(TurnwrightError) as refused:
        Encounter.read(CONTENTS, ["wlof", "then", "0 lihc"], party="figher, clreic", feet=1)
    lines = str(refused.value).splitlines()
    wanted = ["--distance", "'wlof'", "a count", "'lihc'", "'figher'", "'clreic'"]
    assert all(word in line for word, line in zip(wanted, lines, strict=True))


def test_any_text_in_its_scenario_reads_back_as_it_was():
    uses = ['a "b".toml', "c\\d\x7f\x1b'.toml"]
    encounter = Encounter.read(CONTENTS, ["wolf"], party="fighter")
    assert tomllib.loads(encounter.scenario(uses))["use"] == uses
