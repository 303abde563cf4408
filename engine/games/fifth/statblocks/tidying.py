"""Turns text from a PDF, a web page or Markdown into plain lines that keep their numbers."""

import html
import re
import unicodedata

from attrs import frozen

_SIGNS = str.maketrans(
    {
        **dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-"),
        **dict.fromkeys("\u2018\u2019\u02bc`", "'"),
        **dict.fromkeys("\u201c\u201d", '"'),
        **dict.fromkeys("|\t\f\v\u2022", " "),
        "\u2044": "/",
        "\u2015": "\u2014",
    }
)
_LINE_END = re.compile("\r\n?|[\n\x85\u2028\u2029]")
_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,300}>")
_EMPHASIS_TAG = re.compile(r"</?(?:b|i|em|strong)>", re.IGNORECASE)
_PICTURE = re.compile(r"!\[[^\[\]]{0,100}\]\([^()]{1,300}\)(?: ?\{[^{}]{0,300}\})?")
_LINK = re.compile(r"\[([^\[\]]{1,100})\]\([^()]{1,300}\)")
_FRAME = re.compile(r"\{\{[^ {}]{0,200}|\}\}")
# Quotation marks, bullets and headings, as Markdown starts a line with them.
_MARGIN = re.compile(r"[> ]*(?:[-*+] +(?![0-9]))?(#*) *")
_BOLD_START = re.compile(r"[*_]{2,6}[^*_]{1,100}(?:\.[*_]{2}|[*_]{2,6}\.)")
# Rules, the lines of a table, and Homebrewery's breaks.
_LAYOUT = re.compile(r"[-:= ]*|\\(?:page|column)\w*|'''")
# A dash before a number is a minus sign, unless that number starts an amount of damage.
_LONG_MINUS = re.compile(r"(?<![a-z])\u2014(?= ?[0-9]{1,3}(?![0-9]| \())")


@frozen
class Line:
    number: int
    text: str
    heading: bool = False
    # It opens with a name in bold and a full stop, as an entry does.
    bold: bool = False
    # A frame or a quotation, as Homebrewery puts round a stat block, has just ended.
    after_frame: bool = False


def tidy(text: str) -> list[Line]:
    lines, depth, quoted, closed = [], 0, False, False
    for number, raw in enumerate(_LINE_END.split(text), start=1):
        if not (raw := raw.strip()):
            closed, quoted = closed or quoted, False
            continue
        quoted = raw.startswith(">")
        if line := _line(number, raw, after_frame=closed and not quoted):
            lines.append(line)
            closed = False
        was, depth = depth, max(depth + raw.count("{{") - raw.count("}}"), 0)
        closed = closed or (was > 0 and depth == 0)
    return lines


def _line(number: int, raw: str, *, after_frame: bool) -> Line | None:
    text = _LINK.sub(r"\1", _PICTURE.sub("", _FRAME.sub("", raw)))
    text = _TAG.sub(" ", _EMPHASIS_TAG.sub("**", text))
    # A longer number would be refused as too long to convert.
    text = html.unescape(re.sub(r"&#(?=[0-9]{9})", "", text))
    text = unicodedata.normalize("NFKC", text).translate(_SIGNS).strip()
    # A soft hyphen shows only where a word is broken.
    text = text[:-1] + "-" if text.endswith("\xad") else text
    text = " ".join("".join(each for each in text if each.isprintable()).split())
    margin = _MARGIN.match(text)
    assert margin
    text = text[margin.end() :]
    plain = _LONG_MINUS.sub("-", " ".join(re.sub(r"\\?[*_]|::", "", text).split()))
    if _LAYOUT.fullmatch(plain):
        return None
    return Line(number, plain, bool(margin[1]), bool(_BOLD_START.match(text)), after_frame)


def joined(text: str, more: str) -> str:
    """Mends a word that was broken at the end of a line."""
    if not (text.endswith("-") and text[-2:-1].isalnum()):
        return f"{text} {more}".lstrip()
    whole = re.search(r"(?:[0-9]|\b(?:foot|shape|half|two|non))-\Z", text[-10:])
    return text + more if whole or not more[0].islower() else text[:-1] + more
