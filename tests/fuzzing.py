"""Seeded damage for the inputs of readers, which may answer only with a result or our own error."""

import json
import random
import re

from events.errors import TurnwrightError
from tests.running import SOAK

SCRAPS = [*"<>\"'[](){}:=,;+-/.\\| \t\n\r\0é²٣İ", "", "d0", "</div>", "<script>", "&#xD800;"]
NUMBERS = ["0", "-1", "1", "20", "101", "9999", "1.5", "999999999", "1000000001", "9" * 5_000]
ODD_VALUES = [None, True, -1, 0, 2.5, 10**30, "", "-", "\ud83d", "<li", "\0", [], [[]], {}]


def chances(seed, quick):
    """A source of chance for each try. A soak makes 30 times as many."""
    return (random.Random(f"{seed} {n}") for n in range(quick * (30 if SOAK else 1)))


def mutated(text, chance):
    """With a few of its numbers, words or lines changed, moved or lost."""
    for _ in range(chance.randint(1, 3)):
        pattern = chance.choice([r"(\d+)", r"(\d+)", r"(\w+)", r"(\W)", r"(.*\n)"])
        parts = re.split(pattern, text)
        if found := parts[1::2]:
            odd = NUMBERS if pattern == r"(\d+)" else SCRAPS
            place = chance.randrange(1, len(parts), 2)
            parts[place] = parts[place] * chance.choice([0, 0, 1]) + chance.choice(
                chance.choice([odd, found])
            )
        text = "".join(parts)
    return text


def mangled(value, chance, odd=ODD_VALUES):
    """JSON with some of its values replaced, also in the JSON that its strings hold."""
    if chance.random() < 0.04:
        return chance.choice(odd)
    if isinstance(value, dict):
        return {key: mangled(inner, chance, odd) for key, inner in value.items()}
    if isinstance(value, list):
        return [mangled(inner, chance, odd) for inner in value]
    if isinstance(value, str) and value.startswith('{"'):
        return json.dumps(mangled(json.loads(value), chance, odd))
    return mutated(value, chance) if isinstance(value, str) and chance.random() < 0.2 else value


def damaged(data, chance):
    place = chance.randrange(len(data))
    return data[:place] + chance.randbytes(chance.randint(0, 3)) + data[place + 2 :]


def unless_refused(name, read, *arguments):
    """None if it is refused, which it must be by name and in words that can be printed."""
    try:
        return read(*arguments)
    except TurnwrightError as error:
        assert str(error).startswith(name)
        assert str(error).replace("\n", "").isprintable()
        return None
