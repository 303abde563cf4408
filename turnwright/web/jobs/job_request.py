"""What a client asks to be played. It is all text, and names no code and no file of ours."""

from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

from attrs import evolve, field, frozen
from msgspec import Meta

from actors.policies.registry import make_policies
from engine.scenario.load import bundled_text
from events.errors import TurnwrightError
from turnwright.operations.compare import compare
from turnwright.operations.findings import findings
from turnwright.operations.playtest import USUAL_SESSIONS, PlaySettings, playtest
from turnwright.operations.variants import Pasted, Subject
from turnwright.web.viewer.scenarios import SentFiles, sent_files

MOST_SESSIONS = 100_000
MOST_VARIANTS = 12

Change = Annotated[str, Meta(max_length=2_000)]


@frozen
class JobRequest:
    """`scenario` is a bundled name, or else what to call the TOML in `text`.

    `set`, `policies` and `variants` are the command line's --set, --policy and --vs.
    `files` has the TOML of each rule file that `use` or `rules` names, by its name.
    """

    scenario: Annotated[str, Meta(min_length=1, max_length=60, examples=["rings-mirror"])]
    text: str | None = None
    sessions: Annotated[int, Meta(ge=1, le=MOST_SESSIONS)] = USUAL_SESSIONS
    seed: Annotated[int, Meta(ge=0, le=2**53 - 1)] | None = None
    set: Annotated[tuple[Change, ...], Meta(max_length=100)] = ()
    policies: Annotated[tuple[Change, ...], Meta(max_length=40)] = ()
    variants: Annotated[tuple[Change, ...], Meta(max_length=MOST_VARIANTS)] = ()
    files: SentFiles = field(factory=dict)


@frozen
class JobPlan:
    scenario: str
    sessions: int
    play: Callable[[PlaySettings], None]


def plan(asked: JobRequest) -> JobPlan:
    """Finds every fault that can be found without playing."""
    if "/" in asked.scenario or "\\" in asked.scenario:
        raise TurnwrightError("A scenario is a bundled name or pasted text here, and never a file.")
    text = bundled_text(asked.scenario) if asked.text is None else asked.text
    source = f"{asked.scenario.removesuffix('.toml')}.toml"
    subject = Subject(Pasted(text, source, sent_files(asked.files)), asked.set, asked.policies)
    rules, variants = subject.rules(), [subject.variant(change) for change in asked.variants]
    for each in (rules, *(variant for _, variant in variants)):
        # With no bots to give it, this refuses any policy that is not built in.
        make_policies(each)

    def play(settings: PlaySettings) -> None:
        settings = evolve(settings, sessions=asked.sessions, seed=asked.seed)
        if variants:
            compare(settings, rules, variants, overrides=asked.set)
        else:
            run = playtest(settings, rules, asked.set)
            # As on the command line, a playtest ends with them. The dashboard then need not wait.
            with suppress(TurnwrightError):
                findings(settings.store, run.id)

    return JobPlan(rules.name, asked.sessions * (1 + len(variants)), play)
