"""What must hold under any ruleset, checked over random play with a meddling GM."""

import random
from collections import Counter

from engine.dice import KeyedDice, session_seed
from engine.kernel.candidates import candidates
from engine.kernel.decide import Refusal, check, condition_results, decide, is_legal
from engine.kernel.evolve import evolve
from engine.kernel.game import Game
from engine.kernel.replay import Replay, fold
from engine.reproduce import reproduce
from engine.story import narrate
from events.codec import decode, encode
from events.command import GM, Command, Details
from events.header import encode_header
from events.kinds.table import Declared, Undone

MOST_COMMANDS = 3_000
# After this many commands the GM keeps quiet, so that the session has to end by its own rules.
MEDDLING = 120


def _numbers(rules):
    return [name for name, attribute in rules.declared.shown.items() if attribute.is_number]


def play_at_random(rules, sessions, *, by_hand=False):
    """Returns how often each action was accepted."""
    accepted = Counter()
    for index in range(sessions):
        game = Game(rules, session_seed(0, index)).begin(by_hand=by_hand)
        _play(game, random.Random(index), meddles=index % 2 == 1)
        _check_log(game)
        accepted.update(event.action for event in game.events if type(event) is Declared)
    return accepted


def _play(game, chance, meddles):
    replayed = fold(game.rules, game.events)
    for step in range(MOST_COMMANDS):
        state = game.state
        _check_invariants(state)
        if state.phase == "over" or (state.decided and step > MEDDLING):
            return
        for _ in range(4):
            _check_agreement(state, _arbitrary(state, chance))
        if meddles and step < MEDDLING and chance.random() < 0.3:
            command = _arbitrary(state, chance, GM if chance.random() < 0.7 else None)
        else:
            command = _legal(state, chance)
        first, before = len(game.events), state.copy()
        decision = decide(state, command, game.dice)
        assert state == before, f"deciding {command} changed the state"
        game.commit(command, decision)
        for event in game.events[first:]:
            evolve(replayed, decode(encode(event)))
        if type(game.events[-1]) is Undone:
            replayed = fold(game.rules, game.events)
        assert replayed == game.state, command
    raise AssertionError("the session did not end")


def _legal(state, chance):
    name = state.decider
    if name is None:
        # Between fights at a real table, anyone may act until the GM starts the next.
        name = chance.choice(list(state.characters))
        if state.characters[name].down or chance.random() < 0.15:
            return Command(GM, "fight")
    by_action = {}
    for command in candidates(state, name):
        by_action.setdefault(command.action, []).append(command)
    assert by_action if state.offer else "end" in by_action
    for commands in by_action.values():
        for command in chance.sample(commands, min(len(commands), 3)):
            assert not isinstance(decide(state, command, KeyedDice(b"")), Refusal), command
    return chance.choice(chance.choice(list(by_action.values())))


def _arbitrary(state, chance, actor=None):
    """Often nonsense, and near enough to sense to get past the first conditions."""
    rules, pick = state.rules, chance.choice
    names = list(state.characters)
    actor = actor or pick([state.decider or GM] * 6 + [*names, GM, "Nobody"])
    fitting = [name for name, action in rules.actions.items() if action.by_gm == (actor == GM)]
    action = pick([*fitting * 4, *rules.actions, *["set", "set", "undo"] * 5 * (actor == GM), "?"])
    known = rules.actions.get(action)
    words = list(known.words(rules)) if known and known.words else []
    words = words or ["30", "karma", "item", "minor", "gate", "greedy"]
    targets = list(rules.scenario.team) if known and known.aims_at == "team" else names
    spot = (chance.randint(-1, rules.board.width), chance.randint(-1, rules.board.height))
    using = chance.choices([*words * 4, "", "?"], k=pick([0, 1, 1, 1, 2, 2, 3]))
    if action == "set":
        using = [_setting(state, chance, spot) for _ in range(pick([1, 1, 1, 2, 3]))]
    faces = [tuple(chance.choices(range(8), k=chance.randrange(4))) for _ in range(pick([1, 2]))]
    return Command(
        actor,
        action,
        tuple(chance.choices([*targets * 4, "Nobody"], k=pick([0, 1, 1, 1, 1, 2]))),
        tuple(using),
        pick([None, spot, spot]),
        pick([None, None, None, Details(dice=tuple(faces)), Details(modifier=pick([-9, 2, 999]))]),
    )


def _setting(state, chance, spot):
    rules, pick = state.rules, chance.choice
    return pick(
        [
            f"hp={pick([0, 0, 1, 3, 99])}",
            f"{pick([*_numbers(rules), *rules.stat_names])}={pick([-1, 0, 1, 2, 5])}",
            *[f"{pick(rules.ruleset.statuses())}={pick(['true', 'false'])}"] * 3,
            "at={} {}".format(*pick([spot, *state.taken_spots()[:1]])),
            f"team={pick(list(rules.scenario.team))}",
            f"threatened_by={pick(list(state.characters))}",
            f"memorised={pick(list(rules.abilities))}",
        ]
    )


def _check_agreement(state, command):
    refusal, decision = check(state, command), decide(state, command, KeyedDice(b""))
    assert is_legal(state, command) == (refusal is None)
    # Every condition can be put in words, as explanations and audits ask.
    assert all(condition_result.words for condition_result in condition_results(state, command))
    if refusal:
        assert decision == refusal and refusal.rule in state.rules.rules
    elif isinstance(decision, Refusal):
        assert decision.rule == "core.dice_count" and command.details.dice is not None


def _check_invariants(state):
    spots = state.taken_spots()
    # A move that an offer has broken into may be passing through a friend.
    assert state.offer or len(spots) == len(set(spots)), "two stand on one spot"
    assert all(map(state.rules.board.is_open, spots))
    assert state.actions_left >= 0
    placed = [each for each in state.characters.values() if each.at is not None]
    assert [*map(id, state.on_board)] == [*map(id, placed)]
    assert state.round <= state.rules.options["core.round_cap"]
    assert state.phase != "fight" or state.active in state.order
    game, declared = state.rules.scenario.game, state.rules.declared
    assert declared.fallen >= {"out", "dead"} and declared.down >= declared.fallen | {"left"}
    for character in state.characters.values():
        statuses = character.statuses.keys()
        assert 0 <= character.hp <= character.max_hp, character
        assert all(
            character.get(n) >= state.rules.attributes[n].least for n in _numbers(state.rules)
        )
        assert character.down == (character.at is None or bool(declared.down & statuses)), character
        assert character.hp > 0 or character.down or (game and not game.falls), character
        assert character.hp == 0 or statuses.isdisjoint(declared.fallen), character


def _check_log(game):
    replay = Replay(game.log())
    assert replay.events == game.events
    assert game.log().lines == [encode(event) for event in game.events]
    assert game.log().header_line == encode_header(game.header())
    assert replay.state() == game.state
    assert reproduce(Game(game.rules, game.seed), game.events) is None
    viewer = next(iter(game.state.characters))
    for _, event, state in replay.steps():
        assert getattr(event, "rule", "core.setup") in game.rules.rules
        narrate(state, event, viewer)
