import shlex

import pytest

from actors.workers import Workers
from analytics.database import Database
from analytics.findings import inquiry
from events.store import Store
from tests.running import batch_of, duel, start_playtest

NO_TALK = 'options.core.disabled=["surrender"]'
SUDDEN_DEATH = "ability.sword.damage=20"
HARMLESS = {"surprising", "longest", "shortest", "never_fired", "useless_action"}
DEBATE = """
game.name = "debate"
board.size = [4, 3]
team = { red = { players = true }, blue = {} }
ability.argue = { range = 9, damage = 2 }
character.Ada = { team = "red", at = [0, 1], hp = 20, abilities = ["argue"] }
character.Bo = { team = "blue", at = [3, 1], hp = 20, abilities = ["argue"] }
"""


def follow(desk, finding, *words):
    """Types a finding's command."""
    program, *arguments = shlex.split(finding["command"])
    assert program == "turnwright"
    return desk.run(*arguments, *words)[0]


@pytest.mark.parametrize("seed", range(2))
def test_a_fair_fight_raises_no_alarm(found, seed):
    # With one feeble blow a turn, having the first of some fifty hardly counts.
    long = ("character.Ash.hp=30", "character.Birch.hp=30", "options.rings.actions=1")
    assert set(found("duel.toml", NO_TALK, *long, sessions=60, seed=seed)) <= HARMLESS


@pytest.mark.parametrize("scenario", ["rings-ambush", "ruins-oasis", "caravan", "exhaustion"])
def test_every_finding_can_be_followed_up(desk, play, scenario):
    results = play(scenario, sessions=4)
    findings = results["findings"]
    assert findings == desk.json("findings")["findings"]
    assert findings == sorted(findings, key=lambda finding: -finding["weight"])
    assert {"longest", "shortest"} <= {finding["kind"] for finding in findings}
    text, _ = desk.run("results")
    for finding in findings:
        assert finding["text"] in text
    # A user's query takes a process of its own, so they are asked as one.
    counts = ", ".join(f"(SELECT count(*) FROM ({finding['sql']}))" for finding in findings)
    assert all(desk.json("sql", f"SELECT [{counts}] AS rows")[0]["rows"])
    for finding in findings:
        options = ("-n", 1, "--workers", 1) if finding["status"] == "suspicion" else ()
        assert follow(desk, finding, *options)


def test_findings_do_not_depend_on_how_the_sessions_were_shared_out(desk):
    texts = []
    for workers in (1, 2):
        results = desk.json("playtest", "rings-ambush", "-n", 20, "--seed", 1, "--workers", workers)
        texts.append(str(results["findings"]).replace(results["run"], ""))
    assert texts[0] == texts[1]


def test_the_notable_sessions_are_the_extremes(desk, found):
    findings = found("duel.toml", NO_TALK, "character.Ash.hp=14", sessions=100)
    sessions = {row["session"]: row for row in desk.json("sql", "FROM sessions")}
    rounds = [row["rounds"] for row in sessions.values()]
    assert sessions[findings["longest"]["session"]]["rounds"] == max(rounds)
    assert sessions[findings["shortest"]["session"]]["rounds"] == min(rounds)
    assert sessions[findings["surprising"]["session"]]["winner"] == "blue"


def test_the_first_blow_wins_a_sudden_death(found):
    finding = found("duel.toml", NO_TALK, SUDDEN_DEATH, sessions=60)["first_mover"]
    assert (finding["status"], finding["title"]) == ("confirmed", "Moving first is an advantage")


def test_a_fixed_order_between_equals_is_only_a_suspicion(desk, found):
    finding = found("duel.toml", NO_TALK, SUDDEN_DEATH, "character.Ash.initiative=1")["first_mover"]
    assert finding["status"] == "suspicion"
    assert "Wins for red fall" in follow(desk, finding, "-n", 60, "--seed", 1, "--workers", 1)


def test_a_stronger_team_that_goes_first_is_not_put_down_to_that(found):
    assert "first_mover" not in found(
        "duel.toml", "character.Ash.initiative=1", "character.Ash.hp=30"
    )


def test_a_stalemate_is_told_from_a_low_cap(found):
    armour = ("character.Ash.layers=9", "character.Birch.layers=9", "options.core.round_cap=6")
    stuck = found("duel.toml", NO_TALK, *armour)["stalemate"]
    assert "30 of 30 fights" in stuck["text"]
    assert "nobody was hurt in the last 6 rounds" in stuck["text"]
    sturdy = ("character.Ash.hp=99", "character.Birch.hp=99", "options.core.round_cap=4")
    assert "a higher cap" in found("duel.toml", NO_TALK, *sturdy)["stalemate"]["text"]


def test_what_never_fired_is_listed(found):
    stick = 'ability.stick={kind = "attack", roll = ["nothing"]}'
    evidence = found("duel.toml", stick, 'character.Ash.abilities=["sword", "stick"]')[
        "never_fired"
    ]["evidence"]
    assert evidence["abilities"] == ["stick"]
    assert "rings.heal" in evidence["rules"]
    # One fired, one only ever forbids, and one belongs to campaigns.
    assert not {"rings.attack", "core.range", "aubaine.rest"} & set(evidence["rules"])


def test_captives_are_not_counted_as_idle(found):
    waiting = 'team.brigands.tactics=[{action = "end", when = "\'surrendered\' in me.statuses"}]'
    assert "idle" not in found("surrender", waiting, 'options.core.disabled=["convince"]')


