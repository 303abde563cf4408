"""Tries at regaining HP or any resource outside rests, by the type of caster; and spending."""

from collections import defaultdict
from typing import Any

from analytics.charts.chart import A_SESSION, CHARACTER, IN_ALL, TEAM, Chart, Column
from analytics.charts.figures import Mark, Series, bars
from analytics.charts.labels import team_in_words
from analytics.charts.source import Answer, Row, Source
from engine.effects.language import effects
from engine.effects.program import listeners_of

_SUMS = ("tries", "gains", "gained", "wasted")


def charts(source: Source) -> list[Chart]:
    answer = source.ask("recovery", remedies=remedies(source))
    rows = _by_caster(source, answer)
    return [
        _tries(source, rows, answer.sql),
        _gains(source, rows, answer.sql),
        _healing(source, answer),
        _spending(source, source.ask("spent")),
    ]


def caster_of(source: Source, name: str) -> str:
    """Where the sheets are secret, or resources are the scenario's own, each is a group alone."""
    if not source.rules or name not in source.rules.sheets:
        return name
    return source.rules.sheets[name].source or (
        name if source.rules.scenario.resource else "no caster"
    )


def remedies(source: Source) -> list[str]:
    """The ids of the data rules and abilities whose every roll heals only if it succeeds."""
    if not source.rules:
        return []
    scenario, blocks = source.rules.scenario, defaultdict[str, list[effects.Effect]](list)
    for listener in listeners_of(scenario):
        blocks[listener.rule] += effects.all_within(listener.clause.do)
    for name, ability in scenario.ability.items():
        if (script := ability.script) and script.attack is None and script.save is None:
            blocks[f"ability.{name}"] += effects.all_within(script.do)

    def heals(block: tuple[effects.Effect, ...]) -> bool:
        return any(isinstance(each, effects.Heal) for each in effects.all_within(block))

    def is_remedy(roll: effects.Effect) -> bool:
        return isinstance(roll, effects.Roll) and heals(roll.success) and not heals(roll.fail)

    tests = effects.Roll, effects.Attack, effects.Save, effects.Contest
    rolls = {
        rule: [each for each in own if isinstance(each, tests)] for rule, own in blocks.items()
    }
    return [rule for rule, own in rolls.items() if own and all(map(is_remedy, own))]


def _by_caster(source: Source, answer: Answer) -> list[Row]:
    groups: dict[tuple[str, str], list[Row]] = defaultdict(list)
    for row in answer.rows:
        if source.shows(row["actor"]):
            groups[caster_of(source, row["actor"]), row["resource"]].append(row)
    rows: list[Row] = []
    for (caster, resource), members in sorted(groups.items(), key=lambda each: each[0][::-1]):
        sums = {key: _sum([row[key] for row in members]) for key in _SUMS}
        each = {key: total and total / sums["tries"] for key, total in sums.items()}
        rows.append(
            {
                "caster": caster,
                "resource": source.label(resource),
                "label": f"{caster}, {source.label(resource)}",
                **sums,
                "mean_tries": sums["tries"] / source.sessions,
                "success": each["gains"],
                "mean_gain": each["gained"],
                "mean_waste": each["wasted"],
                "behind": source.behind(
                    kind="recover", resource=resource, caster=caster, **source.who("actor")
                ),
            }
        )
    return rows


def _sum(values: list[Any]) -> Any:
    """None if any of them is hidden."""
    return None if None in values else sum(values)


def _points(rows: list[Row], values: list[float | None], **narrower: str | bool) -> list[Mark]:
    return [
        Mark(at, value, f"{value:.1f}", rows[at]["behind"] | narrower)
        for at, value in enumerate(values)
        if value is not None
    ]


def _tries(source: Source, rows: list[Row], sql: str) -> Chart:
    sentence, figure = "Nobody here tries to recover or heal.", None
    if rows:
        most = max(rows, key=lambda row: row["tries"])
        sentence = (
            f"The commonest try is for {most['resource']} ({most['caster']}): "
            f"{most['mean_tries']:.1f} a session"
        )
        is_known = most["success"] is not None
        sentence += f", of which {most['success']:.0%} gain something." if is_known else "."
        gains = [row["gains"] and row["gains"] / source.sessions for row in rows]
        pairs = [(row["mean_tries"], gain) for row, gain in zip(rows, gains, strict=True)]
        blanks = [None if gain is None else tries - gain for tries, gain in pairs]
        hidden = [tries if gain is None else None for tries, gain in pairs]
        series = [
            Series("gained something", 0, _points(rows, gains, positive=True)),
            Series("gained nothing", None, _points(rows, blanks, positive=False)),
            Series("the gain is hidden", 1, _points(rows, hidden)),
        ]
        sentence += " What some tries gain is hidden." if any(hidden) else ""
        figure = bars([row["label"] for row in rows], series, "Tries a session")
    columns = [
        Column("caster", "Caster"),
        Column("resource", "Resource"),
        Column("mean_tries", "Tries a session", "decimal"),
        Column("tries", "In all", "count"),
        Column("success", "Gained something", "percent"),
    ]
    behind = source.behind(kind="recover", **source.who("actor"))
    return Chart("tries", "Tries at recovering", sentence, columns, rows, sql, behind, figure)


