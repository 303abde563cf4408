"""The agents are characters, and a step is one command."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]
from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped]

from actors.character import MOST_COMMANDS
from actors.memory import Memory
from actors.policies.bots import read_bots
from actors.policies.registry import make_policies
from actors.view import View
from engine import limits
from engine.dice import session_seed
from engine.kernel.game import Game
from engine.story import draw_map
from events.command import Command
from events.errors import TurnwrightError
from turnwright.api.arguments import Settings, as_assignments, as_overrides
from turnwright.api.scenarios import Scenario, as_source
from turnwright.operations.experiments.variants import Subject, chosen_team
from turnwright.operations.playtest import new_seed
from turnwright.pettingzoo.actions import ActionTable
from turnwright.pettingzoo.observations import feature_names, features

_LARGEST = limits.NUMBER * limits.ROUNDS


def env(scenario: Scenario = "rings-mirror", **options: Any) -> AECEnv:
    """An `Environment`, with PettingZoo's check that it is reset before use."""
    return OrderEnforcingWrapper(Environment(scenario, **options))


class Environment(AECEnv):  # type: ignore[misc]
    metadata = {"name": "turnwright_v0", "render_modes": ["ansi"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self,
        scenario: Scenario = "rings-mirror",
        *,
        teams: Collection[str] | None = None,
        policies: Mapping[str, str] | None = None,
        overrides: Settings | None = None,
        render_mode: str | None = None,
    ) -> None:
        """The members of `teams` are the agents. Policies play the rest, and all between fights."""
        super().__init__()
        seats = as_assignments(policies)
        self._rules = rules = Subject(as_source(scenario), as_overrides(overrides), seats).rules()
        self._bots = read_bots(seats)
        named = [teams] if isinstance(teams, str) else teams or rules.scenario.team
        chosen = [chosen_team(rules, team) for team in named]
        self._table = ActionTable(rules)
        self._seed, self._session = new_seed(), -1
        self.render_mode = render_mode
        self.possible_agents = [name for name, each in rules.sheets.items() if each.team in chosen]
        self.action_meanings = self._table.slots
        self.feature_names = feature_names(rules)
        count = len(self.action_meanings)
        self.action_spaces = {name: spaces.Discrete(count) for name in self.possible_agents}
        self.observation_spaces = {
            name: spaces.Dict(
                observation=spaces.Box(-_LARGEST, _LARGEST, (len(self.feature_names),)),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for name in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Sessions follow one another as in a playtest with that seed."""
        self._seed, self._session = (self._seed, self._session + 1) if seed is None else (seed, 0)
        self._game = Game(self._rules, session_seed(self._seed, self._session)).begin()
        self._policies = make_policies(self._rules, self._bots)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {name: {} for name in self.agents}
        self._play_on()

    def observe(self, agent: str) -> dict[str, Any]:
        mask = np.zeros(len(self.action_meanings), np.int8)
        if agent == self._game.state.decider:
            mask[list(self.commands)] = 1
        return {"observation": features(self._game.state, agent), "action_mask": mask}

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None or int(action) not in self.commands:
            raise TurnwrightError(f"{agent} cannot take action {action} now: see the action mask.")
        self._cumulative_rewards[agent] = 0
        self._game.submit(self.commands[int(action)])
        self._play_on()

    def render(self) -> str | None:
        return draw_map(self._game.state) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _play_on(self) -> None:
        """Until an agent must choose, or the session is over."""
        game, state = self._game, self._game.state
        # What each legal action stands for, for the agent whose step it is.
        self.commands: dict[int, Command] = {}
        while name := state.decider:
            view = View(state, name, Memory(game, name))
            if len(state.taken) >= MOST_COMMANDS and not state.offer:
                game.submit(view.default())
            elif view.fighting and name in self.agents:
                others = (each for each in state.characters.values() if each.name != name)
                spots = {each.name: each.at for each in others if each.at}
                self.agent_selection, self.commands = name, self._table.legal(view, spots)
                return
            elif not isinstance(choice := self._policies[name].choose(view), Command):
                raise TurnwrightError(f"The policy of {name} chose {choice!r}, not a command.")
            elif game.submit(choice):
                game.submit(view.default())
        for name in self.agents:
            self.terminations[name] = True
            if state.winner is not None:
                self.rewards[name] = 1 if self._rules.sheets[name].team == state.winner else -1
        self._accumulate_rewards()
