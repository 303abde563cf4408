"""Guesses an opponent whose sheet is hidden.

The prior is that opponents are built like the viewer's own team. Each is modelled on the ally who
best fits the clues, and the clues then correct the model.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction

from attrs import evolve

from actors.guess.clues import Clues, Use
from actors.lessons import Lesson
from engine.dice import Lots
from engine.knowledge import insight_into
from engine.scenario.model import Ability, Amount, DiceCount, Positive, Sheet
from engine.state import Character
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


def guess_sheet(model: Character, clues: Clues, known: Mapping[str, Ability]) -> Sheet:
    """The abilities seen in use, and the model's own of any kind that has not been seen."""
    shown = {use.kind for name, use in clues.uses.items() if name not in model.usable}
    assumed = [name for name in model.usable if known[name].kind not in shown]
    return evolve(
        model.sheet,
        hp=Positive(model.max_hp),
        abilities=tuple(dict.fromkeys([*clues.uses, *assumed])),
        known=(),
        memorised=None,
        species=(),
        aura=None,
    )


def as_tough_as_shown(sheet: Sheet, lesson: Lesson, abilities: Mapping[str, Ability]) -> Sheet:
    defence = max(sheet.defence, lesson.least_defence)
    layers = max(sheet.layers, lesson.least_guard(abilities) - defence)
    return evolve(sheet, defence=DiceCount(defence), layers=Amount(layers))


def guess_max_hp(
    usual: int, wounds: int, clues: Clues, examined: int | None, gives_up_at: Fraction | None
) -> int:
    """`examined` is their HP when examined, plus their wounds then."""
    if clues.felled_by is not None:
        return max(clues.felled_by, 1)
    if examined is not None:
        return max(examined, 1)
    least = usual if wounds < usual else wounds + max(usual // 4, 1)
    if gives_up_at is not None and gives_up_at < 1:
        least = max(least, clues.unshaken_at // (1 - gives_up_at) + 1)
    return least
