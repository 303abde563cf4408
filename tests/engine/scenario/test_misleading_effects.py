import pytest

from engine.scenario.warnings.misleading_effects import misleading_effects
from tests.engine.effects.support import Yard, rules_with

SHIELD = "status.shield = {}\n"
HUSK = "creature.Husk = { hp = 4 }\n"
POOL = "resource.pool = { shared = true }\n"


def rule(on, effect, more=""):
    return f'rule.odd = {{ on = "{on}", do = {{ {effect} }}{more} }}'


def ability(targets, effect):
    return f'ability.odd = {{ targets = "{targets}", do = {{ {effect} }} }}'


def charge(most, on):
    clause = f'on = "{on}", when = "stacks >= 3", do.heal = 1'
    return f"status.charge = {{ stacks = {most}, {clause} }}"


@pytest.mark.parametrize(
    ("text", "words", "mended"),
    [
        (
            ability("ally", 'use = "attack", on = "target"'),
            "has me attack my ally",
            ability("ally", 'use = "attack", by = "target"'),
        ),
        (
            ability("ally", 'restore.actions = 1, on = "target"'),
            "only to the turn in progress",
            ability("self", "restore.actions = 1"),
        ),
        (ability("enemy", 'teleport = "spot"'), "no spot", ability("spot", 'teleport = "spot"')),
        (ability("self", 'teleport = "swap"'), "only me", ability("ally", 'teleport = "swap"')),
        (
            ability("ally", 'move = 2, by = "target"'),
            "by the target to the target",
            ability("ally", 'move = 2, by = "target", towards = "me"'),
        ),
        (
            SHIELD + ability("self", 'apply = "shield", stacks = 5'),
            "cut down to 1",
            "status.shield.stacks = 5\n" + ability("self", 'apply = "shield", stacks = 5'),
        ),
        (rule("hit", "push = 1"), "the target is me", rule("hit", 'push = 1, on = "attacker"')),
        (
            rule("hit", 'teleport = "swap"'),
            "the target is me",
            rule("hit", 'if = "hp > 0", on = "attacker", then.teleport = "swap"'),
        ),
        (
            rule("targeted", 'teleport = "swap"'),
            'add by = "attacker"',
            rule("targeted", 'teleport = "swap", by = "attacker"'),
        ),
        *(
            (rule(on, "push = 1"), "a group", rule(on, 'push = 1, on = "enemies within 1"'))
            for on in ("moving", "moved", "enters ground")
        ),
        (
            rule("missed", 'attack = "1d20"'),
            "against myself",
            rule("missed", 'attack = "1d20", on = "attacker"'),
        ),
        (
            rule("targeted", 'contest = "1d6 vs 1d6"'),
            "against myself",
            rule("enters ground", 'contest = "1d6 vs 1d6"'),
        ),
        *(
            (rule("hits", effect), "by me to myself", rule("hits", f'{effect}, by = "target"'))
            for effect in (
                'teleport = "beside me"',
                'move = 1, towards = "me"',
                'pull = 1, on = "me"',
            )
        ),
        (rule("turn end", "move = 1"), "the target is me", rule("hits", "move = 1")),
        (
            rule("damaged", 'damage = "damage / 2"'),
            "To reflect it",
            rule("damaged", 'damage = "damage / 2", on = "attacker"'),
        ),
        (
            SHIELD + rule("downs", 'apply = "shield"'),
            "who has fallen",
            SHIELD + rule("downs", 'apply = "shield", on = "me"'),
        ),
        (rule("hit", 'heal = 1, on = "giver"'), "only a status", rule("hit", "heal = 1")),
        (
            HUSK + rule("hit", 'summon = "Husk", near = "giver"'),
            "only a status",
            HUSK + rule("hit", 'summon = "Husk", near = "attacker"'),
        ),
        (
            rule("turn end", 'damage = 1, on = "attacker"'),
            "no attacker",
            rule("turn end", "damage = 1"),
        ),
        (
            rule("round start", 'damage = 1, on = "everyone"'),
            "once for each character",
            rule("round start", "damage = 1"),
        ),
        (
            POOL + rule("round start", "restore.pool = 1"),
            "once a team",
            POOL + rule("hits", "restore.pool = 1"),
        ),
        (
            rule("hit", "heal = 1", ', when = "stacks > 1"'),
            "stacks_of",
            SHIELD + rule("hit", "heal = 1", """, when = 'stacks_of(me, "shield") > 0'"""),
        ),
        (charge(1, "turn end"), "never has 3 stacks", charge(3, "turn end")),
        (charge(3, "status starts"), "only with the first stack", charge(3, "turn start")),
    ],
)
def test_a_slip_is_named_until_it_is_mended(text, words, mended):
    [slip] = misleading_effects(rules_with(text))
    assert words in slip.message
    assert misleading_effects(rules_with(mended)) == []


def test_a_swap_by_the_attacker_changes_their_places():
    swap = rule("targeted", 'teleport = "swap", by = "attacker"')
    scene = Yard(swap, "ability.poke.damage = 1", 'Ann.abilities = "poke"')
    ann, rex = (scene.state.characters[name].at for name in ("Ann", "Rex"))
    scene.play("Ann,use,Rex,poke")
    assert [scene.state.characters[name].at for name in ("Ann", "Rex")] == [rex, ann]
