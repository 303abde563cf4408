"""Valid data games, drawn by Hypothesis from all that the language can say."""

from hypothesis import assume
from hypothesis import strategies as st

from engine.effects.language.effects import NAMES
from engine.effects.language.triggers import TRIGGERS

one_of = st.sampled_from
STATUSES = ["hexed", "pinned", "asleep", "slow", "immobilized", "burning"]
ABILITIES = ["first", "second", "third"]
PLAIN = [0, 1, 2, -1, "might - 1", "target.hp / 2", "stacks", "attacker.level", "1 / (round - 1)"]
AMOUNTS = one_of([*PLAIN, "1d4", "2d6 - grace", "(mana)d4!"])
QUESTIONS = one_of(
    [
        *("distance <= 1", "target.hp_share < 0.9", "flanked(target)", "target != me", "moved > 0"),
        *('"hexed" in target.statuses', "mana >= 1", "attacker.is_enemy", 'fallen("foes") == 0'),
        *("movement > 1", "me.is_player", 'gave(me, target, "hexed")'),
        *("allies_within(me, 3) > 0", '"mud" in me.grounds', "giver.speed > 2", "target.in_sight"),
    ]
)
CHECKS = one_of(["grace >= 1", "1d6 + might > target.wits + 2", "1d10 <= 1d10", "2 * wits >= 2"])
UNTIL = one_of(["end of this turn", "start of my next turn", "end of attacker's turn", "2 rounds"])
WHOM = one_of(
    [
        "me",
        "target",
        "attacker",
        "giver",
        "enemies within 2",
        "everyone",
        "fallen allies",
        "my team",
    ]
)
PRICE = one_of([{"mana": 1}, {"hp": 3}, {}])
MODIFIERS = {
    **dict.fromkeys(("set", "at_least", "at_most", "advantage", "disadvantage"), one_of(PLAIN)),
    **dict.fromkeys(("resist", "vulnerable", "immune"), one_of(["fire", "all", "hexed"])),
    **dict.fromkeys(("reroll", "cancel", "critical", "glancing"), st.just(True)),
    "add": AMOUNTS,
    "multiply": one_of([0, 0.5, 2]),
    "redirect": st.just("me"),
    "force": one_of(["hit", "failure"]),
}


def table(required, **optional):
    return st.fixed_dictionaries(required, optional=optional)


def aimed(required, **optional):
    return table(required, on=WHOM, when=QUESTIONS, **optional)


def block(effects):
    return st.lists(effects, min_size=1, max_size=2)


SIMPLE = st.one_of(
    aimed(
        {"damage": AMOUNTS},
        type=st.just("fire"),
        plus=table({"cold": AMOUNTS}),
        then=st.just([{"heal": "hp_lost", "on": "me"}]),
    ),
    *(aimed({key: AMOUNTS}) for key in ("heal", "temp_hp", "push", "pull")),
    aimed({"apply": one_of(STATUSES)}, until=UNTIL, stacks=AMOUNTS),
    aimed({"apply": one_of([s for s in STATUSES if s != "asleep"]), "save": CHECKS}, until=UNTIL),
    aimed({"apply": one_of(STATUSES), "while": one_of(STATUSES)}),
    aimed({"remove": one_of(STATUSES)}, stacks=AMOUNTS),
    *(
        aimed(
            {key: st.dictionaries(one_of(["mana", "hp", "actions", "movement", "first"]), AMOUNTS)}
        )
        for key in ("spend", "restore")
    ),
    aimed({"use": one_of([*ABILITIES, "attack", "salve"])}),
    *(aimed({key: st.just(True)}) for key in ("dismiss", "kill")),
    aimed({"temp_hp": AMOUNTS, "until": UNTIL}),
    one_of([{"use": "attack"}, {"damage": 1}]).map(lambda e: e | {"on": "others", "pick": True}),
    table({"summon": one_of(["Imp", "Sprite"])}, count=AMOUNTS, until=UNTIL),
    table({"zone": one_of(STATUSES)}, radius=one_of([0, 2]), until=UNTIL),
    table({"move": AMOUNTS}, away_from=one_of(["target", "attacker", "nearest enemy"])),
    table({"teleport": one_of(["spot", "beside target", "swap"])}),
    table({"victory": st.just(True), "when": st.just("round >= 3")}),
    table({"draw": st.just(True), "when": st.just("round >= 3")}),
)
INNER = block(SIMPLE)
EFFECTS = SIMPLE | st.one_of(
    aimed({"attack": one_of(["might", "1d20 + melee >= 9"]), "hit": INNER}, miss=INNER),
    aimed({"save": CHECKS, "fail": INNER}, success=INNER, half=st.booleans()),
    aimed(
        {"contest": st.just("might vs 1d4 or grace"), "win": INNER},
        lose=INNER,
        ties=one_of([["scores", "advantage", "me"], "again"]),
    ),
    aimed({"roll": CHECKS, "success": INNER}),
    aimed({"apply": one_of(STATUSES), "until": UNTIL, "then": INNER}),
    table({"zone": one_of(STATUSES), "until": UNTIL, "then": INNER}, radius=one_of([0, 2])),
    aimed({"if": QUESTIONS, "then": INNER, "else": INNER}),
    table({"choose": table({"a": INNER, "b": INNER})}, by=one_of(["me", "target"])),
)
WHOSE = one_of(["mine", "mine", "ally", "enemy", "anyone"])


