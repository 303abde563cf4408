"""A list of sessions says in words which they are, and where each opens."""

from collections.abc import Sequence

from analytics.charts.labels import stage_labels, team_in_words
from analytics.charts.sections.luck import BANDS
from analytics.charts.selection import Selection
from engine.scenario.model import Stage
from engine.words import counted, spoken

_RESULTS = {"won": "that a team won", "draw": "that were drawn", "open": "that are still open"}
_OUTCOMES = {None: "fought", "won": "won", "lost": "lost", "drawn": "drew"}
_SORTS = {
    "lasting": "lasting damage",
    "hidden": "damage from a hidden cause",
    "conversion": "someone convinced",
    "test": "tests rolled",
    "earning": "rewards",
    "purchase": "purchases",
}
_MEASURES = {
    None: "amount",
    "damage": "damage",
    "absorbed": "damage absorbed by temporary HP",
    "wasted": "waste",
    "energy_gained": "Energy gained",
    "energy_wasted": "Energy wasted",
}


def describe_selection(selection: Selection, stages: Sequence[Stage]) -> str:
    """What follows the word "sessions", such as "won by red, of 4 rounds"."""
    labels = dict(enumerate(stage_labels(stages), start=1)) if stages else {}
    number = selection.stage if selection.fight is None else selection.fight
    stage = None if number is None else f"“{labels.get(number, f'stage {number}')}”"
    parts = [
        selection.winner and f"won by {team_in_words(selection.winner)}",
        selection.result and _RESULTS[selection.result],
        selection.rounds is not None and f"of {counted(selection.rounds, 'round')}",
        selection.of_fights
        and f"in which the party {_OUTCOMES[selection.outcome]} {stage or 'a fight'}",
        selection.of_events and _events(selection, stage),
        selection.paired_with and f"that have their pair in run {selection.paired_with}",
        selection.first is not None and f"among the first {selection.first:,}",
    ]
    if selection.luck_team is not None and selection.luck_band is not None:
        team, band = team_in_words(selection.luck_team), BANDS[selection.luck_band + 2]
        parts.insert(0, f"in which the dice of {team} were {band}, against the other side's")
    return ", ".join(part for part in parts if part)


def _events(selection: Selection, stage: str | None) -> str:
    name, member = selection.action or selection.kind, selection.member
    measure = "HP lost" if (name, selection.measure) == ("damage", None) else None
    words = [
        selection.resource and spoken(selection.resource),
        _SORTS.get(selection.sort or "") or (f"“{name}” events" if name else "events"),
        selection.what and f"of “{selection.what}”",
        selection.actor and f"by {selection.actor}",
        selection.actor_team and f"by a member of {team_in_words(selection.actor_team)}",
        selection.caster and f"in the group “{selection.caster}”",
        selection.has_actor is not None and f"by {'a' if selection.has_actor else 'no'} character",
        selection.has_energy is not None
        and f"for those {'with' if selection.has_energy else 'without'} Energy",
        selection.target and f"with {selection.target} as the target",
        selection.target_team and f"on a member of {team_in_words(selection.target_team)}",
        stage and f"for {stage}",
        member and f"with {member} in the party",
        selection.member_with_energy and f"with {selection.member_with_energy} and their Energy",
    ]
    if selection.positive is not None and selection.measure != "damage":
        some = f"with some {measure or _MEASURES[selection.measure]}"
        is_gain = selection.kind == "recover" and not selection.measure
        gain = f"that gained {'something' if selection.positive else 'nothing'}"
        words.append(gain if is_gain else some if selection.positive else "that came to nothing")
    if name == "stage" and stage:
        rest = " ".join(word for word in words[2:] if word and word != f"for {stage}")
        return f"that reached {stage} {rest}".strip()
    return f"that have {' '.join(word for word in words if word)}"


def describe_order(selection: Selection) -> str:
    if selection.of_fights:
        return "The longest fights come first, and each session opens as its fight begins."
    if selection.stage is not None:
        return "Each opens as that stage begins."
    if selection.measure:
        most = _MEASURES[selection.measure]
        return f"The amount is the {most}. Those with the most come first, and open at the largest."
    if selection.of_events:
        return "Those with the most such events come first, and each opens at its largest."
    return "Open one to watch it, and to have any turn explained."
