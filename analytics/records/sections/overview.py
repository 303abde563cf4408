"""A campaign at a glance: the answer that players came for, and what they will want to retell."""

from collections.abc import Iterator
from operator import attrgetter

from analytics.charts.chart import Behind, Chart, Column, Fact
from analytics.records.entries import What
from analytics.records.naturals import D20, streaks
from analytics.records.sections import fights, luck
from analytics.records.sections.parts import EVENING, OPENS, chart
from analytics.records.selection import at
from analytics.records.view import View
from engine.words import tallied
from events.kinds.records import RollSeen

_LARGEST: dict[What, str] = {
    "damage": "Hardest blow",
    "damage_rolled": "Biggest damage roll",
    "healing": "Greatest healing",
    "healing_rolled": "Biggest healing roll",
}
# What it was, its figure in words, its evening, and its moments.
_Highlight = tuple[str, str, int, Behind]


def charts(view: View) -> list[Chart]:
    rows = [
        {"what": what, "words": words, "evening": view.title_of(evening), "behind": behind}
        for what, words, evening, behind in (*_largest(view), *_streaks(view), *_fight(view))
    ]
    if not rows:
        return [luck.cursed(view)]
    columns = [Column("what", "What"), Column("words", "Who and how much"), EVENING]
    sentence, behind = "The biggest and the longest.", view.shown("moments").behind
    highlights = chart("highlights", "To remember", sentence, columns, rows, behind, legend=OPENS)
    return [luck.cursed(view), highlights]


def facts(view: View) -> list[Fact]:
    moments, known = view.shown("moments"), view.shown("dice")
    rolls = [entry for entry in moments.entries if isinstance(entry.moment.seen, RollSeen)]
    faceless = len(view.shown("unrecorded")) + len(view.shown("lost"))
    d20s, evenings = known.where("sides", D20), len(moments.by("evening"))
    found = [
        Fact("Rolls", f"{len(rolls):,}", f"in {tallied(evenings, 'evening')}"),
        Fact("Dice", f"{len(known):,}", f"and {faceless:,} with no face" if faceless else "known"),
        Fact("Fights", f"{len(fights.fought(view)):,}", "inferred from the log"),
    ]
    if d20s:
        twenties, ones = (len(d20s.where("face", face)) for face in (D20, 1))
        found.append(Fact("Natural 20s", f"{twenties:,}", f"and {tallied(ones, 'natural 1')}"))
    return found


def _largest(view: View) -> Iterator[_Highlight]:
    nobody = view.campaign.nobody
    for what, title in _LARGEST.items():
        if entries := view.shown(what).entries:
            most = max(entries, key=lambda entry: entry.amount)
            words = f"{most.amount:,}"
            words += f" by {most.actor}" if most.actor != nobody else ""
            words += f" to {most.target}" if most.target != nobody else ""
            yield title, words, most.evening, at(most.moment)


def _streaks(view: View) -> Iterator[_Highlight]:
    found = view.about_everyone(streaks)
    for face, title, half in ((D20, "Hottest", "11 or more"), (1, "Coldest", "10 or less")):
        own = {name: found[name, face] for name, each in found if each == face and view.shows(name)}
        name = max(own, key=lambda name: own[name].seen, default=None)
        if name is not None and (streak := own[name]).seen > 1:
            d20s = view.everyones("dice").where("actor", name).where("sides", D20)
            first = d20s.where("nth", streak.behind["first"]).entries[0]
            words = f"{streak.seen} d20s in a row of {half}, by {name}"
            yield f"{title} streak", words, first.evening, streak.behind


def _fight(view: View) -> Iterator[_Highlight]:
    fought = [view.campaign.fights[entry.fight] for entry in fights.fought(view).entries]
    for key, unit in (("rounds", "round"), ("turns", "turn"), ("minutes", "minute")):
        if known := [fight for fight in fought if getattr(fight, key)]:
            longest = max(known, key=attrgetter(key))
            words = tallied(round(getattr(longest, key)), unit)
            yield "Longest fight", words, longest.evening, at(longest.start)
            return