def _gains(source: Source, rows: list[Row], sql: str) -> Chart:
    sentence, figure = "There are no tries here, so nothing is gained or wasted.", None
    known = [row for row in rows if row["gained"] is not None]
    if rows and not known:
        sentence = "What these tries gain and waste is hidden."
    if known:
        best = max(known, key=lambda row: row["mean_gain"])
        gain = f"{best['mean_gain']:.1f} {best['resource']}"
        sentence = f"The best return is {gain} a try ({best['caster']})."
        gained, wasted = (_sum([row[key] for row in rows]) for key in ("gained", "wasted"))
        if None in (gained, wasted):
            sentence += " Some of what is gained or wasted is hidden."
        else:
            share = wasted / (gained + wasted or 1)
            sentence += f" In all, {share:.0%} of the points rolled are lost to a maximum."
        series = [
            Series("gained", 0, _points(rows, [row["mean_gain"] for row in rows])),
            Series(
                "wasted", None, _points(rows, [row["mean_waste"] for row in rows], measure="wasted")
            ),
        ]
        figure = bars([row["label"] for row in rows], series, "Points a try")
    columns = [
        Column("caster", "Caster"),
        Column("resource", "Resource"),
        Column("mean_gain", "Gained a try", "decimal"),
        Column("mean_waste", "Wasted a try", "decimal"),
        Column("gained", "Gained in all", "count"),
        Column("wasted", "Wasted in all", "count"),
    ]
    behind = source.behind(kind="recover", **source.who("actor"))
    return Chart("gains", "What a try gives", sentence, columns, rows, sql, behind, figure)


def _healing(source: Source, answer: Answer) -> Chart:
    totals = {row["actor"]: row["gained"] for row in answer.rows if row["resource"] == "hp"}
    heals = source.behind(kind="recover", resource="hp", positive=True)
    rows: list[Row] = [
        {
            "character": who,
            "team": source.teams_of[who],
            "total": totals[who],
            "mean": totals[who] / source.sessions,
            "behind": heals | {"actor": who},
        }
        for who in source.characters
        if totals.get(who)
    ]
    rows.sort(key=lambda row: (source.teams.index(row["team"]), -row["total"]))
    sentence, figure = "Nobody here heals even 1 HP.", None
    if rows:
        most = max(rows, key=lambda row: row["total"])
        team = sum(
            hp or 0 for who, hp in totals.items() if source.teams_of.get(who) == most["team"]
        )
        sentence = (
            f"{most['character']} heals {'the most: ' if len(rows) > 1 else ''}"
            f"{most['mean']:.1f} HP a session, which is {most['total'] / team:.0%} of the total "
            f"for {team_in_words(most['team'])}."
        )
        series = source.by_team(rows, "mean", ".1f")
        figure = bars([row["character"] for row in rows], series, "HP a session")
    columns = [
        CHARACTER,
        TEAM,
        Column("mean", "HP a session", "decimal"),
        Column("total", "HP in all", "count"),
    ]
    behind = heals | source.behind(**source.who("actor"))
    return Chart("healed", "Healing given", sentence, columns, rows, answer.sql, behind, figure)


def _spending(source: Source, answer: Answer) -> Chart:
    paid = source.behind(kind="pay", positive=True)
    rows: list[Row] = [
        {
            "character": row["target"],
            "resource": source.label(row["resource"]),
            "team": source.teams_of[row["target"]],
            "mean": row["total"] / source.sessions,
            "times": row["total"],
            "behind": paid | {"target": row["target"], "resource": row["resource"]},
        }
        for row in answer.rows
        if row["target"] in source.characters
    ]
    sentence, figure = "Nobody here is seen to spend anything.", None
    if rows:
        most = max(rows, key=lambda row: row["mean"])
        largest = f"{most['character']}'s {most['mean']:.1f} {most['resource']}"
        sentence = f"The largest outlay is {largest} a session."
        labels = [f"{row['character']}, {row['resource']}" for row in rows]
        figure = bars(labels, source.by_team(rows, "mean", ".1f"), "Points a session")
    columns = [CHARACTER, Column("resource", "Resource"), TEAM, A_SESSION, IN_ALL]
    behind = paid | source.behind(**source.who("target"))
    return Chart("spent", "What they spend", sentence, columns, rows, answer.sql, behind, figure)
