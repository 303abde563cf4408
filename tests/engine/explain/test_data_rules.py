"""`explain`, `luck` and the story, for rules that are written as data."""

import pytest

from engine.explain import explain, luck
from engine.explain.citations import cite
from engine.scenario.load import load, load_logged
from engine.story import narrate
from tests.engine.audit.data_tables import BREATH, PARRY, RIPOSTE, in_the_yard
from tests.engine.effects.support import D20, Yard, rules_with
from tests.tables import played, replay_of

HIT = "Ann,use,Rex,sword,,10 / 7"
BLAST = "Rex,use,Ann+Bo,breath,3 2,15 / 3 / 4 4"


def explained(found, line, viewer="GM"):
    return next(
        each for each in explain(replay_of(found.game), None, viewer) if each["line"] == line
    )


def reasons(action):
    return " ".join(reason for each in action["outcome"] for reason in each["reasons"])


def cited(action):
    return {rule["id"]: rule["summary"] for rule in action["rules"]}


def story(game):
    told = (narrate(state, event) for _, event, state in replay_of(game).steps())
    return [line for line in told if line]


def test_a_rule_is_cited_in_its_designers_words_when_it_is_offered_and_when_it_is_taken():
    found = in_the_yard(RIPOSTE)("Ann,attack,Rex,sword,,4 2 2", "Rex,react,,riposte,,4 4")
    for line in (2, 3):
        assert cited(explained(found, line))["trait.riposte"] == "Rex answers a hit from close by."
    assert "trait.riposte" not in cited(explained(found, 3, "Ann"))


@pytest.mark.parametrize(
    ("written", "name", "words"),
    [
        (PARRY, "trait.parry", "On 'about to be hit', as a reaction: add 2 to defence."),
        (
            'status.hexed = { stacks = 3, do = [{ resist = "fire" }, { forbid = "move" }] }',
            "status.hexed",
            "Always: resist fire and forbid move. It stacks up to 3.",
        ),
        (
            BREATH,
            "ability.breath",
            "Reach all in a radius of 1; recharge on 1d6 >= 5; save on 1d20 + grace >= 12; "
            "half damage on a success; deal 2d6 damage.",
        ),
    ],
)
def test_a_rule_with_no_words_of_its_own_is_spelt_out(written, name, words):
    assert rules_with(written).rules[name].summary == words


def test_rules_that_always_hold_are_cited_where_they_bear_and_nowhere_else():
    table = in_the_yard(
        'trait.tough.do = [{ add = 1, to = "defence" }, { resist = "all", by = 1 }]',
        'trait.strong.do = { add = 1, to = "might" }',
        'trait.lame.do = { set = 1, to = "speed" }',
        'Rex.traits = ["tough", "strong"]',
        'Ann.traits = ["strong", "lame"]',
    )
    found = table("Ann,attack,Rex,sword,,4 4 4 4", "Ann,move,,,0 0")
    assert [each["words"] for each in explained(found, 2)["always"]] == [
        "Ann's might is changed by +1, under strong.",
        "The damage to Rex is changed by tough.",
        "Rex's defence is changed by +1, under tough.",
    ]
    assert "trait.lame" not in cited(explained(found, 2))
    assert (explained(found, 3)["verdict"], "trait.lame" in cited(explained(found, 3))) == (
        "refused",
        True,
    )
    assert {each["rule"] for each in explained(found, 2, "Ann")["always"]} == {"trait.strong"}


def test_a_games_armour_is_cited_for_the_target_and_not_for_the_attacker():
    table = in_the_yard('rule.padded.do = { add = 1, to = "layers" }')
    always = explained(table("Ann,attack,Rex,sword,,4 4 4"), 2)["always"]
    assert [each["words"] for each in always] == ["Rex's layers is changed by +1, under padded."]


def test_the_odds_of_an_attempt_hold_across_an_offer():
    table = in_the_yard(D20, PARRY)
    assert "a roll of 11 or better, a chance of 50%" in reasons(
        explained(table(HIT, "Rex,react,,parry"), 3)
    )
    declined = explain(replay_of(table(HIT).game))[-1]
    assert "a roll of 9 or better, a chance of 60%" in reasons(declined)
    assert "counts the reactions that were taken" in reasons(declined)


def test_the_odds_count_advantage_added_dice_and_forced_results():
    def chance(rule, dice):
        return reasons(
            explained(in_the_yard(D20, f"rule.it = {rule}")(f"Ann,use,Rex,sword,,{dice}"), 2)
        )

    assert "chance of 84%" in chance(
        '{ on = "attack roll", do = { advantage = true } }', "3 10 / 7"
    )
    assert "chance of 72.5%" in chance('{ on = "attack roll", do = { add = "1d4" } }', "10 / 1 / 7")
    fumble = '{ on = "after roll", when = "natural >= 19", do = { force = "miss" } }'
    assert "chance of 50%" in chance(fumble, "10 / 7")
    # The log has no second d20 for the throws that would be made again.
    lucky = '{ on = "after roll", when = "natural == 1", do = { reroll = true } }'
    assert "Its chance is not known" in chance(lucky, "10 / 7")


