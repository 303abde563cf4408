"""Variants of a scenario, and the ways to write them on a command line."""

import json
import re
from collections.abc import Callable, Sequence
from copy import deepcopy
from decimal import Decimal
from pathlib import Path
from typing import Any, Self

from attrs import frozen

from engine.kernel.rulebook import Rulebook
from engine.scenario.documents import Document
from engine.scenario.keys import QUOTED, join_key, join_seat, split_key
from engine.scenario.load import bundled_names, load, load_data, load_text
from engine.scenario.overrides import split_override
from engine.scenario.rule_files import ON_DISK, RuleFiles
from events.errors import TurnwrightError, suggestion
from events.store import Run, Store
from turnwright.operations.playtest import with_policies
from turnwright.operations.results import rules_of

MOST_VARIANTS = 200

_NUMBER = r"\s*(-?\d{1,9}(?:\.\d{1,9})?)\s*"
_RANGE = re.compile(rf"{_NUMBER}\.\.{_NUMBER}(?::{_NUMBER})?")
_CHANGE = re.compile(rf"(?:{QUOTED}|[^;])+")


@frozen
class Pasted:
    """A scenario's text, and the only rule files that it or a change to it may name."""

    text: str
    source: str
    files: RuleFiles


@frozen
class Subject:
    """What an experiment varies: a file, a bundled name, data or a rulebook, and changes."""

    scenario: str | Rulebook | Pasted | Document
    overrides: Sequence[str] = ()
    policies: Sequence[str] = ()
    # Is shown the scenario and each `variant`, while it is still known what came from rule files.
    on_load: Callable[[Rulebook], None] | None = None

    @classmethod
    def of_run(
        cls, store: Store, run: Run, overrides: Sequence[str] = (), policies: Sequence[str] = ()
    ) -> Self:
        return cls(
            load_data(rules_of(store, run).resolved, f"{run.scenario}.toml"), overrides, policies
        )

    def named_run(self, store: Store) -> Run | None:
        """A name that is neither a file nor a bundled scenario may be a run's."""
        name = self.scenario
        if not isinstance(name, str) or Path(name).is_file() or name in bundled_names():
            return None
        is_run = name == "latest" or any(run.id == name for run in store.runs())
        return store.run(name) if is_run else None

    def or_run(self, store: Store) -> Self:
        """With a run's scenario in place of its name, if it names one."""
        run = self.named_run(store)
        return self.of_run(store, run, self.overrides, self.policies) if run else self

    def rules(self, changes: Sequence[str] = ()) -> Rulebook:
        """Each change is PATH=VALUE. One to a policy counts as `--policy`, and so has its way."""
        return self._changed(changes, None if changes else self.on_load)

    def _changed(
        self, changes: Sequence[str], on_load: Callable[[Rulebook], None] | None
    ) -> Rulebook:
        overrides = [*self.overrides, *(each for each in changes if not seatings([each]))]
        policies = [*self.policies, *seatings(changes)]
        source = self.scenario
        if isinstance(source, str):
            changed = load(source, overrides)
        elif isinstance(source, Pasted):
            changed = load_text(source.text, source.source, overrides, source.files)
        elif isinstance(source, Document):
            changed = load_data(deepcopy(source.data), source.source, overrides, files=ON_DISK)
        else:
            changed = load_data(source.resolved, f"{source.name}.toml", overrides, files=ON_DISK)
            changed.notes = (*source.notes, *changed.notes)
        if on_load:
            on_load(changed)
        return with_policies(changed, policies)

    def variant(self, text: str) -> tuple[str, Rulebook]:
        changes = read_changes(text)
        return "; ".join(changes), self._changed(changes, self.on_load)


def read_changes(text: str) -> list[str]:
    """One PATH=VALUE, or several with `;` between them."""
    changes = [part.strip() for part in _CHANGE.findall(text) if part.strip()]
    if not changes or not all("=" in change for change in changes):
        raise TurnwrightError(
            f"--vs {text[:80]}: write it as PATH=VALUE, such as character.Asha.hp=12, "
            "with ';' between the changes of one variant"
        )
    return changes


def seatings(changes: Sequence[str]) -> list[str]:
    """Those changes that name a policy, as `--policy` would have them."""
    seats = []
    for path, value in map(split_override, changes):
        table, *rest = split_key(path)[0]
        if table in ("team", "character") and len(rest) > 1 and rest[-1] == "policy":
            seats.append(join_seat(".".join(rest[:-1]), value))
    return seats


@frozen
class ValueRange:
    """Evenly spaced numbers. They are decimals, so that 0.1 and 0.2 make 0.3."""

    first: Decimal
    step: Decimal
    count: int

    def __getitem__(self, place: int) -> float:
        value = self.first + place * self.step
        return int(value) if value == int(value) else float(value)


def read_span(text: str) -> ValueRange | None:
    """LOW..HIGH or LOW..HIGH:STEP. The step is one of the last decimal place, unless given."""
    if dashed := re.fullmatch(r"\s*(\d+)\s*[-–]\s*(\d+)\s*", text):
        raise TurnwrightError(f"--vary: write a range with two dots, as {dashed[1]}..{dashed[2]}")
    if not (match := _RANGE.fullmatch(text)):
        return None
    low, high = sorted(map(Decimal, match.groups()[:2]))
    places = max(len(end.partition(".")[2]) for end in match.groups()[:2])
    step = abs(Decimal(match[3])) if match[3] else Decimal(1).scaleb(-places)
    if not step:
        raise TurnwrightError(f"--vary: the step in {text.strip()} cannot be 0.")
    return ValueRange(low, step, int((high - low) / step) + 1)


def read_axis(text: str) -> tuple[str, list[Any]]:
    """PATH=LOW..HIGH, PATH=LOW..HIGH:STEP or PATH=A,B,C, as a path and its values."""
    parts, written = split_key(text)
    path = join_key(parts)
    if not path or not written or not written.strip(", "):
        raise TurnwrightError(
            f"--vary {text[:80]}: write it as PATH=LOW..HIGH, PATH=LOW..HIGH:STEP or PATH=A,B,C"
        )
    if span := read_span(written):
        require_few(span.count)
        return split_override(text)[0], [span[place] for place in range(span.count)]
    path, values = split_override(f"{path}=[{written}]")
    if not isinstance(values, list):
        # Bare words are not TOML, so each is read alone.
        words = filter(str.strip, written.split(","))
        values = [split_override(f"{path}={word}")[1] for word in words]
    return path, values


def setting(path: str, value: Any) -> str:
    """The PATH=VALUE that gives a path this value."""
    if isinstance(value, str) and split_override(f"{path}={value}")[1] == value:
        return f"{path}={value}"
    return f"{path}={_as_toml(value)}"


def _as_toml(value: Any) -> str:
    if isinstance(value, dict):
        pairs = (f"{_as_toml(key)} = {_as_toml(item)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_as_toml, value))}]"
    return json.dumps(value, ensure_ascii=False, default=str)


def require_few(variants: int) -> None:
    if variants > MOST_VARIANTS:
        raise TurnwrightError(
            f"That makes {variants:,} variants, and an experiment has at most {MOST_VARIANTS}."
        )


def chosen_team(rules: Rulebook, team: str | None) -> str:
    """The team whose wins are spoken of: as named, or else the players, or else the first."""
    teams = list(rules.scenario.team)
    if team is not None and team not in teams:
        raise TurnwrightError(f"There is no team '{team}'. {suggestion(team, teams)}")
    return team or (rules.players or teams)[0]
