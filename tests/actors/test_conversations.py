"""Offers as the table's actors meet them: failing to answer, being stored, and keeping secrets."""

import json

import pytest

from actors.character import MOST_REFUSALS
from actors.policies.bots import BotView
from actors.policies.registry import make_policy
from actors.session import play_out
from engine.dice import session_seed
from engine.effects.language.triggers import TRIGGERS
from engine.effects.prompts import SENTENCES
from engine.explain import explain, why
from engine.kernel.acquaintance import unmet
from engine.kernel.game import Game
from engine.kernel.knowledge import snapshot, witnessed
from engine.kernel.replay import Replay
from engine.mechanics.turn_clock import time_out
from engine.scenario.load import load
from events.command import GM, Command
from events.kinds.effects import Answered, Offered
from events.kinds.table import Declared, Forfeited, Refused
from events.store import Store
from tests.actors.conversations import BLAST, BOON, FLINCH, RIPOSTE, STRIKE, SUMMONS, view_of
from tests.actors.policies.test_bots import everything_in
from tests.engine.effects.support import D20, Yard
from tests.running import anonymous
from tests.support import only
from turnwright.web.viewer.replay_frames import FrameReader


def struck(*texts):
    game = Yard(*texts, "options.core.round_cap = 1", by_hand=False).game
    assert game.submit(Command("Ann", **STRIKE)) is None
    return game


class Scripted:
    def __init__(self, *actions):
        self.actions = list(actions)

    def choose(self, view):
        action = self.actions.pop(0) if self.actions else None
        if action == "raise":
            raise ValueError("no")
        if action == "attack":
            return Command(view.name, **STRIKE)
        return Command(view.name, action) if action else view.default()


def played(game, **scripts):
    return play_out(game, {name: Scripted(*scripts.get(name, ())) for name in game.rules.sheets})


@pytest.mark.parametrize("failing", [["raise"], ["end"] * MOST_REFUSALS])
def test_a_failed_answer_is_the_default_and_costs_nobody_a_turn(failing):
    game = played(struck(RIPOSTE), Ann=["attack"], Rex=[*failing, None, "dance"])
    assert [each.actor for each in only(Forfeited, game.events)] == ["Rex"]
    commands = [(each.actor, each.action) for each in only(Declared, game.events)]
    assert commands[1:5] == [("Ann", "attack"), ("Rex", "decline")] * 2


def test_refusals_count_for_one_answer_or_for_the_turn_around_it():
    wrong = ["dance"] * (MOST_REFUSALS - 1)
    game = Yard(BOON, by_hand=False).game
    game.submit(Command("Ann", "dance"))
    game.submit(Command("Ann", "use", using=("boon",)))
    played(game, Ann=[*wrong, None, *wrong])
    kinds = [type(each) for each in game.events if type(each) in (Refused, Answered, Forfeited)]
    assert kinds == [*[Refused] * 5, Answered, *[Refused] * 4, Forfeited]


def test_a_session_that_is_stored_at_any_offer_goes_on_alike():
    rules = load("rings-boss", ["options.core.round_cap=5"])

    def play(game):
        policies = {name: make_policy(rules, name, "random") for name in rules.sheets}
        policies |= {name: make_policy(rules, name, "greedy") for name in ("Asha", "Dov")}
        return play_out(game, policies)

    resumed = 0
    for index in range(3):
        whole = play(Game(rules, session_seed(1, index)).begin())
        for seq in [seq for seq, each in enumerate(whole.events) if type(each) is Offered][:3]:
            stored = Replay(whole.log())
            game = Game.resume(stored.header, stored.events[: seq + 1])
            assert game.state.offer == whole.events[seq]
            assert play(game).events == whole.events
            resumed += 1
    assert resumed


def test_the_number_of_workers_changes_nothing(desk):
    words = "playtest", "rings-boss", "-n", 4, "--seed", 3, "--workers"
    alone, shared = (anonymous(desk.json(*words, workers)) for workers in (1, 3))
    assert alone == shared
    store = Store(desk.store_path)
    assert only(Offered, store.load(f"{store.run('latest').id}-0").log.events())


@pytest.mark.parametrize(("ruling", "spot"), [("left=true", None), ("at=9 7", (9, 7))])
def test_a_ruling_can_take_a_mover_off_their_way(ruling, spot):
    jeer = 'rule.jeer = { on = "leaves reach", reaction = true, do = [{ heal = 1, on = "me" }] }'
    game = Yard(jeer, by_hand=False).game
    game.submit(Command("Ann", "move", to=(0, 2)))
    game.submit(Command(GM, "set", ("Ann",), (ruling,)))
    assert game.submit(Command("Rex", "react", using=("jeer",))) is None
    assert game.state.characters["Ann"].at == spot


