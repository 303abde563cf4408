"""The bundled scenarios' digests, which cover every byte of every event.

Only a change to the rules, to greedy or to a scenario may move one. Then put the new one here, and
say in the commit why results have changed.
"""

import pytest

from engine.scenario.load import bundled_names

DIGESTS = {
    "5e-day": "307b886d343202cc86f6cce3763e1521",
    "5e-dragon": "05b774ecf4281b39bd831061799d7ce0",
    "5e-goblins": "aa6d0f9f99297673750b7452f5ca72a5",
    "aubaine-day": "28745c6d5b16ccd538393c6fafe7f90e",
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
