"""What a player has before them: a sheet, a form for every choice, and its chances."""

from math import comb

import pytest

from actors.live.chances import chances_of
from actors.live.choices import forms_for, shortlist
from actors.live.sheets import sheet_of
from actors.live.vocabulary import as_understood
from engine.kernel.candidates import candidates
from engine.kernel.game import Game
from engine.kernel.resolution import answers_to
from engine.scenario.load import bundled_names, load
from events.command import Command
from tests.engine.games.fifth.arena import arena

HALL = """
rules = "rings"
board = { size = [8, 5] }
team = { party = { players = true }, foes = {} }
ability.sword = { kind = "attack", roll = ["might"], damage = 2, max_targets = 2, range = 3 }
ability.blast = { area = { radius = 1 }, range = 4, damage = "1d6", uses = 1, spend = { mana = 2 } }
ability.zebrafang = { kind = "attack", roll = ["zebracraft"] }
resource.mana = { start = 2 }

[character.Ann]
team = "party"
at = [1, 2]
hp = 20
initiative = 9
stats = { might = 3, wits = 1 }
skills = { coerce = 2, charm = 1 }
abilities = ["sword", "blast"]

[character.Bo]
team = "party"
at = [3, 3]
hp = 20

[character.Rex]
team = "foes"
at = [2, 2]
hp = 20
stats = { zebracraft = 2 }
abilities = ["zebrafang"]
"""
STRIKE = Command("Ann", "attack", ("Rex",), ("sword",))


@pytest.fixture
def hall(tmp_path):
    (path := tmp_path / "hall.toml").write_text(HALL)
    return lambda *overrides, seed=b"one": Game(load(str(path), overrides), seed).begin()


def fits(form, command):
    words = [*form.extras, *form.repeats]
    return (
        form.action == command.action
        and set(command.targets) <= set(form.targets)
        and len(command.targets) <= form.most_targets
        and (form.takes_spot or command.to is None)
        and any(
            command.using[: len(using)] == using and set(command.using[len(using) :]) <= set(words)
            for using in form.usings
        )
    )


@pytest.mark.parametrize("scenario", bundled_names())
def test_every_candidate_fits_a_form_and_every_sheet_reads(scenario):
    game = Game(load(scenario), b"forms").begin()
    stream = game.dice.stream("test")
    for _ in range(30):
        if (name := game.state.decider) is None:
            break
        legal, forms = candidates(game.state, name), forms_for(game.state, name)
        shown = shortlist(game.state, name)
        assert [as_understood(game.state, each) for each in shown] == shown
        if not game.state.offer:
            assert [each for each in legal if not any(fits(form, each) for form in forms)] == []
        assert sheet_of(game.state, name, name)["pools"][0]["label"] == "HP"
        game.submit(stream.choice(legal))


def test_forms_go_beyond_the_shortlist_and_name_no_hidden_score(hall):
    state = hall().state
    forms = forms_for(state, "Ann")
    for command in (
        Command("Ann", "attack", ("Rex", "Bo"), ("sword",)),
        Command("Ann", "surrender", ("Rex",), ("wits", "charm")),
    ):
        assert command not in candidates(state, "Ann")
        assert any(fits(form, command) for form in forms)
    assert "zebra" not in repr(forms)


def test_what_can_be_bought_between_fights_names_no_hidden_score():
    state = Game(load("caravan", ["character.Vorr.skills.zebracraft=1"]), b"camp").begin().state
    state.phase, state.characters["Asha"].mastery = "camp", 9
    state.active = "Asha"
    hidden = Command("Asha", "spend", using=("mastery", "zebracraft"))
    assert hidden in candidates(state, "Asha")
    assert hidden._replace(using=("mastery", "might")) in shortlist(state, "Asha")
    assert "zebra" not in repr([shortlist(state, "Asha"), forms_for(state, "Asha")])


def test_a_sheet_gives_cost_range_and_uses_and_keeps_an_empty_pool(hall):
    game = hall()
    assert game.submit(Command("Ann", "use", (), ("blast",), (5, 0))) is None
    sheet = sheet_of(game.state, "Ann", "Ann")
    assert {"label": "mana", "value": 0, "most": 2} in sheet["pools"]
    assert [sheet["abilities"][1][key] for key in ("cost", "range", "uses")] == [
        "1 action, 2 mana",
        "4 squares, radius of 1 square",
        "0 of 1 left, per fight",
    ]


async def test_chances_depend_on_no_hidden_value_and_not_on_the_seed(hall):
    games = (
        hall(),
        hall(
            *(f"character.Rex.{each}" for each in ("hp=1", "defence=9", "layers=5")),
            seed=b"another",
        ),
    )
    first, second = [await chances_of(game.state, game.events, STRIKE) for game in games]
    assert first == second and first["guessed"] == ["Rex"]
    assert first["characters"][1]["hurt"] > 0 and first["characters"][1]["falls"] is None


async def test_chances_name_an_ally_in_the_blast(hall):
    game = hall()
    found = await chances_of(game.state, game.events, Command("Ann", "use", (), ("blast",), (3, 2)))
    ally = next(each for each in found["characters"] if each["name"] == "Bo")
    assert ally["own_side"] and ally["hurt"] == 1 and ally["damage"] == pytest.approx(3.5, abs=0.3)


async def test_chances_are_exact_where_there_are_no_data_rules():
    game = Game(load("rings-mirror"), b"exact").begin()
    name = game.state.decider
    other = game.state.characters[next(n for n in game.state.order if n != name)]
    me = game.state.characters[name]
    other.team, other.at = me.team, (me.at[0], me.at[1] + 1)
    attack = next(c for c in candidates(game.state, name) if c.targets == (other.name,) and c.using)
    dice = sum(map(me.score, game.rules.abilities[attack.using[0]].roll))
    found = await chances_of(game.state, game.events, attack)
    ways = sum(comb(dice, hits) for hits in range(other.sheet.defence, dice + 1))
    assert found["trials"] is None
    assert found["characters"][0]["succeeds"] == {other.name: round(ways / 2**dice, 4)}


def answered(rules, command):
    """The game, waiting for the answer to what the command sets off."""
    game = Game(rules, b"answers").begin()
    game.submit(command)
    assert game.state.offer
    return game


async def test_an_opportunity_attack_shows_its_chances():
    game = answered(arena(), Command("Ann", "move", to=(1, 3)))
    passed, taken = [
        await chances_of(game.state, game.events, each) for each in answers_to(game.state.offer)
    ]
    assert passed["characters"] == []
    ann = next(each for each in taken["characters"] if each["name"] == "Ann")
    # A guard's +3 against AC 16.
    assert ann["hurt"] == pytest.approx(0.4, abs=0.08)


async def test_an_answer_shows_no_chances_where_sheets_are_hidden(hall):
    parry = 'trait.parry={on="taking damage", reaction=true, do=[{cancel=true}]}'
    rules = hall(parry, 'character.Rex.traits=["parry"]', "character.Rex.defence=0").rules
    game = answered(rules, STRIKE)
    assert await chances_of(game.state, game.events, answers_to(game.state.offer)[0]) is None


def test_a_sheet_adds_up_two_prices_in_energy(hall):
    game = hall("ability.blast.energy=1", "ability.blast.spend={ energy = 2 }")
    assert sheet_of(game.state, "Ann", "Ann")["abilities"][1]["cost"] == "1 action, 3 Energy"
