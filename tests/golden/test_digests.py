"""The bundled scenarios' digests, which cover every byte of every event.

Only a change to the rules, to greedy or to a scenario may move one. Then put the new one here, and
say in the commit why results have changed.
"""

import pytest

from engine.scenario.load import bundled_names
from tests.seed_one import playtest_from_seed_1

DIGESTS = {
    "5e-day": "ecf7cd6e8097790d8c35e555b20683f5",
    "5e-dragon": "3342ea11a455975105bf172ba101a920",
    "5e-goblins": "6066c2dc011946bc01036de288fc650e",
    "aubaine-day": "2b4644273612fe85a2451780a5c1f017",
    "caravan": "b2da31595262a6f82e702a7270e01c89",
    "rings-ambush": "a4fefc7e45baddd4be7d9d99b7b69ea5",
    "rings-boss": "7c5a2449a4207e9da1c5d768e48d3e53",
    "rings-mirror": "fc1289da6b67aae54ea5091d526206d0",
    "ruins-oasis": "aa4323510bb9b2d906ed0c628d4fffec",
}


@pytest.mark.parametrize("name", bundled_names())
def test_sessions_from_seed_1(desk, tmp_path_factory, name):
    played, _ = playtest_from_seed_1(desk, tmp_path_factory, name)
    assert played["digest"] == DIGESTS[name]
