"""Checks a list of effects, at the point of a rule or an ability where it stands."""

from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from attrs import fields, resolve_types

from engine.board.grid import Grid
from engine.effects import vocabulary
from engine.effects.checking.texts import Known, Texts, attempt, unknown
from engine.effects.language import effects, phrases
from engine.effects.language.effects import NAMES, Effect, blocks_of
from engine.effects.language.keys import Check, Formula, Question, spelling
from engine.effects.language.triggers import ALWAYS, TRIGGERS, trigger_of
from engine.effects.resolving.resources import OF_THE_TURN
from engine.scenario.faults import Fault, KeyPath

_ROLLS = (effects.Attack, effects.Save, effects.Contest, effects.Roll)
_TEXTS: dict[object, object] = {
    kind: text for text in (Question, Formula, Check) for kind in (text, text | None)
}
# For each kind of effect: its attributes, the key of each, and what it holds if it is given.
_KEYS = {
    kind: [(e.name, spelling(e), _TEXTS.get(e.type, e.type)) for e in fields(resolve_types(kind))]
    for kind in NAMES
}
_LASTING = (effects.Apply, effects.Zone)
# Besides the scores: what a rule that always holds can change.
_ADJUSTABLE = ("defence", "speed", "step_cost", "actions", "initiative", "level", "resolve")
_TO_STEAL = (
    'Apply a status while the ability is in use, as on "action", and name it: '
    '{ use = "ability", from = "holding" }.'
)
# What `to` may say where a modifier is not for a test's roll.
_CHANGED_ON = {
    "damage roll": ["roll", "damage", effects.EACH_DIE],
    **{trigger: ["damage"] for trigger in ("dealing damage", "taking damage")},
    **{trigger: ["healing"] for trigger in ("healing", "being healed")},
}


class Point(NamedTuple):
    """Where in a rule an effect stands."""

    # "" in a rule that always holds, and None in an ability.
    trigger: str | None
    known: Known


def block_faults(
    texts: Texts, path: KeyPath, block: tuple[Effect, ...], at: Point
) -> Iterator[Fault]:
    for place, effect in enumerate(block):
        here = (*path, place)
        if why := _misplaced(effect, at.trigger):
            yield Fault(here, why)
            continue
        yield from _text_faults(texts, here, effect, at)
        yield from _name_faults(texts, here, effect, at)
        adds = {"roll": isinstance(effect, _ROLLS), "damage": isinstance(effect, effects.Damage)}
        known = tuple(dict.fromkeys([*at.known, *filter(adds.get, adds)]))
        # By the time that a duration runs out, the moment has passed.
        within = Point(None, ()) if isinstance(effect, _LASTING) else Point(at.trigger, known)
        for keys, inner in blocks_of(effect).items():
            yield from block_faults(texts, (*here, *keys), inner, within)


def _misplaced(effect: Effect, trigger: str | None) -> str | None:
    name = NAMES[type(effect)]
    is_for_initiative = name.endswith("advantage") and getattr(effect, "to", None)
    if trigger == "" and (isinstance(effect, ALWAYS) or is_for_initiative):
        return None
    if not isinstance(effect, effects.Modifier):
        return f"'{name}' needs a moment. Give the rule an `on`." if trigger == "" else None
    if trigger and isinstance(effect, trigger_of(trigger).modifiers):
        return None
    if trigger is None:
        return f"'{name}' changes something, so it belongs in a rule, a trait or a status."
    fitting = [f'"{key}"' for key, each in TRIGGERS.items() if isinstance(effect, each.modifiers)]
    ways = [f"on = {', '.join(fitting[:6])}"] * bool(fitting) + ["no `on`"] * isinstance(
        effect, ALWAYS
    )
    here = f'on "{trigger}"' if trigger else "in a rule with no `on`"
    return f"'{name}' has nothing to change {here}. It goes with {', or '.join(ways)}."


def _text_faults(texts: Texts, path: KeyPath, effect: Effect, at: Point) -> Iterator[Fault]:
    # Modifiers are worked out without being rolled, but for what is added to a roll or an amount.
    is_rolled = not isinstance(effect, effects.Modifier) or (
        isinstance(effect, effects.Add) and at.trigger
    )
    no_dice = "" if is_rolled else "here. Only `add` can, in a rule with an `on`"
    for attribute, key, kind in _KEYS[type(effect)]:
        if (value := getattr(effect, attribute)) is None:
            continue
        here = (*path, key)
        if kind is Question:
            yield from texts.question(here, value, at.known)
        elif kind is Formula:
            yield from texts.amount(here, value, at.known, no_dice)
        elif kind == dict[str, Formula]:
            for name, formula in value.items():
                yield from texts.amount((*here, name), formula, at.known)
        elif key == "contest":
            yield from (faults := list(attempt(here, phrases.contestants, value)))
            for side in () if faults else phrases.contestants(value):
                yield from texts.roll(here, side, at.known)
        elif kind is Check:
            yield from texts.check(here, value, at.known, is_attack=key == "attack")
        elif key == "until":
            yield from attempt(here, phrases.duration, value)
        elif key == "on" or (key == "by" and effects.doer_of(effect)):
            yield from attempt(here, phrases.recipients, value)


