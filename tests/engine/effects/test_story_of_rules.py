"""What a story says of a designer's rules, and what it leaves out."""

from engine.kernel.replay import Replay
from engine.story import narrate
from events.command import Command
from tests.actors.policies.drills import drill, fighter
from tests.engine.effects.support import D20, Yard, complaint, rules_with, story

CAST = fighter("Ada", (2, 2), "jab"), fighter("Tor", (3, 2), "wind")
ABILITIES = """
ability.jab = { damage = 5, do = [{ spend = { shields = 1 }, on = "target" }] }
ability.wind = { targets = "self", do = [{ apply = "wound-up" }] }
resource.shields = { start = 4 }
rule.recharge = { on = "turn start", do = [{ restore = { shields = 1 } }] }
status.wound-up.label = "winding up"
status.wound-up.also = [
    { on = "misses", do = [{ remove = "wound-up" }] },
    { on = "damaged", when = "damage >= 5", do = [{ remove = "wound-up" }] },
]
"""
JAB, WIND = Command("Ada", "use", ("Tor",), ("jab",)), Command("Tor", "use", (), ("wind",))


def told(*commands):
    game = drill(ABILITIES, *CAST)
    for command in commands:
        while game.state.active != command.actor:
            game.submit(Command(game.state.active, "end"))
        assert game.submit(command) is None
    sentences = (narrate(state, event) for _, event, state in Replay(game.log()).steps())
    return [each for each in sentences if each]


def test_a_rule_that_fills_what_is_full_is_not_told():
    story = told(JAB, WIND)
    assert [each for each in story if "recharge" in each or "shields" in each] == [
        "Tor's shields: 4 → 3.",
        "The rule recharge applies to Tor.",
        "Tor's shields: 3 → 4.",
    ]


def test_a_status_with_several_endings_says_which_one_came():
    story = told(WIND, JAB)
    cause = story[story.index("Tor is no longer winding up.") - 1]
    assert cause == 'Tor\'s status winding up ends on "damaged" when damage >= 5.'


def test_a_turn_that_a_status_takes_says_so():
    yard = Yard(
        'status.icebound.do = { forbid = "everything" }', 'Rex.start.statuses = ["icebound"]'
    )
    yard.turn_of("Rex")
    [lost] = [line for line in story(yard) if line and "cannot act" in line]
    assert lost.endswith("round 1: Rex, who is icebound and cannot act.")


def test_the_end_of_a_status_is_told_again_only_if_it_has_moved():
    helpings = (f'{{ apply = "slow", on = "me", until = "{n} rounds" }}' for n in (2, 3, 3))
    yard = Yard(
        f'trait.weary = {{ on = "fight start", do = [{", ".join(helpings)}] }}',
        'Rex.traits = ["weary"]',
    )
    assert len([line for line in story(yard) if line and "stays slow" in line]) == 1


def test_the_rules_of_a_designers_own_game_are_not_cited_as_a_books():
    rules = rules_with(D20).rules
    assert {each.origin for name, each in rules.items() if name.startswith("game.")} == {"house"}


def test_a_remainder_is_refused_with_the_way_to_write_every_second_round():
    rule = 'rule.wind = {{ on = "turn start", when = "{}", do = {{ heal = 1 }} }}'
    advice = "round_up(round / 2) * 2 == round"
    assert advice in complaint(rule.format("round % 2 == 0"))
    assert "rule.wind" in rules_with(rule.format(advice)).rules


def test_a_contest_does_not_pass_off_what_is_needed_as_the_others_total():
    scene = Yard(D20, 'ability.race.do = { contest = "1d6 vs 1d6" }', 'Ann.abilities = "race"')
    scene.play("Ann,use,Rex,race,,5 / 3")
    assert "Ann succeeds against Rex: 5, needing 4." in story(scene)
