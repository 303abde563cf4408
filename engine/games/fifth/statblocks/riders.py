"""The sentences that say what an attack or a save does, read in order into one ability."""

import re

from attrs import Factory, define

from engine.games.fifth.statblocks.clauses import BLOW, Reading, blow, read_clauses
from engine.games.fifth.statblocks.conditions import all_of, condition
from engine.games.fifth.statblocks.dice import DAMAGE, damage_terms
from engine.games.fifth.statblocks.draft import Draft, Sentence
from engine.games.fifth.statblocks.words import CONDITION, NUMBER, STAT, TARGET
from engine.scenario.entries import Table

# They change nothing that is played.
_IDLE = re.compile(
    r"this reduction lasts until the target finishes a long rest"
    r"|the target dies if this effect reduces its hit point maximum to 0"
    r"|flammable objects that aren't being worn or carried in that area are ignited"
    r"|after 1 minute, it succeeds automatically"
    r"|hit or miss: the \w+ magically returns to SELF's hand immediately after a ranged attack"
    r"|if the target is a flammable object that isn't being worn or carried, it starts burning"
    r"|(?:failure or success: )?being underwater doesn't grant resistance to this \w+ damage"
)
_ENDED_OTHERWISE = ("prone", "grappled", "inured")
_GIVEN_BY = {"grapple": "grappled", "poison": "poisoned"}
_HALF = r"half (?:as much )?damage(?: only)?"
_MUST = re.compile(
    rf"(?:{TARGET} )?must (?:succeed on|make) an? dc ({NUMBER}) ({STAT}) (?:saving throw|save)"
    r"(?: against (?:this magic|disease|poison))?(?:,? or (.+)|, taking (.+))?"
)
_OR_HALF = re.compile(
    rf"(.+) on a fail(?:ed save|ure),? or {_HALF} on a success(?:ful one|ful save)?"
)
_INURED = re.compile(
    r"(?:success: the target|if (?:a|the) (?:creature|target)'s saving throw is successful"
    r"(?: or the effect ends for it)?, the (?:creature|target)) is immune to "
    r"(?:this [a-z -]{1,30}'s|SELF's) [a-z' -]{1,40} for (?:the next )?24 hours"
)
_REFERS_BACK = re.compile(r"failure: |on a fail|while |until |.*\brepeats? ")
_ON_SUCCESS = re.compile(
    rf"success: {_HALF}|on a success(?:ful save)?, {TARGET} takes {_HALF}"
    rf"(?: and (?:isn't|is not) (?:pushed|knocked prone|pushed or knocked prone|{CONDITION}))?"
)


