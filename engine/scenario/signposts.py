"""For what a designer is likely to guess: how the rule language says it."""

from engine.effects.language.effects import EFFECTS
from engine.effects.language.phrases import has_dice
from engine.scenario.faults import KeyPath

_NO_KIND = "An ability with no `kind` does whatever you write"
_A_TRAIT = "Write it as a [trait.NAME] with {}, and name that in `traits`."
_KEYS = {
    "ability": {
        **{
            name: f"It is an effect: write hit = [{{ {name} = ... }}], or `do`." for name in EFFECTS
        },
        **{name: f"Write area = {{ {name} = 2 }}." for name in ("radius", "cone", "line")},
        "damage_type": "Did you mean 'type'?",
        "cooldown": "Did you mean 'recharge'?",
        "reaction": _A_TRAIT.format("reaction = true"),
    },
    "character": {
        "counter": _A_TRAIT.format('on = "hit" and reaction = true'),
        "phase": _A_TRAIT.format('on = "damaged", when = "hp_share <= 0.5" and once = true'),
    },
}


def for_key(path: KeyPath, key: str) -> str | None:
    """In place of the nearest valid key."""
    return _KEYS.get(str(path[0]), {}).get(key) if len(path) == 2 else None


def for_value(path: KeyPath, complaint: str) -> str:
    """What to add to a complaint about a value, if anything."""
    match path:
        case ("ability", _, "kind") if complaint != "is missing":
            return f" {_NO_KIND} in its `do`."
        case ("ability", _, "damage" | "heal" | "temp_hp") if has_dice(complaint):
            return f'. {_NO_KIND}, dice too: {{ attack = "might + melee", damage = "1d6" }}.'
    return ""
