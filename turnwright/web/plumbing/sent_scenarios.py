"""A scenario that comes over HTTP. It is bundled or pasted, and never a path."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated

from attrs import fields_dict
from msgspec import Meta

from engine import limits
from engine.kernel.rulebook import Rulebook
from engine.scenario.load import bundled_text, load_text
from engine.scenario.model import Scenario
from engine.scenario.rule_files import Uploaded
from events.store import Store

# Each rule file's TOML, by its name.
SentFiles = Annotated[dict[str, str], Meta(max_length=limits.RULE_FILES)]


def saved_rule_files(store: Store) -> dict[str, str]:
    return {each.name: each.text for each in store.saved.all("rules")}


def sent_files(store: Store, files: Mapping[str, str | bytes]) -> Uploaded:
    """With the saved rule files, but for any that a sent one would answer to."""
    saved = saved_rule_files(store).items()
    known = {**{n: text for n, text in saved if re.split(r"[/\\]", n)[-1] not in files}, **files}
    return Uploaded(
        {n: text.encode() if isinstance(text, str) else text for n, text in known.items()}
    )


def sent_scenario(
    store: Store,
    name: str,
    text: str | None,
    files: Mapping[str, str | bytes],
    settings: Sequence[str] = (),
    *,
    no_map: bool = False,
) -> Rulebook:
    """`settings` are as for --set, though an option may be named as `explain` prints it."""
    overrides = list(map(_as_an_override, settings))
    if text and text.strip():
        return load_text(text, "pasted", overrides, sent_files(store, files), no_map=no_map)
    return load_text(bundled_text(name), name, overrides)


def _as_an_override(setting: str) -> str:
    path, equals, value = (part.strip() for part in setting.partition("="))
    is_option = path.count(".") == 1 and path.partition(".")[0] not in fields_dict(Scenario)
    return f"{'options.' * is_option}{path}{equals}{value}"
