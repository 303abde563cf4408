import pytest
from attrs import evolve

from actors.policies.search.dice import SteadyDice
from actors.policies.search.policy import SearchPolicy
from actors.session import play_out
from engine.dice import SUM
from engine.kernel.game import Game
from engine.kernel.mechanic import Action, Mechanic, Rule
from engine.kernel.numbers import hurt
from engine.kernel.rulebook import Rulebook
from engine.planning.advice import Advice
from engine.scenario.load import load
from events.command import Command
from events.errors import TurnwrightError
from tests.actors.policies.seats import glade, next_choice, view_of

HIDDEN = [
    ("character.Nib.hp=7919", "character.Oak.hp=1"),
    ("character.Nib.defence=9", "character.Oak.layers=5", "character.Nib.resolve=0"),
    ("ability.club.damage=50", "character.Oak.stats.might=30", "character.Oak.luck=3"),
    ('character.Oak.abilities=["bow", "mend"]', "character.Nib.skills.move=9"),
]


@pytest.mark.parametrize("changes", HIDDEN)
def test_hidden_values_and_the_dice_change_neither_the_guess_nor_the_choice(changes):
    plain, changed = glade(), glade(*changes)
    changed.dice.counters.update({(name, "attack"): 77 for name in changed.state.characters})
    for spot in [(3, 1), (2, 1)]:
        guess, other_guess = view_of(plain).guess(), view_of(changed).guess()
        assert guess == other_guess
        assert guess.rules.resolved == other_guess.rules.resolved
        assert next_choice(plain, "search:400") == next_choice(changed, "search:400")
        for game in (plain, changed):
            assert game.submit(Command("Ada", "move", to=spot)) is None


def test_what_is_seen_and_examined_goes_into_the_guess():
    game = glade("character.Oak.hp=31", "character.Oak.layers=2", "ability.club.range=6")
    game.submit(Command("Ada", "examine", ("Oak",)))
    for command in [("Ada", "end"), ("Nib", "attack", ("Bo",), ("club",)), ("Nib", "end")]:
        assert game.submit(Command(*command)) is None
    game.submit(Command("Oak", "end"))
    guess = view_of(game).guess()
    assert (guess.characters["Oak"].hp, guess.characters["Oak"].layers) == (31, 2)
    assert "club" in guess.characters["Nib"].usable
    # As far as it was seen to reach, and no further.
    assert guess.rules.ranges["club"] == 3


def test_it_strikes_and_steps_back_where_greedy_stands_and_falls():
    """Under open sheets it can see that one blow would fell Ada, and that Nib is slow."""
    game = glade(
        *("rules=ruins", "board.size=[60, 5]", "character.Ada.at=[30, 2]", "ability.bow.range=40"),
        *("character.Ada.hp=3", "character.Ada.defence=0", "character.Bo.start.statuses=['dead']"),
        *("character.Nib.at=[39, 2]", "character.Nib.speed=4", "character.Nib.stats.might=9"),
        *("ability.club.damage=9", "character.Oak.start.statuses=['dead']"),
    )
    for _ in range(2):
        assert game.submit(Command("Ada", "attack", ("Nib",), ("bow",))) is None
    assert next_choice(game, "greedy").to is None
    assert next_choice(game, "search").to[0] < 30


def test_it_finds_an_outside_rulesets_action_that_greedy_passes_over():
    def quake(state, actor, command, dice):
        return [hurt(actor.name, foe, (("quake", 6),), "x.quake") for foe in state.opponents(actor)]

    action = Action(
        name="quake",
        rule="x.quake",
        resolve=quake,
        propose=lambda state, actor: [Command(actor.name, "quake")],
    )
    # Greedy leaves it to this advice, which says nothing.
    silent = type("Silent", (Advice,), {"plays": ("x.quake",)})
    mechanic = Mechanic(
        rules=(Rule("x.quake", "house", "Hurts every foe."),), actions=(action,), advice=(silent,)
    )
    plain = glade().rules
    ruleset = evolve(plain.ruleset, mechanics=(*plain.ruleset.mechanics, mechanic))
    game = Game(Rulebook(plain.scenario, ruleset), b"seed").begin()
    assert next_choice(game, "greedy").action == "attack"
    assert next_choice(game, "search").action == "quake"


@pytest.mark.parametrize("steps", [100, 500])
def test_it_keeps_to_its_budget(steps, monkeypatch):
    game, commit, imagined = glade(), Game.commit, []
    monkeypatch.setattr(Game, "commit", lambda *given: imagined.append(1) or commit(*given))
    before = game.state.copy()
    SearchPolicy(steps).choose(view_of(game))
    assert 0 < len(imagined) <= steps
    assert game.state == before


@pytest.mark.parametrize("scenario", ["rings-ambush", "ruins-oasis", "caravan"])
def test_it_plays_every_ruleset_within_the_rules(scenario):
    teams = load(scenario).scenario.team
    seats = [f"team.{team}.policy=search:100" for team in teams]
    game = play_out(Game(load(scenario, [*seats, "options.core.round_cap=3"]), b"seed").begin())
    assert game.state.decided
    assert not [event for event in game.events if event.kind in ("forfeit", "refusal")]


def test_the_made_up_dice_are_fair():
    dice, totals = SteadyDice(b"key"), []
    for trial in range(300):
        dice.rewind(trial)
        totals.append(dice.roll("Ada", "attack", (("might", 2),), SUM, "rule").amount)
    assert sum(totals) / len(totals) == pytest.approx(7, abs=0.3)
    assert set(totals) == set(range(2, 13))


@pytest.mark.parametrize("policy", ["search:", "search:5", "search:many", "search:999999999999"])
def test_a_bad_budget_is_refused(policy):
    with pytest.raises(TurnwrightError, match="such as search:2000"):
        next_choice(glade(), policy)
