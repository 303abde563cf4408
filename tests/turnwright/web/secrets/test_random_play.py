"""Random play and wild rows reach events and refusals that no script thinks of."""

import json

import pytest

from engine.audit.run import audit
from engine.explain import explain
from engine.scenario.load import load
from events.command import GM, Command, Details
from tests.running import SOAK
from tests.support import play_session
from tests.tables import replay_of, wild_rows
from tests.turnwright.web.secrets.marks import SCENARIO, marks_in
from turnwright.web.viewer.replay_frames import FrameReader

pytestmark = pytest.mark.soak
SEEDS = range(40 if SOAK else 2)
SOLE_MEMBERS = {"gaolers": "Warden", "zebra cult": "Zebra King"}


def assert_nobody_is_named_early(game):
    replay = replay_of(game)
    arrivals = {}
    for seq, event in enumerate(replay.events):
        if event.kind == "enter" or (event.kind == "ruling" and event.field == "at"):
            arrivals.setdefault(event.target, seq)
    teams = {team: arrivals.get(name) for team, name in SOLE_MEMBERS.items()}
    names = {name: arrivals.get(name) for name in replay.rules.staged} | teams
    for viewer in ("Asha", None):
        film = FrameReader(replay.rules, replay.events, lambda state, v=viewer: v).read(10_000)
        shown = [(-1, film.state), *((s.seq, [s.event, s.text, s.changes]) for s in film.steps)]
        shown += [(action["last"], action) for action in explain(replay, None, viewer)]
        for seq, part in shown:
            text = json.dumps(part)
            early = [
                n for n, since in names.items() if (since is None or seq < since) and n in text
            ]
            assert not early, text


@pytest.mark.parametrize("seed", SEEDS)
def test_random_play_names_nobody_early(seed):
    random = [f"character.{name}.policy=random" for name in ("Asha", "Bram", "Sentry", "Warden")]
    rules = load(SCENARIO, [*random, "ability.maul.damage=1", "character.Sentry.resolve=1"])
    assert_nobody_is_named_early(play_session(rules, seed))


@pytest.mark.parametrize("seed", SEEDS)
def test_wild_rows_name_nobody_early(seed):
    rules = load(SCENARIO)
    assert_nobody_is_named_early(audit(rules, wild_rows(rules, seed), apply=seed % 2 == 1).game)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_condition_or_refusal_tells_of_an_opponents_sheet(seed):
    rules = load(SCENARIO, ["character.Sentry.blocks_examine=true", "options.core.round_cap=50"])
    cast = {"Asha", "Bram", "Sentry"}
    rows = [row for row in wild_rows(rules, seed, 400) if {row.actor, *row.targets} <= cast]
    rows = [row for row in rows if row.action != "flee" and "okapi-kick" not in row.using]
    # Damage shows to everyone, and one that took all the HP would be the mark itself.
    rows = [row for row in rows if all(result.field != "hp" for result in row.details.result)]
    start = Command(GM, "fight", details=Details(line=1))
    wound = Command(GM, "set", ("Sentry",), ("hp=777800",), details=Details(line=1))
    replay = replay_of(audit(rules, [start, wound, *rows], apply=seed % 2 == 1).game)
    assert "the watch's sheets" in marks_in(json.dumps(explain(replay)))
    found = marks_in(json.dumps(explain(replay, None, "Asha")))
    assert {name: found[name] for name in found if name.startswith("the watch's")} == {}
