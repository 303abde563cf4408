"""The rule language's reference, which is generated from the classes that run it."""

import inspect
import json
from typing import Literal, get_args, get_origin

import attrs

from engine import limits
from engine.effects.core_rules import CORE_RULES
from engine.effects.language import effects, tables, words
from engine.effects.language.effects import EFFECTS, NAMES
from engine.effects.language.keys import spelling
from engine.effects.language.triggers import ALWAYS, TRIGGERS
from engine.expressions.parser import MAX_NESTING
from engine.expressions.tokens import MAX_LENGTH
from engine.scenario.model import Sheet
from engine.scenario.spelling_out import own_entries, patterns
from tests.golden.test_reference import DOCS, table

OPENING = """\
# The rule language

<!-- Generated from engine/effects by: python -m pytest tests/golden --regenerate -->

Every key and word. To learn it, start with [the tutorial](../own-rules.md) and
[the cookbook](../cookbook.md). Wherever a list goes, a single item can stand alone.
"""
ABILITIES = """\
It also has the [usual keys](scenario.md#abilityname) `range`, `max_targets`, `uses`, `per`,
`energy` and `xp`. Its `targets` is `self`, `ally`, `enemy`, `any`, `fallen` (an ally, up or not)
or `spot`, and in an area says who is affected. An `ally` may be its user,
unless `when = "target != me"`.
Left out, it follows from what the ability does. An
area catches everyone, and a thrown radius even its user; with `max_targets` over 1, only so many.

An ability with a `kind` keeps the game's own roll and damage, and can add all of these but `area`,
`attack`, `save` and `concentration`. In one with no `kind`, nothing is added to `damage` for you:
write `margin` if it counts. The game's armour, such as RINGS' layers, comes off the first damage
of a hit.
"""
TRIGGER_NOTES = """\
"I" is whoever the rule holds for. With `whose`, read it as their ally or enemy, who is then the
`target` or the `attacker`, while `me` stays the rule's owner. Each of a game's own rolls has a
trigger too, such as `"surrender roll"`, `"resolve roll"` and `"defence roll"`; the effect `roll`
has `"check roll"`. Those who are down hear only {down}, but for rules with `while_down`.
Nobody can react on {mute}.
"""
BY_OTHERS = """\
### Done by someone else

`by` names a person or a group, as `on` does: `{ use = "attack", by = "target" }` has an ally
attack, and `by = "allies within 2"` has each of them attack my target. `when`, `on`, `pick` and
"me" in the effect's own keys are still read from my side. Its roll and its amounts are theirs, and
in its `hit` and the like they are `me`.

### The fallen

`apply`, `push`, `pull` and `teleport` pass over someone who is down, unless they are aimed at the
fallen: in an ability with `targets = "fallen"`, with a "fallen" group in `on` or `by`, in a rule
with `while_down`, or on `"down"`, `"downs"`, `"out of hp"` or `"killed"`. `heal`, `kill`, `remove`,
`dispel`, `spend`, `restore` and `dismiss` reach them in any case. They take no damage and no
temporary HP, cannot `move` or swap, and have no turns, so no `save` ends a status of theirs.

Whoever is up again as their turn would start takes it, whether they rose at `"round start"`, at the
"end of this round" or at the "start of my next turn". The fight does not wait for them: it ends
with the turn in which the last of their team falls.

### When an effect does nothing

`explain` says why an effect of yours did nothing, unless its rule is `quiet`, its own `when` did
not hold, or it came before the session's first command. Where sheets are hidden, only the GM
is told.

### An ability within an ability

What an ability has its own user `use` is part of the same action, as the rays of one spell are. A
part has the whole's written `tags` as well as its own. `"after action"` comes once, at the end,
with the tags of all the parts. `"action"` and `"targeted"` come for each part too, with only its
own tags, so that each can be stopped.
"""
FORMULAS = """\
A **condition** compares with `<`, `<=`, `>`, `>=`, `==` and `!=`, and joins with `and`, `or` and
`not`. Text goes in quotes, so put the whole in single ones: `when = '"burning" in
target.statuses'`.

An **amount** is a whole number; or a sum with `+`, `-`, `*`, `/` and functions, which is rounded
down; or [dice](../dice.md) with numbers and names added or taken away, as `"2d6 + might"` or
`"(level)d6"`, or for a step die `"1d(grit)"`. What is not known, such as the `margin` of damage
that came with no roll, counts 0 in an amount and makes a comparison false.

A **roll** may offer several ways, as `"might or grace"`, and the roller takes the highest.

Any stat, skill, resource or number of a sheet is mine if it stands alone (`might`, `hp`, `max_hp`,
`temp_hp`, {numbers}), and another's after their name (`target.might`). Rules see hidden sheets.
"""


def quoted(names):
    return ", ".join(f'`"{name}"`' for name in names)


def meaning_of(field):
    choices = [each for each in (field.type, *get_args(field.type)) if get_origin(each) is Literal]
    meaning = field.metadata["meaning"]
    if choices and field.name != "arrives":
        meaning += f" One of {quoted(get_args(choices[0]))}."
    if type(field.default) in (int, str) and field.default != "":
        meaning += f" Usually `{json.dumps(field.default)}`."
    return meaning


def keys_of(kind, inherited=False):
    fields = attrs.fields(attrs.resolve_types(kind))
    return [f for f in fields if "meaning" in f.metadata and (inherited or not f.inherited)]