def film(game, viewer):
    steps = FrameReader(game.rules, game.events, lambda state: viewer).read(10_000).steps
    shown = [step for step in steps if step.event["kind"] != "hidden" or step.text or step.changes]
    return [({**step.event, "seq": None}, step.text, step.changes) for step in shown]


@pytest.mark.parametrize("trait", [RIPOSTE, FLINCH], ids=["after", "before"])
@pytest.mark.parametrize("viewer", ["Ann", None])
def test_a_declined_offer_looks_like_none(trait, viewer):
    asked, unasked = struck(trait), struck(trait, "Rex.traits = []")
    assert asked.state.decider == "Rex"
    asked.submit(Command("Rex", "react", using=("zebra",)))
    asked.submit(time_out("Rex", "greedy"))
    played(asked, Rex=["raise"]), played(unasked)
    assert film(asked, viewer) == film(unasked, viewer)
    assert film(asked, "Tor") != film(unasked, "Tor")
    news = [[each["kind"] for each in view_of(game, "Bo").news()] for game in (asked, unasked)]
    assert news[0] == news[1]
    told = json.dumps(
        [explain(Replay(asked.log()), None, viewer), why(Replay(asked.log()), "Rex.hp", viewer)]
    )
    assert not [
        word for word in ("riposte", "flinch", "decline", "offer", "it pass") if word in told
    ]


def test_a_reaction_that_is_taken_is_seen_and_the_stack_never_is():
    game = struck(RIPOSTE)
    assert witnessed(game.state, game.state.offer, GM)["stack"] is None
    game.submit(Command("Rex", "react", using=("riposte",)))
    assert "Rex reacts with riposte." in [text for _, text, _ in film(game, None)]


def test_open_sheets_keep_no_offer_secret():
    game = Yard(D20, FLINCH, by_hand=False).game
    game.submit(Command("Ann", "use", ("Rex",), ("sword",)))
    assert film(game, None)[-1][1] == "Rex may react with flinch."


def test_neither_recharging_nor_a_refusal_tells_of_an_ability():
    game = Yard(BLAST, 'ability.blink.when = "round > 5"', by_hand=False).game
    assert game.submit(Command("Ann", "use", (), ("blink",), (0, 0))).rule == "ability.blink"
    game.submit(Command("Ann", "use", (), ("blast",), (8, 2)))
    assert game.submit(Command("Ann", "use", (), ("blast",), (8, 2))).rule == "core.recharge"
    while game.state.round < 2:
        game.submit(Command(game.state.active, "end"))
    for word in ("blink", "recharge"):
        assert word in repr(film(game, "Bo")) and word not in repr(film(game, "Rex"))


@pytest.mark.parametrize("game_rules", ["#", D20], ids=["hidden sheets", "open sheets"])
def test_latecomers_are_known_only_to_their_own_team(game_rules):
    game = Yard(game_rules, SUMMONS, "Tor.arrives = 2", by_hand=False).game
    strangers = {viewer: unmet(game.state, viewer) for viewer in ("Ann", "Rex", None, GM)}
    assert strangers == {"Ann": {"Tor"}, "Rex": {"Wolf"}, None: {"Tor", "Wolf"}, GM: set()}
    assert "Wolf" not in repr(film(game, "Rex"))
    game.submit(Command("Ann", "use", using=("call",)))
    assert [*snapshot(game.state, None)["characters"]] == ["Ann", "Bo", "Rex", "Wolf"]


def test_a_bot_is_told_of_its_offer():
    view = view_of(struck(FLINCH))
    shown = BotView(view, view.default())
    assert shown.offer["happening"] == "Ann is about to attack Rex with sword."
    assert shown.offer["options"] == [
        {"name": "flinch", "says": "", "price": "1 reaction and 1 of 2 uses"}
    ]
    assert [each.action for each in shown.candidates] == ["decline", "react"]
    assert shown.check(Command("Rex", "end")).rule == "core.offer"


def test_a_bots_view_leads_to_no_hidden_sheet_or_trait():
    wary = 'ability.sword.when = "me.stealth == 0"'
    game = Yard(RIPOSTE, wary, "Rex = { hp = 7919, skills.stealth = 1 }", by_hand=False).game
    view = view_of(game)
    shown = BotView(view, view.default())
    assert Command("Ann", **STRIKE) in shown.candidates
    held = [each for each in everything_in(shown) if type(each) in (int, str)]
    assert 7919 not in held and not [each for each in held if "riposte" in str(each)]


def test_each_trigger_has_words_for_a_prompt():
    assert TRIGGERS.keys() ^ SENTENCES.keys() == {"roll", "contest roll"}
