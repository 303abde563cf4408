"""Plays anything legal: a baseline, and a way to reach the rules that good play never does."""

from actors.view import View
from events.command import Command


class RandomPolicy:
    def choose(self, view: View) -> Command:
        """An action first and then its details, or the many moves would drown all the rest."""
        stream = view.stream()
        actions = view.open_actions()
        while actions:
            commands = sorted(view.proposals(actions.pop(stream.below(len(actions)))))
            while commands:
                command = commands.pop(stream.below(len(commands)))
                if view.is_legal(command):
                    return command
        return view.default()
