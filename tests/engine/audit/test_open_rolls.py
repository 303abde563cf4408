"""Whatever really was rolled is never called impossible, in any game."""

import random

import pytest

from engine import limits
from engine.audit.data_rules.rehearsal import at_the_table
from engine.audit.judge import play, with_details
from engine.audit.run import audit
from engine.dice.noted import NATURAL, Note
from engine.kernel.game import Game
from engine.kernel.replay import Replay
from engine.reproduce import reproduce
from engine.scenario.load import load
from events.command import Result
from events.kinds.combat import Damage, Rolled
from events.kinds.disputes import Mismatched, Unchecked
from events.kinds.table import Declared, Refused
from tests.engine.audit.data_tables import audit_of, written_out
from tests.tables import played, wild_rows

SCENARIOS = ["rings-mirror", "ruins-oasis", "rings-boss", "5e-goblins"]


def rows_with_dice(scenario):
    """Each with the game before it, and the events of the row and its answers."""
    session = played(scenario, "novice")
    game = audit_of(session.rules, written_out(session)).game
    events = game.events
    for seq, event, state in Replay(game.log()).steps():
        if type(event) is Declared and event.details and any(event.details.dice or ()):
            later = range(seq + 1, len(events))
            stop = next((at for at in later if isinstance(events[at], Declared | Refused)), None)
            if event.action not in ("roll", "react", "end") and not event.details.answers:
                yield game, state, event.command, events[seq:stop]


def judged(game, state, command, **changes):
    trial = at_the_table(game, state)
    play(trial, with_details(command, trials=limits.TRIALS, **changes))
    assert not [each for each in trial.events if isinstance(each, Refused | Mismatched)]
    return trial.events


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_real_roll_is_possible_as_a_reading_and_with_no_dice(scenario):
    tried = 0
    for game, state, command, events in rows_with_dice(scenario):
        rolled = [each for each in events if type(each) is Rolled]
        if len(rolled) != len(command.details.dice) or tried == 8:
            continue
        blows = [each for each in events if type(each) is Damage and each.actor == command.actor]
        result = tuple({each.target: Result(each.target, "hp", each.hp) for each in blows}.values())
        readings = tuple(str(Note(NATURAL, abs(each.amount))) for each in rolled)
        noted = judged(game, state, command, dice=readings, result=result)
        assert [e.faces for e in noted if type(e) is Rolled] == [()] * len(rolled)
        if result:
            bare = judged(game, state, command, dice=(), result=result)
            assert any(type(each) is Unchecked and each.possible for each in bare)
            tried += 1
    assert tried >= 3


@pytest.mark.parametrize("scenario", ["rings-mirror", "ruins-oasis", "caravan", "rings-boss"])
@pytest.mark.parametrize("options", [{"no_map": True}, {"apply": True}])
def test_wild_readings_are_judged_alike_when_the_log_is_verified(scenario, options):
    rules, chance = load(scenario), random.Random(3)
    groups = [
        "2 hits",
        "9 hits",
        "double 4",
        "total 3",
        "natural 2",
        "4 4 = total 9",
        "?",
        (),
        (4,),
    ]
    rows = [
        with_details(row, dice=tuple(chance.choices(groups, k=chance.randint(1, 2))))
        for row in wild_rows(rules, 3, 50)
    ]
    stored = Replay(audit(rules, rows, **options).game.log())
    assert reproduce(Game.resume(stored.header, ()), stored.events) is None
