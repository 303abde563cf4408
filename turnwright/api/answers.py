"""What the functions return: the commands' JSON, in dicts and lists that print as a summary."""

from collections.abc import Iterable
from html import escape
from typing import Any

from analytics.results.own_rules import loop_in_words
from engine.scenario.gaps import not_played_in_words
from engine.words import counted
from turnwright.cli.output import harmless

Json = dict[str, Any]
_ROWS_SHOWN = 20
_LINES_SHOWN = 12
_CELL_WIDTH = 60


def _text(lines: Iterable[str]) -> str:
    return harmless("\n".join(lines))


def _win_rates(results: Json) -> list[str]:
    return [
        f"  {name} wins {team['rate']:.1%} (95% interval {team['low']:.1%} to {team['high']:.1%})"
        for name, team in results["teams"].items()
    ]


class Results(Json):
    def __repr__(self) -> str:
        sessions = counted(self["sessions"], "session")
        lines = [f"Run {self['run']}: {sessions} of {self['scenario']}, seed {self['seed']}"]
        lines += _win_rates(self)
        lines.append(
            f"  {counted(self['draws'], 'draw')}; {self['rounds']['mean']:.1f} rounds each"
        )
        lines += [
            f"  {each['name']} lost {counted(each['turns'], 'turn')}: the policy {each['reason']}"
            for each in self["forfeits"]
        ]
        lines += [f"  Warning: in {loop_in_words(loop)}" for loop in self["loops"]]
        lines += [f"  {line}" for line in not_played_in_words(self["not_played"])]
        return _text(lines)


class Risks(Results):
    def __repr__(self) -> str:
        budget = self["budget"]
        label = f"{budget['xp']:,} XP, {budget['label']}" if budget["label"] else "XP not known"
        lines = [f"{self['encounter']} ({label})", super().__repr__()]
        for play in filter(None, (self["risk"], self["careless"])):
            chances = ", ".join(
                f"{key} {play[key]['rate']:.0%}" for key in ("death", "loss", "drop")
            )
            lines.append(f"  {play['policy']}: {chances}")
        return _text([*lines, *([self["found"]["verdict"]] if self["found"] else [])])


class Comparison(Json):
    def __repr__(self) -> str:
        verdicts = (f"{each['label']}\n  {each['verdict']}" for each in self["variants"])
        # A lone variant's verdict is that of the whole comparison.
        whole = [self["verdict"]] if self["variants"][1:] else []
        return _text([repr(Results(self["baseline"])), *verdicts, *whole])


class Difficulty(Json):
    def __repr__(self) -> str:
        return _text([self["verdict"], *not_played_in_words(self["not_played"])])


class Story(Json):
    def __repr__(self) -> str:
        told = [line["words"] for line in self["story"]]
        earlier = [f"({len(told) - _LINES_SHOWN} earlier lines)"] if told[_LINES_SHOWN:] else []
        title = f"Session {self['session']}, after event {self['seq']}"
        return _text([title, *earlier, *told[-_LINES_SHOWN:], "", self["map"]])


class Explanation(list[Json]):
    def __repr__(self) -> str:
        lines = []
        for action in self:
            lines.append(action["headline"])
            lines += [f"  {each['words']} [{each['rule']}]" for each in action["conditions"]]
            for outcome in action["outcome"]:
                lines += [f"  {outcome['words']}", *(f"    {why}" for why in outcome["reasons"])]
        return _text(lines)


class Audit(Json):
    def __repr__(self) -> str:
        found = self["violations"]
        title = f"Session {self['session']}: {counted(len(found), 'violation')} in {self['file']}"
        return _text([title, *(f"  line {v['line']}: {v['message']} [{v['rule']}]" for v in found)])


class Rows(list[Json]):
    def _cells(self) -> list[list[str]]:
        rows = [[*self[0]], *([*row.values()] for row in self[:_ROWS_SHOWN])] if self else []
        return [[str(value)[:_CELL_WIDTH] for value in row] for row in rows]

    def __repr__(self) -> str:
        cells = self._cells()
        widths = [max(map(len, column)) for column in zip(*cells, strict=False)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]
        return _text([*lines, f"({counted(len(self), 'row')})"])

    def _repr_html_(self) -> str:
        rows = []
        for place, row in enumerate(self._cells()):
            tag = "td" if place else "th"
            rows.append(f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in row)}</tr>")
        return f"<table>{''.join(rows)}</table><p>{counted(len(self), 'row')}</p>"
