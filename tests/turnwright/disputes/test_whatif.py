import pytest

from actors.branching import fork
from actors.session import play_out, play_session
from engine.reproduce import INPUTS
from events.errors import TurnwrightError
from tests.support import rulebook
from tests.tables import audited, played, replay_of, stored
from turnwright.operations.replay import replay
from turnwright.operations.verify import verify
from turnwright.operations.whatif import whatif

HIT = "Ila,attack,Boar,axe,,6 5 1"


@pytest.mark.parametrize(
    ("scenario", "rules"), [("squares", "rings"), ("sands", "ruins"), ("journey", "mixed")]
)
def test_branching_after_every_command_with_nothing_changed_ends_the_same(scenario, rules):
    team = next(iter(rulebook(scenario).scenario.team))
    overrides = (f"rules={rules}", "options.core.round_cap=4", f"team.{team}.policy=random")
    game = play_session(rulebook(scenario, *overrides))
    log = replay_of(game)
    points = [seq for seq, event in enumerate(game.events) if isinstance(event, INPUTS)]
    assert len(points) > 15
    for point in points:
        made = fork(log, point)
        assert play_out(made.open(made.branch)).events == game.events


def test_with_nothing_changed_nothing_differs(store):
    session = stored(store, played("rings-mirror"))
    result = whatif(store, session, turn=12, count=5)
    assert (result["same"], result["differences"]) == (True, [])
    assert result["chances"]["teams"]["red"]["difference"]["mean"] == 0
    branch = store.load(result["session"])
    assert (branch.parent, branch.parent_seq) == (session, result["seq"])
    assert branch.log.receipt == store.load(session).log.receipt


def test_other_dice_another_action_and_other_options_all_verify(store):
    session = stored(store, audited(HIT, "Jon,end").game)

    def told(**change):
        result = whatif(store, session, turn=1, **change)
        return [
            [line["words"] for line in result[each]["story"]] for each in ("original", "branch")
        ]

    original, branch = told(dice="1 1 1")
    assert (original[1], branch[1]) == ("Ila rolls 6 5 1: 2 hits.", "Ila rolls 1 1 1: no hits.")
    assert told(command="threaten")[1][0] == "Ila makes a threat."
    assert told(overrides=["options.rings.hit_face=6"])[1][1] == "Ila rolls 6 5 1: 1 hit."
    result = verify(store)
    assert (result["sessions"], result["faults"]) == (4, [])


def test_new_options_outlast_an_undo_that_reaches_back_past_the_fork(store):
    session = stored(store, audited(HIT, "Ila,threaten", "GM,undo", "GM,undo", HIT).game)
    result = whatif(store, session, line=3, overrides=["options.rings.hit_face=6"])
    story = [line["words"] for line in replay(store, result["session"])["story"]]
    assert "Ila rolls 6 5 1: 1 hit." in story
    assert verify(store)["faults"] == []


def test_a_call_that_decides_the_fight_is_said_to_matter(store):
    frail = ("Boar.hp=3", "Crow.start.hp=0", "Jon.start.hp=0", "Ila.start.hp=1", "Ila.luck=0")
    rows = ("Ila,move,,,2 2", "Ila,move,,,2 2", HIT)
    session = stored(store, audited(*rows, overrides=frail).game)
    chances = whatif(store, session, line=4, dice="1 1 1", count=40)["chances"]
    assert chances["mattered"] and chances["teams"]["wardens"]["original"] == 1
    assert chances["teams"]["wardens"]["difference"]["high"] < 0


def test_a_real_tables_campaign_is_played_to_the_end_of_the_fight(store):
    session = stored(store, audited("GM,fight", "Uma,end", scenario="journey").game)
    result = whatif(store, session, line=3, count=2)
    assert (result["state"]["phase"], result["state"]["stage"]) == ("camp", 1)
    assert result["branch"]["winner"] is not None


def test_a_bot_that_a_log_names_is_never_run(store, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bot.py").write_text(
        "open('ran', 'w').close()\n"
        "class Bot:\n    def choose(self, view):\n        return view.greedy"
    )
    session = stored(store, audited(HIT, overrides=["team.poachers.policy=bot.py:Bot"]).game)
    assert "Greedy plays in the place of bot.py:Bot" in whatif(store, session, turn=1)["notes"][0]
    assert not (tmp_path / "ran").exists()
    whatif(store, session, turn=1, policies=["poachers=bot.py:Bot"])
    assert (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"command": "Ila,attack,Crow,axe"}, "core.range"),
        ({"command": "Ila,attack,Craw,axe"}, "Did you mean 'Crow'"),
        ({"dice": "6"}, "takes 3 dice"),
        ({"dice": "six"}, "not a list of faces"),
        ({"overrides": ["character.Ila.hp=3"]}, "only options"),
        ({"overrides": ["options.rings.hit_fase=3"]}, "hit_face"),
        ({"seq": 1}, "one of --turn"),
    ],
)
def test_a_change_that_cannot_be_made_stores_nothing(store, change, message):
    session = stored(store, audited(HIT).game)
    with pytest.raises(TurnwrightError, match=message):
        whatif(store, session, turn=1, **change)
    assert len(store.runs()) == 1
