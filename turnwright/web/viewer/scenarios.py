"""A scenario that comes over HTTP. It is bundled or pasted, and never a path."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta

from engine import limits
from engine.kernel.rulebook import Rulebook
from engine.scenario.load import bundled_text, load_text
from engine.scenario.rule_files import Uploaded

# Each rule file's TOML, by its name.
SentFiles = Annotated[dict[str, str], Meta(max_length=limits.RULE_FILES)]


def sent_files(files: Mapping[str, str | bytes]) -> Uploaded:
    return Uploaded(
        {n: text.encode() if isinstance(text, str) else text for n, text in files.items()}
    )


def sent_scenario(name: str, text: str | None, files: Mapping[str, str | bytes]) -> Rulebook:
    if text and text.strip():
        return load_text(text, "pasted", files=sent_files(files))
    return load_text(bundled_text(name), name)
