"""Am I cursed? Each speaker's dice against the odds."""

from collections.abc import Iterable

from analytics.charts.chart import Chart, Column
from analytics.charts.figures import Mark, Series, dots
from analytics.charts.source import Row
from analytics.records.luck import FEWEST_DICE, Luck, bar, compare
from analytics.records.naturals import D20
from analytics.records.sections import naturals
from analytics.records.sections.parts import (
    CORRECTED,
    UNRECORDED,
    VERDICT,
    WHO,
    a_few,
    chart,
    dice,
    drawn,
    not_shown,
    of_how_many,
    sentences,
)
from analytics.records.view import View
from engine.words import listed, tallied
from events.kinds.records import RollSeen

AVERAGE, DICE = Column("average", "Average", "tenths"), Column("dice", "Dice", "count")
SCALE = "Dice of every size are put on a d20's scale, where a fair die averages 10.5."
_ANSWERS = {
    "unlucky": "Yes: unlucky beyond chance",
    "lucky": "No: lucky beyond chance",
    "within chance": "No sign of it",
    "cannot tell": "Cannot tell: too much is unrecorded",
    "too few dice": "Too few dice",
}
_SHADES = {"unlucky": 1, "lucky": 0, "within chance": 2, "cannot tell": 3, "too few dice": None}
_COLUMNS = [
    WHO,
    VERDICT,
    DICE,
    UNRECORDED,
    AVERAGE,
    Column("expected", "Fair average", "tenths"),
    Column("usual_low", "Fair, from", "tenths"),
    Column("usual_high", "Fair, to", "tenths"),
    Column("luck", "Luck", "signed"),
    Column("as_low", "Fair dice as low", "chance"),
    Column("as_high", "Fair dice as high", "chance"),
    CORRECTED,
    Column("detectable", "Could detect", "tenths"),
    Column("d20_count", "d20s", "count"),
    Column("d20_sum", "Their sum", "count"),
]


def charts(view: View) -> list[Chart]:
    return [_against_the_odds(view), *naturals.charts(view)]


def everyones_luck(view: View) -> dict[str, Luck]:
    return compare(view.everyones("dice"), view.everyones("unrecorded"), "actor")


def compared(found: Iterable[Luck]) -> int:
    return sum(luck.dice >= FEWEST_DICE for luck in found)


def verdict(view: View) -> str:
    """The answer in a sentence or two."""
    found = view.about_everyone(everyones_luck)
    if view.character:
        return _own_verdict(view.character, found.get(view.character))
    if not found:
        return "No die's face is known here, so nobody's luck can be judged."
    if not compared(found.values()):
        return f"Too few dice to judge anyone's luck: it takes {FEWEST_DICE} with known faces."

    def who(called: str) -> str:
        names = [name for name, luck in found.items() if luck.called == called]
        return listed(a_few(names)) if names else ""

    unlucky, lucky, unsure = who("unlucky"), who("lucky"), who("cannot tell")
    return (
        sentences(
            unlucky and f"{unlucky} rolled worse than chance can fairly explain.",
            lucky and f"{lucky} rolled better than chance can fairly explain.",
            unsure
            and f"The recorded dice of {unsure} look unusual, "
            "but unrecorded ones could explain it.",
        )
        or "No sign of a curse: everyone who rolled enough to judge has an average within chance."
    )


def _own_verdict(name: str, luck: Luck | None) -> str:
    if luck is None:
        return f"No die of {name}'s has a known face here."
    endings = {
        "unlucky": "That is worse than chance can fairly explain.",
        "lucky": "That is better than chance can fairly explain.",
        "within chance": "That is no sign of a curse, or of a blessing.",
        "cannot tell": f"That looks unusual, but {dice(luck.unrecorded, 'unrecorded')} could "
        "explain it.",
        "too few dice": "That is too few to judge.",
    }
    return (
        f"{name} averaged {luck.average:.1f} over {dice(luck.dice)}, where fair dice average "
        f"{luck.expected:.1f}. {endings[luck.called]}"
    )


def _rows(view: View) -> list[Row]:
    found, rows = view.about_everyone(everyones_luck), []
    count = compared(found.values())
    for name, own in view.shown("dice").by("actor").items():
        luck, d20s = found[name], own.where("sides", D20).entries
        rows.append(
            {
                "character": name,
                "verdict": luck.called,
                "dice": luck.dice,
                "unrecorded": luck.unrecorded,
                "average": luck.average,
                "expected": luck.expected,
                "usual_low": luck.usual.low,
                "usual_high": luck.usual.high,
                "luck": luck.score,
                "as_low": luck.tails.below,
                "as_high": luck.tails.above,
                "corrected_p": luck.verdict.corrected,
                "detectable": luck.detectable(count) if luck.dice >= FEWEST_DICE else None,
                "d20_count": len(d20s),
                "d20_sum": sum(entry.face for entry in d20s),
                "behind": own.behind,
            }
        )
    return rows


