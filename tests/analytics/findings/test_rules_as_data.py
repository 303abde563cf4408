"""Findings about a scenario's own rules, and the others' silence about what is no fault."""

import shlex

import pytest

from engine.kernel.replay import outcome_of
from events.store import Store
from tests.engine.effects.support import Yard
from tests.support import SCENARIOS

CIRCUS = str(SCENARIOS / "circus.toml")
FIGHT = (
    'options.core.disabled=["surrender", "examine"]',
    'team.red={ tactics = [{ action = "attack" }] }',
    'team.blue={ tactics = [{ action = "attack" }] }',
)
MIGHTY = 'rule.mighty={ on = "dealing damage", when = "me.name == \'Ash\'", do = { add = 9 } }'
IDLE = 'rule.fireproof={ do = { immune = "burning" } }'
ECHO = (
    'rule.ping={ on = "damaged", do = { heal = 9, on = "me" } }',
    'rule.pong={ on = "healed", do = { damage = 1, on = "me" } }',
    "options.core.round_cap=2",
)


def follow(desk, finding, *more):
    return desk.json(*shlex.split(finding["command"])[1:], *more)


def test_each_rule_is_weighed_by_the_command_that_the_findings_give(desk, found):
    before = found("duel.toml", *FIGHT, MIGHTY, IDLE)["rule_not_measured"]
    assert "not known whether rule.fireproof ever made a difference" in before["text"]
    after = {
        each["kind"]: each for each in follow(desk, before, "-n", 40, "--workers", 1)["findings"]
    }
    assert "rule_not_measured" not in after
    assert (
        after["rule_changes_nothing"]["title"] == "Switching off rule.fireproof changed no session"
    )
    worth = after["rule_worth"]
    wins = worth["evidence"]["rules"]["rule.mighty"]["wins"]
    assert wins["high"] < 0
    assert (
        worth["title"]
        == f"Without rule.mighty, red wins {-100 * wins['mean']:.0f} points less often"
    )
    assert follow(desk, worth)["variants"][0]["difference"]["red"] == wins


def test_a_rule_that_changes_events_and_no_result_is_not_said_to_change_nothing(desk, play):
    cosmetic = 'rule.strut={ on = "fight end", do = { temp_hp = 1, on = "me" } }'
    run = play("duel.toml", *FIGHT, cosmetic, sessions=3)["run"]
    desk.json("compare", run, "--vs", "rule.strut.enabled=false", "-n", 5, "--workers", 1)
    kinds = [each["kind"] for each in desk.json("findings", run)["findings"]]
    assert [kind for kind in kinds if kind.startswith("rule_")] == ["rule_within_chance"]


def test_what_never_went_off_is_named_and_is_not_worth_a_trial(desk, found):
    late = 'rule.late={ on = "turn start", when = "round > 900", do = { heal = 1 } }'
    off = 'rule.off={ enabled = false, on = "rest", do = { heal = 1 } }'
    findings = found("duel.toml", *FIGHT, late, off, sessions=3)
    assert (
        findings["rule_never_fired"]["text"] == 'rule.late waits for "turn start" when round > 900.'
    )
    assert follow(desk, findings["rule_never_fired"])["own_rules"][0]["went_off"] == 0
    assert "rule_not_measured" not in findings
    assert "core.use" not in findings["never_fired"]["evidence"]["rules"]


def test_a_reaction_that_is_always_declined_is_named(desk):
    scene = Yard('rule.wince = { on = "damaged", reaction = true, do = { heal = 1 } }')
    scene.play(*("Ann,attack,Rex,sword,,6 1 1", "Rex,decline") * 2)
    Store(desk.store_path).add_session("audit", "yard", scene.game.log(), outcome_of(scene.state))
    findings = desk.json("findings")["findings"]
    [finding] = [each for each in findings if each["kind"] == "reaction_never_taken"]
    assert finding["text"].startswith("It was offered to Rex 2 times")
    assert follow(desk, finding)


@pytest.mark.parametrize(
    "words", [["results"], ["findings"], ["compare", "--vs", "rule.ping.enabled=false"]]
)
def test_a_loop_is_reported_loudly(desk, play, words):
    results = play("duel.toml", *FIGHT, *ECHO, sessions=3)
    [loop] = results["loops"]
    assert (loop["rules"], loop["sessions"]) == (["rule.ping", "rule.pong"], 3)
    playing = ["-n", 3, "--seed", 1, "--workers", 1] if words[1:] else []
    words = [*words, results["run"], *playing]
    said = "3 sessions, rule.ping and rule.pong kept setting each other off"
    assert said in str(desk.json(*words))
    assert said in " ".join(desk.run(*words)[1].split())


def test_a_sound_data_game_raises_no_alarm(play):
    """Saves, summons, a resisted area, answers and split moves could each pass for a fault."""
    hopeless = "ability.flare.save=1d20 >= 99", "options.core.round_cap=200"
    kinds = {each["kind"] for each in play(CIRCUS, *hopeless, sessions=20)["findings"]}
    assert kinds == {"idle", "rule_not_measured", "surprising", "longest", "shortest"}


def test_abilities_that_are_nobodys_are_not_said_never_to_have_fired(found):
    late = 'on = "turn start", when = "round > 900"'
    owners = ("rule", "trait", "status", "ability", "held")
    findings = found(
        "duel.toml",
        *FIGHT,
        *(f"ability.of-{each}={{ damage = 1 }}" for each in owners),
        *(f'{each}.spare={{ {late}, do = {{ use = "of-{each}" }} }}' for each in owners[:3]),
        'ability.spare={ do = { use = "of-ability" } }',
        f'trait.held={{ {late}, do = {{ use = "of-held" }} }}',
        'character.Ash.traits=["held"]',
        sessions=3,
    )
    idle = findings["never_fired"]["evidence"]["abilities"]
    assert [name for name in idle if name.startswith(("of-", "spare"))] == ["of-rule", "of-held"]
    said = findings["rule_never_fired"]["text"]
    assert "Nobody has trait.spare." in said and "trait.held waits for" in said


@pytest.mark.parametrize(("when", "is_idle"), [("", False), (', when = "round < 9"', True)])
def test_an_object_is_not_said_to_be_idle(found, when, is_idle):
    inert = f'trait.inert={{ do = {{ forbid = "everything" }}{when} }}'
    findings = found("duel.toml", *FIGHT, inert, 'character.Ash.traits=["inert"]', sessions=3)
    assert ("idle" in findings) == is_idle


def test_points_that_decide_the_fight_may_pile_up(found):
    scoring = (
        *(*FIGHT, "character.Ash.hp=99", "options.core.round_cap=6", "resource.points={}"),
        'rule.scoring={ on = "turn start", do = { restore = { points = 3 } } }',
        'rule.stamina={ on = "turn start", do = { heal = 99 } }',
    )
    decision = 'rule.decision={ on = "round end", when = "points > 15", do = { victory = true } }'
    assert "unbounded_resource" in found("duel.toml", *scoring, sessions=3)
    assert "unbounded_resource" not in found("duel.toml", *scoring, decision, sessions=3)
