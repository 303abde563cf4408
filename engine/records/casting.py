"""Who in a scenario a real log's names stand for."""

from collections.abc import Iterable

from engine.kernel.rulebook import Rulebook
from engine.names import without_number


def cast(names: Iterable[str], rules: Rulebook) -> dict[str, str]:
    """The character of each name that has one. Any copy's number will do: "Crab 7" is a Crab."""
    exact = {name.casefold(): name for name in rules.sheets}
    alike = {without_number(folded): name for folded, name in exact.items()}
    found = {
        name: exact.get(name.casefold()) or alike.get(without_number(name.casefold()))
        for name in names
    }
    return {name: character for name, character in found.items() if character}
