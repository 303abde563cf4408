"""The things that a rule or an ability can do. Each is a table, known by one of its keys."""

from __future__ import annotations

from typing import Literal

from attrs import fields, frozen

from engine.effects.language.keys import Amount, Check, Formula, Positive, Question, key, spelling

Anchor = Literal["target", "attacker", "giver", "nearest enemy", "me"]
TieBreak = Literal["scores", "advantage", "again", "target", "me"]
_BY = "Who does it, if I do not."


@frozen(kw_only=True)
class Effect:
    when: Question | None = key("It is skipped unless this holds.", None)


@frozen(kw_only=True)
class Aimed(Effect):
    on: str | None = key(
        'Who it is for: "target" (the usual), "me", "attacker", or a group such as '
        '"allies within 2" (not me), "my team", "enemies within 1 of target", "others" or '
        '"everyone". Start it with "other" to leave out this and earlier targets, as a chain '
        'does, or with "fallen" for the fallen.',
        None,
        is_phrase=True,
    )
    where: Question | None = key("Of a group, only each `target` of whom this holds.", None)
    most: Positive | None = key("Of a group, only so many of the nearest.", None)
    pick: bool = key("Of a group, only one, whom I choose.", False)


@frozen(kw_only=True)
class Attack(Aimed):
    """Roll to hit."""

    attack: Check = key(
        'Scores for the game\'s own roll, as "might + melee", or dice, as "1d20 + 4". It is made '
        'against the game\'s defence, unless it ends in something like ">= target.wits".'
    )
    hit: tuple[Effect, ...] = key("What a hit does.", ())
    miss: tuple[Effect, ...] = key("What a miss does.", ())
    by: str | None = key(_BY, None, is_phrase=True)


@frozen(kw_only=True)
class Save(Aimed):
    """Each target rolls to resist. Damage that follows is rolled once for them all."""

    save: Check = key(
        'As "grace >= 2". Names on the left are the target\'s scores, and on the right mine. '
        "With each stat goes any skill that is named for it, as `grace_save`."
    )
    fail: tuple[Effect, ...] = key("What happens to those who fail.", ())
    success: tuple[Effect, ...] = key("What happens to those who succeed.", ())
    half: bool = key("Those who succeed take half the damage of `fail`, and no more of it.", False)


@frozen(kw_only=True)
class Contest(Aimed):
    """Both roll, and the higher wins."""

    contest: Check = key('My roll and the target\'s, as "might vs might or grace".')
    win: tuple[Effect, ...] = key("What happens if I win.", ())
    lose: tuple[Effect, ...] = key("What happens if I lose.", ())
    ties: tuple[TieBreak, ...] = key("What settles a tie, if not as the game's `ties` say.", ())
    by: str | None = key(_BY, None, is_phrase=True)


@frozen(kw_only=True)
class Roll(Aimed):
    """I roll against a number: a skill check, or plain chance."""

    roll: Check = key('As "1d6 >= 5", "wits + lore >= 3" or "1d100 <= 35".')
    success: tuple[Effect, ...] = key("What a success does.", ())
    fail: tuple[Effect, ...] = key("What a failure does.", ())
    chance: bool = key("With true it is nobody's check, and no rule hears of it.", False)
    by: str | None = key(_BY, None, is_phrase=True)


@frozen(kw_only=True)
class Damage(Aimed):
    """Take HP away, temporary HP first."""

    damage: Formula = key("How much.")
    type: str | None = key("Its type, if not the ability's.", None)
    plus: dict[str, Formula] = key('Other types in the same blow, as { fire = "1d6" }.', {})
    by: Literal["me", "target"] = key('Whose blow it is. "target" is for a blow in return.', "me")
    then: tuple[Effect, ...] = key(
        'What follows if any gets through, with `damage` known: { damage = "damage / 2", '
        'on = "other enemies within 3 of target", most = 1 }.',
        (),
    )


@frozen(kw_only=True)
class Heal(Aimed):
    """Give HP back, up to the maximum. Someone who has fallen gets up."""

    heal: Formula = key("How much.")


@frozen(kw_only=True)
class TemporaryHp(Aimed):
    """Give temporary HP. The larger grant stands, unless the game has `temp_hp_adds_up`."""

    temp_hp: Formula = key("How much.")
    until: str | None = key("When what is left of them goes, as for `apply`.", None)