@define
class Riders:
    draft: Draft
    name: str
    ability: Table
    # Where effects go, and the save on which they hang, if any.
    into: list[Table]
    save: Table | None = None
    # Once a sentence is lost, those after it may depend on it.
    lost: bool = False
    unread: list[Sentence] = Factory(list)
    # A condition on all that it does.
    always: str = ""
    _gate: str = ""
    # The failure has been told in full, so only what refers back to it can follow.
    _told: bool = False

    def read(self, sentence: Sentence, text: str | None = None) -> None:
        text = sentence.text if text is None else text
        if _IDLE.fullmatch(text):
            return
        if self.save is not None and _ON_SUCCESS.fullmatch(text):
            self.save["half"] = self._told = True
        elif _INURED.fullmatch(text) and self._inure(text):
            return
        elif self.lost or not self._sentence(text):
            self.lost = True
            self.unread.append(sentence)
            if "repeat" in text and "end of each of its turns" in text:
                # Without even this much, the condition would never end.
                self._repeat(self.into)

    def _inure(self, text: str) -> bool:
        """A success keeps the target safe from it. One status serves, so only one ability can."""
        others = (each.get("when", "") for each in self.draft.abilities.values())
        if self.save is None or "attack" in self.ability or any("inured" in e for e in others):
            return False
        self.save["success"] = [{"apply": "inured"}]
        if "effect ends" in text:
            self.into.append({"apply": "inured"})
        self.ability["when"] = all_of(self.ability.get("when"), 'not gave(me, target, "inured")')
        return True

    def part(self, name: str, part: Table) -> None:
        """A trait of the creature's own that holds for this ability only."""
        when = all_of(f'"{self.name}" in ability.tags', part["when"])
        self.draft.traits[self.draft.free_name(f"{self.name} {name}")] = part | {"when": when}

    def _sentence(self, text: str) -> bool:
        if self._told and not _REFERS_BACK.match(text):
            return False
        if self.save is not None:
            text = re.sub(r"^(?:failure: |on a fail(?:ed save|ure), )", "", text)
        if not self.always and (found := re.match(rf"({BLOW})(?![a-z])", text)):
            return self._blow(found[1], text[found.end() :])
        if found := re.fullmatch(r"if ([^,]+), (.+)", text):
            when = condition(found[1])
            return when is not None and self._effects(found[2], all_of(self.always, when))
        return self._effects(text, self.always)

    def _blow(self, terms: str, rest: str) -> bool:
        """Its damage is played even if the rest of the sentence is not."""
        if (effect := blow(terms)) is None:
            return False
        self.into.append(effect)
        rest = re.sub(rf"^ in melee,? or ({BLOW}) at range$", r" or \1 if it is thrown", rest)
        other = re.fullmatch(
            rf"(?:,? |\u2014)or ({BLOW}) if ([^\u2014]+)(?:\u2014(plus {BLOW}))?", rest
        )
        if other and (when := condition(other[2])):
            usual, instead = (blow(f"{each} {other[3]}") for each in (terms, other[1]))
            if usual and instead:
                self.into[-1] = {"if": when, "then": [instead], "else": [usual]}
            return bool(usual and instead)
        extra = re.fullmatch(rf",? plus ({DAMAGE}) if (.+)", rest)
        if extra and self.save is None and (when := condition(extra[2])):
            self._extra(extra[1], when)
            return True
        if rest.startswith(" if ") and len(damage_terms(terms)) > 1:
            return self._last_term_if(terms, condition(rest[4:]))
        return not rest or self._effects(re.sub(r"^,? and ", "", rest), "")

    def _last_term_if(self, terms: str, when: str | None) -> bool:
        *_, last = re.finditer(DAMAGE, terms)
        self.into[-1] = blow(terms[: last.start()]) or {}
        if when and self.save is None:
            self._extra(last[0], when)
        return bool(when) and self.save is None

    def _extra(self, damage: str, when: str) -> None:
        [(dice, kind)] = damage_terms(damage)
        effect = {"add": dice, "type": kind}
        self.part("extra damage", {"on": "dealing damage", "when": when, "do": [effect]})

    def _effects(self, text: str, when: str) -> bool:
        if re.fullmatch(
            rf"{TARGET} (?:is subjected to|must make) the following (?:effect|saving throw)", text
        ):
            self._gate = when
            return True
        if found := re.fullmatch(rf"({STAT}) saving throw: dc ({NUMBER})", text):
            self._open_save(found[1], found[2], self._gate)
            return True
        if found := _MUST.fullmatch(text):
            return self.must_save(found[2], found[1], found[3] or found[4] or "", when)
        extra = re.fullmatch(rf"{TARGET} takes an extra ({DAMAGE})(?: and (.+))?", text)
        if extra and self.save is None and when and _MUST.fullmatch(extra[2] or ""):
            self._extra(extra[1], when)
            return self._effects(extra[2], when)
        text = (extra[2] or "") if extra else text
        text = re.sub(r"^(at the end of each of its turns), (.+ the save)", r"\2 \1", text)
        during = re.match(
            rf"(?:while (?:it is )?({CONDITION})(?: in this way)?"
            r"|until th(?:e|is) (grapple|poison) ends), ",
            text,
        )
        text = text[during.end() :] if during else text
        # What comes before this is played, though the sentence as a whole is not.
        text, cut = re.subn(r",? and (?:SELF|it) can't [a-z' ]{1,40} another target$", "", text)
        if (reading := read_clauses(text)) is None or (
            reading.drains and not self._drain(reading, when)
        ):
            return False
        if during and not self._tie(reading, during[1] or _GIVEN_BY[during[2]]):
            return False
        if reading.repeats and not self._repeat([*self.into, *reading.effects]):
            return False
        if extra and (self.save is not None or not when):
            return False
        if extra:
            self._extra(extra[1], when)
        return self._keep(reading, when) and not cut

    def _drain(self, reading: Reading, when: str) -> bool:
        blows = [each for each in (*self.into, *reading.effects) if "damage" in each]
        if len(blows) != 1 or when:
            return False
        blows[0]["then"] = [{"apply": "drained", "stacks": "damage"}]
        return not (self.save or {}).get("half")

    def must_save(self, stat: str, dc: str, outcome: str, when: str = "") -> bool:
        save = self._open_save(stat, dc, when)
        if found := _OR_HALF.fullmatch(outcome):
            outcome, save["half"] = found[1], True
        outcome = re.sub(r" on a failed save$", "", outcome)
        self._told = bool(outcome)
        if found := re.match(rf"(?:takes? )?({BLOW})(?![a-z])", outcome):
            return self._blow(found[1], outcome[found.end() :])
        return not outcome or self._effects(outcome, "")

    def _open_save(self, stat: str, dc: str, when: str) -> Table:
        self.save = {"save": f"{stat} >= {int(dc)}", **({"when": when} if when else {}), "fail": []}
        self.into.append(self.save)
        self.into, self.always = self.save["fail"], ""
        return self.save

    def _tie(self, reading: Reading, status: str) -> bool:
        """Its conditions last as long as one that was given before."""
        given = [each for each in self.into if each.get("apply") == status]
        if not given or any(each.keys() != {"apply"} for each in reading.effects):
            return False
        for each in reading.effects:
            each["while"] = f"target's {status}"
            each |= {"when": given[-1]["when"]} if "when" in given[-1] else {}
        return True

    def _repeat(self, effects: list[Table]) -> bool:
        lasting = [
            e
            for e in effects
            if e.get("apply", "prone") not in _ENDED_OTHERWISE and "while" not in e
        ]
        if self.save is None or not lasting:
            return False
        lasting[0]["save"] = self.save["save"]
        for each in lasting[1:]:
            each["while"] = f"target's {lasting[0]['apply']}"
        return True

    def _keep(self, reading: Reading, when: str) -> bool:
        self.into += [each | ({"when": when} if when else {}) for each in reading.effects]
        if reading.limbs:
            self.draft.no_bearing(f"{self.name}: how many it can hold")
        if reading.escape_dc is None:
            return True
        if (reach := self.ability.get("range", 1)) > 1:
            skills = self.draft.sheet["skills"]
            skills["grapple_reach"] = max(reach, skills.get("grapple_reach", 1))
        # A sheet has one escape DC for all of its grapples.
        return self.draft.skill("escape_dc", reading.escape_dc)


def finished(ability: Table, key: str) -> Table:
    """With the first damage of `hit` or `fail` as the ability's own, and no idle save."""
    effects = pruned(ability.pop(key))
    if effects and "damage" in effects[0] and not effects[0].keys() & {"when", "then"}:
        ability |= effects.pop(0)
    return ability | ({key: effects} if effects else {})


def pruned(effects: list[Table]) -> list[Table]:
    for each in effects:
        if "fail" in each:
            each["fail"] = pruned(each["fail"])
    return [each for each in effects if each.get("fail") != []]
