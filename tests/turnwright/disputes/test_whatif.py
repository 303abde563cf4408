from hashlib import sha256

import pytest

from actors.branching.lines import start_lines
from actors.branching.logged_inputs import inputs
from actors.session import play_out
from engine.kernel.game import Game
from engine.kernel.replay import outcome_of
from events.errors import TurnwrightError
from tests.support import command, play_session, rulebook
from tests.tables import audited, played, replay_of, stored
from tests.turnwright.disputes.fights import DUEL, HIT, MISS, table, words
from turnwright.operations.exchange import export_session, import_session
from turnwright.operations.replay import replay
from turnwright.operations.verify import verify
from turnwright.operations.whatif import whatif

# Ila wastes her turn, and the Boar fells her.
LOST = (MISS, "Ila,end", "Boar,attack,Ila,axe,,6 6 6")


@pytest.mark.parametrize(
    ("scenario", "rules"), [("squares", "rings"), ("sands", "ruins"), ("journey", "mixed")]
)
def test_branching_after_every_command_with_nothing_changed_ends_the_same(scenario, rules):
    team = next(iter(rulebook(scenario).scenario.team))
    overrides = (f"rules={rules}", "options.core.round_cap=4", f"team.{team}.policy=random")
    game = play_session(rulebook(scenario, *overrides))
    log = replay_of(game)
    points = list(inputs(game.events, 1))
    assert len(points) > 15
    for point in points:
        assert play_out(start_lines(log, point, {}).branch.open()).events == game.events


def test_as_played_is_the_tables_own_rows_and_result(store):
    session = table(store, *LOST)
    original = whatif(store, session, line=2, dice="6 6 6")["original"]
    assert (original["title"], original["real"]) == ("As played", True)
    assert (original["winner"], original["finished"]) == ("poachers", True)
    real = replay(store, session)["story"]
    assert original["story"] == [
        line for line in real if line["seq"] >= original["story"][0]["seq"]
    ]


def test_a_record_that_stops_short_is_undecided(store):
    result = whatif(store, table(store, MISS), line=2, dice="6 6 6")
    assert (result["original"]["winner"], result["original"]["finished"]) == (None, False)
    assert result["original"]["ending"] == "The record stops here, undecided."
    assert len(result["original"]["story"]) == 3
    assert result["branch"]["winner"] == "wardens"


def test_what_policies_play_is_marked(store):
    story = whatif(store, table(store, HIT), line=2, dice="1 1 1")["branch"]["story"]
    assert [line["by_policies"] for line in story[:4]] == [False, False, False, True]


def test_a_log_that_was_cut_short_is_not_finished_by_policies(store):
    lines = export_session(store, stored(store, played("rings-mirror"))).splitlines(keepends=True)
    session = import_session(store, b"".join(lines[:40]) + b'{"se', "cut.jsonl")["session"]
    for change in ({"command": "end"}, {"overrides": ["options.rings.revivals=1"]}):
        original = whatif(store, session, turn=1, **change)["original"]
        assert (original["winner"], original["finished"]) == (None, False)


def test_a_branch_is_never_called_as_played_even_when_imported(store, tmp_path):
    first = whatif(store, table(store, *LOST), line=2, command="threaten")
    other = type(store)(tmp_path / "other")
    imported = import_session(other, export_session(store, first["session"]), "b.jsonl")["session"]
    for place, session in ((store, first["session"]), (other, imported)):
        original = whatif(place, session, turn=1, command="end")["original"]
        assert (original["title"], original["real"]) == (f"In the branch {session}", False)
        assert original["winner"] == first["branch"]["winner"]


def test_a_branch_of_a_branch_keeps_its_options(store):
    session = table(store, "Ila,attack,Boar,axe,,5 1 1")
    first = whatif(store, session, turn=1, overrides=["options.rings.hit_face=6"])
    second = whatif(store, first["session"], turn=1, dice="5 5 5")
    assert "Ila rolls 5 5 5: no hits." in words(second["branch"])


def test_an_audit_that_corrected_the_table_is_not_called_as_played(store):
    result = whatif(store, table(store, f"{MISS},damage=1", "Ila,threaten"), line=3, command="end")
    assert (result["original"]["title"], result["original"]["real"]) == ("As audited", False)
    assert "the rules' version of line 2" in result["notes"][0]


def test_a_campaigns_result_is_that_of_the_fight_in_question(store):
    rows = ("GM,fight", "Uma,attack,Wolf,staff,,6 6", "Uma,end", "GM,fight", "Uma,end")
    session = stored(store, audited(*rows, scenario="journey").game)
    first = whatif(store, session, line=3, dice="1 1")["original"]
    assert first["ending"] == "In the end team pilgrims wins fight 1, after 1 round."
    second = whatif(store, session, line=6, command="Uma,attack,Bear,staff")["original"]
    assert (second["winner"], second["finished"]) == (None, False)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({}, "no other action, dice or options were given"),
        ({"dice": "1 1 1"}, "those are the dice thrown"),
        ({"command": "attack,boar,AXE"}, "that is the action that was taken"),
        ({"command": MISS}, "that is the action that was taken"),
        ({"overrides": ["options.core.round_cap=50"]}, "core.round_cap has that value already"),
        ({"policies": ["wardens=greedy"]}, "the policies are the session's own"),
    ],
)
def test_with_nothing_changed_it_says_so_and_compares_nothing(store, change, cause):
    result = whatif(store, table(store, *LOST), line=2, count=500, **change)
    assert (result["change"], result["mattered"]) == ("nothing", None)
    assert result["verdict"] == f"Nothing is changed: {cause}. So there is nothing to compare."
    assert (result["chances"]["count"], result["chances"]["teams"]) == (0, {})


