"""Forecasts, filed under their scene and under what their rules were told of the rest."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, Generic, TypeVar

from actors.policies.forecasting.caches import shared
from actors.policies.forecasting.rehearsing.forecast import Forecast
from actors.policies.forecasting.rehearsing.surroundings import Question, Surroundings

Key = TypeVar("Key", bound=Hashable)
# For the answers so far: the next question, or with none left, the forecast.
_File = dict[tuple[Any, ...], Question | Forecast]


class Archive(Generic[Key]):
    """It keeps the `size` scenes that were last asked for."""

    def __init__(self, work_out: Callable[[Key, Surroundings], Forecast], size: int) -> None:
        """Given the same answers, `work_out` must ask the same questions in the same order."""
        self._work_out = work_out
        self._file_of: Callable[[Key], _File] = lru_cache(size)(lambda scene: {})

    def forecast(self, scene: Key, surroundings: Surroundings) -> Forecast:
        file = self._file_of(scene)
        answers: tuple[Any, ...] = ()
        while isinstance(found := file.get(answers), tuple):
            answers += (surroundings(found),)
        return found or self._add(file, scene, surroundings)

    def _add(self, file: _File, scene: Key, surroundings: Surroundings) -> Forecast:
        told: dict[Question, Any] = {}

        def noting(question: Question) -> Any:
            if question not in told:
                told[question] = surroundings(question)
            return told[question]

        forecast, answers = self._work_out(scene, noting), tuple(told.values())
        for count, question in enumerate(told):
            file[shared(answers[:count])] = shared(question)
        file[shared(answers)] = forecast
        return forecast
