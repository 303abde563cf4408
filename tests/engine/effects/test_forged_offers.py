"""An offer in a log may come from anyone. Whatever it holds, play goes on or a fault is named."""

import json
from contextlib import suppress

import attrs
import pytest

from engine.effects.prompts import prompt_for
from engine.kernel.game import Game
from engine.kernel.resolution import answers_to
from events.errors import LogError, TurnwrightError
from tests.engine.effects.support import D20, Yard

RULES = """
trait.parry = { on = "about to be hit", reaction = true, do = { add = 2, to = "defence" } }
rule.keen = { on = "after attack roll", do.add = 1 }
character.Rex.traits = "parry"
"""


def waiting(game="rules = 'rings'", row="Ann,attack,Rex,sword,,4 2 2"):
    scene = Yard(game, RULES)
    scene.play(row)
    return scene


def answer(scene, **forged):
    offer = attrs.evolve(scene.state.offer, **forged)
    game = Game.resume(scene.game.header(), [*scene.game.events[:-1], offer])
    prompt_for(game.state, offer)
    game.submit(answers_to(offer)[-1])


def forgeries(value):
    """Each with one part changed or left out."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from (value | {key: forged} for forged in forgeries(item))
            yield {other: each for other, each in value.items() if other != key}
    elif isinstance(value, list):
        for place, item in enumerate(value):
            yield from ([*value[:place], each, *value[place + 1 :]] for each in forgeries(item))
            yield value[:place] + value[place + 1 :]
    else:
        yield from ("1e999999999", "1/0") if isinstance(value, str) else (-9, 999)


@pytest.mark.parametrize(
    "forged",
    [
        *({"stack": text} for text in ("", "[]", '[{"type":"Tidy"}]')),
        {"stack": '[{"type":"Ask","options":{"parry":[{"type":"Tidy"}]}}]'},
        {"during": ("Nobody", "attack")},
        {"during": ("Ann", "dance")},
        {"rules": ()},
        {"asks": "choice", "options": (), "rules": ()},
    ],
)
def test_an_offer_that_makes_no_sense_is_a_fault_of_the_log(forged):
    with pytest.raises(LogError, match=r"does not fit|cannot be read"):
        answer(waiting(), **forged)


@pytest.mark.parametrize("how", [(), (D20, "Ann,use,Rex,sword,,10 / 7")], ids=["rings", "d20"])
def test_no_change_to_a_stack_gives_a_traceback(how):
    scene, played = waiting(*how), 0
    stacks = list(forgeries(json.loads(scene.state.offer.stack)))
    for stack in stacks:
        with suppress(TurnwrightError):
            answer(scene, stack=json.dumps(stack))
            played += 1
    assert 0 < played < len(stacks)
