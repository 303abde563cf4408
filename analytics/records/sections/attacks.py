"""Who hits, who is hit, and who saves."""

from analytics.charts.chart import RATE, Chart, Column
from analytics.charts.figures import Mark, Series, bars, marks_of
from analytics.charts.source import Row
from analytics.records.sections.parts import WHO, chart, drawn, not_shown, of_how_many, sentences
from analytics.records.selection import Group
from analytics.records.view import View
from analytics.statistics.rates import rate_of
from engine.words import tallied
from events.kinds.records import OutcomeSeen, RollSeen

_WHISKERS = "A line shows where the true rate probably lies (95%)."


def charts(view: View) -> list[Chart]:
    made, faced = view.shown("attacks"), view.shown("attacks", "target")
    found = [_hit_rates(view, made)]
    if any(entry.target != view.campaign.nobody for entry in faced.entries):
        sentence = "How often an attack on them landed."
        found.append(_rates("hit-by", "Who gets hit", sentence, faced, "target", "attack"))
    if saves := view.shown("saves"):
        sentence = (
            f"Of {tallied(len(saves), 'save')} with an outcome, {successes(saves):,} succeeded."
        )
        found.append(_rates("saves", "Saving throws", sentence, saves, "actor", "save"))
    return [*found, _criticals(view)]


def successes(tries: Group) -> int:
    return sum(entry.succeeded for entry in tries.entries)


def rate_cells(tries: Group) -> Row:
    made = successes(tries)
    return {"tries": len(tries), "successes": made, **rate_of(made, len(tries))}


def _hit_rates(view: View, made: Group) -> Chart:
    attacks = [
        seen
        for entry in view.shown("moments").entries
        if isinstance(seen := entry.moment.seen, RollSeen | OutcomeSeen)
        and seen.purpose == "attack"
    ]
    rolls = sum(isinstance(seen, RollSeen) for seen in attacks)
    if not made:
        why = "The log marks no roll here as an attack."
        if attacks:
            why = (
                f"The log has {tallied(rolls or len(attacks), 'attack')} here, but says neither "
                "whether any hit nor what AC it faced, so there is no hit rate."
            )
        return not_shown("hit-rates", "Hit rates", why)
    hits = successes(made)
    sentence = sentences(
        f"{hits:,} of {tallied(len(made), 'attack')} hit, or {hits / len(made):.0%}.",
        rolls > len(made)
        and f"These are the attacks whose outcome the log shows; it has {rolls:,} attack rolls.",
    )
    return _rates("hit-rates", "Hit rates", sentence, made, "actor", "attack")


def _rates(name: str, title: str, sentence: str, tries: Group, role: str, noun: str) -> Chart:
    rows = [
        {
            "character": who,
            **rate_cells(own),
            "worked_out": sum(not entry.is_logged for entry in own.entries),
            "behind": own.behind,
        }
        for who, own in tries.by(role).items()
    ]
    shown = drawn(rows)
    marks = [
        Mark(
            at,
            row["rate"],
            f"{row['successes']:,} of {row['tries']:,}",
            row["behind"],
            (row["low"], row["high"]),
        )
        for at, row in enumerate(shown)
    ]
    is_attack = noun == "attack"
    series = Series("", 0 if role == "actor" else 1, marks)
    axis = "Share that hit" if is_attack else "Share that succeeded"
    figure = bars([row["character"] for row in shown], [series], axis, percent=True)
    needs = "AC" if is_attack else "DC"
    columns = [
        WHO,
        Column("tries", f"{noun.title()}s", "count"),
        Column("successes", "Hits" if is_attack else "Made", "count"),
        *RATE,
        Column("worked_out", f"Judged by {needs}", "count"),
    ]
    sentence = sentences(sentence, basis(tries, needs))
    legend = sentences(_WHISKERS, of_how_many(shown, rows))
    return chart(name, title, sentence, columns, rows, tries.behind, figure, legend=legend)


def basis(tries: Group, needs: str) -> str:
    """Whose verdicts these are."""
    worked_out = sum(not entry.is_logged for entry in tries.entries)
    if not worked_out:
        return "The log itself says how each turned out."
    which = "these" if worked_out == len(tries) else f"{worked_out:,} of these"
    return (
        f"The log does not say how {which} turned out, so a total that reaches the {needs} "
        "counts, whatever the table ruled."
    )


def _criticals(view: View) -> Chart:
    title, criticals = "Critical hits", view.shown("criticals")
    if not criticals:
        why = "The log calls no attack here a critical hit. Natural 20s are counted under Luck."
        return not_shown("criticals", title, why)
    rows = [
        {"character": name, "times": len(own), "behind": own.behind}
        for name, own in criticals.by("actor").items()
    ]
    shown = drawn(rows)
    series = Series("", 3, marks_of(shown, "times", ","))
    sentence = (
        f"The log calls {tallied(len(criticals), 'attack')} critical. What makes one depends on "
        "the game and the character, so it is natural 20s that are set against chance, under Luck."
    )
    return chart(
        "criticals",
        title,
        sentence,
        [WHO, Column("times", title, "count")],
        rows,
        criticals.behind,
        bars([row["character"] for row in shown], [series], title),
        legend=of_how_many(shown, rows),
    )
