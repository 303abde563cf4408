"""A long run is asked about a part at a time, and the answers are those for the whole."""

import statistics
from collections import Counter
from random import Random

import pytest

from analytics import database as database_module
from analytics.comparisons.pairs import differences, paired_wins
from analytics.database import Database
from analytics.findings import findings_cache
from analytics.results.own_rules import loops, own_rule_counts
from analytics.results.risk import risk_results
from analytics.sql import parts
from analytics.sql.connection import Connection
from analytics.sql.parts import Holding, added_up, cut
from analytics.sql.statements import statement
from analytics.statistics.means import median_of
from engine.kernel.replay import outcome_of
from events.store import Entry, Store, build_segment
from tests.running import duel, start_playtest
from tests.support import play_session, rulebook
from turnwright.operations.results import results

SESSIONS = 6
DATA_RULES = (
    'rule.wince={ on = "damaged", reaction = true, do = { temp_hp = 1 } }',
    'rule.ping={ on = "damaged", when = "me.hp == 1", do = { heal = 1, on = "me" } }',
    'rule.pong={ on = "healed", do = { damage = 1, on = "me" } }',
    'options.core.disabled=["surrender", "examine"]',
    "options.core.round_cap=4",
)


def stored(store, rules, *segments):
    """A playtest whose segments hold those indices. Gives its id and its games."""
    test = start_playtest(store, rules, sessions=SESSIONS, seed=1)
    games = [play_session(rules, 1, index) for index in range(SESSIONS)]
    for indices in segments:
        entries = [Entry(at, games[at].log(), outcome_of(games[at].state)) for at in indices]
        test.publish(build_segment(test.run.id, entries))
    return test.run.id, games


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path)


@pytest.fixture
def in_parts(monkeypatch):
    """From when it is called, a part begins with each segment."""

    def begin():
        monkeypatch.setattr(database_module, "SMALL_BYTES", 0)
        monkeypatch.setattr(parts, "PART_EVENTS", 1)

    return begin


@pytest.mark.parametrize("game", ["data rules", "campaign"])
def test_results_are_those_of_the_whole_run_and_of_its_logs(store, in_parts, game):
    rules = rulebook("journey") if game == "campaign" else duel(*DATA_RULES)
    team = rules.party if game == "campaign" else "red"
    run, games = stored(store, rules, [4, 5], [0, 2], [1, 3])

    def measured():
        store.cache.path(run, findings_cache.FILE).unlink(missing_ok=True)
        with Database(store) as database:
            return results(store, run), risk_results(database, run, rules, team, "energy")

    whole = measured()
    in_parts()
    found, risk = measured()
    assert (found, risk) == whole

    outcomes = [outcome_of(game.state) for game in games]
    events = [event for game in games for event in game.events]
    assert found["rounds"]["median"] == statistics.median(each.rounds for each in outcomes)
    assert risk["win"]["times"] == sum(each.winner == team for each in outcomes)
    falls = Counter(event.target for event in events if event.kind == "fall")
    assert +Counter({name: each["falls"] for name, each in found["characters"].items()}) == falls
    if game == "campaign":
        lengths = [
            next(event.amount for event in game.events if event.kind == "fight_end")
            for game in games
        ]
        first = next(stage for stage in found["campaign"]["stages"] if stage["what"] == "fight")
        assert (first["reached"], first["rounds"]) == (SESSIONS, statistics.mean(lengths))
    else:
        with Database(store) as database:
            for name, ask in ("own_rules", own_rule_counts), ("endless", loops):
                shown = database.query(statement(f"findings/{name}", run=run))
                assert ask(database, run) == shown != []


def test_sessions_are_paired_however_each_run_was_cut_into_segments(store, in_parts):
    baseline, before = stored(store, duel(), [0, 1, 2], [3, 4, 5])
    variant, after = stored(store, duel("character.Ash.stats.might=1"), [0], [1, 2, 3], [5])
    teams = ["red", "blue"]

    def measured():
        with Database(store) as database:
            first_four = paired_wins(database, baseline, variant, teams, 4)
            return differences(database, baseline, variant, teams), first_four

    whole = measured()
    in_parts()
    found, first_four = measured()
    assert (found, first_four) == whole
    assert (found["pairs"], first_four["red"].pairs, bool(found["example"])) == (5, 4, True)
    for side, games in ("baseline", before), ("variant", after):
        rounds = [outcome_of(games[index].state).rounds for index in (0, 1, 2, 3, 5)]
        assert found["measures"]["rounds"][side] == statistics.mean(rounds)
    sql = "SELECT avg(COLUMNS('rounds|knock_outs|draws')) FROM outcomes WHERE run = ?"
    with Database(store) as database:
        [means] = database.query(sql, [variant])
    assert {name: each["variant"] for name, each in found["measures"].items()} == means


def test_a_part_opens_only_its_own_files_of_the_run(store, in_parts, monkeypatch):
    stored(store, duel(), range(SESSIONS))
    run, _ = stored(store, duel(), [0, 1], [2], [3, 4, 5])
    opened, fetch = [], Connection.fetch

    def watched(connection, sql, parameters, definitions):
        opened.append(definitions["stored_events"].count(".events.parquet"))
        return fetch(connection, sql, parameters, definitions)

    in_parts()
    monkeypatch.setattr(Connection, "fetch", watched)
    with Database(store) as database:
        rows = list(database.ask_in_parts("results/fights", "appearances", run=run))
    assert [row["sessions"] for row in rows if row["name"] == "Ash"] == [2, 1, 3]
    assert opened[-3:] == [1, 1, 1]


def test_parts_are_no_larger_in_a_longer_run():
    for segments in 10, 1_000:
        holdings = [Holding(n, "run", 100 * n, 100 * n + 99, 200_000) for n in range(segments)]
        Random(1).shuffle(holdings)
        assert list(cut(holdings)) == [range(n, n + 500) for n in range(0, 100 * segments, 500)]


def test_sums_pass_over_null_and_keep_the_earliest_example():
    rows = [
        {"key": ["a"], "sum": None, "none": None, "example": 1},
        {"key": None, "sum": 4, "none": None, "example": 2},
        {"key": ["a"], "sum": 2, "none": None, "example": 3},
        {"key": ["a"], "sum": 5, "none": None, "example": 4},
    ]
    assert added_up(rows, "key", first=["example"]) == [
        {"key": ["a"], "sum": 7, "none": None, "example": 1},
        {"key": None, "sum": 4, "none": None, "example": 2},
    ]


@pytest.mark.parametrize("values", [[3], [1, 2], [5, 1, 1], [9, 2, 2, 4], [7, 7, 1, 7]])
def test_the_median_of_counts(values):
    assert median_of(Counter(values)) == statistics.median(values)
