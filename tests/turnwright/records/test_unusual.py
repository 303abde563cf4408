from collections import Counter
from itertools import pairwise

import pytest

from analytics.comparisons import real_fight
from analytics.database import Database
from events.kinds.combat import Attempted, Damage, Fell
from events.kinds.records import DamageSeen, OutcomeSeen, RoundSeen
from events.store import Store
from tests.records import d20, store_campaign

TEAMS = {"Ash": "red", "Birch": "blue"}


def as_a_table_would_log(session):
    yield RoundSeen(round=session.outcome.rounds)
    events = session.log.events()
    for event, following in pairwise(events):
        if type(event) is Attempted and event.rule == "rings.attack":
            yield d20(event.actor, None, "attack")
            yield OutcomeSeen(actor=event.actor, result="success" if event.success else "failure")
        if type(event) is Damage:
            blow, down = sum(points for _, points in event.terms), type(following) is Fell
            yield DamageSeen(actor=event.actor, target=event.target, amount=blow, down=down)


def test_a_simulation_is_counted_as_its_own_log_would_be(desk):
    run, store = desk.playtest(6)["run"], Store(desk.store_path)
    with Database(store, [run]) as database:
        simulated = real_fight.simulated_tallies(database, run, TEAMS)
    real = [real_fight.real_tally([*as_a_table_would_log(s)], TEAMS) for s in store.sessions(run)]
    assert [+tally for tally in simulated] == [+tally for tally in real]
    assert all(tally["red", "attacks"] + tally["blue", "attacks"] for tally in real)


def test_no_more_than_one_ordinary_fight_in_twenty_is_called_unusual():
    tallies = [
        Counter({(None, "rounds"): n + 1, ("red", "attacks"): n * 7 % 200 + 1}) for n in range(200)
    ]
    unusual = sum(
        any(f["unusual"] for f in real_fight.figures(real, tallies[:n] + tallies[n + 1 :], ["red"]))
        for n, real in enumerate(tallies)
    )
    assert 0 < unusual <= 10


def test_a_fight_far_from_its_simulations_is_unusual_and_the_rest_is_said(desk):
    rout = [d20("ash", 20, "attack")] * 300 + [d20("Birch 2", 2, "attack"), d20("Cat", 3, "attack")]
    run = store_campaign(Store(desk.store_path), [d20("Elm", 3, "attack")] * 3, rout)
    found = desk.json("unusual", run, "duel.toml", "-n", 100, "--seed", 1, "--workers", 1)
    assert found["fight"] == 2
    assert "attacks made, red, higher than in 100.0% of them" in found["verdict"]
    assert "Not in the scenario, and so left out: Cat." in found["notes"]
    assert "rounds, share that hit, damage taken and times down" in found["notes"][1]
    assert desk.json("unusual", run, found["playtest"]) == found
    assert desk.json("unusual", run, "latest", "--rules", "rings") == found
    for change in ("--seed", 2), ("-n", 5), ("--policy", "red=random"), ("--rules", "mixed"):
        assert "played already" in desk.run("unusual", run, "latest", *change, status=2)[1]
    few = desk.run("unusual", run, "duel.toml", "-n", 5, "--workers", 1)[0]
    assert "Too few to tell: 5 simulations, where 2 figures take 80." in few


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["duel.toml", "--fight", 9], "no fight 9: they run from 1 to 1"),
        (["duel.toml"], "Fight 1 has Elm, who are not on two teams"),
        (["caravan"], "has stages"),
    ],
)
def test_a_scenario_that_does_not_fit_is_refused_before_anything_is_played(desk, words, cause):
    run = store_campaign(Store(desk.store_path), [d20("Elm", 3, "attack")] * 3)
    assert cause in desk.run("unusual", run, *words, status=2)[1]
    assert len(desk.json("runs")) == 1
