"""Finds the names of those whom a message gives only by id, from the messages that they spoke."""

from collections.abc import Sequence
from typing import Any

import attrs

from engine.records.foundry.posts import Post, Someone
from events.kinds.records import Observation


class Names:
    """Gives the name last spoken under, or else the first that is still to come."""

    def __init__(self, posts: Sequence[Post]) -> None:
        self._tokens: dict[str, str] = {}
        self._actors: dict[str, str] = {}
        self._aliases: dict[str, dict[str, None]] = {}
        for post in posts:
            if post.actor:
                self._aliases.setdefault(post.actor, {})[post.speaker] = None
        for post in reversed(posts):
            named = [one for seen in (*post.seen, *post.saves) for _, one in _unresolved(seen)]
            for someone in (*named, *post.mentions):
                if someone and someone.token:
                    self._tokens.setdefault(someone.token, str(someone))
            self.hear(post)

    def hear(self, post: Post) -> None:
        if post.is_named:
            if post.token:
                self._tokens[post.token] = post.speaker
            if post.actor:
                self._actors[post.actor] = post.speaker

    def resolved(self, seen: Observation) -> Observation:
        names: dict[str, Any] = {role: self._of(someone) for role, someone in _unresolved(seen)}
        return attrs.evolve(seen, **names) if names else seen

    def aliases(self) -> tuple[tuple[str, ...], ...]:
        groups = (tuple(names) for names in self._aliases.values() if len(names) > 1)
        return tuple(dict.fromkeys(groups))

    def _of(self, someone: Someone) -> str | None:
        by_actor = self._actors.get(someone.actor)
        if not someone.token:
            return by_actor or str(someone) or None
        # Many tokens may be made from one actor, each with a name of its own.
        is_only_name = len(self._aliases.get(someone.actor, ())) == 1
        return self._tokens.get(someone.token) or (by_actor if is_only_name else None)


def _unresolved(seen: Observation) -> list[tuple[str, Someone]]:
    names = ((role, getattr(seen, role, None)) for role in ("actor", "target"))
    return [(role, name) for role, name in names if isinstance(name, Someone)]
