"""Keeps a what-if to what its viewer may know.

Hiding fields is not enough here. A line that is played on can show an ability that the real
session never showed, and a chance of winning tells how strong the opponents are.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice

from actors.branching.commands import BranchRefusedError
from actors.branching.lines import Ending
from actors.branching.logged_inputs import before, inputs
from actors.live.moves import objection
from actors.live.vocabulary import Vocabulary
from engine.audit.dice import DICE_RULE
from engine.kernel.acquaintance import names_a_secret_ability, unknown_names, unmet
from engine.kernel.game import Game
from engine.kernel.knowledge import keeps_secrets, knows_sheets, snapshot, witnessed
from engine.kernel.replay import Replay
from engine.kernel.rulebook import Rulebook
from engine.kernel.state import State
from engine.kernel.viewers import whose_view
from events.command import GM, Command, Details, Group
from events.errors import TurnwrightError
from events.event import Event
from events.kinds.table import Asked

UNREADABLE = (
    "That action names nothing that this view knows, or cannot be read. Write it as "
    "who,action,target,using,to,dice."
)


class Audience:
    def __init__(self, rules: Rulebook, viewer: str | None) -> None:
        self.viewer = viewer
        self.is_guarded = viewer != GM and keeps_secrets(rules)
        self._hides_sheets = viewer != GM and rules.hides_sheets
        self._view = whose_view(viewer)

    def may_choose_for(self, state: State, actor: str) -> bool:
        """A refusal of anyone else's command, or a count of their dice, tells of their sheet."""
        if not self.is_guarded:
            return True
        return actor != GM and knows_sheets(state, self.viewer)(actor)

    def require_own(
        self, state: State, given: Event, command: Command | None, dice: tuple[Group, ...] | None
    ) -> None:
        """`command` or `dice` are to take the place of the record's `given` input."""
        is_new = command is not None
        command = command or (given.command if isinstance(given, Asked) else None)
        if not self.is_guarded or command is None:
            return
        if unknown_names(state, command, self.viewer):
            raise TurnwrightError(UNREADABLE)
        if not self.may_choose_for(state, command.actor):
            raise TurnwrightError(
                f"In {self._view}, {command.actor}'s choices and dice are hidden, so they cannot "
                "be changed."
            )
        if names_a_secret_ability(state, command, self.viewer):
            raise TurnwrightError(UNREADABLE)
        if is_new and Vocabulary(state, command.actor).unknown_in(command):
            raise TurnwrightError(UNREADABLE)
        if dice is None and command.details:
            dice = command.details.dice
        if dice and self._hides_sheets:
            refusal = objection(state, command._replace(details=Details(dice=dice)))
            if refusal and refusal.rule == DICE_RULE:
                raise TurnwrightError(refusal.message)

    @contextmanager
    def vague(self, message: str) -> Iterator[None]:
        """The usual message suggests names, and those may be secrets."""
        try:
            yield
        except TurnwrightError:
            if self.is_guarded:
                raise TurnwrightError(message) from None
            raise

    @contextmanager
    def telling_refusals(self) -> Iterator[None]:
        try:
            yield
        except BranchRefusedError as error:
            seen = witnessed(error.state, error.refusal, self.viewer)
            cause = f": {seen['message']}" if seen["message"] else "."
            raise TurnwrightError(f"{error.opening}, under {seen['rule']}{cause}") from None

    def may_play_on(self, real: Ending) -> bool:
        return real.finished or not self._hides_sheets

    def may_know_chances(self, record: Replay, real: Ending, fight: int | None) -> bool:
        is_about_strangers = fight is None and bool(unmet(record.state(), self.viewer))
        return self.may_play_on(real) and not is_about_strangers

    def cut(self, record: Replay, branch: Game) -> Game:
        """The branch up to the first command that shows something which the record never did."""
        if not self.is_guarded:
            return branch
        known = self._known_at_the_start(record.rules).union(*self._shown(record))
        played = Replay(branch.log())
        for seq, shown in enumerate(self._shown(played)):
            if not shown <= known:
                return before(played, max(inputs(played.events, 0, seq + 1)))
        return branch

    def _known_at_the_start(self, rules: Rulebook) -> set[str]:
        state = State.opening(rules)
        portraits, knows = snapshot(state, self.viewer), knows_sheets(state, self.viewer)
        own = [state.characters[name] for name in portraits["characters"] if knows(name)]
        return {*_words(portraits), *(name for each in own for name in each.usable + each.known)}

    def _shown(self, played: Replay) -> Iterator[set[str]]:
        """For each event: the scenario's names in it, and what else it makes known."""
        rules = played.rules
        names = {*rules.sheets, *rules.abilities, *rules.skill_names}
        # The state just after each event, since a step comes with that before it.
        after = chain((state for _, _, state in islice(played.steps(), 1, None)), [played.state()])
        for (_, event, state), later in zip(played.steps(), after, strict=True):
            seen = witnessed(state, event, self.viewer)
            shown = names.intersection(_words(seen))
            if seen.get("insight"):
                shown.add(f"{seen['target']} examined: {seen['insight']}")
            if seen["kind"] in ("stage", "reward", "item") and seen.get("what") != "end":
                shown.add(f"stage {later.stage}: {seen['kind']}")
            open_sheets = filter(knows_sheets(later, self.viewer), rules.sheets)
            yield shown | {f"{name}'s sheet" for name in open_sheets}


def _words(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _words([*value, *value.values()])
    elif isinstance(value, list):
        for item in value:
            yield from _words(item)
