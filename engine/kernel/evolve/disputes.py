"""Applies the events of `events.kinds.disputes`. An audit's other remarks change nothing."""

import copy
import json

from engine.kernel.evolve.registry import applies
from engine.kernel.state import State
from engine.scenario.overrides import apply_override
from events.kinds.disputes import DATA_TABLES, Doubted, OptionsChanged


@applies(OptionsChanged)
def _options_changed(state: State, event: OptionsChanged) -> None:
    from engine.scenario.load import load_logged  # Loading needs the games, which need this.

    scenario = copy.deepcopy(state.rules.resolved)
    for name, value in event.options.items():
        group, _, key = name.partition(".")
        if group in DATA_TABLES and "." in key:
            apply_override(scenario, f"{name}={json.dumps(value, ensure_ascii=False)}")
        else:
            scenario["options"].setdefault(group, {})[key] = value
    state.rules = load_logged(scenario)


@applies(Doubted)
def _doubted(state: State, event: Doubted) -> None:
    key = (state.characters[event.target].name, event.field)
    state.doubts = {other: area for other, area in state.doubts.items() if other != key}
    if event.in_doubt:
        state.doubts[key] = event.area
