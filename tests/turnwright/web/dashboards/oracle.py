"""What each mark and each table row of each chart counts, worked out from decoded logs.

It shares no code with the charts. It knows a mark by the words that a reader sees on it.
"""

from collections import defaultdict
from math import sqrt

from engine.dice import DOUBLE, SUM, hits
from engine.kernel.replay import Replay, undone

SAMPLED = {"hp", "energy", "rests", "rewards", "purchases", "luck", "dice"}
BANDS = ("much worse", "worse", "even", "better", "much better")
READINGS = {"hits": hits(4), "double": DOUBLE, "sum": SUM}
LABELS = {"xp": "XP", "max_hp": "maximum HP", "max_energy": "maximum Energy"}
LABELS |= {"mastery": "Mastery", "potential": "Potential", "karma": "Karma"}
LABELS |= {"energy": "Energy", **{name: name.upper() for name in ("hp", "mp", "psp", "luck")}}


def spoken(name):
    return LABELS.get(name, name)


def luck_of(roll):
    """In standard deviations. None if the dice could give only one result."""
    odds = READINGS[roll.reading].odds(len(roll.faces), roll.sides)
    return (roll.amount - odds.mean) / sqrt(odds.variance) if odds.variance else None


def bracketed(label, names):
    return bracketed(f"({label})", names) if label in names else label


class Story:
    """One session's events that were not undone, and how it ended."""

    def __init__(self, session):
        replay = Replay(session.log)
        self.id, self.end, gone = session.id, replay.state(), undone(replay.events)
        self.events = [(seq, event) for seq, event in enumerate(replay.events) if seq not in gone]


