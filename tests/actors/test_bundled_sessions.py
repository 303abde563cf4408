"""A part of each bundled scenario goes the same however it is played, and reads the same after.

All these tests play the same sessions, so that greedy works its forecasts out only once.
"""

from collections import Counter
from random import Random

import pytest
import trio

from actors.policies.registry import make_policies
from actors.table import open_table
from actors.workers import Workers
from analytics.database import Database
from engine.dice import session_seed
from engine.kernel.game import Game
from engine.kernel.replay import Replay, fold
from engine.scenario.load import bundled_names
from events.kinds.combat import Damage, Fell, Recover, Rolled
from events.store import Store
from tests.golden.test_fold import without_rules
from tests.running import start_playtest
from tests.support import briefly, play_session
from turnwright.operations.results import results

SEED, SESSIONS = 1, 8


@pytest.fixture(scope="module", params=bundled_names())
def rules(request):
    """It also keeps each scenario's tests together."""
    return briefly(request.param)


@pytest.fixture(scope="module")
def alone(rules):
    return [play_session(rules, SEED, index) for index in range(SESSIONS)]


@pytest.fixture(scope="module")
def stored(rules, tmp_path_factory):
    """A store and its run, which one runner played with the same actors and policies."""
    store = Store(tmp_path_factory.mktemp("store"))
    with pytest.MonkeyPatch.context() as patch, Workers(1) as workers:
        patch.setattr("actors.workers.batch_runner._ENOUGH", ())
        run = start_playtest(store, rules, sessions=SESSIONS, seed=SEED).play(workers).id
    assert len(list(store.path.rglob("*.events.parquet"))) == 1
    return store, run


class Dawdler:
    """Lets other tasks run, a random number of times, round each choice and each append."""

    def __init__(self, policy, random):
        self.policy, self.random = policy, random

    async def dawdle(self):
        for _ in range(self.random.randrange(4)):
            await trio.lowlevel.checkpoint()

    async def choose(self, view):
        await self.dawdle()
        choice = self.policy.choose(view)
        await self.dawdle()
        return choice


async def test_trios_scheduling_changes_nothing(rules):
    random = Random(0)

    async def play(index):
        game = Game(rules, session_seed(SEED, index)).begin()
        policies = {name: Dawdler(each, random) for name, each in make_policies(rules).items()}
        async with open_table(policies, Dawdler(None, random).dawdle) as table:
            await table.play(game, policies)
        assert game.events == await trio.to_thread.run_sync(
            lambda: play_session(rules, SEED, index).events
        )

    async with trio.open_nursery() as nursery:
        for index in (0, 0, 1):
            nursery.start_soon(play, index)


def test_a_session_is_the_same_after_others_as_alone(alone, stored):
    store, run = stored
    assert [each.receipt for each in store.summaries(run)] == [e.log().receipt for e in alone]


def test_it_folds_to_the_state_that_it_was_played_to_with_no_rule(alone):
    for game in alone:
        assert fold(without_rules(game.rules), game.events) == game.state


def all_hp(character):
    return character.hp + character.temp_hp


def dealer(blow):
    """Nobody is credited with what a data ability does to its own user."""
    is_own = blow.actor == blow.target and blow.rule.startswith("ability.")
    return None if is_own else blow.actor


def replayed_totals(store, run):
    """Amounts come from the states before and after, and not from the events that SQL reads."""
    totals = Counter()
    for session in store.sessions(run):
        replay, pending, at_zero = Replay(session.log), None, set()
        for _, event, state in replay.steps():
            if pending:
                earlier, hp = pending
                change = all_hp(state.characters[earlier.target]) - hp
                if type(earlier) is Damage:
                    totals[earlier.target, "damage_taken"] -= change
                    totals[dealer(earlier), "damage_dealt"] -= change
                    if change and not state.characters[earlier.target].hp:
                        at_zero.add(earlier.target)
                        totals.update([(earlier.target, "falls"), (dealer(earlier), "knock_outs")])
                else:
                    totals[earlier.actor, "healing"] += change
            pending, at_zero = None, {name for name in at_zero if not state.characters[name].hp}
            if type(event) in (Damage, Recover):
                pending = event, all_hp(state.characters[event.target])
            elif type(event) is Fell and event.target not in at_zero:
                totals.update([(event.target, "falls"), (event.actor, "knock_outs")])
            elif type(event) is Rolled:
                totals.update(rolls=1, pips=sum(event.faces))
        totals["wins", replay.state().winner] += 1
        totals["events"] += len(replay.events)
    return totals


def test_sql_totals_are_the_replayers(stored):
    store, run = stored
    expected, found = replayed_totals(store, run), results(store, run, with_findings=False)

    for key in ("damage_dealt", "damage_taken", "healing", "falls", "knock_outs"):
        by_name = {name: each[key] for name, each in found["characters"].items()}
        assert by_name == {name: expected[name, key] for name in by_name}
    assert sum(each["damage_dealt"] for each in found["characters"].values()) > 0
    wins = {team: each["wins"] for team, each in found["teams"].items()} | {None: found["draws"]}
    assert wins == {team: expected["wins", team] for team in wins}
    assert found["events"] == expected["events"]
    with Database(store) as database:
        [rolls] = database.query("SELECT count(*) AS n, sum(list_sum(faces)) AS pips FROM rolls")
    assert rolls == {"n": expected["rolls"], "pips": expected["pips"]}
