"""Stacks and counters that build up to something. A step is worth its share of what they give.

What they give is found by rehearsing the same deed on someone who is one step short.
"""

from collections import Counter
from collections.abc import Callable, Iterator

from actors.policies.forecasting.rehearsing.forecast import Change, Forecast
from actors.policies.forecasting.rehearsing.forecaster import Forecaster
from actors.policies.forecasting.rehearsing.rehearsals import Scene
from actors.policies.forecasting.stand_ins.figure import Figure
from actors.policies.forecasting.valuing.worth import Worth
from engine.planning.situation import CERTAIN
from events.event import Point


class Thresholds:
    def __init__(self, ahead: Forecaster, worth: Worth) -> None:
        self._ahead, self._worth, self._limits = ahead, worth, ahead.reading.build_ups

    def worth_of(self, forecast: Forecast, scene: Scene, spot: Point | None) -> int:
        """With its steps towards the thresholds that it does not reach yet."""
        if forecast.touches.isdisjoint(self._limits):
            return self._worth.of(forecast)
        total = as_it_is = self._worth.of(self._cashed_in(forecast, scene))
        for bearer, counter, steps in self._steps(forecast):
            rooms = (each.room(counter, bearer) for each in self._limits[counter])
            room = min((each for each in rooms if each > 0), default=0)
            if room > min(steps) and not self._falls_first(bearer, forecast, steps, room):
                nearly = self._with_a_start(scene, spot, bearer, counter, room - min(steps))
                gives = self._worth.of(self._cashed_in(nearly, scene)) - as_it_is
                total += gives * min(sum(steps) // len(steps), room) // room
        return total

    def _steps(self, forecast: Forecast) -> Iterator[tuple[Figure, str, list[int]]]:
        """Whose counter rises, and by how much in each trial in which it does."""
        for name, changes in forecast.changes.items():
            bearer, steps = self._ahead.figures[name], dict[str, list[int]]()
            for change, times in changes.items():
                # Stacks that are gone before the next turn build up to nothing.
                kept = (each for each in change.statuses if each.rounds)
                stacks = ((e.status, e.stacks - bearer.amount_of(e.status)) for e in kept)
                for counter, step in (*change.resources, *stacks):
                    if step > 0 and counter in self._limits:
                        steps.setdefault(counter, []).extend([step] * times)
            yield from ((bearer, counter, own) for counter, own in steps.items())

    def _falls_first(self, bearer: Figure, forecast: Forecast, steps: list[int], room: int) -> bool:
        hp, _, temporary = self._ahead.figures.health(bearer.name)
        harm = forecast.harm_to(bearer.name) * forecast.trials * (room - min(steps)) // sum(steps)
        return harm >= CERTAIN * (hp + temporary)

    def _with_a_start(
        self, scene: Scene, spot: Point | None, bearer: Figure, counter: str, start: int
    ) -> Forecast:
        """As if the bearer had `start` more of it, and the deed had given them that as well."""
        amount = bearer.amount_of(counter) + start
        is_status = counter in self._ahead.program.scenario.status

        def nearer(figure: Figure) -> Figure:
            return figure.having(counter, amount) if is_status else figure.holding(counter, amount)

        def from_now(name: str, change: Change) -> Change:
            if name != bearer.name:
                return change
            kept = (each for each in change.resources if each[0] != counter or each[1] > 0)
            return change._replace(
                resources=tuple((n, s + start * (n == counter)) for n, s in kept)
            )

        cast = tuple((nearer(f) if f.name == bearer.name else f, at) for f, at in scene.cast)
        return rewritten(self._ahead.forecast(scene._replace(cast=cast), spot), from_now)

    def _cashed_in(self, forecast: Forecast, scene: Scene) -> Forecast:
        """Stacks that a blow clears have done what they were for, and are no loss."""
        if not self._ahead.view.abilities[scene.command.using[0]].harmful:
            return forecast

        def without_them(name: str, change: Change) -> Change:
            kept = (each for each in change.statuses if each.stacks or each[0] not in self._limits)
            return change._replace(statuses=tuple(kept))

        return rewritten(forecast, without_them)


def rewritten(forecast: Forecast, rewrite: Callable[[str, Change], Change]) -> Forecast:
    changes = {name: Counter[Change]() for name in forecast.changes}
    for name, own in forecast.changes.items():
        for change, times in own.items():
            changes[name][rewrite(name, change)] += times
    return Forecast(forecast.trials, changes, forecast.gains)
