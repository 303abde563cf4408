"""Results and views under data rules, against fights whose every die is scripted."""

import pytest

from analytics.charts.sections import own_rules
from analytics.charts.source import Source
from analytics.comparisons.real_fight import simulated_tallies
from analytics.database import Database
from analytics.sql.statements import statement
from engine.kernel.replay import outcome_of
from events.kinds.combat import Attempted
from events.log import record_lines
from events.store import Entry, Store, build_segment
from tests.engine.effects.support import Yard
from tests.events.logs import OUTCOME
from tests.support import only, play_session, rulebook
from turnwright.operations.results import results

RULES = """
trait.riposte = { on = "hit", reaction = true, spend = {}, do = { use = "sword", on = "attacker" } }
trait.thorns = { on = "damaged", do = { damage = 1, on = "attacker" } }
trait.hide = { do = { resist = "all", by = 0 } }
character.Rex.traits = ["riposte", "thorns", "hide"]
character.Ann.hp = 3
character.Tor.arrives = 9
"""
TWO_FIRES = """
status.lit = { label = "on fire" }
status.torched = { label = "on fire" }
trait.dry.on = "damaged"
trait.dry.do = [{ apply = "lit", on = "me" }, { apply = "torched", on = "me" }]
character.Rex.traits = ["dry"]
"""


@pytest.fixture
def fought(tmp_path):
    """Ann strikes twice. Rex's thorns hurt her each time, and his one riposte fells her."""
    scene, store = Yard(RULES), Store(tmp_path)
    scene.play("Ann,attack,Rex,sword,,6 1 1", "Rex,decline", "Ann,attack,Rex,sword,,6 1 1")
    scene.play("Rex,react,,riposte,,6 1")
    session = store.add_session("audit", "yard", scene.game.log(), outcome_of(scene.state))
    with Database(store) as database:
        yield database, session.partition("-")[0]


def rows(database, sql):
    return [tuple(row) for row in database.select(sql).rows]


def test_each_blow_is_credited_to_its_dealer_and_its_cause(fought):
    sword, thorns = ("Ann", "sword", False, False), ("Rex", "trait.thorns", True, False)
    found = rows(fought[0], "SELECT actor, cause, by_rule, knocks_out FROM blows ORDER BY seq")
    assert found == [sword, thorns, sword, thorns, ("Rex", "sword", True, True)]


def test_offers_and_triggers_are_listed(fought):
    assert rows(
        fought[0], "SELECT actor, asks, answered, choice, rule FROM offers ORDER BY seq"
    ) == [
        ("Rex", "reaction", True, None, None),
        ("Rex", "reaction", True, "riposte", "trait.riposte"),
    ]
    assert rows(fought[0], "SELECT rule, trigger FROM triggers ORDER BY seq") == [
        *[("trait.thorns", "damaged")] * 2,
        ("trait.riposte", "hit"),
    ]


def test_offers_are_listed_without_holding_their_stacks_in_memory(tmp_path, monkeypatch):
    # So that the limit below is set on an instance of its own.
    monkeypatch.setattr("analytics.database.SMALL_BYTES", 0)
    offer = b'{"kind":"offer","actor":"Rex","asks":"reaction","stack":"%s"}' % (b"x" * 2_000)
    log = record_lines(b'{"seed":"1"}', [offer, b'{"kind":"answer","choice":null}'] * 1_000)
    store = Store(tmp_path)
    run = store.create_run("playtest", "yard", planned=30).id
    store.publish(build_segment(run, [Entry(index, log, OUTCOME) for index in range(30)]))
    with Database(store) as database:
        # The stacks come to 60 MB.
        database.query("SET GLOBAL threads = 1; SET GLOBAL memory_limit = '40MB'; SELECT 1")
        found = database.query("SELECT asks, options, count(*) FROM offers GROUP BY ALL")
    assert [tuple(row.values()) for row in found] == [("reaction", [], 30_000)]


def test_an_action_is_not_credited_with_what_answers_it(fought):
    database, run = fought
    found = database.query(statement("findings/actions", run=run, sample=1))
    [row] = [each for each in found if each["uses"] or each["wounds"]]
    assert (row["action"], row["uses"], row["wounds"], row["taken_out"]) == ("attack", 2, 2, 0)


def test_results_count_each_rule_and_nobody_who_never_came_on(fought):
    database, run = fought
    found = results(database.store, run)
    assert {each.pop("bundled") for each in found["own_rules"]} == {False}
    counts = {each.pop("rule"): list(each.values()) for each in found["own_rules"]}
    assert counts == {
        "trait.riposte": [False, 1, 2, 1, None, None],
        "trait.thorns": [False, 2, None, None, None, None],
        "trait.hide": [True, None, None, None, None, None],
    }
    assert found["characters"]["Rex"]["knock_outs"] == found["characters"]["Ann"]["falls"] == 1
    assert found["never_came"] == ["Tor"]
    assert found["characters"]["Tor"]["sessions"] == found["characters"]["Tor"]["falls"] == 0
    assert rows(database, "SELECT name FROM vitals ORDER BY name") == [("Ann",), ("Bo",), ("Rex",)]


def test_statuses_with_one_label_are_charted_apart(tmp_path):
    scene, store = Yard(TWO_FIRES), Store(tmp_path)
    scene.play("Ann,attack,Rex,sword,,6 1 1")
    session = store.add_session("audit", "yard", scene.game.log(), outcome_of(scene.state))
    run, rules = session.partition("-")[0], scene.state.rules
    teams = {name: sheet.team for name, sheet in rules.sheets.items()}
    with Database(store) as database:
        *_, chart = own_rules.charts(Source(database, run, object(), 1, rules, teams))
    found = {row["status"]: (row["behind"]["what"], row["times"]) for row in chart.rows}
    assert found == {"on fire": ("lit", 1), "(on fire)": ("torched", 1)}


def test_a_demand_that_fails_without_a_roll_is_no_attack(tmp_path):
    scene, store = Yard("options.rings.surrender_below = 0.1"), Store(tmp_path)
    scene.play("Ann,attack,Rex,sword,,6 1 1", "Ann,surrender,Rex,might+melee")
    assert [each.needs is None for each in only(Attempted, scene.game.events)] == [False, True]
    session = store.add_session("audit", "yard", scene.game.log(), outcome_of(scene.state))
    with Database(store) as database:
        [tally] = simulated_tallies(database, session.partition("-")[0], {"Ann": "ours"})
    assert (tally["ours", "attacks"], tally["ours", "hits"]) == (1, 1)


def test_the_summoned_are_no_members_of_a_campaigns_party(tmp_path):
    call = 'rule.call={ on = "fight start", do = { summon = "Imp" }, when = "me.name == \'Uma\'" }'
    store, game = Store(tmp_path), play_session(rulebook("journey", "creature.Imp={hp=5}", call))
    store.add_session("audit", "journey", game.log(), outcome_of(game.state))
    with Database(store) as database:
        assert rows(database, "SELECT count(*) > 0 FROM events WHERE kind = 'join'") == [(True,)]
        names = "SELECT name FROM vitals UNION SELECT target FROM events WHERE kind = 'reward'"
        assert sorted(rows(database, names)) == [("Uma",), ("Vik",)]
