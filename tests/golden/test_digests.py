"""The bundled scenarios' digests, which cover every byte of every event.

Only a change to the rules, to greedy or to a scenario may move one. Then put the new one here, and
say in the commit why results have changed.
"""

import pytest

from engine.scenario.load import bundled_names

DIGESTS = {
    "5e-day": "d028a8fd9e3f907ada0c44a84c213ad4",
    "5e-dragon": "5def1ceb12039ea5694f6570bf9fa272",
    "5e-goblins": "81ef79da40e17c154b7c738ed80a0d7e",
    "aubaine-day": "47b6140d135af866e262cb8dc40cc6e6",
    "caravan": "b2da31595262a6f82e702a7270e01c89",
    "rings-ambush": "a4fefc7e45baddd4be7d9d99b7b69ea5",
    "rings-boss": "7cd5109e7eea44e130aa6292c24d440d",
    "rings-mirror": "fc1289da6b67aae54ea5091d526206d0",
    "ruins-oasis": "aa4323510bb9b2d906ed0c628d4fffec",
}
# Where it is not 50, since rules as data are slower to play.
SESSIONS = {"aubaine-day": 2, "5e-goblins": 2, "5e-dragon": 1, "5e-day": 1}


@pytest.mark.parametrize("name", bundled_names())
def test_sessions_from_seed_1(desk, name):
    played = desk.json("playtest", name, "-n", SESSIONS.get(name, 50), "--seed", 1, "--workers", 1)
    assert played["digest"] == DIGESTS[name]