def test_a_sample_is_stated_and_is_the_first_sessions(found, monkeypatch):
    whole = found("resuscitation", sessions=12)["loop"]
    monkeypatch.setattr(inquiry, "SAMPLE", 12)
    sampled = found("resuscitation", sessions=40)["loop"]
    assert sampled["text"] == f"{whole['text']} From the first 12 sessions."


def test_a_sample_is_stated_when_an_unfinished_run_has_skipped_ahead(desk, monkeypatch):
    store = Store(desk.store_path)
    test = start_playtest(store, duel(), sessions=100, seed=1)
    batches = [batch_of(duel(), part, run=test.run.id) for part in (range(3), range(50, 52))]
    with Workers(1) as workers:
        for segment in workers.play(batches):
            test.publish(segment)
    monkeypatch.setattr(inquiry, "SAMPLE", 12)
    with Database(store) as database:
        asking = inquiry.Inquiry(database, store.run("latest"), duel())
        assert asking.scope == " From the first 3 sessions."


def test_an_action_is_dominant_only_after_a_paired_run_without_it(desk, found):
    findings = found("surrender", "options.core.round_cap=10")
    suspicion, run = findings["dominant_action"], findings["longest"]["session"].partition("-")[0]
    assert suspicion["status"] == "suspicion"
    assert suspicion["title"] == "'surrender' may be dominant for tactics"

    def now():
        findings = desk.json("findings", run)["findings"]
        return next(finding for finding in findings if finding["kind"] == "dominant_action")

    # Neither another scenario nor too few sessions settles it.
    follow(desk, suspicion, "-n", 8, "--workers", 1, "--set", "character.Envoy.hp=11")
    assert now() == suspicion
    follow(desk, suspicion, "-n", 1, "--workers", 1)
    assert now()["status"] == "suspicion"
    follow(desk, suspicion, "-n", 10, "--seed", 1, "--workers", 1)
    assert (now()["status"], now()["title"]) == ("confirmed", "'surrender' is dominant for tactics")
    assert "wins for envoys fall" in now()["text"]
    assert "Wins for envoys fall" in follow(desk, now())


def test_settling_confirms_a_useless_action(desk, found):
    suspicion = found("duel.toml", NO_TALK, sessions=60)["useless_action"]
    assert suspicion["status"] == "suspicion"
    findings = desk.json("findings", "--settle", "-n", 160, "--workers", 1)["findings"]
    settled = next(each for each in findings if "yield" in each["evidence"].get("actions", ()))
    assert settled["status"] == "confirmed"
    assert settled["title"].endswith("useless to greedy")
    assert "160 paired sessions" in settled["text"]


@pytest.mark.parametrize("speed", [0, 1])
def test_a_move_is_suspected_only_where_someone_can_go_somewhere(found, tmp_path, speed):
    (tmp_path / "debate.toml").write_text(DEBATE, encoding="utf-8")
    finding = found("debate.toml", f"game.speed={speed}").get("useless_action")
    assert bool(finding and "move" in finding["evidence"]["actions"]) == bool(speed)


def test_a_suspect_that_the_game_does_not_miss_is_cleared(desk, found):
    # The spell is a twin of the blade that they fall back on, and never fails.
    findings = found(
        "prayer",
        "ability.smite.cost=0",
        'ability.blade={kind = "attack", roll = ["power"], damage = 1, range = 30}',
        'character.Ilu.abilities=["smite", "blade"]',
        "character.Ilu.stats.power=12",
        "character.Statue.hp=9",
        'team.temple.tactics=[{action = "cast", target = "Statue", using = ["smite"]}, '
        '{action = "attack", target = "Statue"}, {action = "end"}]',
        "options.ruins.actions=1",
    )
    assert findings["dominant_action"]["status"] == "suspicion"
    settled = desk.json("findings", "--settle", "-n", 100, "--workers", 1)["findings"]
    [finding] = [each for each in settled if each["kind"] == "dominant_action"]
    assert (finding["status"], finding["title"]) == (
        "fact",
        "'cast' is not dominant for tactics after all",
    )


@pytest.mark.parametrize("name", ["plain", "D'Arc", "$(reboot)", 'a"b', "`x`", "a\\b"])
def test_a_name_in_a_command_stays_one_inert_word(name):
    quoted = inquiry.quoted(name)
    assert shlex.split(quoted) == [name]
    assert quoted.startswith("'") or not set(name) & set("$`")


def test_a_bot_that_goes_wrong_comes_first_and_is_named_again_to_settle_a_suspicion(desk):
    (desk.folder / "typo.py").write_text(
        "class Bot:\n  def choose(self, view): view.me['hitpoints']"
    )
    results = desk.playtest(60, "--policy", "red=typo.py:Bot")
    first, *others = results["findings"]
    lost = results["forfeits"][0]["turns"]
    assert (first["kind"], first["title"]) == (
        "forfeit",
        f"typo.py:Bot went wrong, and lost {lost} turns",
    )
    assert "KeyError('hitpoints')" in first["text"]
    assert "KeyError('hitpoints')" in follow(desk, first)

    suspicion = next(each for each in others if each["status"] == "suspicion")
    assert "sessions on the same dice" in follow(desk, suspicion, "-n", 2, "--workers", 1)
