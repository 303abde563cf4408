"""The tables of a rule file: a game, rules, traits, statuses, resources and abilities."""

from functools import cached_property
from typing import Literal

from attrs import frozen

from engine import limits
from engine.effects.language import effects
from engine.effects.language.effects import Effect, TieBreak, all_within
from engine.effects.language.keys import Amount, Check, Formula, Positive, Price, Question, key

Origin = Literal["house", "book", "ruling", "outside"]
_ROLLS_AGAINST = (effects.Attack, effects.Save, effects.Contest)
_HARMFUL = (*_ROLLS_AGAINST, effects.Damage, effects.Push, effects.Kill)


@frozen(kw_only=True)
class Clause:
    """When something happens, and what comes of it."""

    on: tuple[str, ...] = key("The trigger, or several. With none, its modifiers always hold.", ())
    whose: Literal["mine", "ally", "enemy", "other", "anyone"] = key(
        "Whose roll, turn or wound sets it off.", "mine"
    )
    within: Amount | None = key(
        'How near they must be. For "leaves reach" and "enters reach", the reach.', None
    )
    reach: str | None = key(
        "In place of that reach: a tag, for the longest range among my abilities with it.", None
    )
    when: Question | None = key("It is skipped unless this holds.", None)
    do: tuple[Effect, ...] = key("What it does, in order.", ())
    while_down: bool = key("It goes off even while its owner is down, as a clock must.", False)
    reaction: bool = key("Its owner is asked first. It costs one of their `reactions`.", False)
    spend: dict[str, Price] | None = key(
        "Its price, without which it does not happen. For a reaction, in place of the usual.", None
    )
    once: bool = key("The same as uses = 1.", False)
    uses: Positive | None = key("How often it can happen for one character.", None)
    per: Literal["action", "turn", "round", "fight", "session"] = key(
        "When that count starts anew.", "fight"
    )


@frozen(kw_only=True)
class Rule(Clause):
    """A rule holds for everyone, and a trait for those who list it in `traits`."""

    says: str = key("The rule in your own words, which `explain` cites.", "")
    origin: Origin = key("Where it comes from.", "house")
    enabled: bool = key("false switches it off.", True)
    quiet: bool = key("It is bookkeeping, which stories leave out.", False)
    missing: tuple[str, ...] = key("What of it is not played. Results say so.", ())
    also: tuple[Clause, ...] = key("More parts, each with its own `on`, `when` and `do`.", ())


@frozen(kw_only=True)
class Status(Rule):
    """A rule that holds for whoever has the status. It may add to one of the game's own."""

    label: str | None = key('What follows "is" in a story, as "on fire", if not its name.', None)
    stacks: Positive = key(
        "How many stacks add up. With 1, a second helping only makes it last longer. With more, "
        "each helping ends at its own `until`, and does not renew the others.",
        1,
    )
    adds_up: bool = key("With false, of two helpings of stacks the larger stands.", True)
    ends_when: Question | None = key(
        "It ends once this holds, as an action or a turn ends, unless a zone keeps it.", None
    )
    acts_last: bool = key("In a round that they start with it, its bearer goes after all.", False)
    down: bool = key(
        "Its bearer is passed over, is no target, and counts as beaten. It ends with the fight, "
        "and results count it as a status given, not as a fall. For a stun, use `forbid`.",
        False,
    )
    beaten: bool = key("Its bearer counts as beaten, but has turns and can be a target.", False)
    helpless: bool = key("Its bearer does not count as beside, near or flanking anyone.", False)
    includes: tuple[str, ...] = key(
        "Statuses that it counts as. Their rules, `tags`, `acts_last`, `down`, `beaten` and "
        "`helpless` hold too, and its stacks count as theirs, up to their limit. What ends them "
        "does not end it.",
        (),
    )
    tags: tuple[str, ...] = key("Tags that its bearer has, for as long as it lasts.", ())
    abilities: tuple[str, ...] = key(
        "Everyone has these in a scenario that has the status, such as an action to end it.", ()
    )

    def sure_ending(self, name: str) -> str | None:
        """The trigger on which it removes itself, if that is all there is to it."""
        endings = [
            (clause, effect)
            for clause in (self, *self.also)
            for effect in all_within(clause.do)
            if isinstance(effect, effects.Remove) and name in effect.remove
        ]
        if self.ends_when or len(endings) != 1:
            return None
        [(clause, effect)] = endings
        is_plain = clause.whose == "mine" and not (clause.when or effect.when or clause.reaction)
        return clause.on[0] if is_plain and len(clause.on) == 1 and effect in clause.do else None


