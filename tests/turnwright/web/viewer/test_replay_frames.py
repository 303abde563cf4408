import base64
import gzip
import json
import re

import pytest

from engine.kernel.knowledge import snapshot
from engine.kernel.replay import Replay, outcome_of
from engine.scenario.load import load, load_text
from events.command import GM, Command
from events.store import Store
from tests.support import play_session
from tests.tables import audited, replay_of
from tests.turnwright.web.live.clients import ORC, duel
from tests.turnwright.web.live.test_secrets import HIDDEN
from turnwright.web.viewer.replay_frames import FrameReader
from turnwright.web.viewer.standalone import standalone


@pytest.mark.parametrize(
    ("scenario", "viewer"),
    [("rings-ambush", GM), ("rings-ambush", "Asha"), ("rings-ambush", None), ("ruins-oasis", GM)],
)
def test_the_frames_changes_add_up_to_the_replayers_state_at_every_event(scenario, viewer):
    # Random play examines and convinces, which changes what a viewer knows.
    rules = load(scenario)
    changes = [f"team.{team}.policy=random" for team in rules.scenario.team]
    game = play_session(load(scenario, [*changes, "options.core.round_cap=4"]), 3)
    game.submit(Command(GM, "undo"))
    replay = Replay(game.log())
    reader = FrameReader(replay.rules, replay.events, lambda state: viewer, since=5)
    first, rest = reader.read(20), reader.read(10_000)
    shown = json.loads(json.dumps(first.state))
    steps = first.steps + rest.steps
    assert [step.seq for step in steps] == list(range(5, len(replay.events)))
    for step in steps:
        for name, fields in step.changes.get("characters", {}).items():
            shown["characters"][name] |= fields
        shown |= {key: value for key, value in step.changes.items() if key != "characters"}
        expected = snapshot(replay.state(step.seq), viewer)
        for name, portrait in expected.pop("characters").items():
            assert shown["characters"][name].items() >= portrait.items()
        assert shown.items() >= expected.items()


def test_the_frames_mark_a_drawn_spot_until_the_table_gives_the_real_one():
    replay = replay_of(
        audited("Ila,end", "GM,set,Boar,at=4 4", overrides=["Boar.at=[3, 3, 5, 4]"]).game
    )
    frames = FrameReader(replay.rules, replay.events, lambda state: "Ila").read(100)
    marked = [step.changes["unplaced"] for step in frames.steps if "unplaced" in step.changes]
    assert marked == [["Boar"], []]


def test_a_file_for_one_character_holds_nothing_hidden_from_them(tmp_path):
    store = Store(tmp_path)
    game = play_session(load_text(duel(3), "duel", ["options.core.disabled=['examine']"]))
    stored = store.load(store.add_session("playtest", "duel", game.log(), outcome_of(game.state)))

    def contents(viewer):
        html = standalone(stored, viewer).decode()
        packed = re.search(r'type="application/gzip">(.*?)<', html)[1]
        assert ORC not in html
        return html.replace(packed, "") + gzip.decompress(base64.b64decode(packed)).decode()

    assert HIDDEN.search(contents(GM)) and HIDDEN.search(contents(ORC))
    assert not HIDDEN.search(contents("Asha")) and game.seed.hex() not in contents("Asha")
