"""Which function tells each kind of event."""

from collections.abc import Callable
from types import SimpleNamespace

from engine.acquaintance import HIDDEN
from engine.knowledge import witnessed
from engine.replay import MISFITS, misfit
from engine.state import State
from engine.words import spoken
from events.command import GM
from events.event import Event


class Seen(SimpleNamespace):
    """An event's fields as JSON values. Those hidden from the viewer are None."""


Teller = Callable[[State, Seen], str | None]
_TELLERS: dict[type[Event], Teller] = {}


def tells(kind: type[Event]) -> Callable[[Teller], Teller]:
    """Declare the sentence for a kind of event. None leaves it out of the story.

    A teller gets the state before the event, from which it must take only what is public.
    """

    def register(teller: Teller) -> Teller:
        _TELLERS[kind] = teller
        return teller

    return register


def narrate(state: State, event: Event, viewer: str | None = GM) -> str | None:
    """`state` is that before the event. None means that it is not worth a sentence."""
    try:
        seen = Seen(**witnessed(state, event, viewer))
        return None if seen.kind == HIDDEN else _TELLERS.get(type(event), _plainly)(state, seen)
    except MISFITS as error:
        raise misfit(state, error) from None


def _plainly(state: State, seen: Seen) -> str:
    """Such as "Asha: shove on Orc (amount 2)."."""
    fields = {name: value for name, value in vars(seen).items() if value is not None}
    what = spoken(fields.pop("kind").rpartition(".")[2])
    actor, target = fields.pop("actor", None), fields.pop("target", None)
    fields.pop("rule", None)
    sentence = f"{actor or target}: {what}" if actor or target else what.capitalize()
    if actor and target:
        sentence += f" on {target}"
    facts = ", ".join(f"{spoken(name)} {value}" for name, value in fields.items())
    return f"{sentence} ({facts})." if facts else f"{sentence}."
