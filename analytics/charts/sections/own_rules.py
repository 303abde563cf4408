"""A scenario's own rules: how often each goes off, reactions, types of damage, and statuses."""

from collections import Counter

from analytics.charts.chart import A_SESSION, IN_ALL, Behind, Chart, Column
from analytics.charts.figures import Mark, Series, bars, marks_of
from analytics.charts.labels import apart
from analytics.charts.source import Answer, Row, Source
from analytics.results.own_rules import OwnRule, own_rules, rules_to_list, tally
from analytics.sql.statements import statement
from engine.effects.language.effects import Damage, Effect, all_within
from engine.effects.program import listeners_of
from engine.effects.resolving.lasting import SUMMONED
from engine.words import listed

_RULE = Column("rule", "Rule")


def has_any(source: Source) -> bool:
    rules = source.rules
    return bool(rules and (own_rules(rules) or any(a.script for a in rules.abilities.values())))


def charts(source: Source) -> list[Chart]:
    """Those that this run has something for, whatever the filters."""
    whole = source.answer(statement("findings/own_rules", run=source.run))
    shown = Answer([row for row in whole.rows if source.shows(row["name"])], whole.sql)
    counted = {row["what"] for row in whole.rows if row["rule"] != f"status.{SUMMONED}"}
    return [
        _going_off(source, shown, rules_to_list(source.rules, whole.rows) if source.rules else []),
        *([_reactions(source, shown)] if "offered" in counted else []),
        *([_by_type(source)] if damage_types(source) else []),
        *([_statuses(source, shown)] if "given" in counted else []),
    ]


def _ranked(source: Source, key: str, found: dict[str, tuple[int, Behind]]) -> list[Row]:
    rows: list[Row] = [
        {key: name, "times": times, "mean": times / source.sessions, "behind": behind}
        for name, (times, behind) in found.items()
    ]
    return sorted(rows, key=lambda row: -row["times"])


def _bars(rows: list[Row], key: str, axis: str) -> dict[str, object] | None:
    series = [Series("", 0, marks_of(rows, "mean", ".2f"))]
    return bars([row[key] for row in rows], series, axis) if rows else None


def _going_off(source: Source, answer: Answer, written: list[OwnRule]) -> Chart:
    counts, behind = tally(answer.rows), source.behind(kind="trigger", **source.who("actor"))
    found = {
        rule.id: (counts[rule.id, "went_off"], behind | {"rule": rule.id})
        for rule in written
        if rule.triggered
    }
    rows, sentence = _ranked(source, "rule", found), "No rule goes off here."
    if rows and rows[0]["times"]:
        sentence = f"{rows[0]['rule']} goes off most: {rows[0]['mean']:.2f} times a session."
        if never := [row["rule"] for row in rows if not row["times"]]:
            sentence += f" Never here: {listed(never)}."
    if silent := [rule.id for rule in written if rule.is_always_on]:
        sentence += f" What holds with no trigger is not logged: {listed(silent)}."
    figure, columns = _bars(rows, "rule", "Times a session"), [_RULE, A_SESSION, IN_ALL]
    title = "How often each rule goes off"
    return Chart("triggers", title, sentence, columns, rows, answer.sql, behind, figure)


