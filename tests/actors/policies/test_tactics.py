import pytest

from actors.session import play_out
from engine.scenario.load import load_text
from events.command import Command
from events.errors import TurnwrightError
from tests.actors.policies.seats import GLADE, glade, next_choice
from turnwright.operations.playtest import with_policies


def listing(*lines, owner="character.Ada"):
    return f"{owner}.tactics=[{', '.join('{' + line + '}' for line in lines)}]"


def said(command):
    line = command.details and command.details.tactic
    return line, command.action, *command.targets, *command.using


HEAL = 'action="heal", target="most hurt ally", when="target.hp_share < 0.4"'
SHOOT = 'action="attack", using="bow", target="farthest"'


@pytest.mark.parametrize(
    ("hp", "expected"), [(3, (1, "heal", "Bo", "mend")), (4, (2, "attack", "Oak", "bow"))]
)
def test_the_first_line_that_applies_fires(hp, expected):
    game = glade(listing(HEAL, SHOOT), f"character.Bo.start.hp={hp}")
    assert said(next_choice(game)) == expected


def test_a_target_out_of_reach_gives_way_to_the_next_best():
    game = glade(listing('action="attack", using="sword", target="farthest"'))
    assert said(next_choice(game)) == (1, "attack", "Nib", "sword")


def test_an_ability_for_several_takes_as_many_as_it_can():
    game = glade(listing(SHOOT), "ability.bow.max_targets=3")
    assert said(next_choice(game)) == (1, "attack", "Oak", "Nib", "bow")


def test_greedy_chooses_when_no_line_applies_unless_the_last_says_end():
    game = glade(listing(HEAL))
    assert next_choice(game) == next_choice(game, "greedy")
    assert said(next_choice(glade(listing(HEAL, 'action="end"')))) == (2, "end")


def test_a_condition_knows_hp_only_after_examining():
    game = glade(listing('action="attack", using="bow", when="target.hp == 9"', 'action="end"'))
    assert said(next_choice(game)) == (2, "end")
    game.submit(Command("Ada", "examine", ("Oak",)))
    assert said(next_choice(game)) == (1, "attack", "Oak", "bow")


def test_weakest_does_not_peek():
    weakest = listing('action="attack", using="bow", target="weakest"')
    assert next_choice(glade(weakest, "character.Oak.hp=1")).targets == ("Nib",)
    open_sheets = glade(weakest, "character.Oak.hp=1", "character.Nib.at=[8, 2]", "rules=ruins")
    assert next_choice(open_sheets).targets == ("Oak",)


@pytest.mark.parametrize(
    ("line", "x"),
    [
        ('towards="Oak"', 6),
        ('towards="Oak", distance=4', 5),
        ('away_from="nearest"', 0),
        ('away_from="nearest", distance=2', 2),
    ],
)
def test_moving(line, x):
    assert next_choice(glade(listing(f'action="move", {line}'))).to[0] == x


@pytest.mark.parametrize("line", ['towards="nearest"', 'away_from="Oak", distance=5'])
def test_a_move_that_gains_nothing_does_not_apply(line):
    assert said(next_choice(glade(listing(f'action="move", {line}', 'action="end"')))) == (2, "end")


def test_a_list_implies_its_policy_unless_another_is_named():
    rules = glade(listing(SHOOT), listing(HEAL, owner="team.blue")).rules
    assert [rules.policy_of(name) for name in ("Ada", "Bo", "Nib")] == [
        "tactics",
        "greedy",
        "tactics",
    ]
    overridden = with_policies(rules, ["red=random", "blue=greedy"])
    assert [overridden.policy_of(name) for name in ("Ada", "Nib")] == ["random", "greedy"]
    assert glade(listing(SHOOT), "character.Ada.policy=random").rules.policy_of("Ada") == "random"


def test_the_policy_needs_a_list():
    with pytest.raises(TurnwrightError, match=r"no list of them. Add one under \[team.red\]"):
        next_choice(glade(), "tactics")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('action="atack"', "action: there is no action 'atack'. Did you mean 'attack'"),
        ('action="attack", using="bwo"', "using: .*Did you mean 'bow'"),
        ('action="attack", using="mend"', "using: mend goes with the action 'heal'"),
        ('action="attack", target="weekest"', "target: .*Did you mean 'weakest'"),
        ('action="attack", wen="true"', "wen: unknown key. Did you mean 'when'"),
        ('action="attack", when="me.enrgy > 1"', "when: column 1: .*me.energy"),
        ("action='attack', when='\"burnt\" in me.statuses'", "when: .*Did you mean 'burning'"),
        ('action="attack", when="__import__(1)"', "when: column 1"),
        ('action="move"', "either towards or away_from"),
        ('action="attack", towards="nearest"', "does not move"),
    ],
)
def test_faults_are_found_on_loading(line, message):
    text = GLADE.replace("team.red = {}", f"team.red.tactics = [{{{line}}}]")
    with pytest.raises(TurnwrightError, match=f"glade.toml, line 6: team.red.tactics.1.*{message}"):
        load_text(text, "glade.toml")


def test_the_log_names_the_line():
    game = play_out(glade(listing(HEAL, SHOOT)))
    first = next(e for e in game.events if e.kind == "command" and e.actor == "Ada")
    assert first.details.tactic == 2
    assert not [event for event in game.events if event.kind in ("forfeit", "refusal")]


def test_results_count_each_line(desk):
    lines = listing('action="attack", when="me.hp > 99"', 'action="attack"', owner="team.red")
    words = ("--set", lines, "--policy", "red=tactics")
    [found] = desk.playtest(5, *words)["tactics"]
    [counted] = desk.json(
        "sql", "SELECT count(*) n FROM events WHERE kind = 'attempt' AND actor = 'Ash'"
    )
    assert [line["fired"] for line in found["lines"]] == [0, counted["n"]]
    assert "Never fired: line 1." in desk.run("results")[0]