@frozen(kw_only=True)
class Apply(Aimed):
    """Give a status."""

    apply: str = key("The status.")
    until: str | None = key(
        'When it ends: "end of this turn", "start of my next turn", "end of target\'s next turn" '
        'and the like; "end of this round"; or "3 rounds", counted from the start of this turn. '
        "Without it, it lasts until it is removed or the fight ends.",
        None,
    )
    save: Check | None = key("Its bearer rolls this as each turn of theirs ends, to end it.", None)
    while_: str | None = key(
        'It ends when I lose this status, or go down; or as "target\'s held", when its bearer '
        "loses that one. It overrides `concentration`.",
        None,
    )
    stacks: Formula = key(
        "How many stacks it gives. Its `until` is for these alone. To renew them all, give them "
        "`while` a second status lasts, and give that one the `until`.",
        1,
    )
    giver: Literal["me", "attacker"] = key("Whose doing it counts as, if there is one.", "me")
    then: tuple[Effect, ...] = key(
        "What I do to its bearer when `until` comes, even if either of us has fallen. Nothing "
        "follows if it ends in another way.",
        (),
    )


@frozen(kw_only=True)
class Zone(Effect):
    """Leave an area on a board of squares. Whoever is in it has a status, and loses it outside."""

    zone: str = key('The status. Its "status starts" is the moment of entering.')
    radius: Amount | None = key("Round the aim or the target, if not the ability's `area`.", None)
    affects: Literal["everyone", "enemies", "my team"] = key("Who gets the status.", "everyone")
    until: str | None = key("When it is gone, as for `apply`.", None)
    while_: str | None = key("It is gone when I lose this status, or go down.", None)
    then: tuple[Effect, ...] = key("The same as for `apply`, to each who is in it then.", ())


@frozen(kw_only=True)
class Remove(Aimed):
    """End a status. A status that removes itself does so from its bearer."""

    remove: tuple[str, ...] = key("The status, or several.")
    stacks: Formula | None = key("Take off only so many stacks.", None)
    giver: Literal["me", "target", "attacker"] | None = key(
        "End only what they gave. It goes on if another gave it too.", None
    )


@frozen(kw_only=True)
class Dispel(Aimed):
    """End the statuses that some abilities gave the target, and their zones round the target."""

    dispel: tuple[str, ...] = key("The abilities, by their names or tags.")


@frozen(kw_only=True)
class Push(Aimed):
    """Force the target straight away from me, until something is in the way."""

    push: Formula = key("How far.")
    by: str | None = key(_BY, None, is_phrase=True)


@frozen(kw_only=True)
class Pull(Aimed):
    """Force the target straight towards me."""

    pull: Formula = key("How far.")
    by: str | None = key(_BY, None, is_phrase=True)


@frozen(kw_only=True)
class Move(Effect):
    """I move in a straight line, at no cost, and provoke nobody."""

    move: Formula = key("How far.")
    towards: Anchor | None = key("Whom to close with.", None)
    away_from: Anchor | None = key("Whom to back away from.", None)
    provokes: bool = key("With true it is a walk like any other, which rules hear of.", False)
    by: str | None = key(_BY, None, is_phrase=True)


@frozen(kw_only=True)
class Teleport(Effect):
    """I appear somewhere else, and provoke nobody."""

    teleport: Literal["spot", "beside target", "beside me", "swap", "my zone"] = key(
        "On the spot that the ability is aimed at, beside someone, in the place of a target of "
        "the same size, or in the middle of my newest zone (as near as there is room). So "
        '{ zone = "mark", radius = 0 } remembers a square to go back to.'
    )
    by: str | None = key(_BY, None, is_phrase=True)


@frozen(kw_only=True)
class Spend(Aimed):
    """Take from resources, down to none. Without `on`, from mine."""

    spend: dict[str, Formula] = key("How much of each, as { mana = 2 }.")


@frozen(kw_only=True)
class Restore(Aimed):
    """Add to resources, up to their most. Without `on`, to mine."""

    restore: dict[str, Formula] = key(
        "How much of each. `actions` and `movement` add to the turn in progress, and an "
        "ability's name gives back uses of it."
    )


@frozen(kw_only=True)
class Summon(Effect):
    """Bring creatures on to the nearest free spots. They are on my team, and act for themselves."""

    summon: str = key('A creature, or a character with arrives = "summoned".')
    count: Formula = key("How many.", 1)
    hp: Formula | None = key(
        'The HP that each comes with, from 1 to their maximum, as "hp / 2" for half of mine. '
        "Dice are rolled for each. What they lack is not damage.",
        None,
    )
    near: Anchor | None = key(
        "Whom they appear beside, or on whose spot if that one has fallen. If there is no such "
        "person on the board, none come. Without it, they come where the ability is aimed, or "
        "else beside me.",
        None,
    )
    until: str | None = key("When they leave, as for `apply`.", None)
    by: str | None = key(_BY, None, is_phrase=True)


