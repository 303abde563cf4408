"""How a key of the language is declared, and the kinds of text that keys hold."""

from typing import Any, NewType

from attrs import NOTHING, Attribute, Factory, field
from attrs.converters import optional

from engine.effects.language.phrases import plain

# The loader holds each of these to a range of its own.
Amount = NewType("Amount", int)
Price = NewType("Price", int)
Positive = NewType("Positive", int)
DiceCount = NewType("DiceCount", int)
DiceChange = NewType("DiceChange", int)

# A whole number, a sum such as "2 + margin", or dice such as "2d6 + might".
Formula = int | str
# Such as "target.hp_share <= 0.5".
Question = NewType("Question", str)
# A roll and what it must reach, such as "1d6 >= 5".
Check = NewType("Check", str)


def key(meaning: str, default: Any = NOTHING, *, is_phrase: bool = False) -> Any:
    """A log leaves such a key out at its default, so that adding one changes no digest.

    A phrase is kept in its plain form, so that it can be compared with a word such as "me".
    """
    return field(
        default=Factory(dict) if default == {} else default,
        metadata={"meaning": meaning},
        hash=False,
        converter=optional(plain) if is_phrase else None,
    )


def spelling(attribute: "Attribute[Any]") -> str:
    """As a file has it: a word that Python keeps for itself has an underscore here."""
    return attribute.name.removesuffix("_")


def is_left_out(attribute: "Attribute[Any]", value: object) -> bool:
    default = {} if isinstance(attribute.default, Factory) else attribute.default  # type: ignore[arg-type]
    return "meaning" in attribute.metadata and value == default and type(value) is type(default)