def clause_on(name):
    trigger = TRIGGERS[name]
    modifiers = [table({NAMES[kind]: MODIFIERS[NAMES[kind]]}) for kind in trigger.modifiers]
    do = block(EFFECTS)
    if modifiers:
        do = st.tuples(st.one_of(modifiers), st.one_of(modifiers) | EFFECTS).map(list)
    asks = st.booleans() if trigger.can_ask else st.just(False)
    return table(
        {"on": st.just(name), "do": do, "reaction": asks},
        whose=WHOSE,
        when=QUESTIONS,
        spend=PRICE,
        uses=st.just(2),
        per=one_of(["action", "turn", "round"]),
    ).map(completed)


def completed(clause):
    """With the keys that its others need."""
    if "per" in clause:
        clause = {"uses": 1} | clause
    if any("redirect" in each for each in clause["do"]) and clause.get("whose") in (None, "mine"):
        clause = clause | {"whose": "ally"}
    return clause


NUMBERS = one_of(["defence", "speed", "step_cost", "actions", "might", "layers", "initiative"])
ALWAYS = st.one_of(
    table({"add": one_of(PLAIN), "to": NUMBERS}),
    st.just({"forbid": "move", "towards": "giver"}),
    table({"resist": st.just("all")}, by=one_of(PLAIN)),
    table(
        {"forbid": one_of([["move", "heal"], "reactions", "attack", "everything"])}, when=QUESTIONS
    ),
)
CLAUSES = one_of([*sorted(TRIGGERS), *[None] * 6]).flatmap(
    lambda name: clause_on(name) if name else table({"do": block(ALWAYS)}, whose=WHOSE)
)
ABILITY = table(
    {"do": block(EFFECTS)},
    range=one_of([1, 4]),
    area=one_of([{"radius": 1}, {"cone": 2}, {"line": 4}]),
    targets=one_of(["self", "ally", "enemy", "any", "fallen", "spot"]),
    attack=st.just("might + melee"),
    damage=AMOUNTS,
    max_targets=st.just(2),
    actions=one_of([0, 2]),
    spend=PRICE,
    recharge=one_of([2, "1d6 >= 4"]),
    concentration=st.booleans(),
    when=QUESTIONS,
)
MANA = table({"start": st.just(2), "resets": one_of(["turn", "fight"])}, shared=st.just(True))
KEYS_OF_A_STATUS = table({}, ends_when=QUESTIONS, acts_last=st.just(True), adds_up=st.just(False))
OWN_GAME = {
    "rules": "made",
    "options": {"rings": 0},
    "game": {"name": "made", "roll": "2d6 + scores", "defence": "1d6 + 4", "actions": 2},
    "ability": {
        "sword": {"kind": 0, "roll": 0, "attack": "might", "damage": "1d8"},
        "bow": {"kind": 0, "roll": 0, "attack": "grace"},
    },
}
GAMES = one_of(
    [
        *({"rules": name} for name in ("rings", "mixed", "ruins")),
        OWN_GAME,
        OWN_GAME | {"game": OWN_GAME["game"] | {"split_movement": True, "initiative": "1d6"}},
        OWN_GAME | {"game": OWN_GAME["game"] | {"falls": False, "temp_hp_adds_up": True}},
    ]
)


@st.composite
def data_games(draw):
    """What to lay over the yard, in order."""
    sheets = {
        name: {"traits": ["own"] * (name in "Ann Rex"), "abilities": ["sword", "salve", *ABILITIES]}
        for name in ("Ann", "Bo", "Rex", "Tor")
    }
    sheets["Imp"] = {"team": "foes", "at": [0, 0], "hp": 2, "count": 2, "arrives": "summoned"}
    sheets["Tor"] |= draw(one_of([{}, {"arrives": 2}]))
    own = {
        "options": {"core": {"round_cap": 3}},
        "board": {"ground": {"mud": {"area": [1, 3, 5, 4]}}},
        "creature": {"Sprite": {"hp": 2, "count": 2, "abilities": ["sword"]}},
        "resource": {"mana": draw(MANA)},
        "rule": {
            f"r{n}": each for n, each in enumerate(draw(st.lists(CLAUSES, min_size=5, max_size=8)))
        },
        "trait": {"own": draw(CLAUSES)},
        "status": {
            "hexed": draw(CLAUSES) | draw(KEYS_OF_A_STATUS) | {"stacks": 3},
            "pinned": draw(CLAUSES),
            "asleep": {"down": True},
        },
        "ability": {name: draw(ABILITY) for name in ABILITIES},
        "character": sheets,
    }
    day = [{"fight": ["Rex", "Tor"]}, {"rest": "short"}, {"fight": ["Rex"]}]
    game = draw(GAMES)
    assume(game["rules"] != "ruins" or "'zone'" not in repr(own))
    return game, own, draw(one_of([{"stage": day}, {"description": "One fight."}]))
