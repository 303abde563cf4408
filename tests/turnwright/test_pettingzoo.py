import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from turnwright import TurnwrightError
from turnwright.pettingzoo import env

SHORT = {"options.core.round_cap": 2}
# PettingZoo's advice on naming agents and on dictionaries of observations.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


@pytest.mark.parametrize(
    ("scenario", "teams"), [("rings-mirror", None), ("ruins-oasis", None), ("caravan", ["guards"])]
)
def test_pettingzoos_own_checks(scenario, teams):
    api_test(env(scenario, teams=teams, overrides=SHORT), num_cycles=20)
    seed_test(lambda: env(scenario, teams=teams, overrides=SHORT), num_cycles=30)


def test_the_mask_is_the_legal_commands_and_losing_is_punished():
    table = env("rings-mirror", teams=["red"])
    table.reset(seed=1)
    meanings, rewards = table.unwrapped.action_meanings, {}
    for agent in table.agent_iter():
        observation, rewards[agent], over, _, _ = table.last()
        legal = {meanings[n].action: n for n in np.flatnonzero(observation["action_mask"])}
        assert {command.action for command in table.unwrapped.commands.values()} == set(legal)
        table.step(None if over else legal["end"])
    assert rewards == dict.fromkeys(["Rowan", "Rue", "Rhea", "Remy"], -1)


def test_observations_hide_what_the_rules_hide():
    rows = []
    for hp in (22, 7919):
        table = env("rings-mirror", overrides={"character.Bruno.hp": hp})
        table.reset(seed=1)
        rows.append([table.observe(name)["observation"].tolist() for name in ("Rue", "Bree")])
    assert rows[0][0] == rows[1][0]
    assert rows[1][1][table.unwrapped.feature_names.index("Bruno.hp")] == 7919


def test_a_masked_action_is_an_error():
    table = env()
    table.reset(seed=1)
    with pytest.raises(TurnwrightError, match="action mask"):
        table.step(int(np.argmin(table.last()[0]["action_mask"])))


def test_agents_answer_offers_aim_areas_and_are_summoned():
    table = env("rings-boss", teams=["forge"], overrides={"options.core.round_cap": 4})
    api_test(table, num_cycles=20)
    table.reset(seed=1)
    inner, done = table.unwrapped, set()
    for agent in table.agent_iter():
        observation, _, over, _, _ = table.last()
        if over:
            table.step(None)
            continue
        legal = {(each.action, *each.using): n for n, each in inner.commands.items()}
        is_asked = observation["observation"][inner.feature_names.index("asked.reaction")]
        assert bool(is_asked) == (("decline",) in legal) == (("end",) not in legal)
        wanted = [("react", "riposte"), ("use", "call"), ("use", "flame-wave"), ("end",)]
        best = next(each for each in wanted if each in legal)
        done.add((agent, best[-1]))
        table.step(legal[best])
    assert done >= {("Matriarch", "riposte"), ("Matriarch", "flame-wave"), ("Ember 1", "end")}