def test_with_nothing_changed_a_finished_session_is_copied(store):
    session = stored(store, played("rings-mirror"))
    result = whatif(store, session, turn=12)
    assert (result["same"], result["differences"]) == (True, [])
    branch = store.load(result["session"])
    assert (branch.parent, branch.parent_seq) == (session, result["seq"])
    assert branch.log.receipt == store.load(session).log.receipt


def test_other_dice_with_the_same_effect_need_no_plays(store):
    result = whatif(store, table(store, MISS), line=2, dice="2 2 1", count=500)
    assert (result["mattered"], result["chances"]["count"]) == (False, 0)


def test_another_policy_alone_is_set_against_the_sessions_own(store, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "idle.py").write_text(
        "from turnwright import Command\n"
        "class Idle:\n    def choose(self, view):\n        return Command('Ila', 'end')\n"
        "class Broken:\n    def choose(self, view):\n        raise ValueError"
    )
    session = table(store, MISS)
    result = whatif(store, session, line=2, policies=["Ila=idle.py:Idle"], count=20)
    assert result["mattered"] and result["chances"]["teams"]["wardens"]["branch"] == 0
    broken = whatif(store, session, line=2, policies=["Ila=idle.py:Broken"], count=3)
    assert "a policy failed and lost turns in 3 plays" in broken["verdict"]


def test_known_dice_against_a_new_roll_are_pointed_out(store):
    notes = whatif(store, table(store, HIT), line=2, command="attack,Boar,whirl")["notes"]
    assert any("the luck of that roll" in note for note in notes)


def test_spots_that_the_record_never_gave_are_said_to_be_drawn(store):
    area = ("Crow.at=[10, 1, 14, 8]",)

    def notes(*rows, **options):
        session = stored(store, audited(*rows, HIT, overrides=area, **options).game)
        return " ".join(whatif(store, session, line=len(rows) + 2, dice="1 1 1")["notes"])

    assert "where Crow stood" in notes() and "drawn by lot" in notes()
    assert "drawn by lot" not in notes("GM,set,Crow,at=12 3")
    assert "kept no map" in notes(no_map=True)


def test_a_refusal_that_rests_on_a_drawn_spot_says_so(store):
    session = stored(store, audited(HIT, overrides=["Crow.at=[10, 1, 14, 8]"]).game)
    with pytest.raises(TurnwrightError, match="going by spots that were drawn by lot"):
        whatif(store, session, line=2, command="attack,Crow,axe")


def test_a_live_table_keeps_its_peoples_choices_and_its_undecided_end(store):
    game = Game(rulebook("squares", *DUEL), b"live").begin()
    for row in ("Ila,attack,Boar,axe,,5 1 1", "Ila,move,,,1 1", "Ila,end"):
        assert game.submit(command(row)) is None
    details = {"seed_commitment": sha256(b"live").hexdigest()}
    session = store.add_session("live", "duel", game.log(), outcome_of(game.state), details=details)
    result = whatif(store, session, turn=1, overrides=["options.rings.hit_face=6"])
    assert (result["original"]["title"], result["original"]["finished"]) == ("As played", False)
    kept = [line["words"] for line in result["branch"]["story"] if not line["by_policies"]]
    assert any(line.startswith("Ila moves") for line in kept)
    assert result["branch"]["ending"].startswith("In this one play")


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
    result = whatif(store, session, line=3, command="threaten", count=2)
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


def test_a_bot_is_made_anew_for_every_play(store, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bot.py").write_text(
        "class Bot:\n"
        "    def __init__(self):\n"
        "        with open('made', 'a') as file: file.write('.')\n"
        "    def choose(self, view): return view.greedy\n"
    )
    session, made = table(store, MISS), []
    for count in (1, 4):
        (tmp_path / "made").write_text("")
        whatif(store, session, turn=1, count=count, policies=["Boar=bot.py:Bot"])
        made.append(len((tmp_path / "made").read_text()))
    assert made[1] - made[0] == 3


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"command": "Ila,attack,Crow,axe"}, "core.range"),
        ({"command": "Ila,attack,Craw,axe"}, "Did you mean 'Crow'"),
        ({"dice": "6"}, "takes 3 dice"),
        ({"dice": "six"}, "not a list of faces"),
        ({"overrides": ["character.Ila.hp=3"]}, "only options"),
        ({"overrides": ["options.rings.hit_fase=3"]}, "hit_face"),
        ({"by_the_rules": True}, "No row of this session breaks a rule"),
        ({"seq": 1}, "one of --turn"),
    ],
)
def test_a_change_that_cannot_be_made_stores_nothing(store, change, message):
    session = stored(store, audited(HIT).game)
    with pytest.raises(TurnwrightError, match=message):
        whatif(store, session, turn=1, **change)
    assert len(store.runs()) == 1
