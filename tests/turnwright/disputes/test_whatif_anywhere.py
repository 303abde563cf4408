"""Any change at any row of any table log: a clear error, or a true story and a sound branch."""

import random
from functools import cache

import pytest

from engine.audit.run import audit
from engine.kernel.candidates import candidates
from events.errors import TurnwrightError
from tests.support import rulebook
from tests.tables import replay_of, stored, wild_rows
from turnwright.operations.replay import replay
from turnwright.operations.verify import verify
from turnwright.operations.whatif import whatif

OPTIONS = {
    "squares": ("rings.hit_face=6", "rings.actions=2", "rings.base_speed=1", "core.round_cap=1"),
    "sands": ("ruins.text=fr", "ruins.actions=4", "ruins.exhausted_at=5", "ruins.repeats=1"),
    "journey": ("rings.hit_face=2", "aubaine.short_rests=0", "core.disabled=['attack']"),
}


@pytest.mark.parametrize("scenario", OPTIONS)
@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(1, 15))]
)
def test_a_what_if_anywhere(store, scenario, seed):
    rules, chance = rulebook(scenario, "options.core.round_cap=12"), random.Random(seed)
    game = audit(rules, wild_rows(rules, seed, 30), apply=seed % 2 == 0).game
    sessions, log, made = [stored(store, game)], replay_of(game), 0

    @cache
    def real_story(session, viewer):
        story = replay(store, session, viewer=viewer)["story"]
        return {(line["seq"], line["words"]) for line in story}

    for _ in range(12):
        session, seq = chance.choice(sessions), chance.randrange(1, len(game.events))
        state = log.state(seq - 1)
        others = candidates(state, state.active) if state.active else [None]
        option = {"overrides": [f"options.{chance.choice(OPTIONS[scenario])}"]}
        change = chance.choice([{}, option, option, {"command": chance.choice(others)}])
        viewer = chance.choice(["GM", "GM", "GM", next(iter(rules.sheets))])
        try:
            result = whatif(
                store, session, seq=seq, count=bool(state.active), viewer=viewer, **change
            )
        except TurnwrightError:
            continue
        made += 1
        sessions += [result["session"]] * (len(sessions) < 2)
        if result["change"] != "violation":
            told = {(line["seq"], line["words"]) for line in result["original"]["story"]}
            assert told <= real_story(session, viewer)
    assert made and verify(store)["faults"] == []
