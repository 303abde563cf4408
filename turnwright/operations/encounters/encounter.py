"""Will this fight kill the party? Plays an encounter that is given in words, well and badly."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from attrs import evolve, frozen

from analytics.database import Database
from analytics.results.campaign import campaign_results
from analytics.results.risk import risk_results
from analytics.statistics.rates import rate_of
from engine.kernel.rulebook import Rulebook
from engine.registry import Encounter
from engine.scenario.contents import Contents
from engine.scenario.documents import Document
from engine.scenario.keys import join_key
from engine.scenario.library import library_of
from engine.scenario.rule_files import ON_DISK
from engine.scenario.uses import FileReader, merged
from events.errors import TurnwrightError
from events.output import write_file
from events.store import Store
from turnwright.operations.encounters.risk_search import Aim
from turnwright.operations.experiments.experiment import Experiment, Variant
from turnwright.operations.experiments.variants import Pasted, Subject
from turnwright.operations.playtest import PlaySettings, new_seed, playtest
from turnwright.operations.printed_commands import command_line
from turnwright.operations.results import results

Row = dict[str, Any]
# Few, since these fights are slow.
USUAL_SESSIONS = 20
_CARELESS = f"{join_key(['team', Encounter.PARTY, 'policy'])}=novice"


@frozen
class Request:
    """An encounter, with the rule files, `--set` and `--policy` that go with it."""

    encounter: Encounter
    uses: Sequence[str] = ()
    overrides: Sequence[str] = ()
    policies: Sequence[str] = ()

    @classmethod
    def read(
        cls,
        foes: Sequence[str],
        uses: Sequence[str] = (),
        overrides: Sequence[str] = (),
        policies: Sequence[str] = (),
        **words: Any,
    ) -> Self:
        """`words` are those of `Encounter.read`. A faulty request is refused here."""
        layers = FileReader(ON_DISK).layers_under(Document("--use", "", {"use": list(uses)}), "")
        contents = Contents(library_of(Encounter.GAME), merged([each.data for each in layers]))
        request = cls(Encounter.read(contents, foes, **words), uses, overrides, policies)
        request.rules()
        return request

    def rules(self, *changes: str) -> Rulebook:
        scenario = Pasted(self.encounter.scenario(self.uses), "encounter", ON_DISK)
        return Subject(scenario, self.overrides, self.policies).rules(changes)

    def varied(self, key: str, value: int) -> Self:
        return evolve(self, encounter=self.encounter.with_first_foe(key, value))

    def write(self, path: Path) -> None:
        uses = [_as_seen_from(path, each) for each in self.uses]
        options = [word for each in self.overrides for word in ("--set", each)]
        options += [word for each in self.policies for word in ("--policy", each)]
        command = command_line("playtest", path.name, "-n", str(USUAL_SESSIONS), *options)
        lines = ["An encounter to edit. To play it:", *f"    {command}".splitlines()]
        head = "".join(f"# {line}\n" for line in lines)
        write_file(path, f"{head}\n{self.encounter.scenario(uses)}".encode(), replace=False)


def encounter(
    settings: PlaySettings,
    request: Request,
    *,
    careless: bool = True,
    aim: Aim | None = None,
    file: Path | None = None,
    with_findings: bool = True,
) -> Row:
    """A playtest's results, which are of competent play, with the budget and the risks."""
    if file:
        _require_new(file)
    seed = new_seed() if settings.seed is None else settings.seed
    sessions = USUAL_SESSIONS if settings.sessions is None else settings.sessions
    settings, store, found = evolve(settings, sessions=sessions, seed=seed), settings.store, None
    if aim:
        # On other dice than the answer's, since a search favours what was lucky.
        searching = evolve(settings, seed=seed + 1, on_start=lambda run: None)
        found = _search(searching, request, aim)
        request = request.varied(aim.vary, found["value"])
    rules = request.rules()
    if file:
        request.write(file)
    if careless:
        plays: list[Variant] = [
            ("competent", rules, {}),
            ("careless", request.rules(_CARELESS), {}),
        ]
        plan = {"team": Encounter.PARTY}
        experiment = Experiment.start(settings, "compare", plays, plan, request.overrides)
        experiment.play()
        runs = [(test.run.id, test.rules) for test in experiment.tests]
    else:
        runs = [(playtest(settings, rules, request.overrides).id, rules)]
    risks = [_risk(store, *each) for each in runs]
    if aim and found:
        found["verdict"] = aim.verdict(found, risks[0][aim.risk], request.encounter.first_foe.name)
    return results(store, runs[0][0], with_findings=with_findings) | {
        "encounter": request.encounter.title,
        "budget": request.encounter.budget(rules),
        "risk": risks[0],
        "careless": risks[1] if careless else None,
        "found": found,
        "file": str(file) if file else None,
    }


def _search(settings: PlaySettings, request: Request, aim: Aim) -> Row:
    def risk_at(value: int) -> Row:
        rules = request.varied(aim.vary, value).rules()
        run = playtest(settings, rules, request.overrides).id
        return {"run": run, **_risk(settings.store, run, rules)[aim.risk]}

    return aim.search(getattr(request.encounter.first_foe, aim.vary), risk_at)


def _risk(store: Store, run: str, rules: Rulebook) -> Row:
    with Database(store, [run]) as database:
        risk = risk_results(database, run, rules, Encounter.PARTY, Encounter.SLOT)
        stages = campaign_results(database, run, rules)["stages"] if rules.stages else []
    fights = [
        {key: each[key] for key in ("reached", "hp_share", "rounds")}
        | {"loss": {"times": each["lost"], **rate_of(each["lost"], each["reached"])}}
        for each in stages
        if each["what"] == "fight"
    ]
    policy = rules.scenario.team[Encounter.PARTY].policy
    return {"run": run, "policy": policy, **risk, "fights": fights}


def _require_new(path: Path) -> None:
    """Before a long search, and not after it."""
    if os.path.lexists(path):
        raise TurnwrightError(f"{path} exists already. Give another name.")
    if not path.parent.is_dir():
        raise TurnwrightError(f"There is no folder {path.parent}. Make it first, or name another.")


def _as_seen_from(scenario: Path, used: str) -> str:
    whole = Path(used).expanduser().resolve()
    try:
        return Path(os.path.relpath(whole, scenario.resolve().parent)).as_posix()
    except ValueError:  # It is on another drive.
        return whole.as_posix()
