"""Guesses an opponent whose sheet is hidden.

The prior is that opponents are built like the viewer's own team. Each is modelled on the ally who
best fits the clues, and the clues then correct the model.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from attrs import evolve

from engine.dice import Lots
from engine.kernel.knowledge import insight_into
from engine.kernel.state import Character
from engine.planning.clues import Clues, Use
from engine.scenario.model import Ability, Amount, DiceCount, Positive, Sheet
from events.kinds.rings import Insight


def likest_ally(
    allies: Sequence[Character], clues: Clues, insight: Insight | None, copied: Counter[str]
) -> Character:
    """With no clue, the ally who has been `copied` least, which makes a varied team."""

    def likeness(ally: Character) -> int:
        points = 4 * sum(name in ally.usable for name in clues.uses)
        if insight:
            points += 8 * (insight.type is not None and insight.type == ally.sheet.type)
            points += 2 * any(name in insight.strongest for name in insight_into(ally).strongest)
        return points - copied[ally.name]

    model = max(allies, key=likeness)
    copied[model.name] += 1
    return model


def guess_ability(use: Use, model: Character, known: Mapping[str, Ability], lots: Lots) -> Ability:
    rolls = [known[name].roll for name in model.usable if known[name].kind == "attack"]
    rolls = rolls or [(stat,) for stat in model.stats]
    roll = max(rolls, key=lambda roll: (sum(map(model.score, roll)), lots[roll]), default=())
    damage = sum(use.blows) // len(use.blows) if use.blows else int(use.kind == "attack")
    if use.kind == "attack" and use.blows:
        # About half the dice hit, and all hits but the first add to a blow.
        damage = max(damage - sum(map(model.score, roll)) // 2 + 1, 0)
    return Ability(
        kind=use.kind,  # type: ignore[arg-type]
        roll=roll if use.kind == "attack" else (),
        damage=Amount(0 if use.kind == "heal" else damage),
        heal=Amount(use.heal),
        inflicts=use.inflicts,
        range=Amount(max(use.reach, 1)),
        max_targets=Positive(use.targets),
    )


def guess_sheet(
    model: Character, clues: Clues, known: Mapping[str, Ability], least_defence: int
) -> Sheet:
    """The abilities seen in use, and the model's own of any kind that has not been seen."""
    shown = {use.kind for name, use in clues.uses.items() if name not in model.usable}
    # What is written for one character is not taken to be common.
    common = [name for name in model.usable if not _is_special(known[name])]
    assumed = [name for name in common if known[name].kind not in shown]
    return evolve(
        model.sheet,
        hp=Positive(model.max_hp),
        defence=DiceCount(max(model.sheet.defence, least_defence)),
        abilities=tuple(dict.fromkeys([*clues.uses, *assumed])),
        known=(),
        memorised=None,
        species=(),
        aura=None,
    )


def _is_special(ability: Ability) -> bool:
    script = ability.script
    return bool(script and (script.area or script.when or script.recharge or script.do))
