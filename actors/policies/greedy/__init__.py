"""A competent player that looks one action ahead.

It gives every deed a worth in whole numbers, where taking one fighter out of the fight is 1,000,
and does the best one that it can reach.
"""

from actors.policies.greedy.camp import choose_in_camp
from actors.policies.greedy.fight import choose_in_fight
from actors.policies.greedy.kit import Kits
from actors.view import View
from events.command import Command


class GreedyPolicy:
    def __init__(self) -> None:
        self._kits = Kits()

    def choose(self, view: View) -> Command:
        me, fighting, actions_left, taken = view.at_a_glance()
        if me.down:
            return Command(me.name, "end")
        choice = None
        if not fighting:
            choice = choose_in_camp(view, me, self._kits.fitting(view, me))
        elif me.luck and view.just_failed() and view.is_legal(luck := Command(me.name, "luck")):
            choice = luck
        elif actions_left > 0:
            choice = choose_in_fight(view, me, self._kits.fitting(view, me), actions_left, taken)
        return choice or Command(me.name, "end")
