"""A scenario that comes over HTTP. It is bundled or pasted, and never a path."""

from engine.kernel.rulebook import Rulebook
from engine.scenario.load import bundled_text, load_text


def sent_scenario(name: str, text: str | None) -> Rulebook:
    if text and text.strip():
        return load_text(text, "pasted")
    return load_text(bundled_text(name), name)
