"""The recipes of `cookbook.md`, from which the manual's page is made too, and of games' own."""

import re
from functools import cache
from pathlib import Path

from attrs import frozen

SOURCE = Path(__file__).with_name("cookbook.md")
_RECIPE = re.compile(r"^## ([^\n]+)\n(.*?)^```toml\n(.*?)^```", re.S | re.M)


@frozen
class Recipe:
    title: str
    remark: str
    toml: str


@cache
def recipes(source: Path = SOURCE) -> dict[str, Recipe]:
    found = _RECIPE.findall(source.read_text(encoding="utf-8"))
    return {title: Recipe(title, " ".join(said.split()), toml) for title, said, toml in found}


@cache
def recipes_by_game() -> dict[str, dict[str, Recipe]]:
    """Of the games that have a `cookbook-GAME.md`, since the general recipes do not suit them."""
    sources = sorted(SOURCE.parent.glob("cookbook-*.md"))
    return {path.stem.removeprefix("cookbook-"): recipes(path) for path in sources}
