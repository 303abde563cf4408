"""What a client asks to be played. It is all text, and names no code and no file of ours."""

from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from functools import partial
from typing import Annotated, Literal

from attrs import Factory, evolve, field, frozen
from msgspec import Meta

from actors.policies.registry import make_policies
from analytics.statistics.crossing import FIRST_LOOKS, stages
from engine import limits
from engine.kernel.rulebook import Rulebook
from engine.scenario.load import bundled_text
from engine.scenario.rule_files import RuleFiles
from events.errors import TurnwrightError
from events.store import Store
from events.store.saved import NAME_CHARACTERS
from turnwright.operations.building.draft import Draft
from turnwright.operations.experiments.compare import compare
from turnwright.operations.experiments.sweep import sweep
from turnwright.operations.experiments.tune import read_range, tune
from turnwright.operations.experiments.variants import (
    Pasted,
    Subject,
    ValueRange,
    chosen_team,
    setting,
)
from turnwright.operations.findings import findings
from turnwright.operations.playtest import USUAL_SESSIONS, PlaySettings, playtest
from turnwright.operations.run_scenarios.reopening import keep_text
from turnwright.web.plumbing.sent_scenarios import SentFiles, sent_files

MOST_SESSIONS = 100_000
MOST_VARIANTS = 12
SWEPT_VALUES = 7

Change = Annotated[str, Meta(max_length=2_000)]
End = Annotated[float, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
Kind = Literal["playtest", "compare", "sweep", "tune", "tournament", "difficulty"]


@frozen
class Vary:
    """The number at `path`, from `low` to `high`, or else from its least to twice its value.

    With a `target` share of wins it is tuned. With none, up to seven of its values are swept.
    """

    path: Change
    low: End | None = None
    high: End | None = None
    target: Annotated[float, Meta(ge=0, le=1)] | None = None


@frozen
class JobRequest:
    """`scenario` is a bundled name, or else what to call the TOML in `text`.

    `set`, `policies` and `variants` are the command line's --set, --policy and --vs.
    `files` has the TOML of each rule file that `use` or `rules` names, by its name.
    An experiment's verdict speaks of `team`, and `stop_early` and `fresh` are as its flags.
    """

    scenario: Annotated[
        str, Meta(min_length=1, max_length=NAME_CHARACTERS, examples=["rings-mirror"])
    ]
    text: str | None = None
    sessions: Annotated[int, Meta(ge=1, le=MOST_SESSIONS)] = USUAL_SESSIONS
    seed: Annotated[int, Meta(ge=0, le=2**53 - 1)] | None = None
    set: Annotated[tuple[Change, ...], Meta(max_length=100)] = ()
    policies: Annotated[tuple[Change, ...], Meta(max_length=40)] = ()
    variants: Annotated[tuple[Change, ...], Meta(max_length=MOST_VARIANTS)] = ()
    files: SentFiles = field(factory=dict)
    vary: Vary | None = None
    team: Change | None = None
    stop_early: bool = False
    fresh: bool = False


@frozen
class JobPlan:
    """A tune's `sessions` are a guess. `run` is known beforehand only for a resume."""

    kind: Kind
    scenario: str
    sessions: int
    play: Callable[[PlaySettings], object]
    run: str | None = None
    done: int = 0


@frozen
class _Noting:
    """Notes the rule files that are read, since a saved one may change after the run."""

    files: RuleFiles
    texts: dict[str, str] = Factory(dict)

    def find(self, name: str, beside: str) -> tuple[str, str]:
        return self.files.find(name, beside)

    def read(self, found: str) -> bytes:
        self.texts[found] = (content := self.files.read(found)).decode()
        return content


def plan(store: Store, asked: JobRequest) -> JobPlan:
    """Finds every fault that can be found without playing."""
    if asked.text is None and ("/" in asked.scenario or "\\" in asked.scenario):
        raise TurnwrightError("A scenario is a bundled name or pasted text here, and never a file.")
    text = bundled_text(asked.scenario) if asked.text is None else asked.text
    # A run is named as a file is, by the last part of its path.
    source = f"{asked.scenario.removesuffix('.toml')}.toml".replace("/", "-").replace("\\", "-")
    files = _Noting(sent_files(store, asked.files))
    subject = Subject(Pasted(text, source, files), asked.set, asked.policies)
    planned = _varying(asked, asked.vary, subject) if asked.vary else _comparing(asked, subject)

    def play(settings: PlaySettings) -> None:
        def on_start(run: str) -> None:
            settings.on_start(run)
            keep_text(store, run, asked.scenario, Draft(text, files.texts))

        how = evolve(settings, reuse=not asked.fresh, stop_early=asked.stop_early)
        planned.play(evolve(how, sessions=asked.sessions, seed=asked.seed, on_start=on_start))

    return evolve(planned, play=play)


def prepare_findings(store: Store, run: str) -> None:
    """As on the command line, a playtest ends with them. The dashboard then need not wait."""
    with suppress(TurnwrightError):
        findings(store, run)


def _playable(rules: Rulebook) -> Rulebook:
    make_policies(rules)  # With no bots to give it, this refuses any that is not built in.
    return rules


def _comparing(asked: JobRequest, subject: Subject) -> JobPlan:
    rules = _playable(subject.rules())
    variants = [(label, _playable(each)) for label, each in map(subject.variant, asked.variants)]
    team = chosen_team(rules, asked.team)

    def play(settings: PlaySettings) -> None:
        if variants:
            compare(settings, rules, variants, team=team, overrides=asked.set)
        else:
            prepare_findings(settings.store, playtest(settings, rules, asked.set).id)

    sessions = asked.sessions * (1 + len(variants))
    return JobPlan("compare" if variants else "playtest", rules.name, sessions, play)


def _varying(asked: JobRequest, vary: Vary, subject: Subject) -> JobPlan:
    if asked.variants:
        raise TurnwrightError("A job has variants or varies a number, and not both.")
    rules = _playable(subject.rules())
    team, written = chosen_team(rules, asked.team), _written(vary)
    path, span = read_range(subject, rules, written)
    values = _spread(span, SWEPT_VALUES if vary.target is None else FIRST_LOOKS)
    for value in values:
        subject.rules([setting(path, value)])
    if vary.target is None:
        sweeping = partial(sweep, subject=subject, axes=[(path, values)], team=team)
        return JobPlan("sweep", rules.name, asked.sessions * (1 + len(values)), sweeping)
    # The baseline and the first values, about two more values, and the confirming run.
    first = stages(asked.sessions, stop_early=asked.stop_early)[0]
    tuning = partial(tune, subject=subject, vary=written, target=vary.target, team=team)
    return JobPlan("tune", rules.name, first * (1 + len(values)) + 3 * asked.sessions, tuning)


def _written(vary: Vary) -> str:
    if vary.low is None and vary.high is None:
        return vary.path
    if vary.low is None or vary.high is None or vary.low == vary.high:
        raise TurnwrightError("Give two different ends for the range, or leave both empty.")
    low, high = (Decimal(f"{end:.6f}").normalize() for end in (vary.low, vary.high))
    return f"{vary.path}={low:f}..{high:f}"


def _spread(span: ValueRange, most: int) -> list[float]:
    places = {(span.count - 1) * step // (most - 1) for step in range(most)}
    return [span[place] for place in sorted(places)]
