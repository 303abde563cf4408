"""A second thought about the HP of strangers, among whom there may be a boss and its minions."""

from actors.view import View
from engine.kernel.state import Character, State


def reconsider_hp(world: State, view: View) -> None:
    """One is like those of their team and size whose HP have come out, or else like our own.

    Whoever has outlasted that guess is far from finished.
    """
    if not world.rules.hides_sheets:
        return
    me, clues = world.characters[view.name], view.clues()
    strangers = [each for each in world.on_board if each.team != me.team]
    ours = [each for each in world.members(me.team) if not each.sheet.arrives] or [me]
    usual = sum(each.max_hp for each in ours) // sum(each.sheet.size for each in ours)

    def is_known(stranger: Character) -> bool:
        insight, _ = me.insights.get(stranger.name, (None, 0))
        return insight is not None or clues[stranger.name].felled_by is not None

    for stranger in strangers:
        if stranger.down or is_known(stranger):
            continue
        size, wounds = stranger.sheet.size, max(stranger.wounds, 0)
        peers = (e for e in strangers if e.team == stranger.team and e.sheet.size == size)
        known = [each.max_hp for each in peers if is_known(each)]
        likely = sum(known) // len(known) if known else usual * size
        stranger.hp = max(likely - wounds, likely // 4, wounds // 3, 1)
        stranger.max_hp = stranger.hp + wounds