@frozen(kw_only=True)
class Dismiss(Aimed):
    """Take someone off the board for the rest of the fight."""

    dismiss: bool = key("true.")


@frozen(kw_only=True)
class Kill(Aimed):
    """Someone is `dead`, whatever their HP. No healing gets them up."""

    kill: bool = key("true.")


@frozen(kw_only=True)
class Use(Aimed):
    """Use an ability at once. It takes no action, but its range and its price hold. With no `on`
    and no fit target, its user picks one of those in its range."""

    use: str = key('An ability; or a tag, or "attack", for a choice among those that I have.')
    from_: str | None = key(
        'With use = "ability": a status of mine. It holds the ability that was in use when it was '
        "last applied to me, so that one is stolen or copied. I use it with my own numbers. To "
        "`dispel`, the status is that ability's.",
        None,
    )
    free: bool = key("With true, the ability's `spend` is not asked for.", False)
    by: str | None = key(_BY, None, is_phrase=True)


@frozen(kw_only=True)
class If(Aimed):
    """Do one thing or another, for each target."""

    if_: Question = key("The condition.")
    then: tuple[Effect, ...] = key("What happens if it holds.", ())
    else_: tuple[Effect, ...] = key("What happens if not.", ())


@frozen(kw_only=True)
class Choose(Effect):
    """Ask for a choice."""

    choose: dict[str, tuple[Effect, ...]] = key("What each answer does, by its name.")
    by: Literal["me", "target"] = key("Who chooses.", "me")


@frozen(kw_only=True)
class Victory(Effect):
    """My team wins the fight."""

    victory: bool = key("true.")
    by: str | None = key(_BY, None, is_phrase=True)


@frozen(kw_only=True)
class Draw(Effect):
    """The fight ends with no winner. Of this and `victory`, the first to happen stands."""

    draw: bool = key("true.")


@frozen(kw_only=True)
class Modifier(Effect):
    """It changes what is about to happen; or, in a rule with no `on`, what is always so."""


EACH_DIE = "each die"


@frozen(kw_only=True)
class Arithmetic(Modifier):
    to: str | None = key(
        'The number to change. After a roll it is "roll" or "defence". With no `on` it is a score '
        'or a number of the sheet, such as "defence", "speed", "actions" or "step_cost", '
        "which is what each step takes of one's speed. On "
        '"damage roll", `at_least` can be to "each die".',
        None,
    )


@frozen(kw_only=True)
class Set(Arithmetic):
    """Replace the number. This comes first. A status's outranks a trait's, and that a rule's;
    among equals, the highest stands."""

    set: Formula = key("The new number. Before a roll, that is its bonus, or the size of a pool.")


@frozen(kw_only=True)
class Add(Arithmetic):
    """Add to the number. Before a roll of a pool, this adds dice. For a roll that must be low, it
    adds to the most that will do."""

    add: Formula = key("How much. It may be negative.")
    type: str | None = key("For damage: its type, if not that of the blow.", None)


@frozen(kw_only=True)
class Multiply(Arithmetic):
    """Multiply the number, after all that is added, and round down."""

    multiply: Formula = key("By what, as 2 or 0.5. Before a roll, it multiplies the dice.")


@frozen(kw_only=True)
class AtLeast(Arithmetic):
    """Raise the number to a floor, after multiplying."""

    at_least: Formula = key("The floor. Before a roll, it is for the same number as `set`.")


@frozen(kw_only=True)
class AtMost(Arithmetic):
    """Lower the number to a cap, last of all."""

    at_most: Formula = key("The cap, likewise.")


@frozen(kw_only=True)
class Advantage(Modifier):
    """Roll a die more, and drop the worst. A pool simply gains a die."""

    advantage: Formula = key("How many times: true is once.")
    to: Literal["initiative"] | None = key("In a rule with no `on`: the roll.", None)


@frozen(kw_only=True)
class Disadvantage(Modifier):
    """Roll a die more, and drop the best. A pool simply loses a die."""

    disadvantage: Formula = key("How many times: true is once.")
    to: Literal["initiative"] | None = key("In a rule with no `on`: the roll.", None)


@frozen(kw_only=True)
class Resist(Modifier):
    """Take half the damage of some types, rounded down. Two resistances are no better than one."""

    resist: tuple[str, ...] = key('The types, or "all".')
    by: Formula | None = key("Take this much off, in place of halving.", None)