def _name_faults(texts: Texts, path: KeyPath, effect: Effect, at: Point) -> Iterator[Fault]:
    scenario, ruleset, name = texts.scenario, texts.ruleset, NAMES[type(effect)]
    here, statuses = (*path, name), ruleset.declared.statuses
    match effect:
        case effects.Zone() if not issubclass(ruleset.board, Grid):
            yield Fault(here, "needs a board of squares")
        case effects.Apply() | effects.Zone() if effect.then and not effect.until:
            yield Fault((*path, "then"), 'needs an `until` to wait for, such as "2 rounds"')
        case effects.Apply() if effect.save and effect.apply in ruleset.declared.down:
            why = f"is never rolled, since whoever is {effect.apply} has no turns."
            yield Fault((*path, "save"), f'{why} Apply a status with forbid = "everything".')
        case effects.Apply() | effects.Zone():
            givable = [key for key, each in statuses.items() if each.inflictable]
            yield from unknown(here, "status to apply", [getattr(effect, name)], givable)
            if parent := effect.while_:
                parent = parent.removeprefix(phrases.BEARERS) if name == "apply" else parent
                yield from unknown((*path, "while"), "status", [parent], statuses)
        case effects.Remove():
            removable = [key for key, each in statuses.items() if not each.fallen and key != "left"]
            yield from unknown(here, "status to remove", effect.remove, removable)
        case effects.Spend() | effects.Restore():
            known = [*texts.resources, *OF_THE_TURN, *scenario.ability]
            yield from unknown(here, "resource", getattr(effect, name), known)
        case effects.Summon():
            called = [n for n, each in scenario.character.items() if each.arrives == "summoned"]
            yield from unknown(
                here, "creature to summon", [effect.summon], [*scenario.creature, *called]
            )
        case effects.Use(from_=str(holder)):
            if effect.use != "ability":
                yield Fault(here, 'must be "ability", since `from` says which one it is.')
            yield from unknown((*path, "from"), "status", [holder], statuses)
        case effects.Use():
            known = [*scenario.ability, *texts.ability_tags]
            if effect.use == "ability" and effect.use not in known:
                yield Fault(here, f"needs a `from`. {_TO_STEAL}")
                return
            yield from unknown(here, "ability or tag", [effect.use], known)
        case effects.Forbid(forbid=("move",)) if "target" in (effect.when or ""):
            yield Fault(here, 'a move has no target. For "no nearer", add towards = "giver".')
        case effects.Forbid():
            known = [*texts.actions, "use", "reactions", "everything", *scenario.ability]
            known += [*texts.ability_tags, *scenario.trait, *scenario.rule]
            yield from near_misses(here, effect.forbid, [*known, "spending reactions"])
        case effects.Resist() | effects.Vulnerable() | effects.Immune():
            yield from type_faults(texts, here, getattr(effect, name))
        case effects.Add(type=str()) if at.trigger not in ("dealing damage", "taking damage"):
            yield Fault((*path, "type"), 'is for damage, on "dealing damage" or "taking damage"')
        case effects.Advantage(to=str()) | effects.Disadvantage(to=str()) if at.trigger:
            yield Fault((*path, "to"), "is for a rule with no `on`")
        case effects.Arithmetic(to=effects.EACH_DIE) if not isinstance(effect, effects.AtLeast):
            yield Fault((*path, "to"), "only `at_least` can be to each die")
        case effects.Arithmetic():
            yield from _to_faults(texts, (*path, "to"), effect.to, at.trigger)
        case effects.Choose():
            if not effect.choose or any(
                not word or set(word) & {"+", "/"} for word in effect.choose
            ):
                yield Fault(here, "needs answers, whose names hold no '+' or '/'")
        case effects.Move() if effect.towards and effect.away_from:
            yield Fault(here, "goes either `towards` or `away_from`, and not both")
    if isinstance(effect, effects.Aimed) and (effect.where or effect.most or effect.pick):
        if effect.on is None or effect.on in phrases.PEOPLE:
            yield Fault(
                path, "`where`, `most` and `pick` need a group in `on`. For one, use `when`."
            )


def near_misses(path: KeyPath, words: tuple[str, ...], known: list[str]) -> Iterator[Fault]:
    """A word that nothing here goes by is allowed, since a file of rules serves many scenarios."""
    for word in words:
        if word not in known and (near := get_close_matches(word.casefold(), known, 1, 0.75)):
            yield Fault(path, f"nothing is called '{word[:60]}'. Did you mean '{near[0]}'?")


def type_faults(texts: Texts, path: KeyPath, words: tuple[str, ...]) -> Iterator[Fault]:
    known = [*texts.damage_types, *texts.ruleset.declared.statuses]
    return near_misses(path, words, [*known, "all", "push", "pull"])


def _to_faults(texts: Texts, path: KeyPath, to: str | None, trigger: str | None) -> Iterator[Fault]:
    if trigger:
        is_after = effects.Force in trigger_of(trigger).modifiers
        choices = ["roll", "defence"] if is_after else _CHANGED_ON.get(trigger, ["roll"])
        if to == "defence" and not is_after:
            yield Fault(path, 'defence is changed on "about to be hit", or by a rule with no `on`.')
        elif to is not None:
            yield from unknown(path, "number to change here called", [to], choices)
        return
    numbers = [n for n, each in texts.ruleset.declared.shown.items() if each.kind == "number"]
    fixed = [each for each in numbers if not each.endswith(("hp", "energy"))]
    known = [*_ADJUSTABLE, *vocabulary.score_names(texts.scenario), *fixed]
    if to is None:
        yield Fault(path[:-1], 'needs an `on` for its rule, or a `to` such as "defence".')
    else:
        yield from unknown(path, "number that a rule can keep changed called", [to], known)
