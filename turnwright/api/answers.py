"""What the functions return: the commands' JSON, in dicts and lists that print as a summary."""

from collections.abc import Iterable
from typing import Any

from analytics.comparisons.conclusion import conclude, reuse_facts
from analytics.comparisons.headlines import runs_of
from analytics.results.own_rules import loop_in_words
from engine.scenario.gaps import not_played_in_words
from engine.typed_text import harmless
from engine.words import counted, listed
from turnwright.api.display import Table, block, verbatim

Json = dict[str, Any]
_ROWS_SHOWN = 20
_LINES_SHOWN = 12


def _text(lines: Iterable[str]) -> str:
    return harmless("\n".join(lines))


def _win_rates(results: Json) -> list[str]:
    return [
        f"  {name} wins {team['rate']:.1%} (95% interval {team['low']:.1%} to {team['high']:.1%})"
        for name, team in results["teams"].items()
    ]


def _forfeit(each: Json) -> str:
    return f"{each['name']} lost {counted(each['turns'], 'turn')}: the policy {each['reason']}"


def _mishaps(run: Json) -> list[str]:
    loops = (f"in {loop_in_words(loop)}" for loop in run["loops"])
    return [*map(_forfeit, run["forfeits"][:1]), *loops]


class Answer(Json):
    """A notebook shows the printed summary, unless there is something better."""

    def _repr_html_(self) -> str:
        return verbatim(repr(self))


class Report(Answer):
    """Paragraphs and tables, which are the same in print and in a notebook."""

    def _parts(self) -> list[str | Table]:
        raise NotImplementedError

    def __repr__(self) -> str:
        parts = ([part] if isinstance(part, str) else part.lines() for part in self._parts())
        return _text(line for lines in parts for line in lines)

    def _repr_html_(self) -> str:
        return block(*self._parts())


class Results(Answer):
    def _repr_html_(self) -> str:
        title, *remarks = self._lines(with_rates=False)
        rows = [
            (name, f"{team['rate']:.1%}", f"{team['low']:.1%} to {team['high']:.1%}")
            for name, team in self["teams"].items()
            if self["sessions"]
        ]
        return block(title, Table(("Team", "Wins", "95% interval"), rows), *remarks)

    def __repr__(self) -> str:
        return _text(self._lines(with_rates=True))

    def _lines(self, *, with_rates: bool) -> list[str]:
        sessions = counted(self["sessions"], "session")
        seed = "" if self["seed"] is None else f", seed {self['seed']}"
        lines = [f"Run {self['run']}: {sessions} of {self['scenario']}{seed}"]
        if not self["finished"]:
            lines.append("  Warning: the run is not finished.")
        if not self["sessions"]:
            return lines
        lines += _win_rates(self) if with_rates else []
        lines.append(
            f"  {counted(self['draws'], 'draw')}; {self['rounds']['mean']:.1f} rounds each"
        )
        lines += [f"  {_forfeit(each)}" for each in self["forfeits"]]
        lines += [f"  Warning: in {loop_in_words(loop)}" for loop in self["loops"]]
        lines += [f"  {line}" for line in not_played_in_words(self["not_played"])]
        return lines


class Risks(Results):
    def _lines(self, *, with_rates: bool) -> list[str]:
        budget = self["budget"]
        label = f"{budget['xp']:,} XP, {budget['label']}" if budget["label"] else "XP not known"
        lines = [f"{self['encounter']} ({label})", *super()._lines(with_rates=with_rates)]
        for play in filter(None, (self["risk"], self["careless"])):
            chances = ", ".join(
                f"{key} {play[key]['rate']:.0%}" for key in ("death", "loss", "drop")
            )
            lines.append(f"  {play['policy']}: {chances}")
        return [*lines, *([self["found"]["verdict"]] if self["found"] else [])]


class Experiment(Report):
    """What the command and the dashboard say of it."""

    def _parts(self) -> list[str | Table]:
        answer = conclude(self, self["resume"] and f"turnwright {' '.join(self['resume'])}")
        parts: list[str | Table] = [answer.verdict, *self["notes"]]
        parts += [f"{fact.label}: {fact.value} {fact.note}".rstrip() for fact in answer.facts]
        if (table := answer.table) and table.rows:
            parts += [Table(table.headers, table.rows), *filter(None, [table.note])]
        for remark in answer.remarks:
            parts += [remark.title, *(f"  {line}" for line in remark.lines)]
        parts += [f"Warning: {warning}" for warning in answer.warnings]
        for run in runs_of(self):
            parts += [f"Warning: in {run['label']}, {each}" for each in _mishaps(run)]
        return [*parts, *not_played_in_words(self["not_played"])]


