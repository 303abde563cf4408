"""Builds Foundry's messages, and the files that hold them."""

import json
import random
import zipfile
from itertools import count

import pytest

from engine.records.files.opening import read_record
from events.errors import TurnwrightError

START = 1_700_000_000_000
_ids = count()


def dice(sides, *faces, dropped=(), modifiers=(), **more):
    results = [{"result": face, "active": True} for face in faces]
    results += [{"result": face, "active": False, "discarded": True} for face in dropped]
    return {
        "class": "Die",
        "number": len(results),
        "faces": sides,
        "modifiers": list(modifiers),
        "results": results,
    } | more


def term(value):
    if isinstance(value, str):
        return {"class": "OperatorTerm", "operator": value}
    return value if isinstance(value, dict) else {"class": "NumericTerm", "number": value}


def roll(formula, total, *terms, kind="Roll", apart=(), **options):
    return {
        "class": kind,
        "options": options,
        "dice": list(apart),
        "formula": formula,
        "terms": [term(value) for value in terms],
        "total": total,
    }


def d20(face, bonus=0, **options):
    return roll(f"1d20 + {bonus}", face + bonus, dice(20, face), "+", bonus, **options)


def message(alias, *rolls, second=0, **fields):
    """A speaker's token is `t` and the alias, and the actor is `a` and the alias."""
    return {
        "_id": f"m{next(_ids):015}",
        "user": "user000000000001",
        "timestamp": START + round(second * 1000),
        "speaker": {"alias": alias, "token": f"t{alias}", "actor": f"a{alias}"},
        "content": "",
        "whisper": [],
        "blind": False,
        "flags": {},
        "rolls": [json.dumps(one) for one in rolls],
    } | fields


def token(alias):
    return f"Scene.s.Token.t{alias}"


def dnd5e(alias, kind, *rolls, targets=None, roll_flags=None, **fields):
    """`targets` gives each one's AC."""
    listed = [
        {"name": name, "uuid": f"Actor.a{name}", "ac": ac} for name, ac in (targets or {}).items()
    ]
    flags = {"dnd5e": {"roll": {"type": kind} | (roll_flags or {}), "targets": listed}}
    return message(alias, *rolls, flags=flags, **fields)


def drawn(formula, total, sides, *faces, dropped=()):
    """A roll as HTML."""
    listed = [f'<li class="roll die d{sides}">{face}</li>' for face in faces]
    listed += [f'<li class="roll die d{sides} discarded">{face}</li>' for face in dropped]
    return (
        f'<div class="dice-roll"><div class="dice-formula">{formula}</div>'
        f'<ol>{"".join(listed)}</ol><h4 class="dice-total">{total}</h4></div>'
    )


def midi_card(alias, item, *rolls, attack="", damage="", hits="", saves="", flags=None, **fields):
    content = (
        f'<div class="chat-card"><header class="card-header"><h3 class="item-name">{item}</h3>'
        f'</header><div class="midi-qol-attack-roll">{attack}</div>'
        f'<div class="midi-qol-damage-roll">{damage}</div>'
        f'<div class="midi-qol-hits-display">{hits}</div>'
        f'<div class="midi-qol-saves-display">{saves}</div></div>'
    )
    return message(alias, *rolls, content=content, flags={"midi-qol": flags or {}}, **fields)


def midi_change(target, before, after, rolled, due, *, part=None, entry=None, **fields):
    change = {
        "tokenUuid": token(target),
        "actorUuid": f"Actor.a{target}",
        "oldHP": before,
        "newHP": after,
        "totalDamage": rolled,
        "damageItem": {"appliedDamage": due, "damageDetail": [[part or {"type": "fire"}]]},
    } | (entry or {})
    fields = {"whisper": ["gm"], "content": "HP Updated"} | fields
    return message("GM", flags={"midiqol": {"undoDamage": [change]}}, **fields)


def pf2e(alias, kind, *rolls, options=(), context=None, flags=None, **fields):
    flags = {
        "context": {"type": kind, "options": list(options)} | (context or {}),
        "origin": {"actor": f"Actor.a{alias}", "uuid": f"Actor.a{alias}.Item.i"},
    } | (flags or {})
    return message(alias, *rolls, flags={"pf2e": flags}, **fields)