def _reactions(source: Source, answer: Answer) -> Chart:
    counts, behind = tally(answer.rows), source.behind(kind="offer", **source.who("actor"))
    rows: list[Row] = [
        {
            "rule": rule,
            "offered": times,
            "taken": counts[rule, "taken"],
            "share": counts[rule, "taken"] / times,
            "behind": behind | {"rule": rule},
        }
        for (rule, what), times in counts.most_common()
        if what == "offered"
    ]

    def marks(*, taken: bool) -> list[Mark]:
        parts = (row["taken"] if taken else row["offered"] - row["taken"] for row in rows)
        means = (part / source.sessions for part in parts)
        return [
            Mark(at, mean, f"{mean:.2f}", rows[at]["behind"] | {"positive": taken})
            for at, mean in enumerate(means)
            if mean
        ]

    sentence, figure = "Nobody here is offered a reaction.", None
    if rows:
        most = rows[0]
        sentence = (
            f"{most['rule']} is offered {most['offered'] / source.sessions:.2f} times a session, "
            f"and {most['share']:.0%} of those offers are taken."
        )
        series = [
            Series("taken", 0, marks(taken=True)),
            Series("not taken", None, marks(taken=False)),
        ]
        figure = bars([row["rule"] for row in rows], series, "Offers a session")
    columns = [
        *(_RULE, Column("offered", "Offered", "count"), Column("taken", "Taken", "count")),
        Column("share", "Share taken", "percent"),
    ]
    title = "Reactions offered and taken"
    return Chart("reactions", title, sentence, columns, rows, answer.sql, behind, figure)


def damage_types(source: Source) -> dict[str, str]:
    """By a blow's cause. A log does not name the type, so a cause that has several gets them all.

    It is empty if the scenario names no type.
    """
    if not source.rules:
        return {}
    scenario, types = source.rules.scenario, dict[str, set[str | None]]()

    def note(cause: str, block: tuple[Effect, ...], usual: str | None = None) -> None:
        blows = (each for each in all_within(block) if isinstance(each, Damage))
        types.setdefault(cause, set()).update(each.type or usual for each in blows)

    for listener in listeners_of(scenario):
        note(listener.rule, listener.clause.do)
    for name, ability in scenario.ability.items():
        if script := ability.script:
            blocks = script.hit, script.miss, script.fail, script.success, script.do
            note(name, tuple(effect for block in blocks for effect in block), script.type)
            if ability.kind != "scripted" or script.damage is not None:
                types[name].add(script.type)
    named = {
        cause: listed(sorted(each or "untyped" for each in own))
        for cause, own in types.items()
        if any(own)
    }
    # Damage that needs no attack has its cause as its type.
    lasting = {cause: cause for cause in (*scenario.board.hazard, "burning", "aura")}
    return named and lasting | named


def untyped(types: dict[str, str]) -> str:
    return apart("(untyped)", types.values())


def _by_type(source: Source) -> Chart:
    answer, types, totals = source.ask("damage"), damage_types(source), Counter[str]()
    for row in answer.rows:
        if source.shows(row["actor"]):
            totals[types.get(row["cause"], untyped(types))] += row["hp"] + row["absorbed"]
    behind = source.behind(kind="damage", measure="damage", positive=True, **source.who("actor"))
    found = {name: (total, behind | {"damage_type": name}) for name, total in (+totals).items()}
    rows, sentence = _ranked(source, "type", found), "Nothing here deals any damage."
    if rows:
        sentence = (
            f"The most damage is {rows[0]['type']}: {rows[0]['mean']:.1f} a session, which is "
            f"{rows[0]['times'] / totals.total():.0%} of the total here, after any resistance."
        )
    figure = _bars(rows, "type", "Damage a session")
    columns = [Column("type", "Type"), A_SESSION, IN_ALL]
    return Chart("types", "Damage by type", sentence, columns, rows, answer.sql, behind, figure)


def _statuses(source: Source, answer: Answer) -> Chart:
    behind = source.behind(kind="status", **source.who("target"))
    found: dict[str, tuple[int, Behind]] = {}
    for (rule, what), times in tally(answer.rows).items():
        if what == "given" and (status := rule.removeprefix("status.")) != SUMMONED:
            # Two statuses may have one label.
            found[apart(source.label(status), found)] = times, behind | {"what": status}
    rows, sentence = _ranked(source, "status", found), "Nobody here is given a status."
    if rows:
        most = rows[0]
        sentence = f"The commonest is {most['status']}, given {most['mean']:.2f} times a session."
    figure = _bars(rows, "status", "Times given a session")
    columns = [Column("status", "Status"), A_SESSION, IN_ALL]
    return Chart("statuses", "Statuses", sentence, columns, rows, answer.sql, behind, figure)
