"""Boils one stored message down to a post."""

import sys

from engine.records import limits
from engine.records.dates import from_milliseconds
from engine.records.foundry.cards import Card, without_copies
from engine.records.foundry.fields import Fields, fields, items, text
from engine.records.foundry.posts import Post
from engine.records.foundry.rolls import Throw, read_throw
from engine.records.foundry.systems import dnd5e, midi, midi_changes, pf2e

UNNAMED = "Unnamed speaker"
TOO_MANY = "a message past the limit on rolls"


def is_message(document: Fields) -> bool:
    """False for an actor, a scene or any other of a world's documents."""
    return "speaker" in document or ("timestamp" in document and "content" in document)


def read_post(message: Fields, id: str, where: str) -> Post:
    speaker = fields(message, "speaker")
    alias = text(speaker.get("alias"))
    post = Post(
        id=id,
        where=where,
        time=from_milliseconds(message.get("timestamp")),
        secret=bool(message.get("whisper") or message.get("blind")),
        speaker=sys.intern(alias if alias.strip() else _stand_in(message)),
        is_named=bool(alias.strip()),
        token=sys.intern(text(speaker.get("token"))),
        actor=sys.intern(text(speaker.get("actor"))),
    )
    card = Card(text(message.get("content")))
    throws = _throws(message, card)
    post.skipped = next((throw.skipped for throw in throws if throw.skipped), None)
    throws = [one for one in throws if one.dice or (one.total is not None and not one.skipped)]
    if midi_changes.changes(message):
        midi_changes.read(post, message, card)
    elif midi.is_action(message, card):
        midi.read_action(post, message, card, throws)
    elif pf2e.is_its_own(message, throws):
        pf2e.read(post, message, card, throws)
    else:
        dnd5e.read(post, message, card, throws)
    return post


def _stand_in(message: Fields) -> str:
    """Users' names are in another file, but the start of an id tells two of them apart."""
    user = text(message.get("author") or message.get("user"))
    return f"{UNNAMED} {user[:4]}".strip()


def _throws(message: Fields, card: Card) -> list[Throw]:
    """Each roll once, though it may be stored, drawn on the card, and kept in a flag too."""
    sources = items(message.get("rolls")) or [message.get("roll")]
    stored = [read_throw(source) for source in sources if source]
    shown = card.shown_throws()
    if len(stored) + len(shown) > limits.ROLLS_IN_A_MESSAGE:
        return [Throw(skipped=TOO_MANY)]
    if not any(throw.dice for throw in stored):
        if any(throw.dice for throw in shown):
            # Some modules store a roll of no dice, only so that the card counts as a roll.
            stored = []
        elif flagged := fields(message, "flags", "midi-qol").get("roll"):
            stored = [read_throw(source) for source in items(flagged) or [flagged]]
    inline = [*card.inline_throws(), *Card(text(message.get("flavor"))).inline_throws()]
    return [*stored, *without_copies(shown, stored), *inline]
