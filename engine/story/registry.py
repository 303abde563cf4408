"""Which function tells each kind of event."""

from collections.abc import Callable
from types import SimpleNamespace

from engine.kernel.acquaintance import HIDDEN
from engine.kernel.evolve.misfits import MISFITS, misfit
from engine.kernel.knowledge import witnessed
from engine.kernel.state import State
from engine.names import shortened
from events.command import GM
from events.event import Event
from events.kinds.effects import Triggered


class Seen(SimpleNamespace):
    """An event's fields as JSON values. Those hidden from the viewer are None."""


Teller = Callable[[State, Seen], str | None]
_TELLERS: dict[tuple[type[Event], str | None], Teller] = {}
# The fields that say what an event is about.
_SUBJECTS = ("action", "field", "resource", "status")


def tells(kind: type[Event], about: str | None = None) -> Callable[[Teller], Teller]:
    """Declare the sentence for a kind of event. None leaves it out of the story.

    A teller gets the state before the event, from which it must take only what is public. With
    `about` it has only the events of that action, attribute or status, before the kind's own.
    """

    def register(teller: Teller) -> Teller:
        _TELLERS[kind, about] = teller
        return teller

    return register


def narrate(state: State, event: Event, viewer: str | None = GM) -> str | None:
    """`state` is that before the event. None means that it is not worth a sentence."""
    try:
        seen = Seen(**witnessed(state, event, viewer))
        if seen.kind == HIDDEN or _is_quiet(state, event):
            return None
        sentence = _teller(event)(state, seen)
        return sentence and shortened(sentence, state.rules.own_entries)
    except MISFITS as error:
        raise misfit(state, error) from None


def _is_quiet(state: State, event: Event) -> bool:
    if not (quiet := state.rules.quiet):
        return False
    if type(event) is Triggered:
        return event.rule in quiet
    name = getattr(event, "resource", None) or getattr(event, "field", None)
    return f"resource.{name}" in quiet or f"status.{getattr(event, 'status', None)}" in quiet


def _teller(event: Event) -> Teller:
    subjects = (getattr(event, field, None) for field in _SUBJECTS)
    kind, about = type(event), next((each for each in subjects if isinstance(each, str)), None)
    return _TELLERS.get((kind, about)) or _TELLERS.get((kind, None), _plainly)


def _plainly(state: State, seen: Seen) -> str:
    """Such as "Asha: shove on Orc (amount 2)."."""
    fields = {name: value for name, value in vars(seen).items() if value is not None}
    what = state.rules.label(fields.pop("kind").rpartition(".")[2])
    actor, target = fields.pop("actor", None), fields.pop("target", None)
    fields.pop("rule", None)
    sentence = f"{actor or target}: {what}" if actor or target else what.capitalize()
    if actor and target:
        sentence += f" on {target}"
    facts = ", ".join(f"{state.rules.label(name)} {value}" for name, value in fields.items())
    return f"{sentence} ({facts})." if facts else f"{sentence}."
