"""Joins a log's posts into a record: what one post leaves out, another nearby often says."""

from collections.abc import Iterable
from datetime import timedelta
from functools import partial
from itertools import takewhile

import attrs

from engine.records.dates import EPOCH
from engine.records.foundry.names import Names
from engine.records.foundry.posts import Dealt, Post, Someone
from engine.records.foundry.reading import UNNAMED
from engine.records.foundry.rolls import natural_of
from engine.records.messages import TALK, Message, Record
from events.errors import TurnwrightError
from events.kinds.records import Applied, OutcomeSeen, RollSeen, TurnSeen

# How far apart two posts of one action may be.
NEARBY_POSTS = 40
NEARBY_TIME = timedelta(minutes=10)
# midi-qol dates a card when it is done with it, which may be just after the HP changed.
SAME_MOMENT = timedelta(seconds=5)
REPEATED = "a second card for the same change of HP"


def record_of(unordered: Iterable[Post], name: str) -> Record:
    posts = sorted(unordered, key=lambda post: (post.time or EPOCH, post.id))
    if not posts:
        raise TurnwrightError(
            f"{name}: there are no chat messages in it. A world keeps those in data/messages, "
            "or before Foundry 11 in data/messages.db or data/chat.db."
        )
    names = Names(posts)
    _mark_healing(posts)
    _mark_turns(posts)
    _drop_repeated_changes(posts)
    for index, post in enumerate(posts):
        if post.saves:
            _place_saves(post, _nearby(posts, index))
        if post.applies is not None and post.seen:
            _find_source(post, _nearby(posts, index))
    posts.sort(key=lambda post: (post.time or EPOCH, post.applies is not None))
    notes = []
    if any(post.seen and not post.is_named and post.applies is None for post in posts):
        notes.append(
            f"Some rolls have no speaker, and users' names are not in this log. Each is under "
            f"'{UNNAMED}' and the start of its user's id."
        )
    messages = [_message(post, names) for post in posts]
    return Record(format="foundry", messages=messages, notes=tuple(notes), aliases=names.aliases())


def _message(post: Post, names: Names) -> Message:
    names.hear(post)
    seen = tuple(map(names.resolved, post.seen))
    return Message(
        id=post.id,
        where=post.where,
        time=post.time,
        secret=post.secret,
        seen=seen,
        skipped=post.skipped or (None if seen else TALK),
    )


def _apart(one: Post, other: Post) -> timedelta:
    return abs((one.time or EPOCH) - (other.time or EPOCH))


def _nearby(posts: list[Post], index: int) -> list[Post]:
    """The posts shortly before one, or at the same moment, with the nearest first."""
    post = posts[index]
    before = posts[max(index - NEARBY_POSTS, 0) : index][::-1]
    after = posts[index + 1 : index + NEARBY_POSTS]
    found = [
        *takewhile(lambda other: _apart(post, other) <= NEARBY_TIME, before),
        *takewhile(lambda other: _apart(post, other) <= SAME_MOMENT, after),
    ]
    return sorted(found, key=partial(_apart, post))


def _mark_healing(posts: list[Post]) -> None:
    healing = {post.item for post in posts if post.item_heals and post.item}
    for post in posts:
        if post.item in healing:
            post.seen = tuple(
                attrs.evolve(seen, purpose="healing")
                if isinstance(seen, RollSeen) and seen.purpose == "damage"
                else seen
                for seen in post.seen
            )


def _mark_turns(posts: list[Post]) -> None:
    last = None
    for post in posts:
        if post.own_turn and (post.own_turn, post.speaker) != last:
            last = (post.own_turn, post.speaker)
            round, *rest = post.seen
            post.seen = (round, TurnSeen(actor=post.speaker), *rest)


def _drop_repeated_changes(posts: list[Post]) -> None:
    """midi-qol may show the players a copy of the card that it whispers to the GM."""
    for index, post in enumerate(posts):
        if post.changes and post.secret:
            shown = {
                change
                for other in _nearby(posts, index)
                if not other.secret and _apart(post, other) <= SAME_MOMENT
                for change in other.changes
            }
            pairs = zip(post.seen, post.changes, strict=True)
            post.seen = tuple(seen for seen, change in pairs if change not in shown)
            post.skipped = post.skipped or (None if post.seen else REPEATED)


def _place_saves(card: Post, nearby: list[Post]) -> None:
    """Puts each verdict with its roll, so that it is told once. It is secret if either is."""
    for verdict in card.saves:
        for post in nearby:
            if roll := _save_behind(verdict, post):
                nearby.remove(post)
                natural = natural_of(roll.dice)
                told = attrs.evolve(verdict, actor=roll.actor, natural=natural, secret=card.secret)
                post.seen = (roll, told)
                break
        else:
            card.seen += (verdict,)


def _save_behind(verdict: OutcomeSeen, post: Post) -> RollSeen | None:
    rolls = [seen for seen in post.seen if isinstance(seen, RollSeen)]
    if len(rolls) != 1 or (rolls[0].purpose, rolls[0].amount) != ("save", verdict.amount):
        return None
    if isinstance(verdict.actor, Someone) and verdict.actor.token == post.token:
        return rolls[0]
    return rolls[0] if verdict.actor == post.speaker else None


def _find_source(post: Post, nearby: list[Post]) -> None:
    """Says whose roll it was that `post` applied, if a post nearby shows that."""
    applied = [seen for seen in post.seen if isinstance(seen, Applied)]
    tokens = {seen.target.token for seen in applied if isinstance(seen.target, Someone)}
    totals = post.applies or ()
    sources = [
        (source, dealt)
        for source in nearby
        if (dealt := source.dealt) and source.item == post.item
        if not dealt.tokens or tokens <= set(dealt.tokens)
    ]
    matching = [pair for pair in sources if pair[1].total in totals or pair[1].splash in totals]
    # Where the totals differ, only the same item, or the same targets at once, will do.
    linked = [
        (source, dealt)
        for source, dealt in sources
        if post.item or (dealt.tokens and _apart(post, source) <= SAME_MOMENT)
    ]
    for source, dealt in (matching or linked)[:1]:
        if post.time and source.time:
            post.time = max(post.time, source.time)
        is_linked = any(source is other for other, _ in linked)
        post.seen = tuple(
            _dealt_by(seen, post, source, dealt, is_linked=is_linked)
            if isinstance(seen, Applied)
            else seen
            for seen in post.seen
        )


def _dealt_by(
    applied: Applied, post: Post, source: Post, dealt: Dealt, *, is_linked: bool
) -> Applied:
    """Unless `is_linked`, the roll was found by its total, so checking that proves nothing."""
    if source.secret and not post.secret:
        # What everyone saw must not give a secret roll away.
        return attrs.evolve(applied, rolled=None)
    totals, rolled = post.applies or (), applied.rolled
    if rolled is None and is_linked:
        is_splash = dealt.total not in totals and dealt.splash in totals
        rolled = dealt.splash if is_splash else dealt.total
    return attrs.evolve(applied, actor=source.speaker, label=dealt.label, rolled=rolled)
