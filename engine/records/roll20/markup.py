"""Reads the messages of the markup in order, since most leave their speaker and time unsaid."""

import re

from attrs import define, field
from lxml import etree

from engine.records.files.text import Piece, fingerprint
from engine.records.messages import NO_NAME, TALK, ContentIds, Message
from engine.records.roll20.markup_rolls import classes_of, first_of, rolls_in, text_of
from engine.records.roll20.message_data import BROKEN, NEWER_SHEET
from engine.records.roll20.page import whole
from engine.records.roll20.throws import UnreadableRollError
from engine.records.roll20.times import Clock

_ID = re.compile(r"""<div\b[^<>]*?\bdata-messageid=["']([^"'<>]{1,200})["']""")
_NAME_TAG = re.compile(r"""<span class=["']by["']""")
_WHISPERER = re.compile(r"\((?:From (?P<sender>.*)|To .*)\)")
_SECRET = frozenset(
    {"private", "whisper", "gmrollresult", "secret", "supersecret", "hidden-message"}
)
# These show no name, and are not the last speaker's.
_NAMELESS = frozenset({"emote", "desc", "system", "error"})


@define
class Speakers:
    """Who is speaking. Only the first message of a run has the name."""

    _latest: str = ""
    _latest_aloud: str = ""
    is_whispering: bool = False

    def hear(self, shown: str) -> None:
        """A whisper from whoever saved the page shows only "(To GM)", which stands for a name."""
        whisper = _WHISPERER.fullmatch(shown)
        self.is_whispering = whisper is not None
        self._latest = (whisper and whisper["sender"]) or shown
        if not whisper or whisper["sender"]:
            self._latest_aloud = self._latest

    def name(self, *, secret: bool) -> str:
        return self._latest if secret else self._latest_aloud


@define
class MarkupReader:
    _clock: Clock
    _speakers: Speakers = field(factory=Speakers)
    _ids: ContentIds = field(factory=ContentIds)
    _count: int = 0
    # The last message that was passed over and has a name, which the next may need.
    _unread: Piece | None = None

    def id_of(self, piece: Piece) -> str | None:
        found = _ID.match(piece.text)
        return found[1] if found else None

    def pass_over(self, piece: Piece) -> None:
        if _NAME_TAG.search(piece.text):
            self._unread = piece

    def read(self, piece: Piece) -> Message:
        if unread := self._unread:
            self._unread = None
            self.read(unread)
        self._count += 1
        source = whole(piece)
        identifier = self.id_of(piece) or self._ids.of(fingerprint(source or piece.text))
        where = f"message {self._count}"
        page = etree.HTML(source or piece.text)
        if page is None or (element := first_of(page, "message")) is None:
            return Message(id=identifier, where=where, skipped=BROKEN)
        classes, by = classes_of(element), first_of(element, "by")
        if by is not None:
            self._speakers.hear(text_of(by).removesuffix(":").strip())
        secret = not _SECRET.isdisjoint(classes) or (
            by is not None and self._speakers.is_whispering
        )
        is_nameless = by is None and not _NAMELESS.isdisjoint(classes)
        actor = "" if is_nameless else self._speakers.name(secret=secret)
        try:
            seen, skipped = (tuple(rolls_in(element, actor)), None) if source else ((), BROKEN)
        except UnreadableRollError as error:
            seen, skipped = (), str(error)
        if seen and not actor:
            seen, skipped = (), NO_NAME
        if not seen and not skipped:
            skipped = TALK if element.find(".//rolltemplate") is None else NEWER_SHEET
        return Message(
            id=identifier,
            where=where,
            time=self._clock.time_of(identifier, text_of(first_of(element, "tstamp"))),
            secret=secret,
            seen=seen,
            skipped=skipped,
        )