def key_table(kind, inherited=False):
    rows = [[f"`{spelling(each)}`", meaning_of(each)] for each in keys_of(kind, inherited)]
    return table(["Key", "Meaning"], rows)


def described(title, kind, inherited=False):
    return [f"## {title}\n", f"{inspect.getdoc(kind)}\n", key_table(kind, inherited)]


def effect_table(kinds):
    rows = [
        [
            f"`{NAMES[kind]}`",
            " ".join(inspect.getdoc(kind).split()),
            "<br>".join(f"`{spelling(each)}`: {meaning_of(each)}" for each in keys_of(kind)),
        ]
        for kind in kinds
    ]
    return table(["Effect", "What it does", "Its keys"], rows)


def word_table(heading, entries):
    def written(name, word):
        return (
            f"`{name}({', '.join(each.value for each in word.takes)})`"
            if word.takes
            else f"`{name}`"
        )

    return table(
        [heading, "Meaning"], [[written(*each), each[1].meaning] for each in entries.items()]
    )


def trigger_table():
    rows = [
        [
            f'`"{name}"`',
            trigger.meaning,
            ", ".join(
                f"`{w}`" for g in trigger.gives for w in words.OF_THE_MOMENT[g] if "." not in w
            ),
            ", ".join(f"`{NAMES[kind]}`" for kind in trigger.modifiers),
        ]
        for name, trigger in TRIGGERS.items()
    ]
    always = ["none", "It always holds.", "", ", ".join(f"`{NAMES[kind]}`" for kind in ALWAYS)]
    return table(["`on`", "When", "Also known", "Modifiers"], [always, *rows])


def test_the_page(up_to_date):
    modifiers = [kind for kind in EFFECTS.values() if issubclass(kind, effects.Modifier)]
    plain = [kind for kind in EFFECTS.values() if kind not in modifiers]
    unaimed = ", ".join(f"`{NAMES[k]}`" for k in plain if not issubclass(k, effects.Aimed))
    of_moments = {
        name: word for each in words.OF_THE_MOMENT.values() for name, word in each.items()
    }
    bounds = [
        ["Rules, traits, statuses and resources", f"{limits.RULES} of each"],
        ["Effects, in all", f"{limits.EFFECTS:,}"],
        ["Tables and lists within each other", f"{limits.NESTING} deep, from the top of the file"],
        ["A condition or a sum", f"{MAX_LENGTH} characters, and brackets {MAX_NESTING} deep"],
        ["Zones on the board", f"{limits.ZONES}. One more takes the place of the oldest."],
        ["Dice", "As for [any expression](../dice.md#limits)"],
        ["Summons", f"A creature's `count` at once, and {limits.CHARACTERS} characters in all"],
        [
            "Rules that set each other off",
            f"{limits.TRIGGER_DEPTH} deep. Results name any that go past it.",
        ],
    ]
    parts = [
        OPENING,
        *described("`[rule.NAME]` and `[trait.NAME]`", tables.Rule, inherited=True),
        *described("`[status.NAME]`", tables.Status),
        "It has all the keys of a rule, too. `concentrating` and `summoned` exist already.\n",
        *described("`[ability.NAME]`", tables.Script),
        ABILITIES,
        f"{inspect.getdoc(tables.Shape)}\n",
        key_table(tables.Shape),
        *described("`[resource.NAME]`", tables.Resource),
        "Unless you declare `reactions`, everyone has 1, which is back as their turn starts.\n",
        *described("`[game]`", tables.Game),
        "## On a sheet\n",
        key_table(Sheet),
        table(["Also", "Meaning"], [[f"`{k}`", why] for k, why in own_entries.KEYS.items()]),
        "## Patterns\n",
        "An ability, a trait or a status can start from another, and be written with blanks.\n",
        table(["Key", "Meaning"], [[f"`{k}`", why] for k, why in patterns.KEYS.items()]),
        "Braces hold a name, or a sum with `min` and `max`. A price that comes to 0 is left out.\n",
        "## Triggers\n",
        TRIGGER_NOTES.format(
            down=quoted(name for name, each in TRIGGERS.items() if each.when_down),
            mute=quoted(name for name, each in TRIGGERS.items() if not each.can_ask),
        ),
        trigger_table(),
        "## Effects\n",
        f"Each can have a `when`. All but {unaimed} can have the others here too.\n",
        key_table(effects.Aimed, inherited=True),
        effect_table(plain),
        BY_OTHERS,
        "## Modifiers\n",
        f"{inspect.getdoc(effects.Modifier)} They combine in the order of this table.\n",
        effect_table(modifiers),
        key_table(effects.Arithmetic),
        "## Conditions and amounts\n",
        FORMULAS.format(numbers=", ".join(f"`{name}`" for name in words.SHEET_NUMBERS)),
        word_table("Who", words.PEOPLE),
        word_table("After `me.`, `target.` and so on", words.OF_ANYONE),
        word_table("Always known", words.OF_THE_FIGHT),
        word_table("Known at some moments", of_moments),
        word_table("Function", words.FUNCTIONS),
        "## How it is played\n",
        table(["Rule", "What it says"], [[f"`{each.id}`", each.summary] for each in CORE_RULES]),
        "## Limits\n",
        "No rule can run code or loop for ever. [Other limits](scenario.md#limits) hold too.\n",
        table(["What", "At most"], bounds),
    ]
    up_to_date(DOCS / "formats" / "rule-language.md", "\n".join(parts))
