"""Reads an outcome, such as "Attack [17] -> [at Orc] [MISS]", which does not say who acted."""

import re

from attrs import frozen

from engine.records.fantasy_grounds import tags
from events.kinds.records import Purpose

_KIND = r"(?:Attack|Damage|Heal|Recovery|Save|Death Save|Concentration|System shock)"
_ORDER_AND_RANGE = r"(?: ?#[0-9]+| ?\(\w{1,9}\)){0,3}"
_OUTCOME = re.compile(
    rf"(?:\[(?P<tag>{_KIND}{_ORDER_AND_RANGE})\](?P<label>[^\[\]]*)"
    rf"|(?P<word>{_KIND}{_ORDER_AND_RANGE}) ?)"
    r"\[(?P<amount>-?[0-9]{1,9})\](?P<before>(?: ?\[[^\[\]]*\])*) ?->"
    # A name may hold brackets of its own.
    r"(?: ?\[(?:at|to|for) (?P<whom>(?:[^\[\]]|\[[^\[\]]*\])*+)\])?(?P<after>.*)",
    re.IGNORECASE,
)


@frozen(kw_only=True)
class Outcome:
    purpose: Purpose
    label: str | None
    amount: int
    # The target, or whoever made the save.
    whom: str | None
    needs: int | None
    marks: list[str]


def read_outcome(text: str) -> Outcome | None:
    found = _OUTCOME.fullmatch(text)
    if found is None:
        return None
    rest = found["before"] + found["after"]
    return Outcome(
        purpose=tags.PURPOSES[tags.kind_of(found["tag"] or found["word"])],
        label=tags.label_at(found["label"] or ""),
        amount=int(found["amount"]),
        whom=(found["whom"] or "").strip() or None,
        needs=tags.needs_in(rest),
        marks=tags.tags_in(rest),
    )
