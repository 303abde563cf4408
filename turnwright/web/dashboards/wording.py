"""A list of sessions says in words which they are, and where each opens."""

from analytics.charts.labels import stage_labels, team_in_words
from analytics.charts.sections.luck import BANDS
from analytics.charts.selection import Selection
from analytics.charts.source import Source
from engine.words import counted

_RESULTS = {"won": "that a team won", "draw": "that were drawn", "open": "that are unfinished"}
_OUTCOMES = {None: "fought", "won": "won", "lost": "lost", "drawn": "drew"}
# What events are called, by their sort or else their kind.
_NOUNS = {
    "lasting": "lasting damage",
    "hidden": "damage from a hidden cause",
    "conversion": "someone convinced",
    "test": "tests rolled",
    "earning": "rewards",
    "purchase": "purchases",
    "reward": "rewards",
    "item": "rewards",
    "surrender": "surrenders",
    "rest": "rests",
}
# How they stand to their target.
_TOWARDS = {"earning": "for", "reward": "for", "item": "for", "surrender": "to"}
_MEASURES = {
    None: "amount",
    "damage": "damage",
    "absorbed": "damage absorbed by temporary HP",
    "wasted": "waste",
    "energy_gained": "Energy gained",
    "energy_wasted": "Energy wasted",
}


def describe_selection(selection: Selection, source: Source) -> str:
    """What follows the word "sessions", such as "won by red, of 4 rounds"."""
    labels = dict(enumerate(stage_labels(source.stages), start=1)) if source.stages else {}
    number = selection.stage if selection.fight is None else selection.fight
    stage = None if number is None else f"“{labels.get(number, f'stage {number}')}”"
    parts = [
        selection.winner and f"won by {team_in_words(selection.winner)}",
        selection.result and _RESULTS[selection.result],
        selection.rounds is not None and f"of {counted(selection.rounds, 'round')}",
        selection.of_fights
        and f"in which the party {_OUTCOMES[selection.outcome]} {stage or 'a fight'}",
        selection.of_events
        and (
            _reached(selection, stage)
            if selection.stage is not None
            else _events(selection, source)
        ),
        selection.paired_with and f"that have their pair in run {selection.paired_with}",
        selection.first is not None and f"among the first {selection.first:,}",
    ]
    if selection.luck_team is not None and selection.luck_band is not None:
        team, band = team_in_words(selection.luck_team), BANDS[selection.luck_band + 2]
        parts.insert(0, f"in which the dice of {team} were {band}, against the other side's")
    return ", ".join(part for part in parts if part)


def describe_filters(source: Source) -> str:
    who = source.character or _member_of(source.team)
    return f"in which {who} acts" if who else ""


def _reached(selection: Selection, stage: str | None) -> str:
    member = selection.member or selection.member_with_energy
    having = ", and having Energy" if selection.member_with_energy else ""
    return f"that reached {stage}" + (f" with {member} in the party{having}" if member else "")


def _events(selection: Selection, source: Source) -> str:
    key = selection.sort if selection.sort in _NOUNS else selection.kind
    name = selection.action or selection.kind
    noun = _NOUNS.get(key or "") or (f"“{name}” events" if name else "events")
    what = selection.what and f"of “{selection.what}”"
    if key == "rest" and selection.what:
        noun, what = f"{selection.what.title()} Rests", None
    actor = selection.actor or _member_of(selection.actor_team)
    target = selection.target or _member_of(selection.target_team)
    words = [
        selection.resource and source.label(selection.resource),
        noun,
        what,
        actor and f"by {actor}",
        selection.caster and f"in the group “{selection.caster}”",
        selection.has_actor is not None and f"by {'a' if selection.has_actor else 'no'} character",
        target and f"{_TOWARDS.get(key or '', 'against' if key == 'damage' else 'on')} {target}",
        selection.has_energy is not None
        and f"for those {'with' if selection.has_energy else 'without'} Energy",
        _size(selection),
    ]
    return f"that have {' '.join(word for word in words if word)}"


def _member_of(team: str | None) -> str | None:
    return team and f"a member of {team_in_words(team)}"


def _size(selection: Selection) -> str | None:
    if selection.positive is None or (selection.positive and selection.measure == "damage"):
        return None
    if selection.kind == "recover" and not selection.measure:
        return f"that gained {'something' if selection.positive else 'nothing'}"
    is_hp = selection.kind == "damage" and not selection.measure
    measure = "HP lost" if is_hp else _MEASURES[selection.measure]
    return f"with {'some' if selection.positive else 'no'} {measure}"


def describe_order(selection: Selection) -> str:
    if selection.of_fights:
        return "The longest fights come first, and each session opens as its fight begins."
    if selection.stage is not None:
        return "Each opens as that stage begins."
    if selection.measure:
        most = _MEASURES[selection.measure]
        return f"The amount is the {most}. Those with the most come first, and open at the largest."
    if selection.sort == "choice" and not selection.kind:
        return "Those with the most such actions come first, and each opens at the first."
    if selection.of_events:
        return "Those with the most such events come first, and each opens at its largest."
    return "Open one to watch it, and to have any turn explained."
