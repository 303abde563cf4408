"""The worth of a blow, which is the share of a foe's HP that it takes; and spending LUCK."""

from collections.abc import Mapping
from functools import partial

from attrs import evolve

from engine.kernel.state import Character, State
from engine.planning.advice import Advice
from engine.planning.attacks import AttackAdvice
from engine.planning.clues import Clues
from engine.planning.forecasts import Details, Forecast, harm, inflicting, remembered
from engine.planning.kit import Kit, Tool
from engine.planning.lessons import Lesson
from engine.planning.situation import CERTAIN, STATUS, Situation
from engine.planning.stand_ins import BYSTANDER
from engine.planning.viewpoint import Sighting, Viewpoint
from engine.scenario.model import Ability, Amount
from events.command import Command
from events.kinds.combat import Attempted

_USUAL_DEFENCE = 1


def _least_guard(lesson: Lesson, abilities: Mapping[str, Ability]) -> int:
    """Defence and layers are at least the most that damage and hits have come to without harm."""
    blows = lesson.harmless_with.items()
    return max((abilities[weapon].damage + hits for weapon, hits in blows), default=0)


class AttackByHits(AttackAdvice):
    plays = ("rings.attack",)
    learns = True

    def __init__(self, view: Viewpoint, kit: Kit) -> None:
        super().__init__(view, kit)
        # A threatener's level is hidden, and is taken to be the least that tells.
        self._threatener = {"level": view.options.get("rings.threat_levels", 1)}
        self._worth, self._blow = remembered(self._worth_anew), remembered(self._blow_anew)

    def blows(
        self, now: Situation, weapon: Tool, foes: list[Sighting]
    ) -> list[tuple[Sighting, int]]:
        lessons, detailed = now.lessons, self.kit.forecast.wants_details
        blows, threat, status = [], now.me.threatened_by, weapon.inflicts
        # A status that these rules make nothing of is worth nothing.
        tells = status == weapon.ability.inflicts
        for foe in foes:
            lesson, known = lessons[foe.name], foe.insight or foe.character
            worth = self._worth(
                weapon.name,
                foe.likely_hp,
                known.layers if known else None,
                foe.character.sheet.defence if foe.character else None,
                threat is not None and threat != foe.name,
                tells and status not in foe.statuses,
                lesson.least_defence,
                _least_guard(lesson, now.view.abilities) if lesson.harmless_with else 0,
                now.view.details(foe.name) if detailed else (),
            )
            blows.append((foe, worth))
        return blows

    def _worth_anew(
        self,
        weapon: str,
        hp: int,
        layers: int | None,
        defence: int | None,
        distracted: bool,
        inflicts: bool,
        least_defence: int,
        least_guard: int,
        details: Details,
    ) -> int:
        if defence is None:
            beyond_layers = 0 if layers is None else least_guard - layers
            defence = max(_USUAL_DEFENCE, least_defence, beyond_layers)
        if layers is None:
            layers = max(least_guard - defence, 0)
        blow = self._blow(weapon, defence, layers, distracted, details)
        worth = (
            blow.average(harm, hp) // hp + inflicts * STATUS * blow.chance(inflicting) // CERTAIN
        )
        # A threat may cost no die at all, so it rules nothing out.
        return worth or int(self._blow(weapon, defence, layers, False, details).chance(harm) > 0)

    def _blow_anew(
        self, weapon: str, defence: int, layers: int, distracted: bool, details: Details
    ) -> Forecast:
        target = {"defence": defence, "layers": layers}
        attack = partial(self.kit.forecast, "attack", (weapon,), details, target=target)
        if distracted:
            return attack(actor={"threatened_by": BYSTANDER}, bystander=self._threatener)
        return attack()

    def reconsiders(self, view: Viewpoint, me: Character, foe: Sighting) -> bool:
        lesson = view.lessons()[foe.name]
        return lesson.fruitless > 0 and (lesson.least_defence > 1 or bool(lesson.harmless_with))

    @staticmethod
    def guess(view: Viewpoint, stranger: Character, clues: Clues) -> None:
        sheet, guard = stranger.sheet, _least_guard(view.lessons()[stranger.name], view.abilities)
        stranger.sheet = evolve(sheet, layers=Amount(max(sheet.layers, guard - sheet.defence)))
        insight, _ = view.me.insights.get(stranger.name, (None, 0))
        stranger.layers = (insight or stranger.sheet).layers


def _has_just_failed(state: State, me: Character) -> bool:
    last = state.recent[-1] if state.recent else None
    return type(last) is Attempted and not last.success and last.needs is not None


class SecondTry(Advice):
    plays = ("rings.luck",)

    def at_once(self, view: Viewpoint, me: Character) -> Command | None:
        return Command(me.name, "luck") if me.luck and view.ask(_has_just_failed) else None

    @staticmethod
    def guess(view: Viewpoint, stranger: Character, clues: Clues) -> None:
        stranger.luck = max(stranger.luck - clues.taken["luck"], 0)
