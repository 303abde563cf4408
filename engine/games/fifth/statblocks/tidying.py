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
_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,300}>")
_EMPHASIS_TAG = re.compile(r"</?(?:b|i|em|strong)>", re.IGNORECASE)
_LINK = re.compile(r"\[([^\[\]]{1,100})\]\([^()]{1,300}\)")
# Quotation marks, bullets and headings, as Markdown starts a line with them.
_MARGIN = re.compile(r"[> ]*(?:[-*+] +(?![0-9]))?(#*) *")
_BOLD_START = re.compile(r"[*_]{2,}[^*_]{1,100}(?:\.[*_]{2,}|[*_]{2,}\.)")
# Rules, the lines of a table, and Homebrewery's frames and breaks.
_LAYOUT = re.compile(r"[-:_=*} ]*|\{\{[^ ]*|\\(?:page|column)\w*|'''")


@frozen
class Line:
    number: int
    text: str
    heading: bool = False
    # It opens with a name in bold and a full stop, as an entry does.
    bold: bool = False


def tidy(text: str) -> list[Line]:
    lines = (_line(number, raw) for number, raw in enumerate(re.split(r"\r\n?|\n", text), start=1))
    return [line for line in lines if not _LAYOUT.fullmatch(line.text)]


def _line(number: int, raw: str) -> Line:
    text = _TAG.sub(" ", _EMPHASIS_TAG.sub("**", _LINK.sub(r"\1", raw)))
    text = unicodedata.normalize("NFKC", html.unescape(text)).translate(_SIGNS).strip()
    # A soft hyphen shows only where a word is broken.
    text = text[:-1] + "-" if text.endswith("\xad") else text
    text = " ".join("".join(each for each in text if each.isprintable()).split())
    margin = _MARGIN.match(text)
    assert margin
    text = text[margin.end() :]
    plain = " ".join(re.sub(r"[*_]|::", "", text).split())
    plain = re.sub(r"(?<=[ (])\u2014 ?(?=[0-9])(?![0-9]+ \()", "-", plain)
    return Line(number, plain, bool(margin[1]), bool(_BOLD_START.match(text)))


def joined(text: str, more: str) -> str:
    """Mends a word that was broken at the end of a line."""
    if not (text.endswith("-") and text[-2:-1].isalnum()):
        return f"{text} {more}".lstrip()
    whole = re.search(r"(?:[0-9]|\bfoot|\bshape|\bhalf|\btwo)-\Z", text[-10:]) or more[0].isupper()
    return text + more if whole else text[:-1] + more
