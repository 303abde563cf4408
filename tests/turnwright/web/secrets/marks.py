"""What marked.toml hides from whom, and how to search an answer for it."""

import base64
import gzip
import re
from pathlib import Path

SCENARIO = Path(__file__).with_name("marked.toml")
MARKS = {
    "later fights": r"zebra|(?<![.\w])999,?\d{3}\b",
    "the GM's notes": r"walrus",
    "the watch's sheets": r"okapi|(?<![.\w])777,?\d{3}\b",
    "the watch's pools": r"\b(37|41) dice|(might|resolve)\W{1,4}(37|41)\b",
    "the watch's dice": r"(\b[1-6][,\s]+){36}",
    "the party's sheets": r"heron|(?<![.\w])555,?\d{3}\b",
}
_OWN = {"Asha": "the party's", "Bram": "the party's", "Sentry": "the watch's"}
VIEWERS = ("Asha", "Sentry", "spectator")

_FISTFUL = " ".join("123456" * 6 + "1")
# A real table's record, with a slip of each kind that makes the rules talk.
SHEET = f"""who,action,target,using,to,dice,result,note
GM,set,Zebra King,hp=999001,,,,the walrus weakens him
GM,fight
Asha,attack,Sentry,sword,,6 5 1,Sentry.hp=777001,the walrus is watching
Asha,attack,Zebra King,sword,,6 5 1
Asha,surrender,Sentry,might+coerce,,1 1 1 1 / 6
Asha,end
Bram,attack,Sentry,sword,,6 6,Zebra Captain.hp=999002
Zebra King,cast,Asha,zebra-bolt
GM,set,Sentry,hp=777999
GM,set,Sentry,energy=777050
GM,award,zebra cult,minor+patience
Bram,end
Sentry,examine,Bram
Sentry,attack,Asha,club,,6 6
Sentry,attack,Asha,club,,{_FISTFUL},Asha.hp=555002
GM,undo
"""


def readable(text):
    """A saved page keeps its data compressed."""
    if packed := re.search(r'type="application/gzip">(.*?)<', text):
        text = text.replace(packed[1], gzip.decompress(base64.b64decode(packed[1])).decode())
    return text


def marks_in(text):
    text = readable(text)
    found = {name: re.search(mark, text, re.IGNORECASE) for name, mark in MARKS.items()}
    return {
        name: text[max(match.start() - 80, 0) : match.end() + 40]
        for name, match in found.items()
        if match
    }


def leaks(viewer, answers, seed=None):
    """Of `answers`, by where each came from, the marks that the viewer must not see."""
    found = {
        (place, name): context
        for place, text in answers.items()
        for name, context in marks_in(text).items()
        if not name.startswith(_OWN.get(viewer, "nobody's"))
    }
    with_seed = [place for place, text in answers.items() if seed and seed in readable(text)]
    return found | {(place, "the seed"): seed for place in with_seed}
