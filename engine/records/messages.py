"""What each reader of a real table's log gives, whichever program wrote it."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from attrs import define, field, frozen

from events.kinds.records import Observation

# The reason for which most messages are skipped.
TALK = "table talk, or a notice with no roll or result"
NO_NAME = "a roll that does not say whose it is"


@frozen(kw_only=True)
class Message:
    """One message, line or row, and what it shows. Its text is not kept."""

    # The same in every copy of the log. Only a hash of it is stored.
    id: str
    # Such as "line 12".
    where: str
    time: datetime | None = None
    # The log's own name for its evening. With none, long gaps in `time` divide the evenings.
    evening: str | None = None
    secret: bool = False
    seen: tuple[Observation, ...] = ()
    # Why it, or a part of it, shows nothing. Reasons are counted, so one never quotes the log.
    skipped: str | None = None


@frozen(kw_only=True)
class Record:
    """A whole log, in the order in which things happened."""

    format: str
    messages: Sequence[Message]
    # False if another table's log might well have some of these ids, as two bare roll sheets do.
    has_unique_ids: bool = True
    # True if a person may have corrected a row since an earlier copy, which changes its id.
    is_typed: bool = False
    # What its reader should know: how the file was read, and what it cannot show.
    notes: tuple[str, ...] = ()
    # Names that the log gives to one character. They are suggested for merging.
    aliases: tuple[tuple[str, ...], ...] = ()


@define
class ContentIds:
    """Ids for a log that has none: what a message says, and how often that was said before."""

    _said: Counter[tuple[object, ...]] = field(factory=Counter)

    def of(self, *content: object) -> str:
        self._said[content] += 1
        return repr((*content, self._said[content]))
