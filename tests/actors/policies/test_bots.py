import gc
import sys
from types import FunctionType, ModuleType

import pytest

from actors.policies.bots import BotView, read_bots
from actors.policies.greedy import GreedyPolicy
from actors.policies.registry import make_policies
from actors.session import play_out
from engine.kernel.game import Game
from engine.scenario.load import load
from events.errors import TurnwrightError
from events.store import Store
from tests.actors.policies.seats import glade, next_choice, view_of
from tests.running import ROOT, playtest_words, start_playtest
from turnwright.operations.playtest import prepare

BOT = "from turnwright import Command\nclass Bot:\n    def choose(self, view):\n        {}\n"


def played_by(tmp_path, body):
    (tmp_path / "bot.py").write_text(BOT.format(body))
    game = glade("team.red.policy=bot.py:Bot")
    return play_out(game, make_policies(game.rules, read_bots([f"red={tmp_path}/bot.py:Bot"])))


def everything_in(root):
    """Code is left out, with the globals that it leads to: any program can import those."""
    found, waiting = {}, [root]
    while waiting:
        item = waiting.pop()
        if id(item) not in found and not isinstance(item, type | ModuleType):
            found[id(item)] = item
            if isinstance(item, FunctionType):
                waiting += item.__closure__ or ()
            else:
                waiting += [*gc.get_referents(item), *(item if isinstance(item, dict) else ())]
    return list(found.values())


def read_all(view):
    assert [getattr(view, part) for part in dir(view)]
    assert view.check(view.greedy) is None


def test_nothing_hidden_can_be_reached_from_the_view():
    secrets = ("hp=7919", 'powers=["zyzzyva"]', "skills.zyzzyva=3", 'abilities=["club", "zyzzyva"]')
    game = glade("ability.zyzzyva.kind=heal", *(f"character.Nib.{each}" for each in secrets))
    real = (game, game.state, game.rules, game.rules.scenario, game.dice, game.rules.board)
    assert 7919 in [item for item in everything_in(view_of(game)) if type(item) is int]
    while game.state.round < 3:
        if game.state.active == "Ada":
            view = BotView(view_of(game), GreedyPolicy())
            unread = everything_in(view)
            read_all(view)
            for item in (*unread, *everything_in(view)):
                assert not any(item is each for each in real)
                assert not (type(item) is int and 7_850 < item <= 7_919)
                assert not (isinstance(item, str) and "zyzzyva" in item)
                assert not (isinstance(item, bytes) and game.seed in item)
        choice = next_choice(game)
        game.submit(choice._replace(action="end") if choice.action == "examine" else choice)


def test_changing_the_view_changes_no_game():
    game, twin = glade(), glade()
    view = BotView(view_of(game), next_choice(game))
    read_all(view)
    theirs = {id(item) for item in everything_in(game.rules.ruleset)}
    shared = {id(item) for item in everything_in(game)} - theirs
    changeable = [item for item in everything_in(view) if isinstance(item, dict | list | set)]
    # Functions' annotations are code, and the only such thing that both may hold.
    assert not [item for item in changeable if id(item) in shared and "return" not in item]
    view.me["stats"]["might"] = view.state["characters"]["Nib"]["at"][0] = 0
    assert play_out(game).events == play_out(twin).events


@pytest.mark.parametrize("scenario", ["rings-ambush", "ruins-oasis", "caravan"])
def test_candidates_are_the_really_legal_ones(scenario):
    game = Game(load(scenario, ["options.core.round_cap=8"]), b"seed").begin()
    while game.state.active:
        real, choice = view_of(game), next_choice(game, "greedy")
        if not real.fighting or game.state.seq % 7 == 0:
            view = BotView(real, choice)
            assert all(map(real.is_legal, view.candidates))
            assert view.check(choice) is None
        game.submit(choice)


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("return None", "must return a Command, not NoneType"),
        ("return Command(view.name, 3)", "action must hold"),
        ("return Command(view.name, 'attack', 'Nib', ['sword'])", "targets must be a tuple"),
        ("return Command(view.name, 'attack', [['Nib']])", "targets must hold"),
        ("return Command(view.name, 'move', to=(1.5, 2))", "two whole numbers"),
        ("return Command(view.name, 'move', to=(10**30, 2))", "two whole numbers"),
        ("return Command(view.name, '\\ud800')", "printable"),
        ("return view.greedy._replace(details=[[6, 6, 6, 6]])", "cannot set details"),
        ("return Command('Nib', 'end')", "not a command of its own"),
        ("raise SystemExit", "called exit"),
        ("return 1 / 0", "ZeroDivisionError"),
    ],
)
def test_a_bad_answer_forfeits(tmp_path, body, reason):
    game = played_by(tmp_path, body)
    assert reason in next(event.reason for event in game.events if event.kind == "forfeit")
    assert game.log().events() == game.events


