"""Builds small or large logs as Roll20, Fantasy Grounds and people with spreadsheets write them."""

import base64
import csv
import html
import io
import json
import random
from datetime import UTC, datetime, timedelta

import openpyxl

from events.kinds.records import RollSeen

START = datetime(2024, 3, 2, 19, 0, tzinfo=UTC)
PLAYERS = ("Asha", "Bram", "Zoë", "Odo the Tall")
ID_DIGITS = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz"


def read_with(reader, folder, content, name="log"):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return reader.read(path, name)


def seen_in(record):
    return [seen for message in record.messages for seen in message.seen]


def rolls_in(record):
    return [seen for seen in seen_in(record) if isinstance(seen, RollSeen)]


def dice_of(roll):
    return [(die.sides, die.face, die.kept) for die in roll.dice]


def d20s_in(record):
    """Each known face of a d20, with whose it is."""
    rolls = rolls_in(record)
    return [(r.actor, die.face) for r in rolls for die in r.dice if die.sides == 20 and die.face]


def plays(count, seed=1):
    """Who rolled, the face and the time, for the long logs. An evening has 200, a week apart."""
    chance = random.Random(seed)
    for number in range(count):
        time = START + timedelta(weeks=number // 200, minutes=number % 200)
        yield chance.choice(PLAYERS), chance.randint(1, 20), time


# Fantasy Grounds


def grounds_heading(time=START, *, old=False):
    if old:
        when = f"{time.day}.{time.month}.{time.year} / {time:%H:%M:%S}"
        return f"<br />\n<b>Chat log started at {when}</b><br/>\n"
    when = f"{time:%Y-%m-%d / %H:%M}"
    return f'<br />\n<a name="{time:%Y-%m-%d}" /><b>Session started at {when}</b>\n<br />\n'


def grounds_line(text, roll=None):
    escaped = html.escape(text).encode("ascii", "xmlcharrefreplace").decode()
    return f'<font color="#123456">{escaped}</font>{f" [{roll}]" if roll else ""}<br />\n'


def grounds_log(*lines):
    """A session. Each line is a text, or a text and a roll."""
    written = (
        grounds_line(each) if isinstance(each, str) else grounds_line(*each) for each in lines
    )
    return grounds_heading() + "".join(written)


def long_grounds_log(count):
    """Yields the text of `count` lines, in fives: a turn, an attack, and what comes of it."""
    evening = None
    for who, face, time in plays(count // 5):
        if time.date() != evening:
            evening = time.date()
            yield grounds_heading(time)
        yield grounds_line(f"[TURN] {who}")
        yield grounds_line(f"{who}: [ATTACK (M)] Axe", f"d20+4 = {face + 4}")
        yield grounds_line(f"Attack [{face + 4}] -> [at Ogre] [{'HIT' if face > 8 else 'MISS'}]")
        if face > 8:
            yield grounds_line(f"{who}: [DAMAGE (M)] Axe", f"d8+2 = {face % 8 + 3}")
            yield grounds_line(f"Damage [{face % 8 + 3}] -> [to Ogre]")
        else:
            yield grounds_line(f"{who}: Not again.") * 2


# Roll20


def push_id(time, number=0):
    milliseconds = int(time.timestamp() * 1000)
    head = "".join(ID_DIGITS[milliseconds >> shift & 63] for shift in range(42, -1, -6))
    return f"{head}{number:012d}"


def roll20_message(identifier, body, by=None, stamp=None, kind="general"):
    head = f'<span class="tstamp">{stamp}</span>' if stamp else ""
    head += f'<span class="by">{html.escape(by)}:</span>' if by else ""
    return f'<div class="message {kind}" data-messageid="{identifier}">{head}{body}</div>\n'


def typed_markup(formula, total, *groups):
    """Each group is a die's size and its faces. A face that was dropped is negative."""
    shown = "+".join(
        '<div class="dicegrouping">('
        + "+".join(
            f'<div class="diceroll d{sides}{" dropped" * (face < 0)}">'
            f'<div class="didroll">{abs(face)}</div></div>'
            for face in faces
        )
        + ")</div>"
        for sides, *faces in groups
    )
    return (
        f'<div class="formula">rolling {html.escape(formula)}</div>'
        f'<div class="formula formattedformula">{shown}</div><div class="rolled">{total}</div>'
    )


def inline_markup(formula, total, *groups):
    shown = "+".join(
        "("
        + "+".join(
            f'<span class="basicdiceroll{" dropped" * (face < 0)}">{abs(face)}</span>'
            for face in faces
        )
        + ")"
        for _, *faces in groups
    )
    tip = html.escape(f"Rolling {formula} = {shown or total}")
    return f'<span class="inlinerollresult" title="{tip}">{total}</span>'


def card_markup(template, label, *cells):
    results = "".join(f"<div>{cell}</div>" for cell in cells)
    return (
        f'<div class="sheet-rolltemplate-{template}"><div class="sheet-result">{results}</div>'
        f'<div class="sheet-label"><span>{label}</span></div></div>'
    )


def dice_node(sides, *faces):
    results = [{"v": abs(face), **({"d": True} if face < 0 else {})} for face in faces]
    return {"type": "R", "dice": len(faces), "sides": sides, "results": results}


def result_data(total, *groups):
    nodes = [group if isinstance(group, dict) else dice_node(*group) for group in groups]
    return {"type": "V", "rolls": nodes, "resultType": "sum", "total": total}


def message_data(who, content, time=START, **fields):
    priority = int(time.timestamp() * 1000)
    return {".priority": priority, "who": who, "type": "general", "content": content, **fields}


def typed_data(who, formula, total, *groups, **fields):
    content = json.dumps(result_data(total, *groups))
    return message_data(who, content, **{"type": "rollresult", "origRoll": formula, **fields})


def card_data(who, template, content, *inline, **fields):
    """Each inline roll is a formula, its total and its groups."""
    rolls = [{"expression": formula, "results": result_data(*rest)} for formula, *rest in inline]
    return message_data(who, content, rolltemplate=template, inlinerolls=rolls, **fields)


PAGE_TOP = '<html><head><title>Chat Log for a game</title></head><body><div class="content">\n'


def roll20_page(*pages, markup=""):
    data = base64.b64encode(
        json.dumps(pages, ensure_ascii=False).encode(errors="backslashreplace")
    ).decode()
    return f'{PAGE_TOP}{markup}</div>\n<script>var msgdata = "{data}";</script></body></html>\n'


def long_roll20_fragment(count):
    """Yields the text of `count` messages, each with one d20."""
    for number, (who, face, time) in enumerate(plays(count)):
        roll = ("1d20+4", face + 4, (20, face))
        card = card_markup("atk", "Axe (+4)", inline_markup(*roll))
        stamp = f"{time:%B %d, %Y %I:%M%p}"
        body = card if number % 2 else typed_markup(*roll)
        yield roll20_message(push_id(time, number), body, who, stamp)


def long_roll20_page(count):
    """Yields the text of the same messages, as a page saved whole."""
    yield PAGE_TOP
    yield from long_roll20_fragment(count)
    yield '</div><script>var msgdata = "' + base64.b64encode(b" [{").decode()
    for number, (who, face, time) in enumerate(plays(count)):
        roll = ("1d20+4", face + 4, (20, face))
        if number % 2:
            fields = card_data(who, "atk", "{{rname=Axe}} {{r1=$[[0]]}}", roll, time=time)
        else:
            fields = typed_data(who, *roll, time=time)
        entry = f'{"," * (number > 0)}"{push_id(time, number)}":{json.dumps(fields)}'
        # Only whole threes of bytes can be encoded apart.
        yield base64.b64encode((entry + " " * (-len(entry) % 3)).encode()).decode()
    yield base64.b64encode(b"}]").decode() + '";</script></body></html>\n'


def long_roll20_text(count):
    for who, face, _ in plays(count):
        yield f"{who}:rolling 1d20+4\n(\n{face}\n)+4\n={face + 4}\n"


# Roll sheets


def long_sheet_rows(count):
    yield ["Session", "Time", "Character", "Type", "Natural", "Total", "Notes"]
    for number, (who, face, time) in enumerate(plays(count)):
        yield [number // 200 + 1, f"{time:%H:%M}", who, "Attack", face, face + 4, "So close."]


def sheet_csv(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def sheet_workbook(**sheets):
    """Each argument is a sheet's title and its rows."""
    workbook, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    workbook.save(file)
    return file.getvalue()