@frozen(kw_only=True)
class Vulnerable(Modifier):
    """Take twice the damage of some types."""

    vulnerable: tuple[str, ...] = key('The types, or "all".')


@frozen(kw_only=True)
class Immune(Modifier):
    """Take no damage of some types, and never get some statuses."""

    immune: tuple[str, ...] = key('The types and statuses, or "all" for all damage.')


@frozen(kw_only=True)
class Forbid(Modifier):
    """Bar commands. With `when` about `target`, only those aimed at such a target."""

    forbid: tuple[str, ...] = key(
        'Actions, abilities, tags, "reactions" or "everything". "spending reactions" spares the '
        "reactions that have only some other price."
    )
    towards: Literal["giver", "me"] | None = key("Bar only moves that end nearer to them.", None)


@frozen(kw_only=True)
class Force(Modifier):
    """Settle a roll that has just been made, whatever it shows. A failure outranks a success."""

    force: Literal["hit", "miss", "success", "failure"] = key("How it turns out.")


@frozen(kw_only=True)
class Critical(Modifier):
    """Mark a roll that has just been made. If it succeeds, `critical` holds in what follows."""

    critical: bool = key("true.")


@frozen(kw_only=True)
class Glancing(Modifier):
    """Mark a roll that has just been made. If it is a miss, or a save that succeeds, the target
    still takes half the damage, and nothing else that they escaped."""

    glancing: bool = key("true.")


@frozen(kw_only=True)
class Reroll(Modifier):
    """Roll again, once. Other rules hear of the second roll, and forget the first."""

    reroll: bool = key("true.")


@frozen(kw_only=True)
class Redirect(Modifier):
    """Make it happen to me in the target's place. On "targeted", my defence and armour count."""

    redirect: Literal["me", "target"] = key(
        'To whom. With "target" it goes the other way, from me to one whom an `if` has picked.'
    )


@frozen(kw_only=True)
class Cancel(Modifier):
    """Stop the action, damage, healing or move that is about to happen. Its price stays paid."""

    cancel: bool = key("true.")


_KINDS = (
    *(Apply, Attack, Save, Contest, Roll, Damage, Heal, TemporaryHp, Remove, Dispel, Push, Pull),
    *(Move, Teleport, Spend, Restore, Summon, Zone, Dismiss, Kill, Use, If, Choose, Victory, Draw),
    *(Set, Add, Multiply, AtLeast, AtMost, Advantage, Disadvantage),
    *(Resist, Vulnerable, Immune, Forbid, Force, Critical, Glancing, Reroll, Redirect, Cancel),
)
# By the key that names each. `apply` comes before `save`, which is also one of its keys.
EFFECTS: dict[str, type[Effect]] = {
    next(spelling(each) for each in fields(kind) if not each.inherited): kind for kind in _KINDS
}
# The effects for which I roll, with the keys of what a success and a failure lead to.
OUTCOMES = {Attack: ("hit", "miss"), Contest: ("win", "lose"), Roll: ("success", "fail")}
_DELEGABLE = (Attack, Contest, Roll, Push, Pull, Move, Teleport, Summon, Use, Victory)
NAMES = {kind: name for name, kind in EFFECTS.items()}
_BLOCK_KEYS: dict[type[Effect], list[tuple[tuple[str, ...], str]]] = {
    kind: [((spelling(each),), each.name) for each in fields(kind) if "[Effect," in str(each.type)]
    for kind in _KINDS
}


def is_switched_off(effect: Effect) -> bool:
    """As { cancel = false } is."""
    return getattr(effect, NAMES[type(effect)], None) is False


def doer_of(effect: Effect) -> str | None:
    """Who does it in my place, if anyone. Other effects have a `by` that means something else."""
    return effect.by if isinstance(effect, _DELEGABLE) and effect.by != "me" else None


def blocks_of(effect: Effect) -> dict[tuple[str, ...], tuple[Effect, ...]]:
    """The lists of effects within an effect, by the keys that lead to each."""
    if isinstance(effect, Choose):
        return {("choose", name): block for name, block in effect.choose.items()}
    blocks = ((path, getattr(effect, name)) for path, name in _BLOCK_KEYS[type(effect)])
    return {path: block for path, block in blocks if block}


def all_within(effects: tuple[Effect, ...]) -> list[Effect]:
    """These effects, and all that they hold."""
    inner = (block for effect in effects for block in blocks_of(effect).values())
    return [*effects, *(effect for block in inner for effect in all_within(block))]