class Oracle:
    """`counted[chart, "mark" or "row", words][session]` lists the moments that it may open at."""

    def __init__(self, stories, sample, team=None, character=None):
        self.rules = stories[0].end.rules
        self.teams = {name: sheet.team for name, sheet in self.rules.sheets.items()}
        self.team, self.character = team or self.teams.get(character), character
        self.counted = defaultdict(lambda: defaultdict(list))
        for index, story in enumerate(stories):
            self.story = story
            self.is_sampled, self.luck, self.is_stopped = index < sample, defaultdict(list), False
            self.has_energy = {name: sheet.energy > 0 for name, sheet in self.rules.sheets.items()}
            for seq, event in story.events:
                self.seq = seq
                getattr(self, f"on_{event.kind}", lambda event: None)(event)
            self.seq = None
            self.results()

    def shows(self, name):
        return self.character in (None, name) and self.team in (None, self.teams.get(name))

    def count(self, chart, *, marks=(), row=None):
        """Each of `marks`, like `row`, is a tuple of its words."""
        keys = [*(("mark", words) for words in marks), *([("row", row)] if row else [])]
        for place, words in keys if self.is_sampled or chart not in SAMPLED else ():
            said = ", ".join(dict.fromkeys(str(word) for word in words if word is not None))
            self.counted[chart, place, said][self.story.id].append(self.seq)

    def both(self, chart, *words):
        self.count(chart, marks=[words], row=words)

    def stage_name(self, number):
        if number > len(self.rules.stages):
            return "the end"
        stage = self.rules.stages[number - 1]
        rests = {"short": "Short Rest", "long": "Long Rest", "offer": "rest offered"}
        return f"{number}. {(stage.fight and stage.obstacle) or rests.get(stage.what, stage.what)}"

    def results(self):
        end = self.story.end
        unwon = "(draw)" if end.phase == "over" or end.decided else "(unfinished)"
        result = end.winner or bracketed(unwon, self.rules.scenario.team)
        if self.team in (None, end.winner):
            said = f"the team “{result}”" if end.winner == "(draw)" else result
            self.count("wins", marks=[(said,)], row=(result,))
            self.count("length", marks=[(said, end.rounds)], row=(result, end.rounds))
        scores = [score for each in self.luck.values() for score in each]
        for team, own in self.luck.items():
            if self.team in (None, team):
                edge = (sum(own) - (sum(scores) - sum(own))) / sqrt(len(scores))
                band = BANDS[
                    2
                    + sum(edge >= at for at in (0.35, 1.05))
                    - sum(edge <= -at for at in (0.35, 1.05))
                ]
                self.count("dice", marks=[(band, team)], row=(team, band))

    def on_damage(self, event):
        dealer = event.actor or bracketed("(hazards and effects)", self.teams)
        for chart, name, label in (("dealt", event.actor, dealer), ("taken", event.target, None)):
            if self.shows(name) and event.amount + event.absorbed:
                label, team = label or name, self.teams.get(name)
                marks = [(label, team or "no team")] * (event.amount > 0)
                marks += [(label, "absorbed by temporary HP")] * (event.absorbed > 0)
                self.count(chart, marks=marks, row=(label, team))
        if self.shows(event.actor):
            self.both("hits", dealer, event.target)
            cause, team = event.terms[0][0], self.teams.get(event.actor)
            cause = f"({cause})" if event.rule == "core.lingering" else cause
            if event.amount + event.absorbed:
                self.count("abilities", marks=[(cause, team or "no team")], row=(cause, team))

    def on_command(self, event):
        if event.actor and event.action != "end" and self.shows(event.actor):
            self.both("mix", event.action)
            self.both("habits", event.actor, event.action)
            steps = {"surrender": "Demands to surrender", "convince": "Tries to convince"}
            if step := steps.get(event.action):
                self.count("funnel", marks=[(step, "tries")], row=(step,))

    def on_surrender(self, event):
        if self.shows(event.target):
            self.count("funnel", marks=[("Surrenders", "successes")], row=("Surrenders",))

    def on_side(self, event):
        if event.team != event.home and self.shows(event.actor):
            self.count("funnel", marks=[("Convinced", "successes")], row=("Convinced",))

    def on_recover(self, event):
        if not self.shows(event.actor):
            return
        group = self.rules.sheets[event.actor].source or "no caster", event.resource.upper()
        gain = "gained something" if event.amount else "gained nothing"
        self.count("tries", marks=[(*group, gain)], row=group)
        self.count("gains", marks=[(*group, "gained"), (*group, "wasted")], row=group)
        if event.resource == "hp" and event.amount:
            self.both("healed", event.actor, self.teams[event.actor])

    def on_pay(self, event):
        if event.amount and self.shows(event.target):
            self.both("spent", event.target, spoken(event.resource), self.teams[event.target])

    def on_roll(self, event):
        if (luck := luck_of(event)) is None:
            return
        self.luck[self.teams[event.actor]].append(luck)
        if self.shows(event.actor):
            self.both("luck", event.actor, self.teams[event.actor])

    def on_stage(self, event):
        self.stage = event.number
        for member in event.party if not self.is_stopped else ():
            self.has_energy[member.name] = member.max_energy > 0
            for chart in (
                ("hp", "energy")[: 1 + (member.max_energy > 0)] if self.shows(member.name) else ()
            ):
                self.both(chart, self.stage_name(event.number), member.name)

    def on_fight_start(self, event):
        self.fight_start = self.seq

    def on_fight_end(self, event):
        if not self.rules.stages:
            return
        self.seq, fight = self.fight_start, self.stage_name(self.stage)
        self.both("fights", fight)
        if event.winner is None:
            self.count("failures", marks=[(fight, "drawn")])
        elif event.winner != self.rules.party:
            self.count("failures", marks=[(fight, "lost")], row=(fight,))
        # The campaign stops here unless a camp follows. A draw at its very end is still its end.
        self.is_stopped = event.winner is not None or self.stage < len(self.rules.stages)

    def on_camp(self, event):
        self.is_stopped = False

    def on_ruling(self, event):
        if event.field == "max_energy":
            self.has_energy[event.target] = event.value > 0

    def on_rest(self, event):
        for resource in ("HP", "Energy")[: 1 + self.has_energy[event.actor]]:
            if self.shows(event.actor):
                rest = f"{event.length.title()} Rest", resource
                self.count("rests", marks=[(*rest, "gained"), (*rest, "wasted")], row=rest)

    def on_reward(self, event):
        if self.shows(event.target):
            self.both("rewards", event.target, spoken(event.currency))

    def on_item(self, event):
        if self.shows(event.target):
            self.both("rewards", event.target, bracketed(event.name, ["XP"]))

    def on_improve(self, event):
        self.has_energy[event.actor] |= event.name == "max_energy"
        if event.rule != "core.ruling" and self.shows(event.actor):
            bought = spoken(event.name)
            self.count(
                "purchases", marks=[(f"{event.actor}: {bought}",)], row=(event.actor, bought)
            )
