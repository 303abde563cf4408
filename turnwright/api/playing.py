"""The arguments that every function which plays sessions takes, and what follows from them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from attrs import evolve

from actors.policies.bots import read_bots
from actors.workers import Workers
from turnwright.api.arguments import Settings, Where, as_assignments, as_overrides, open_store
from turnwright.api.scenarios import Scenario, as_source
from turnwright.operations.experiments.variants import Subject
from turnwright.operations.playtest import PlaySettings


class Playing:
    def __init__(
        self,
        seed: int | None,
        policies: Mapping[str, str] | None,
        overrides: Settings | None,
        workers: int | None,
        cluster: str | None,
        time_limit: float | None,
        store: Where | None,
    ) -> None:
        self.policies, self.overrides = as_assignments(policies), as_overrides(overrides)
        self._seed = seed
        self._store = open_store(store)
        # Always processes, so that no event loop of the caller's is disturbed.
        self._workers = Workers(workers, isolated=True, cluster=cluster, time_limit=time_limit)

    def subject(self, scenario: Scenario) -> Subject:
        return Subject(as_source(scenario), self.overrides, self.policies)

    def subject_or_run(self, scenario: Scenario) -> Subject:
        return self.subject(scenario).or_run(self._store)

    @contextmanager
    def settings(
        self,
        sessions: int | None,
        until: float | None = None,
        policies: Sequence[str] = (),
        *,
        reuse: bool = False,
        stop_early: bool | None = None,
    ) -> Iterator[PlaySettings]:
        """Only a bot that was named may run: among its own policies, or these others."""
        bots = read_bots([*self.policies, *policies])
        with self._workers as pool:
            settings = PlaySettings(self._store, pool, sessions, self._seed, until, bots)
            yield evolve(settings, reuse=reuse, stop_early=stop_early)