def test_a_rule_that_reads_the_faces_is_tried_on_every_throw_even_across_an_offer():
    sixes = 'rule.x = { on = "after roll", when = "dice_showing(6) >= 1", do = { force = "miss" } }'
    found = in_the_yard(sixes, PARRY)("Ann,attack,Rex,sword,,4 1 1")
    # No six, and not all of them under 4: (5^3 - 3^3) / 6^3.
    assert "chance of 45.4%" in reasons(explain(replay_of(found.game))[-1])


def test_luck_counts_each_data_roll_once():
    found = in_the_yard(D20, BREATH, PARRY)(HIT, BLAST, "Rex,roll,,,,5")
    counted = luck(replay_of(found.game))
    rolls = {each["name"]: (each["rolls"], each["total"]) for each in counted["characters"]}
    assert (rolls, counted["unjudged"]) == ({"Ann": (3, 32), "Bo": (1, 3), "Rex": (2, 13)}, {})


def test_every_attack_of_a_boss_fight_has_its_chance():
    actions = explain(replay_of(played("rings-boss", "random", 1)))
    said = " ".join(map(reasons, actions))
    assert "a chance of" in said and "not known" not in said
    assert not any(action["today"] for action in actions)


def test_the_story_says_each_thing_once():
    scene = Yard(D20, BREATH, 'rule.aim = { on = "save roll", do = { add = 1 } }', RIPOSTE)
    scene.play(HIT, "Rex,react,,riposte,,2", BLAST)
    told = story(scene.game)
    assert told[told.index("Ann uses sword on Rex.") + 1 :][:9] == [
        "Ann rolls 10.",
        "The attack lands on Rex: 13 against 12.",
        "Ann rolls 7 for damage.",
        "Rex loses 7 HP to sword, leaving 13.",
        "Rex may react with riposte.",
        "Rex reacts with riposte.",
        "Rex uses sword on Ann.",
        "Rex rolls 2.",
        "The attack misses Ann: 4 against 12.",
    ]
    assert (
        told[told.index("Rex uses breath on Ann and Bo at (3, 2).") + 1]
        == "Ann's roll gets +1 from aim."
    )


def test_those_who_join_a_fight_are_told_of_once_and_keep_their_order():
    rules = load("rings-boss", ["character.Matriarch.start.hp=31", "character.Bram.at=[11, 5]"])
    scene = Yard()
    scene.game = type(scene.game)(rules, b"test").begin(by_hand=True)
    scene.play("Bram,attack,Matriarch,bow,,4 4 4 4 4")
    assert [line.partition(",")[0] for line in story(scene.game) if "Ember" in line] == [
        "Matriarch summons Ember 1",
        "Matriarch summons Ember 2",
    ]
    assert scene.state.order[:3] == ("Bram", "Ember 1", "Ember 2")


@pytest.mark.parametrize(
    ("ties", "words", "before", "after"),
    [
        ("target", "not be enough, so Ann needed 8", "38.2%", "75%"),
        ("me", "be enough, so Ann needed 7", "42.8%", "80%"),
    ],
)
def test_a_contest_shows_both_totals_the_tie_and_both_chances(ties, words, before, after):
    trip = f'ability.trip.do = [{{ contest = "1d20 + 2 vs 1d20 + 4", ties = "{ties}" }}]'
    found = in_the_yard(D20, trip, 'Ann.abilities = ["trip"]')("Ann,use,Rex,trip,,11 / 3")
    told = reasons(explained(found, 2))
    assert "Ann's total is roll 11 + " in told and "Rex's total is roll 3 + " in told
    assert f" = 7. A tie would {words} or better." in told
    assert f"Before either rolled, Ann's chance was {before}." in told
    assert f"Given Rex's roll, Ann's chance was {after}." in told


def test_luck_tells_apart_the_lines_of_one_character():
    found = in_the_yard(D20, 'ability.sword.attack = "2d20kh1"')("Ann,use,Rex,sword,,15 3 / 7")
    units = [each["unit"] for each in luck(replay_of(found.game))["characters"]]
    assert sorted(units) == ["pips", "pips, keeping the highest"]


@pytest.mark.parametrize(
    ("change", "origin", "ending"),
    [
        ("label=flat", "book", ""),
        ("do=[{forbid='move'}]", "book, house", "differs from the bundled game's in `do`."),
        ("says=They cannot move.", "house", "They cannot move."),
        ("origin=ruling", "ruling", ""),
    ],
)
def test_a_status_that_was_changed_is_not_cited_as_the_books(change, origin, ending):
    logged = load_logged(load("5e-goblins", [f"status.prone.{change}"]).resolved)
    [prone] = cite(logged, ["status.prone"])
    assert prone["origin"] == origin and prone["summary"].endswith(ending)


@pytest.mark.parametrize("scenario", ["5e-dragon", "aubaine-day"])
def test_a_bundled_games_rules_keep_their_origins(scenario):
    rules = load_logged(load(scenario).resolved)
    origins = {each["id"]: each["origin"] for each in cite(rules, rules.rules)}
    assert origins == {rule.id: rule.origin for rule in rules.rules.values()}