@frozen(kw_only=True)
class Resource:
    """A number that each character has. A sheet gives its own amount under the same name."""

    says: str = key("What it is, in your own words.", "")
    origin: Origin = key("Where it comes from.", "house")
    start: Amount = key("How much a character has, if their sheet does not say.", 0)
    most: Amount | None = key(
        "The most that can be held. Without it, what each starts with. Only if both `start` and "
        "their sheet give 0 is there no limit.",
        None,
    )
    resets: Literal["turn", "fight", "short_rest", "long_rest"] | None = key(
        'When it goes back to the starting amount. With "turn" it is a budget, such as a bonus '
        "action, which is whole again after a fight and is not charged between fights.",
        None,
    )
    shared: bool = key("A team has one pool of it, on which all its members draw.", False)
    common: bool = key("The whole board has one pool of it, on which every team draws.", False)
    else_: str | None = key(
        'The resource that pays the whole of a price if there is too little of this, or "hp".', None
    )
    quiet: bool = key("Stories leave its changes out.", False)

    @property
    def is_pooled(self) -> bool:
        return self.shared or self.common

    def most_for(self, starting_amount: int) -> int:
        if self.most is not None:
            return self.most
        return starting_amount if starting_amount or self.start else limits.NUMBER


@frozen(kw_only=True)
class Shape:
    """An area, given by exactly one of these. Walls shelter those behind them."""

    radius: Amount | None = key("All this near the aim; with no `range`, this near me.", None)
    cone: Positive | None = key("A cone of this length, from me towards the aim.", None)
    line: Positive | None = key("A line of this length, from me towards the aim.", None)


@frozen(kw_only=True)
class Script:
    """What an ability does, beyond what its game gives it. One with no `kind` goes with `use`."""

    says: str = key("The ability in your own words, which `explain` cites.", "")
    origin: Origin = key("Where it comes from.", "house")
    enabled: bool = key("false bars everyone from using it.", True)
    tags: tuple[str, ...] = key('Words for rules to go by, such as "melee" or "spell".', ())
    type: str | None = key("The type of its damage.", None)
    missing: tuple[str, ...] = key("What of it is not played. Results say so.", ())
    reach: Positive | None = key('For a "melee" one that can be thrown further: its reach.', None)
    long_range: Positive | None = key("Beyond this distance, `at_long_range` holds.", None)
    area: Shape | None = key("It reaches all in an area, as { cone = 3 }.", None)
    when: Question | None = key("It can be used only if this holds, of each target.", None)
    actions: Amount | None = key("The actions that it takes, if not 1.", None)
    spend: dict[str, Price] = key(
        "Its fixed price in resources, as { mana = 2 }. The effect `spend` takes any sum.", {}
    )
    recharge: Formula | None = key(
        'Once used, it comes back on a roll as a turn starts, as "1d6 >= 5", or after so many '
        "turns.",
        None,
    )
    concentration: bool = key(
        "What it applies or summons lasts only while its user is `concentrating`, which they can "
        "be on one thing at a time.",
        False,
    )
    attack: Check | None = key("It rolls to hit, as the effect `attack` does.", None)
    save: Check | None = key("Its targets roll to resist, as for the effect `save`.", None)
    half: bool = key("Those who save take half the damage.", False)
    damage: Formula | None = key("Damage on a hit, on a failed save, or else outright.", None)
    plus: dict[str, Formula] = key('Other types in the same blow, as { fire = "1d6" }.', {})
    heal: Formula | None = key("HP that it gives back.", None)
    temp_hp: Formula | None = key("Temporary HP that it gives.", None)
    hit: tuple[Effect, ...] = key("What else a hit does.", ())
    miss: tuple[Effect, ...] = key("What a miss does.", ())
    fail: tuple[Effect, ...] = key("What else a failed save does.", ())
    success: tuple[Effect, ...] = key("What a successful save does.", ())
    do: tuple[Effect, ...] = key("What it does in any case, after all that.", ())

    @cached_property
    def harmful(self) -> bool:
        own = tuple(each for each in self.do if effects.doer_of(each) != "target")
        inner = (each for each in all_within(own) if getattr(each, "on", None) != "me")
        return bool(self.attack or self.save or self.damage) or any(
            isinstance(each, _HARMFUL) for each in inner
        )

    @cached_property
    def rolls_to_hit(self) -> bool:
        """Whether its user does."""
        inner = all_within((*self.fail, *self.success, *self.do))
        own = (each for each in inner if not effects.doer_of(each))
        return self.attack is not None or any(isinstance(each, effects.Attack) for each in own)

    @cached_property
    def usual_targets(self) -> str:
        """Whom it is for, if the ability does not say."""
        if any(isinstance(e, effects.Teleport) and e.teleport == "spot" for e in self.do):
            return "spot"
        orders = [each for each in self.do if effects.doer_of(each) == "target"]
        aimed = [e for e in self.do if "target" in (getattr(e, "on", None) or _usual_recipient(e))]
        is_all_help = all(
            each in orders or isinstance(each, effects.Heal | effects.TemporaryHp) for each in aimed
        )
        if self.attack or self.save or self.damage is not None or not is_all_help:
            return "any"
        return "ally" if aimed or orders or self.heal or self.temp_hp else "self"


