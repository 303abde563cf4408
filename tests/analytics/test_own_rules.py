"""Results and views under data rules, against fights whose every die is scripted."""

import pytest

from analytics.database import Database
from analytics.sql.statements import statement
from engine.kernel.replay import outcome_of
from events.store import Store
from tests.engine.effects.support import Yard
from tests.support import play_session, rulebook
from turnwright.operations.results import results

RULES = """
trait.riposte = { on = "hit", reaction = true, spend = {}, do = { use = "sword", on = "attacker" } }
trait.thorns = { on = "damaged", do = { damage = 1, on = "attacker" } }
trait.hide = { do = { resist = "all", by = 0 } }
character.Rex.traits = ["riposte", "thorns", "hide"]
character.Ann.hp = 3
character.Tor.arrives = 9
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


def test_the_summoned_are_no_members_of_a_campaigns_party(tmp_path):
    call = 'rule.call={ on = "fight start", do = { summon = "Imp" }, when = "me.name == \'Uma\'" }'
    store, game = Store(tmp_path), play_session(rulebook("journey", "creature.Imp={hp=5}", call))
    store.add_session("audit", "journey", game.log(), outcome_of(game.state))
    with Database(store) as database:
        assert rows(database, "SELECT count(*) > 0 FROM events WHERE kind = 'join'") == [(True,)]
        names = "SELECT name FROM vitals UNION SELECT target FROM events WHERE kind = 'reward'"
        assert sorted(rows(database, names)) == [("Uma",), ("Vik",)]
