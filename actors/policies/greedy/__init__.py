"""A competent player that looks one action ahead.

It gives every deed a worth in whole numbers, where taking one fighter out of the fight is 1,000,
and does the best one that it can reach.
"""

from actors.policies.greedy.camp import choose_in_camp
from actors.policies.greedy.fight import choose_in_fight
from actors.policies.greedy.kit import Kit
from actors.view import View
from events.command import Command


class GreedyPolicy:
    def __init__(self) -> None:
        self._kit: Kit | None = None

    def choose(self, view: View) -> Command:
        me, kit = view.me, self._kit
        if kit is None or not kit.fits(view, me):
            kit = self._kit = Kit(view, me)
        if me.down:
            return kit.end
        choose = choose_in_fight if view.fighting else choose_in_camp
        return choose(view, me, kit) or kit.end