def _usual_recipient(effect: Effect) -> str:
    if isinstance(effect, effects.Summon):
        return effect.near or "me"
    if isinstance(effect, effects.Teleport) and effect.teleport == "my zone":
        return "me"
    own = effects.Spend | effects.Restore | effects.Victory | effects.Draw
    return "me" if isinstance(effect, own) else "target"


@frozen(kw_only=True)
class Game:
    """A whole game, if it has a `name`. Without one, it changes the game that `rules` names."""

    name: str | None = key("What logs and pages call it.", None)
    says: str = key("What it is, and who made it.", "")
    notice: str = key("What its licence asks for. Logs carry it, and `rules` prints it.", "")
    board: Literal["squares", "centimetres"] = key("What distances are measured in.", "squares")
    roll: str = key(
        'The roll for a test that names no dice: "2d12 + scores", "(scores)d6 hits 5".',
        "1d20 + scores",
    )
    defence: Formula = key(
        "What an attack must reach. With dice, the target rolls them; add 1 to give them ties. "
        'A rule with to = "defence" changes `target.defence` if this names it, or else the result.',
        "target.defence",
    )
    actions: Positive = key("Actions in a turn.", 1)
    speed: Amount = key("How far a move goes, if a sheet has no `speed`.", 6)
    split_movement: bool = key(
        "Moving takes no action, and a turn's speed can be spread over several moves.", False
    )
    initiative: Formula | None = key(
        'Rolled as a fight starts, as "1d20 + grace". A sheet\'s `initiative` replaces it.', None
    )
    group_initiative: bool = key("The copies that one `count` makes share one roll of it.", False)
    initiative_ties: Literal["lots", "players"] = key("Who goes first among equals.", "lots")
    cones: Literal["wide", "narrow"] = key(
        "A cone is a quarter circle, or is as wide as it is long.", "wide"
    )
    advantage: Literal["cancels", "stacks"] = key(
        "Whether any advantage and any disadvantage cancel wholly, or count one for one.", "cancels"
    )
    ties: tuple[TieBreak, ...] = key(
        'What settles a tied `contest`, in order: the higher "scores", more "advantage", rolling '
        '"again", or simply "target" or "me". What is left unsettled goes to the target.',
        (),
    )
    resistance_cancels: bool = key(
        "A resistance and a vulnerability cancel. Otherwise damage is halved, and then doubled.",
        False,
    )
    temp_hp_adds_up: bool = key("Temporary HP from different rules and abilities add up.", False)
    temp_hp_until: Literal["rest", "long_rest"] = key("The rest that ends temporary HP.", "rest")
    falls: bool = key('With false, nobody is out at 0 HP: your rules on "out of hp" decide.', True)
    hp_label: str = key('What stories call HP, as "Nerve". Sheets and rules keep `hp`.', "HP")
    campaign: bool = key(
        "The rules for campaigns are its own: they hold even with no stages, and results set a "
        "day beside their benchmark.",
        False,
    )
    scores: tuple[str, ...] = key("Stats and skills that rules may name though no sheet has.", ())
    abilities: tuple[str, ...] = key("Abilities that everyone has.", ())
    words: tuple[str, ...] = key("Damage types and tags that rules may name likewise.", ())
    statuses: tuple[str, ...] = key("Statuses that a GM can give, though no rule does.", ())


@frozen(kw_only=True)
class RuleTables:
    """The tables that bring rules. They are read first, since they add keys to the others."""

    game: Game | None = key("A whole game, or changes to one.", None)
    rule: dict[str, Rule] = key("Rules for everyone.", {})
    trait: dict[str, Rule] = key("Rules for those who list them in `traits`.", {})
    status: dict[str, Status] = key("Statuses, and the rules that go with them.", {})
    resource: dict[str, Resource] = key("Pools, counters and budgets.", {})