def test_lists_serve_as_tuples(tmp_path):
    body = "return view.greedy._replace(targets=list(view.greedy.targets))"
    assert played_by(tmp_path, body).events == play_out(glade()).events


@pytest.mark.parametrize(
    ("source", "name", "message"),
    [
        ("", "absent.py:Bot", "absent.py: there is no such file"),
        ("", "bot.py", "name the class too"),
        ("x = 1\ndef (", "bot.py:Bot", "bot.py, line 2: not valid Python"),
        ("\nimport absent_module", "bot.py:Bot", "bot.py, line 2: ModuleNotFoundError"),
        ("class Bott: pass", "bot.py:Bot", "no class 'Bot'. Did you mean 'Bott'?"),
        ("class Bot: pass", "bot.py:Bot", "needs a method choose"),
        (BOT.format("pass\n    def __init__(self, x): pass"), "bot.py:Bot", "could not be made"),
    ],
)
def test_a_faulty_file_is_explained(desk, source, name, message):
    (desk.folder / "bot.py").write_text(source)
    assert message in desk.run(*playtest_words(1), "--policy", f"red={name}", status=2)[1]


def test_a_scenario_cannot_run_code(desk):
    (desk.folder / "bot.py").write_text("open('ran', 'w').close()\n" + BOT.format("pass"))
    _, err = desk.run(*playtest_words(1), "--set", "team.red.policy=bot.py:Bot", status=2)
    assert "never runs code" in err
    assert not (desk.folder / "ran").exists()


def test_resuming_needs_the_same_bot_again(desk):
    file, seat = desk.folder / "bot.py", "red=bot.py:Bot"
    file.write_text(BOT.format("return view.greedy"))
    rules = prepare("duel.toml", (), [seat])
    run = start_playtest(Store(desk.store_path), rules, sessions=2, bots=read_bots([seat])).run
    resume = ("playtest", "--resume", run.id, "--workers", 1)
    assert "never runs code" in desk.run(*resume, status=2)[1]
    file.write_text(BOT.format("return None"))
    assert "not the code" in desk.run(*resume, "--policy", seat, status=2)[1]
    file.write_text(BOT.format("return view.greedy"))
    assert desk.json(*resume, "--policy", seat)["sessions"] == 2


def test_neither_prints_nor_the_folder_show_in_the_results(desk):
    source = "print('loading')\n" + BOT.format("print('thinking'); return view.greedy")
    path, digests = list(sys.path), set()
    for folder in ("here", "there"):
        (desk.folder / folder).mkdir()
        (desk.folder / folder / "bot.py").write_text(source)
        digests.add(desk.playtest(2, "--policy", f"red={folder}/bot.py:Bot")["digest"])
    assert len(digests) == 1
    assert sys.path == path


def test_two_files_of_one_name_are_refused(tmp_path):
    for folder in "ab":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "bot.py").write_text(f"# {folder}")
    with pytest.raises(TurnwrightError, match="Rename one"):
        read_bots([f"red={tmp_path}/a/bot.py:Bot", f"blue={tmp_path}/b/bot.py:Bot"])


def test_the_example_plays():
    game = glade("team.red.policy=my_bot.py:Bot")
    play_out(game, make_policies(game.rules, read_bots([f"{ROOT}/examples/my_bot.py:Bot"])))
    assert not [event for event in game.events if event.kind in ("forfeit", "refusal")]
