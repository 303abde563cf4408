"""Refusals in words that make sense on a page, which has no flags and shows no JSON."""

import re

# The first that fits a stretch of text rewords it.
_FLAGS = (
    (r", with --set\b", ", as changed"),
    (r"name it yourself: --policy .*", "play it from the command line."),
    (r"name its file with --policy\b", "use the command line"),
    (r"--by-the-rules is .*", "Playing by the rules takes no other action, dice or option."),
    (r"Name a second scenario, or add --vs PATH=VALUE", "Add a variant"),
    (r",? or name another store with --store", ""),
    (r"audit with --apply\b", "audit it with its rows applied"),
    (r"with --seed\b", "with the seed"),
    (r"raise --time-limit\b", "play it from the command line, with a longer time limit"),
    (r"(?<=: )--do (?=')", ""),
    (r"--set(?= takes)", "A change"),
    (r"(?m)^--set\b", "The change"),
    (r"(?m)^--vs\b", "The variant"),
    (r"(?m)^--do\b", "The action"),
    (r"(?m)^--dice\b", "The dice"),
    (r"(?m)^--policy\b", "The policy"),
    (r"(?m)^--vary\b", "The range"),
)
_TYPES = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
    "null": "empty",
}
_BOUNDS = {">=": "at least", "<=": "at most", ">": "more than", "<": "less than"}


def without_flags(message: str) -> str:
    for pattern, words in _FLAGS:
        message = re.sub(pattern, words, message)
    return message


def without_json_path(complaint: str) -> str:
    """msgspec's "Expected `int` <= 9 - at `$.sessions`", as "“sessions” must be at most 9." """
    what, _, path = complaint.partition(" - at `")
    places = re.findall(r"\.(\w+)|\[(\d+)\]", path)
    field = ", ".join(f"“{key}”" if key else f"item {int(n) + 1}" for key, n in places)
    if missing := re.fullmatch(r"Object missing required field `(.*)`", what):
        return f"“{missing[1]}” is missing{field and f' from {field}'}."
    field = field or "What was sent"
    if bound := re.fullmatch(r"Expected `(\w+)` (of length )?([<>]=?) (\S+)", what):
        kind, is_length, sign, limit = bound.groups()
        limit = f"{_BOUNDS[sign]} {limit.removesuffix('.0')}"
        unit = ("character" if kind == "str" else "item") + ("" if limit.endswith(" 1") else "s")
        return f"{field} must {f'have {limit} {unit}' if is_length else f'be {limit}'}."
    if wrong := re.fullmatch(r"Expected `(.*)`, got `.*`", what):
        kinds = (_TYPES.get(each, each) for each in wrong[1].split(" | "))
        return f"{field} must be {' or '.join(kinds)}."
    return f"{field} is not valid: {what.replace('`', '')}"