class Comparison(Experiment):
    def __repr__(self) -> str:
        verdicts = (f"{each['label']}\n  {each['verdict']}" for each in self["variants"])
        # A lone variant's verdict is that of the whole comparison.
        says_more = self["variants"][1:] or any(each["decided"] for each in self["variants"])
        whole = [self["verdict"]] if says_more else []
        whole += _reused(self)
        return _text([repr(Results(self["baseline"])), *verdicts, *whole])


class Difficulty(Experiment):
    def __repr__(self) -> str:
        return _text([self["verdict"], *_reused(self), *not_played_in_words(self["not_played"])])


def _reused(experiment: Experiment) -> list[str]:
    return [f"{fact.label}: {fact.value} {fact.note}" for fact in reuse_facts(experiment)]


class Campaign(Answer):
    def __repr__(self) -> str:
        facts = (f"  {each['label']}: {each['value']} {each['note']}" for each in self["facts"])
        return _text([f"Run {self['run']}: {self['scenario']}", self["verdict"], *facts])


class Story(Answer):
    def __repr__(self) -> str:
        told = [line["words"] for line in self["story"]]
        earlier = [f"({len(told) - _LINES_SHOWN} earlier lines)"] if told[_LINES_SHOWN:] else []
        title = f"Session {self['session']}, after event {self['seq']}"
        return _text([title, *earlier, *told[-_LINES_SHOWN:], "", self.get("map", "")])


class Explanation(list[Json]):
    def __repr__(self) -> str:
        lines = []
        for action in self:
            if "check" in action:
                lines += [
                    action["words"],
                    *([f"  {action['check']['why']}"] if action["check"] else []),
                ]
                continue
            lines.append(action["headline"])
            lines += [f"  {each['words']} [{each['rule']}]" for each in action["conditions"]]
            for outcome in action["outcome"]:
                lines += [f"  {outcome['words']}", *(f"    {why}" for why in outcome["reasons"])]
        return _text(lines)


class Audit(Answer):
    def __repr__(self) -> str:
        found = [f"line {v['line']}: {v['message']} [{v['rule']}]" for v in self["violations"]]
        gist = f"{counted(len(found), 'violation')} in {self['file']}"
        title = f"Session {self['session']}: "
        title += gist if found else f"{self['file']} has {self['verdict']}"
        remarks = (*found, *self["not_checked"], *self["notes"])
        return _text([title, *(f"  {each}" for each in remarks)])


class Branch(Answer):
    def __repr__(self) -> str:
        lines = [f"Session {self['session']} branches from {self['parent']}", *self["notes"]]
        lines += [f"  {self[n]['title']}: {self[n]['ending']}" for n in ("original", "branch")]
        return _text([*lines, *filter(None, [self["verdict"]])])


class Findings(Answer):
    def __repr__(self) -> str:
        found = (f"  {f['title']} ({f['status']}): {f['text']}" for f in self["findings"])
        return _text([self._gist(), *found])

    def _gist(self) -> str:
        count = counted(len(self["findings"]), "finding")
        return f"Run {self['run']} of {self['scenario']}: {count}"

    def _repr_html_(self) -> str:
        rows = [(f["title"], f["status"], f["text"], f["session"] or "") for f in self["findings"]]
        return block(self._gist(), Table(("Finding", "Status", "Evidence", "Session"), rows))


class Luck(Report):
    def _parts(self) -> list[str | Table]:
        lines = [f"The dice of session {self['session']}"]
        if self["hidden"]:
            lines.append(f"The rolls of {listed(self['hidden'])} are hidden from this view.")
        if self["unjudged"]:
            lines.append(f"Some rolls of {listed(self['unjudged'])} have no known odds.")
        rows = [
            (c["name"], c["rolls"], c["unit"], c["total"], f"{c['expected']:.1f}", c["verdict"])
            for c in self["characters"]
        ]
        return [*lines, Table(("Name", "Rolls", "Counting", "Rolled", "Expected", "Verdict"), rows)]


class Rows(list[Json]):
    def _table(self) -> Table:
        rows = [[*row.values()] for row in self[:_ROWS_SHOWN]]
        return Table([*self[0]] if self else [], rows)

    def __repr__(self) -> str:
        return _text([*self._table().lines(), f"({counted(len(self), 'row')})"])

    def _repr_html_(self) -> str:
        return block(self._table(), counted(len(self), "row"))
