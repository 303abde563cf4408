"""A rule or an ability in words, for one whose designer has given it no `says`."""

from collections.abc import Iterator
from typing import Any

from attrs import fields

from engine.effects.language.effects import NAMES, Choose, Effect
from engine.effects.language.keys import is_left_out, spelling
from engine.effects.language.tables import Clause, Rule, Script, Shape, Status
from engine.words import counted, listed, spaced

# How each key is said, where that is not simply its name and then its value.
_PHRASES = {
    "hit": "on a hit, {}",
    "miss": "on a miss, {}",
    "fail": "on a failure, {}",
    "success": "on a success, {}",
    "win": "on a win, {}",
    "lose": "on a loss, {}",
    "else": "otherwise {}",
    "do": "{}",
    "attack": "attack with {}",
    "save": "save on {}",
    "damage": "deal {} damage",
    "type": "of type {}",
    "heal": "heal {} HP",
    "temp_hp": "give {} temporary HP",
    "half": "half damage on a success",
    "when": "only if {}",
    "count": "× {}",
    "most": "at most {}",
    "stacks": "in {} stacks",
    "set": "set {}",
    "area": "reach all in {}",
    "actions": "actions taken: {}",
    "recharge": "recharge on {}",
    "concentration": "needs concentration",
    "zone": "leave a zone in which one is {}",
    "ties": "ties go by {}",
    "plus": "plus {}",
    "free": "with nothing spent",
    "long_range": "beyond {} it is at long range",
}
_UNSAID = ("says", "origin", "enabled", "tags", "missing")


def in_words(written: Rule | Script) -> str:
    if isinstance(written, Script):
        return _sentence("; ".join(_keys(written))) or "It does no more than its kind does."
    parts = [_clause(each) for each in (written, *written.also) if each.do]
    if isinstance(written, Status):
        parts += ["its bearer is out of the fight"] * written.down
        parts += ["its bearer counts as beaten"] * written.beaten
        parts += [f"it includes {listed(written.includes)}"] if written.includes else []
        parts += ["its bearer acts last"] * written.acts_last
        parts += [f"it ends when {written.ends_when}"] * bool(written.ends_when)
        parts += [f"it stacks up to {written.stacks}"] * (written.stacks > 1)
    return " ".join(map(_sentence, parts)) or "It does nothing by itself."


def _sentence(text: str) -> str:
    return text and f"{text[0].upper()}{text[1:]}."


def _clause(clause: Clause) -> str:
    triggers = listed((f"'{each}'" for each in clause.on), "or")
    parts = [f"on {triggers}" if clause.on else "always"]
    if clause.whose != "mine":
        whose = {"anyone": "anyone", "other": "anyone else"}.get(clause.whose, f"an {clause.whose}")
        parts[0] += f" for {whose}"
    if clause.within is not None:
        parts[0] += f" within {clause.within}"
    parts += [f"if {clause.when}"] * bool(clause.when) + ["as a reaction"] * clause.reaction
    if clause.spend:
        parts.append(f"for {_value(clause.spend)}")
    if uses := clause.uses or int(clause.once):
        parts.append(f"{'once' if uses == 1 else counted(uses, 'time')} each {clause.per}")
    does = _value(clause.do) if clause.on else listed(map(_effect, clause.do))
    return f"{', '.join(parts)}: {does}"


def _effect(effect: Effect) -> str:
    if isinstance(effect, Choose):
        options = (
            f"{word} ({_value(block) or 'nothing'})" for word, block in effect.choose.items()
        )
        return (
            f"{'the target chooses' if effect.by == 'target' else 'choose'} {listed(options, 'or')}"
        )
    name = NAMES[type(effect)]
    plain = list(_keys(effect, first=name))
    blocks = [each for each in plain[1:] if "," in each.partition("(")[0]]
    inner = f" ({'; '.join(blocks)})" if blocks else ""
    return " ".join(each for each in plain if each not in blocks) + inner


def _keys(table: Effect | Script, first: str | None = None) -> Iterator[str]:
    # Each kind's own keys come before `on` and `when`, which all of them have.
    keys = sorted(fields(type(table)), key=lambda key: (spelling(key) != first, key.inherited))
    for key in keys:
        name, value = spelling(key), getattr(table, key.name)
        if name not in _UNSAID and not is_left_out(key, value):
            yield _phrase(name, value, first).format(_value(value))


def _phrase(name: str, value: Any, effect: str | None) -> str:
    match name, value, effect:
        case "advantage" | "disadvantage", 1, _:
            return name
        case "until", str(), _ if value[:1].isdecimal():
            return "for {}"
        case "save", _, "apply":
            return "until a save on {}"
        case "use", "ability", _:
            return "use the ability"
        case "type", _, None:
            return "its damage is {}"
        case "recharge", int(), _:
            return f"recharge in {counted(value, 'turn')}"
    return _PHRASES.get(name, spaced(name) + " {}" * (value is not True))


def _value(value: Any) -> str:
    if isinstance(value, Shape):
        sizes = {key.name: getattr(value, key.name) for key in fields(Shape)}
        return next(f"a {name} of {size}" for name, size in sizes.items() if size is not None)
    if isinstance(value, dict):
        return listed(f"{amount} {spaced(name)}" for name, amount in value.items())
    if isinstance(value, tuple) and all(isinstance(each, Effect) for each in value):
        return ", then ".join(map(_effect, value))
    return listed(value) if isinstance(value, tuple) else str(value)
