"""What is kept of one stored message until the whole log has been read."""

from datetime import datetime
from itertools import pairwise
from typing import NamedTuple, Self

from attrs import define

from events.kinds.records import Observation, OutcomeSeen


class Someone(str):
    """Stands for a name until all speakers are known. Its text is the log's name, if it has one."""

    token: str
    actor: str

    def __new__(cls, uuid: str, name: str = "") -> Self:
        """A uuid is such as `Actor.a` or `Scene.s.Token.t.Actor.a`."""
        someone = super().__new__(cls, name)
        steps = uuid.split(".")
        ids = dict(pairwise(steps))
        someone.token, someone.actor = ids.get("Token", ""), ids.get("Actor", "")
        return someone


class Dealt(NamedTuple):
    """Damage or healing that a post rolled, and that another may apply."""

    total: int
    label: str | None
    # The tokens that it was aimed at, if the post says.
    tokens: tuple[str, ...] = ()
    splash: int | None = None


@define(kw_only=True)
class Post:
    id: str
    where: str
    time: datetime | None
    secret: bool
    speaker: str
    # False if `speaker` is a stand-in.
    is_named: bool
    # The speaker's ids.
    token: str
    actor: str
    seen: tuple[Observation, ...] = ()
    skipped: str | None = None

    # The rest is for `linking`.
    # The id of the item that was used, and whether the post is a card which says that it heals.
    item: str = ""
    item_heals: bool = False
    # Those whom a card names, whether or not anything is seen of them.
    mentions: tuple[Someone, ...] = ()
    dealt: Dealt | None = None
    # The totals that the roll behind this post's damage may have had.
    applies: tuple[int, ...] | None = None
    # For each of `seen`: whose HP changed, from what, and by how much.
    changes: tuple[tuple[str, int | None, int], ...] = ()
    # A card's verdicts on saves, which most often have posts of their own.
    saves: tuple[OutcomeSeen, ...] = ()
    # The round and the turn within it, if the speaker has the turn.
    own_turn: tuple[int, int | None] | None = None