def pf2e_damage(formula, total, inner, flavor="fire", **options):
    instance = roll(formula, total, inner, kind="DamageInstance", flavor=flavor)
    pool = {"class": "InstancePool", "rolls": [instance], "results": [{"result": total}]}
    return roll(f"{{{formula}[{flavor}]}}", total, pool, kind="DamageRoll", **options)


def pf2e_applied(target, source, lost, says, *, html="", applied=None, **fields):
    updates = [{"path": "system.attributes.hp.value", "value": lost}]
    flags = {
        "appliedDamage": {"isHealing": lost < 0, "updates": updates} | (applied or {}),
        "origin": {"actor": f"Actor.a{source}", "uuid": f"Actor.a{source}.Item.i"},
    }
    content = f'<span class="statements"><span class="target-name">{target}</span> {says}</span>'
    return pf2e(target, "damage-taken", flags=flags, content=content + html, **fields)


def campaign(length, *, seed=0, padding=0):
    """Fights among talk, 300 messages to a weekly evening. A longer one starts as a shorter does.

    `padding` is the number of characters of description on each attack's card.
    """
    chance = random.Random(seed)
    words = [f"{chance.getrandbits(24):x}" for _ in range(500)]
    names = ["Asha", "Brin", "Cael", "Orc"]
    for index in range(length):
        evening, place = divmod(index, 300)
        if place % 3 == 0:
            actor, target = chance.sample(names, 2)
            face, damage = chance.randint(1, 20), chance.randint(1, 8)
        same = {"_id": f"c{seed}x{index:012}", "second": evening * 604_800 + place * 20}
        is_hit = face + 5 >= 14
        if place % 100 < 4:
            flags = {"core": {"initiativeRoll": True}}
            yield message(names[place % 100], d20(chance.randint(1, 20)), flags=flags, **same)
        elif place % 3 == 0:
            about = " ".join(chance.choices(words, k=padding // 7))
            yield midi_card(
                actor,
                "Sword",
                attack=drawn("1d20 + 5", face + 5, 20, face),
                damage=drawn("1d8 + 2", damage + 2, 8, damage) if is_hit else "",
                hits=f"<p>{about}</p>",
                flags={"targetUuids": [token(target)], "isHit": is_hit},
                **same,
            )
        elif place % 3 == 1 and is_hit:
            yield midi_change(target, 30, 28 - damage, damage + 2, damage + 2, whisper=[], **same)
        elif place % 2:
            check = d20(chance.randint(1, 20), 3)
            yield dnd5e(actor, "skill", check, roll_flags={"skillId": "ste"}, **same)
        else:
            yield message(actor, content="Table talk.", **same)


def write_db(path, messages):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(one) + "\n" for one in messages)
    return path


def write_leveldb(folder, messages, later=()):
    """`messages` go into tables, and `later` into the journal, where a bare id is deleted."""
    plyvel = pytest.importorskip("plyvel")
    folder.parent.mkdir(parents=True, exist_ok=True)
    # LevelDB moves its journal into a table whenever it is opened.
    for changes in (messages, later):
        with plyvel.DB(str(folder), create_if_missing=True) as database:
            for one in changes:
                if isinstance(one, str):
                    database.delete(f"!messages!{one}".encode())
                else:
                    database.put(f"!messages!{one['_id']}".encode(), json.dumps(one).encode())
    return folder


def write_export(path, entries):
    """Each entry is a time as Foundry writes it, a name, and the lines of a message."""
    texts = ("\n".join([f"[{time}] {name}", *lines]) for time, name, *lines in entries)
    path.write_bytes(f"\n{'-' * 27}\n".join(texts).encode())
    return path


def write_zip(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def files_of(folder, prefix=""):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def read(path):
    return read_record(path, "log")


def refusal(path):
    with pytest.raises(TurnwrightError) as error:
        read(path)
    return str(error.value)


def seen_in(record, kind=object):
    return [seen for one in record.messages for seen in one.seen if isinstance(seen, kind)]


def faces_in(record):
    return [die.face for seen in seen_in(record) for die in getattr(seen, "dice", ())]
