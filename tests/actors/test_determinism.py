"""A session depends on the scenario, the run's seed and its index, and on nothing else."""

import json
from collections import Counter
from contextlib import ExitStack
from random import Random

import pytest
import trio

from actors.policies.registry import make_policies
from actors.table import open_table
from actors.workers import Workers
from analytics.database import Database
from engine.dice import session_seed
from engine.kernel.game import Game
from engine.kernel.replay import Replay
from engine.scenario.load import bundled_names, load
from events.kinds.combat import Damage, Fell, Recover, Rolled
from events.store import Store
from tests.running import anonymous, batch_of, output_of, receipts, start_playtest
from tests.support import briefly, play_session
from turnwright.operations.results import results


def test_the_number_of_workers_changes_nothing(desk):
    words = "playtest", "rings-mirror", "-n", 9, "--seed", 3, "--workers"
    found = [anonymous(desk.json(*words, workers)) for workers in (1, 2, 7)]
    assert found[0] == found[1] == found[2]
    assert found[0]["sessions"] == 9


@pytest.mark.parametrize(
    "scenario", [["caravan"], ["rings-ambush"], ["rings-mirror", "--policy", "red=random"]], ids=str
)
def test_the_order_of_sets_changes_nothing(desk, scenario):
    words = "playtest", *scenario, "-n", 3, "--seed", 3, "--workers", 1, "--json"
    with ExitStack() as stack:
        commands = [stack.enter_context(desk.start(*words, PYTHONHASHSEED=n)) for n in "12"]
        one, other = (json.loads(output_of(command)[0])["digest"] for command in commands)
    assert one == other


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


@pytest.mark.parametrize("scenario", bundled_names())
async def test_trios_scheduling_changes_nothing(scenario):
    rules, random = briefly(scenario), Random(0)

    async def play(index):
        game = Game(rules, session_seed(0, index)).begin()
        policies = {name: Dawdler(each, random) for name, each in make_policies(rules).items()}
        async with open_table(policies, Dawdler(None, random).dawdle) as table:
            await table.play(game, policies)
        assert game.events == await trio.to_thread.run_sync(
            lambda: play_session(rules, 0, index).events
        )

    async with trio.open_nursery() as nursery:
        for index in (0, 0, 1):
            nursery.start_soon(play, index)


def test_neighbouring_seeds_share_no_session():
    rules = load("rings-mirror")
    # Receipts would differ for the seed in the header alone, so compare what happened.
    stories = [
        tuple(play_session(rules, seed, index).log().lines)
        for seed in range(3)
        for index in range(6)
    ]
    assert len(set(stories)) == 18
    assert len({session_seed(seed, index) for seed in range(3) for index in range(9999)}) == 29997


def test_a_session_alone_is_the_one_in_a_batch():
    with Workers(1) as workers:
        in_batch = receipts(workers.play([batch_of(load("rings-mirror"), range(33), seed=4)]))
    assert play_session(load("rings-mirror"), 4, 31).log().receipt == in_batch[31]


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


@pytest.mark.parametrize("scenario", bundled_names())
def test_sql_totals_are_the_replayers(tmp_path, scenario):
    store = Store(tmp_path)
    with Workers(1) as workers:
        run = start_playtest(store, briefly(scenario), sessions=5, seed=1).play(workers).id
    expected, found = replayed_totals(store, run), results(store, run)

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