def cursed(view: View) -> Chart:
    """The same verdicts as the chart of luck, in a player's words."""
    title, everyone = "Am I cursed?", _rows(view)
    if not everyone:
        return not_shown("cursed", title, _no_faces(view))
    rows = [
        {key: row[key] for key in ("character", "dice", "average", "behind")}
        | {
            "answer": _ANSWERS[row["verdict"]],
            "usual": f"{row['usual_low']:.1f} to {row['usual_high']:.1f}",
        }
        for row in drawn(everyone)
    ]
    columns = [WHO, Column("answer", "Answer"), AVERAGE, Column("usual", "Fair dice give"), DICE]
    sentence = (
        f"{SCALE} Fair dice stray outside the range shown one time in 20. At a full table that "
        "often happens to someone, so a verdict takes more. Even then, fair dice get someone a "
        "verdict in about one campaign in 20."
    )
    others = len(everyone) - len(rows)
    legend = f"The table under Luck has {others:,} more, who rolled less." if others else ""
    behind = view.shown("dice").behind
    return chart(
        "cursed", title, sentence, columns, rows, behind, legend=legend, small_print=_gaps(view)
    )


def _against_the_odds(view: View) -> Chart:
    title, rows = "Whose dice ran hot or cold", _rows(view)
    if not rows:
        return not_shown("luck", title, _no_faces(view))
    found, shown = view.about_everyone(everyones_luck), drawn(rows)
    count = compared(found.values())
    marks: dict[str, list[Mark]] = {called: [] for called in _SHADES}
    for at, row in enumerate(shown):
        luck = found[row["character"]]
        text = f"{luck.average:.1f} over {dice(luck.dice)}, against {luck.expected:.1f}"
        could_be = min(luck.score, *luck.scores), max(luck.score, *luck.scores)
        whiskers = could_be if luck.unrecorded else None
        marks[luck.called].append(Mark(at, luck.score, text, row["behind"], whiskers))
    series = [Series(called, _SHADES[called], own) for called, own in marks.items()]
    axis, band = "← colder, hotter →", (-bar(count), bar(count))
    figure = dots([row["character"] for row in shown], series, axis, band=band)

    legend = sentences(
        "The scale is in standard deviations.",
        "With fair dice, everyone who is judged stays in the shaded band about 19 times in 20.",
        any(row["unrecorded"] for row in shown)
        and "A line shows where a dot could lie, had every die been recorded.",
        of_how_many(shown, rows),
    )
    method = f"Every die with a known face counts, kept or dropped, and high is lucky. {SCALE}"
    return chart(
        "luck",
        title,
        _extremes(rows),
        _COLUMNS,
        rows,
        view.shown("dice").behind,
        figure,
        legend=legend,
        small_print=sentences(method, _gaps(view)),
        wide=True,
    )


def _extremes(rows: list[Row]) -> str:
    """Who stands furthest from fair dice, and how much a curse could hide."""
    judged = [row for row in rows if row["dice"] >= FEWEST_DICE]
    if not judged:
        return f"It takes {FEWEST_DICE} dice with known faces to be judged."
    coldest, hottest = (pick(judged, key=lambda row: row["luck"]) for pick in (min, max))
    busiest = judged[0]
    return sentences(
        judged[1:]
        and f"Of the {len(judged):,} who can be judged, {coldest['character']} rolled lowest "
        f"({coldest['verdict']}) and {hottest['character']} highest ({hottest['verdict']}).",
        f"Over {dice(busiest['dice'])}, a curse would have to take "
        f"{'more than' if busiest['unrecorded'] else 'about'} {busiest['detectable']:.1f} off each "
        f"d20 of {busiest['character']}'s to be found 4 times in 5. A milder one is not ruled out.",
    )


def _no_faces(view: View) -> str:
    return sentences("No die's face is known here, so there is nothing to judge.", _gaps(view))


def _gaps(view: View) -> str:
    """What a verdict cannot see, and what was done about it."""
    unrecorded, lost = len(view.shown("unrecorded")), len(view.shown("lost"))
    picked = sum(entry.best_of != 1 for entry in view.shown("dice").entries)
    known = [entry.moment.seen for entry in view.shown("dice").entries]
    is_by_hand = 2 * sum(not getattr(roll, "formula", None) for roll in known) > len(known)
    bare = sum(
        isinstance(seen := entry.moment.seen, RollSeen) and not seen.dice
        for entry in view.shown("moments").entries
    )
    return sentences(
        view.evening
        and "This evening is judged by itself. Look through enough of them, and some will get a "
        "verdict by chance.",
        unrecorded
        and f"{dice(unrecorded)} went unrecorded. People note 1s and 20s more than other faces, "
        "so a verdict stands only if it holds whatever those showed.",
        lost and f"Left out: {dice(lost)} of rolls for which this log never gives every face.",
        picked
        and f"With advantage or disadvantage it gives one face of two: {dice(picked, 'such')} "
        f"{'is' if picked == 1 else 'are'} set against the odds for that.",
        bare and f"For {tallied(bare, 'roll')}, the log does not say which dice were thrown.",
        is_by_hand
        and "Most faces come with no formula. If only the better die of advantage was written "
        "down, or dull rolls were not written at all, nothing here can allow for it.",
    )
