"""The pages that must keep in step with the declarations."""

import json
from itertools import groupby
from pathlib import Path

import attrs

from engine.registry import BUNDLED
from engine.scenario import model
from engine.scenario.load import load_text
from engine.scenario.schema import scenario_schema
from engine.scenario.uses import NAMED_TABLES
from turnwright.operations.scenarios import describe_rules

DOCS = Path(__file__).parents[2] / "docs"
OPENING = """\
# The rules

<!-- Generated from engine/games by: python -m pytest tests/golden --regenerate -->

Events and refusals cite these ids, and `turnwright rules [ID]` prints the same in a terminal.
Change an option in a scenario (`revivals = 1` under `[options.rings]`) or with
`--set options.rings.revivals=1`.

Each game is known to us from a few pages of its rules, so every rule says where it comes from.
Where a rule has several origins, they follow the order of its sentences.
"""
TITLES = {"core": "Every ruleset", "aubaine": "Aubaine", "rings": "RINGS", "ruins": "Ruins of…"}


def table(headers, rows):
    lines = [headers, ["---"] * len(headers), *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def section(game, rules, credit):
    yield f"## {TITLES[game]}\n"
    if credit:
        yield f"Credit: {credit}\n"
    yield table(
        ["Rule", "Origin", "Rulesets", "What it says"],
        [
            [
                f"`{rule['id']}`",
                rule["origin"],
                "all" if rule["rulesets"] == list(BUNDLED) else ", ".join(rule["rulesets"]),
                rule["summary"],
            ]
            for rule in rules
        ],
    )
    options = {option["name"]: option for rule in rules for option in rule["options"]}
    yield table(
        ["Option", "Default", "Takes", "Meaning"],
        [
            [f"`{name}`", each["defaults_in_words"], each["takes"], each["summary"]]
            for name, each in options.items()
        ],
    )


def test_the_rules_page(up_to_date):
    found = describe_rules(names=list(BUNDLED))
    parts = [OPENING, table(["Origin", "Meaning"], found["origins"].items())]
    for game, rules in groupby(found["rules"], key=lambda rule: rule["game"]):
        parts += section(game, list(rules), found["credits"].get(game))
    written = [rule for rule in describe_rules("aubaine")["rules"] if rule["game"] in NAMED_TABLES]
    parts += [
        "## Aubaine's combat\n",
        'For `rules = "aubaine"`. [Its page](aubaine.md) has the options and the gaps.\n',
        table(
            ["Rule", "Origin", "What it says"],
            [[f"`{rule['id']}`", rule["origin"], rule["summary"]] for rule in written],
        ),
        "## Mixed rules\n",
        f"{found['credits']['mixed']} The tables above show its rules and defaults.\n",
    ]
    up_to_date(DOCS / "rules.md", "\n".join(parts))


def test_the_schema(up_to_date):
    text = json.dumps(scenario_schema(), indent=2)
    up_to_date(DOCS / "formats" / "scenario.schema.json", f"{text}\n")


def test_the_scenario_page_has_every_key():
    pages = (DOCS / "formats" / name for name in ("scenario.md", "rule-language.md"))
    page = "".join(each.read_text(encoding="utf-8") for each in pages)
    # The lines of a priority list have a page of their own.
    tables = [
        kind
        for kind in vars(model).values()
        if isinstance(kind, type) and attrs.has(kind) and kind is not model.Tactic
    ]
    keys = {key for kind in tables for key in attrs.fields_dict(kind)} - {"own", "script"}
    assert {key for key in keys if f"`{key}`" not in page} == set()


def test_the_scenario_pages_example_loads():
    page = (DOCS / "formats" / "scenario.md").read_text(encoding="utf-8")
    example = page.partition("```toml")[2].partition("```")[0]
    assert list(load_text(example, "example").sheets) == ["Ila", "Boar"]
