"""What holds of the built-in policies in any game with data rules."""

import pytest
from hypothesis import HealthCheck, Phase, given, settings

from actors.policies.forecasting.rehearsing import rehearsals
from engine.scenario.load import load
from events.command import Command
from events.kinds.table import Declared, Forfeited
from tests.actors.policies.drills import decide, drill, fighter, turn
from tests.actors.policies.seats import glade, next_choice, view_of
from tests.engine.effects.generated import data_games
from tests.engine.effects.support import rules_with
from tests.running import SOAK
from tests.support import play_session
from turnwright.operations.playtest import with_policies

PLAIN = ("rings-mirror", "rings-ambush", "ruins-oasis", "caravan")
IDLE_RULES = [
    'rule.omen = { on = "attack roll", when = "round > 900", do = [{ add = 3 }] }',
    'rule.dirge = { on = "down", whose = "ally", when = "allies > 90", do = [{ heal = 1 }] }',
    'rule.snare = { on = "leaves reach", when = "me.hp > 900", do = [{ damage = 1 }] }',
]


def commands(game):
    assert not [event for event in game.events if type(event) is Forfeited]
    return [event.command for event in game.events if type(event) is Declared]


def overrides(*lines):
    return [line.replace(" = ", "=", 1) for line in lines]


def seating(rules, policy):
    return with_policies(rules, [f"{team}={policy}" for team in rules.scenario.team])


@pytest.mark.parametrize("rule", IDLE_RULES)
@pytest.mark.parametrize("scenario", PLAIN)
def test_a_rule_that_never_matters_changes_no_choice(scenario, rule):
    plain, ruled = load(scenario), load(scenario, overrides(rule))
    assert ruled.resolver and not plain.resolver
    for index in range(2):
        assert commands(play_session(ruled, 7, index)) == commands(play_session(plain, 7, index))


def test_no_choice_depends_on_what_was_rehearsed_before():
    rules = load("rings-boss", ["options.core.round_cap=3"])
    warm = [commands(play_session(rules, 3, index)) for index in range(3)]
    rehearsals._shared.cache_clear()
    assert commands(play_session(rules, 3, 2)) == warm[2]


THORNS = overrides(
    'trait.thorns = { on = "hit", do = [{ damage = 6, on = "attacker" }] }',
    "character.Oak.at = [4, 3]",
    "character.Ada.stats.might = 12",
    "character.Ada.hp = 30",
    "character.Nib.hp = 60",
)


@pytest.mark.parametrize(
    "secret",
    [
        'character.Nib.traits = ["thorns"]',
        'character.Nib.immune = ["all"]',
        'character.Nib.vulnerable = ["all"]',
        "character.Nib.actions = 9",
        'character.Ash = { team = "blue", at = [9, 4], hp = 50, arrives = 2 }',
    ],
)
def test_what_has_not_been_seen_sways_no_choice_and_no_guess(secret):
    plain, changed = glade(*THORNS), glade(*THORNS, *overrides(secret))
    guess, other_guess = view_of(plain).guess(), view_of(changed).guess()
    assert guess.characters == other_guess.characters
    assert guess.rules.scenario == other_guess.rules.scenario
    for policy in ("greedy", "search:100"):
        assert next_choice(plain, policy) == next_choice(changed, policy)


@pytest.mark.parametrize(("traits", "next_target"), [("[]", "Nib"), ('["thorns"]', "Oak")])
def test_a_trait_that_has_gone_off_is_reckoned_with(traits, next_target):
    game = glade(*THORNS, f"character.Nib.traits={traits}")
    game.submit(Command("Ada", "attack", ("Nib",), ("sword",)))
    assert next_choice(game).targets == (next_target,)
    assert view_of(game).guess().characters["Nib"].sheet.traits == game.rules.sheets["Nib"].traits


def test_a_type_of_damage_that_has_twice_done_nothing_is_given_up():
    game = glade(
        *overrides(
            'ability.sword.type = "steel"',
            'character.Nib.immune = ["steel"]',
            "character.Ada.stats.might = 12",
            "character.Oak.at = [11, 4]",
            "ability.bow.range = 2",
        )
    )
    for _ in range(2):
        game.submit(Command("Ada", "attack", ("Nib",), ("sword",)))
    assert view_of(game).guess().characters["Nib"].sheet.immune == ("steel",)
    assert next_choice(game).using == ("bow",)


def test_search_answers_an_offer_with_the_parry_that_saves_the_fight():
    game = drill(
        'ability.jab = { attack = "1d1 + 9 >= 8", damage = 30 }',
        'trait.parry = { on = "about to be hit", reaction = true, do = [{ force = "miss" }] }',
        fighter("Ada", (2, 2), "jab", hp=3),
        fighter("Orc", (3, 2), more='traits = ["parry"]'),
    )
    game.submit(Command("Ada", "use", ("Orc",), ("jab",)))
    assert decide(game, "search").action == "react"


def test_search_plays_on_through_the_offers_in_its_rollouts():
    """Greedy minds only the blow. That Bo's reaction then fells the orc shows a turn later."""
    game = drill(
        "ability.stab = { damage = 2 }",
        "status.marked = {}",
        'ability.mark = { do = [{ apply = "marked" }] }',
        """trait.pounce = { on = "turn start", whose = "enemy", reaction = true, """
        """when = '"marked" in target.statuses', do = [{ damage = 50 }] }""",
        fighter("Ada", (2, 2), "stab mark"),
        fighter("Bo", (2, 3), more='traits = ["pounce"]'),
        fighter("Orc", (3, 2), "maul", hp=50),
    )
    assert next_choice(game, "greedy").using == ("stab",)
    assert next_choice(game, "search").using == ("mark",)


def test_a_novice_goes_for_the_nearest_and_catches_a_friend():
    game = drill(
        "ability.blast = { area = { radius = 1 }, range = 8, damage = 5 }",
        fighter("Ada", (2, 2), "blast"),
        fighter("Bo", (5, 3)),
        fighter("Orc", (5, 2)),
        fighter("Gob", (8, 8), hp=1),
    )
    assert turn(game, "novice") == ["blast Orc"]
    assert game.state.characters["Bo"].hp == 15


def test_a_novice_forgets_some_reactions():
    answers = set()
    for seed in range(12):
        game = drill(
            'trait.thorns = { on = "damaged", reaction = true, '
            'do = [{ damage = 1, on = "attacker" }] }',
            "ability.stab = { damage = 2 }",
            fighter("Ada", (2, 2), "stab"),
            fighter("Orc", (3, 2), more='traits = ["thorns"]'),
            seed=bytes([seed]),
        )
        decide(game)
        answers.add(decide(game, "novice").action)
    assert answers == {"react", "decline"}


@pytest.mark.parametrize("scenario", [*PLAIN, "rings-boss"])
def test_a_novice_beats_random_play_in_any_game(scenario):
    rules = load(scenario)
    first, second = rules.scenario.team
    rules = with_policies(rules, [f"{first}=novice", f"{second}=random"])
    games = [play_session(rules, 1, index) for index in range(5)]
    assert all(map(commands, games))
    assert sum(game.state.winner == first for game in games) >= 4


@pytest.mark.soak
@settings(
    max_examples=300 if SOAK else 6,
    deadline=None,
    derandomize=True,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
@given(data_games())
def test_nobody_forfeits_in_games_that_hypothesis_makes(game):
    for policy in ("greedy", "novice", "search:100"):
        assert commands(play_session(seating(rules_with(*game), policy), 1, 0))
