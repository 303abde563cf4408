"""A bot to start from. Try it with:

turnwright playtest rings-mirror -n 100 --policy red=examples/my_bot.py:Bot
"""


class Bot:
    """Gangs up on the most wounded opponent in reach, and leaves all else to greedy."""

    def choose(self, view):
        if view.greedy.action != "attack":
            return view.greedy

        def wounds_aimed_at(attack):
            return sum(view.opponents[name]["wounds"] + 1 for name in attack.targets)

        attacks = [
            command
            for command in view.candidates
            if command.action == "attack"
            and all(name in view.opponents for name in command.targets)
        ]
        return max([view.greedy, *attacks], key=wounds_aimed_at)
