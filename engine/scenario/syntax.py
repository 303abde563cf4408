"""Advice for text that is not TOML, since the reader's own message assumes that one knows it."""

import re

# The first pattern that the faulty line fits gives the advice.
_MISTAKES = (
    (r"[“”\u2018\u2019]", "Curly quotes must be straight ones."),
    (r"""^\[[^"'#]*\w \w""", 'A name with spaces goes in quotes: [character."Big Troll"].'),
    (r"^[\w.]+ *:", "Write = between a key and its value: hp = 12."),
    (r"= *(True|TRUE|False|FALSE)\b", "Write true and false in small letters."),
    (r"= *[\d.]+ *%", "Write a share as a decimal, such as 0.4."),
    (r"= *\d+d\d", 'Dice go in quotes: damage = "1d6".'),
    (r"= *(\(|\d+ *, *\d)", "A list goes in square brackets: at = [3, 4]."),
    (r"= *\[? *(?!true|false)[^\W\d]", 'Words go in quotes: rules = "rings".'),
    (r"^[^=]*(,.*,|;.*;)[^=]*$", "If this is a table log, name the scenario before it."),
)


def advice(text: str, message: str) -> str:
    """A sentence on the line that the reader's message names, or nothing."""
    place = re.search(r"at line (\d+)", message)
    lines = text.split("\n")
    line = lines[int(place[1]) - 1 if place else -1].strip()[:200]
    return next((words for pattern, words in _MISTAKES if re.search(pattern, line)), "")
