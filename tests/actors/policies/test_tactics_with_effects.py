import pytest

from actors.policies.registry import make_policy
from actors.policies.tactics.passed_over import choices_in
from actors.session import play_out
from engine.kernel.replay import Replay
from events.command import Command
from events.kinds.table import Forfeited
from tests.actors.conversations import BLAST, BOON, RIPOSTE, STRIKE, view_of
from tests.engine.effects.support import Yard, complaint
from tests.support import only


def tactics(name, *lines):
    return f"{name}.tactics = [{', '.join(f'{{ {line} }}' for line in lines)}]"


def choice(game):
    command = make_policy(game.rules, game.state.decider, "tactics").choose(view_of(game))
    assert game.submit(command) is None
    return command.action, *command.using, command.to, command.details and command.details.tactic


def game_of(*texts):
    return Yard(*texts, by_hand=False).game


@pytest.mark.parametrize(
    ("line", "reacts"),
    [
        ('action = "react"', True),
        ('action = "react", using = "riposte", target = "Ann"', True),
        ("action = 'react', when = 'target.name == \"Ann\" and trigger == \"hit\"'", True),
        ("action = 'react', when = 'ability == \"bow\"'", False),
        ('action = "react", target = "Bo"', False),
        ('action = "react", when = "me.reactions > 1"', False),
        ('action = "attack"', False),
    ],
)
def test_a_reaction_is_declined_unless_a_line_fits(line, reacts):
    game = game_of(RIPOSTE, tactics("Rex", 'action = "end"', line))
    game.submit(Command("Ann", **STRIKE))
    assert choice(game) == (("react", "riposte", None, 2) if reacts else ("decline", None, None))


@pytest.mark.parametrize(
    ("when", "word", "line"), [("round == 1", "shield", 2), ("round > 1", "health", None)]
)
def test_a_choice_takes_the_first_option_unless_a_line_fits(when, word, line):
    picking = f'action = "pick", using = "shield", when = "{when}"'
    game = game_of(BOON, tactics("Ann", 'action = "use", using = "boon"', picking))
    assert [choice(game), choice(game)] == [("use", "boon", None, 1), ("pick", word, None, line)]


def test_an_area_catches_its_target_and_the_most_foes_and_fewest_allies():
    line = 'action = "use", using = "blast", target = "Tor"'
    game = game_of(BLAST, "Rex.at = [6, 2]", "Bo.at = [7, 1]", tactics("Ann", line))
    assert choice(game) == ("use", "blast", (7, 3), 1)
    assert [game.state.characters[name].hp for name in ("Rex", "Tor", "Bo")] == [19, 5, 10]


@pytest.mark.parametrize(
    ("where", "gap"),
    [('target = "Tor"', 2), ('towards = "Tor", distance = 3', 3), ('away_from = "Tor"', 8)],
)
def test_a_spot_is_taken_by_a_target_or_a_direction(where, gap):
    game = game_of(BLAST, tactics("Ann", f'action = "use", using = "blink", {where}'))
    assert choice(game)[:2] == ("use", "blink")
    assert game.rules.board.distance(game.state.characters["Ann"].at, (8, 2)) == gap


@pytest.mark.parametrize(
    ("when", "holds"),
    [
        ("me.might == 2 and me.melee == 1 and me.rage == 3 and me.defence == 1", True),
        ("me.might > 2", False),
        ("target.might > 0", False),
        ("target.size == 1", True),
    ],
)
def test_conditions_read_open_sheets(when, holds):
    lines = tactics("Ann", f'action = "attack", when = "{when}"', 'action = "end"')
    assert choice(game_of("resource.rage.start = 3", lines))[0] == ("attack" if holds else "end")


def test_free_actions_and_split_movement_outlast_the_turns_actions():
    game = game_of(
        "game.split_movement = true",
        "ability.shout = { actions = 0, temp_hp = 1, targets = 'self' }",
        'Ann = { actions = 1, abilities = ["sword", "shout"] }',
        tactics(
            "Ann",
            'action = "attack", target = "Rex"',
            'action = "end", when = "movement_left == 0"',
            'action = "move", away_from = "Rex", distance = 2',
            'action = "use", using = "shout"',
            'action = "end"',
        ),
    )
    assert [choice(game)[-1] for _ in range(3)] == [1, 3, 4]
    play_out(game)
    assert not only(Forfeited, game.events)


def test_only_lines_that_could_answer_are_said_to_be_passed_over():
    lines = tactics("Rex", 'action = "end"', 'action = "react", when = "target.hp < 5"')
    game = game_of(RIPOSTE, lines)
    game.submit(Command("Ann", **STRIKE))
    choice(game)
    [(number, reason)] = next(choices_in(Replay(game.log()))).numbered()
    assert (number, reason.words) == (
        2,
        "Its condition does not hold. Rex does not know target.hp.",
    )


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('action = "use"', "needs the name of an ability"),
        ('action = "use", using = "blast", towards = "Rex"', "does not move"),
        ('action = "react", using = "ripost"', "riposte"),
        ("action = 'react', when = 'trigger == \"hti\"'", "hit"),
        ('action = "attack", when = "me.mihgt > 1"', "me.might"),
    ],
)
def test_a_faulty_line_is_refused_on_loading(line, words):
    assert words in complaint(RIPOSTE, BLAST, tactics("Ann", line))
