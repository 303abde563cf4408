"""The bundled scenarios' digests, which cover every byte of every event.

Only a change to the rules, to greedy or to a scenario may move one. Then put the new one here, and
say in the commit why results have changed.
"""

import pytest

from engine.scenario.load import bundled_names

DIGESTS = {
    "aubaine-day": "2e347d8d95bab2b18f6111e685aa190c",
    "caravan": "b2da31595262a6f82e702a7270e01c89",
    "rings-ambush": "a4fefc7e45baddd4be7d9d99b7b69ea5",
    "rings-boss": "7cd5109e7eea44e130aa6292c24d440d",
    "rings-mirror": "fc1289da6b67aae54ea5091d526206d0",
    "ruins-oasis": "aa4323510bb9b2d906ed0c628d4fffec",
}
# Where it is not 50. Each of these sessions is six fights.
SESSIONS = {"aubaine-day": 3}


@pytest.mark.parametrize("name", bundled_names())
def test_sessions_from_seed_1(desk, name):
    played = desk.json("playtest", name, "-n", SESSIONS.get(name, 50), "--seed", 1, "--workers", 1)
    assert played["digest"] == DIGESTS[name]
