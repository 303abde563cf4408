"""Where the page's English and French halves disagree."""

from engine.kernel.options import Option
from engine.kernel.rulebook import Rulebook

_READINGS = {
    "ruins.scarcity": ("double_six", "any_double"),
    "ruins.defiler_test": ("power", "aptitude"),
    "ruins.psp_from": ("any_recover", "psp_recover"),
    "ruins.near": ("inclusive", "exclusive"),
    "ruins.exhausted_may": ("disengage", "stand"),
}
TEXT = Option(
    "ruins.text", "en", "which half of the page to follow where they differ", "choice", ("en", "fr")
)


def disputed(name: str, summary: str) -> Option:
    english, french = _READINGS[name]
    unset = f"{english} in English, {french} in French"
    return Option(name, None, summary, "choice", (english, french), unset=unset, follows=TEXT)


def reading(rules: Rulebook, name: str) -> str:
    """The option if it is set, and otherwise what the chosen text says."""
    chosen: str | None = rules.options[name]
    return chosen or _READINGS[name][rules.options["ruins.text"] == "fr"]
