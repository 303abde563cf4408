import re
import shlex

import openpyxl
import pytest

from tests.running import ROOT
from tests.support import SCENARIOS
from tests.tables import sheet

SQUARES = SCENARIOS / "squares.toml"
HIT = "Ila,attack,Boar,axe,,6 5 1"


def test_the_guides_dispute_prints_what_the_guide_shows(desk, up_to_date):
    path = ROOT / "docs" / "worked-dispute.md"
    guide = path.read_text(encoding="utf-8")
    for kind in ("toml", "csv"):
        (desk.folder / f"ford.{kind}").write_text(re.search(f"```{kind}\n(.*?)```", guide, re.S)[1])
    sessions = {}

    def run(block):
        words = shlex.split(block[1])
        is_french_audit = words[0] == "audit" and "options.ruins.text=fr" in words
        out = desk.run(*words, status=int(is_french_audit))[0].strip()
        # Ids are drawn at random, and a receipt changes with any new option.
        out = re.sub(
            r"\b\w{5}-0\b",
            lambda id_: sessions.setdefault(id_[0], f"k7m{len(sessions) + 2}x-0"),
            out,
        )
        out = re.sub(r"[0-9a-f]{32}", "RECEIPT", re.sub(r" +$", "", out, flags=re.M))
        return f"```console\n$ turnwright {block[1]}\n{out}\n```"

    fresh = re.sub(r"```console\n\$ turnwright ([^\n]*)\n.*?```", run, guide, flags=re.S)
    assert "3 rows, no violations" in fresh
    assert "Refused under ruins.scarcity" in fresh
    up_to_date(path, fresh)


def test_bad_input_stores_nothing(desk):
    (desk.folder / "log.csv").write_bytes(sheet(HIT, "Ila,attack,Bore,axe"))
    assert "line 3" in desk.run("audit", SQUARES, "log.csv", status=2)[1]
    assert "missing.csv" in desk.run("audit", SQUARES, "missing.csv", status=2)[1]
    assert desk.json("runs") == []


@pytest.mark.parametrize("name", ["log.xlsx", "log.csv"])
def test_the_template_is_filled_in_and_audited(desk, name):
    desk.run("template", name)
    path = desk.folder / name
    if name.endswith("xlsx"):
        workbook = openpyxl.load_workbook(path)
        for column, value in enumerate(f"1,{HIT}".split(","), 1):
            workbook.active.cell(12, column, value)
        assert workbook.active["G12"].number_format == "@"
        workbook.save(path)
    else:
        path.write_text(f"{path.read_text()}1,{HIT}\n")
    assert desk.json("audit", SQUARES, name)["state"]["characters"]["Boar"]["hp"] == 6
    assert "exists already" in desk.run("template", name, status=2)[1]


def test_state_story_and_sql_agree_on_an_undo_and_a_ruling(desk):
    (desk.folder / "log.csv").write_bytes(sheet(HIT, "GM,undo", f"{HIT},damage=5"))
    desk.run("audit", SQUARES, "log.csv", "--apply", status=1)
    assert desk.json("replay", "latest")["state"]["characters"]["Boar"]["hp"] == 4
    for view, total in (("events", 5), ("history", 8)):
        query = f"SELECT sum(amount) AS lost FROM {view} WHERE kind = 'damage'"
        assert desk.json("sql", query) == [{"lost": total}]
    assert "leaving 6. (undone)" in desk.run("replay", "latest")[0]
    assert "6 → 9" in desk.run("explain", "latest", "--why", "Boar.hp")[0]


def test_replay_stops_after_a_turn_or_an_event(desk):
    desk.play(1)
    after_turn = desk.json("replay", "latest", "--turn", 1)
    assert (after_turn["state"]["turn"], after_turn["story"][-1]["turn"]) == (1, 1)
    assert desk.json("replay", "latest", "--seq", after_turn["seq"]) == after_turn
    assert (
        desk.json("replay", "latest", "--as", "ash")["state"]["characters"]["Birch"]["hp"] is None
    )
    assert "no turn 999" in desk.run("replay", "latest", "--turn", 999, status=2)[1]
    assert "Expected" in desk.run("luck", "latest")[0]


def test_a_note_cannot_send_codes_to_the_terminal(desk):
    (desk.folder / "log.csv").write_text("who,action,note\nIla,threaten,[red]\x1b[2Jbööo")
    desk.run("audit", SQUARES, "log.csv")
    out = desk.run("explain", "latest", "--line", 2)[0]
    assert "[red]" in out and "\x1b" not in out


def test_a_what_if_that_changes_nothing_stores_a_copy_only_for_a_program(desk):
    (desk.folder / "log.csv").write_bytes(sheet(HIT))
    session = desk.json("audit", SQUARES, "log.csv")["session"]
    words = "whatif", session, "--line", 2, "--dice", "6 5 1"
    assert desk.run(*words)[0].startswith("Nothing is changed")
    assert desk.json("replay", "latest")["session"] == session
    assert desk.json(*words)["session"] == desk.json("replay", "latest")["session"] != session


def test_a_replay_ends_with_the_games_own_word_for_hp(desk, tmp_path):
    debate = """
    game = { name = "debate", hp_label = "Composure" }
    board.size = [4, 3]
    team = { red = { players = true }, blue = {} }
    ability.argue = { range = 9, damage = 2 }
    character.Ada = { team = "red", at = [0, 1], hp = 2, abilities = ["argue"] }
    character.Bo = { team = "blue", at = [3, 1], hp = 2, abilities = ["argue"] }
    """
    (tmp_path / "debate.toml").write_text(debate, encoding="utf-8")
    desk.run("playtest", "debate.toml", "-n", 1, "--seed", 1, "--workers", 1)
    rows = [line.split() for line in desk.run("replay", "latest")[0].splitlines()]
    assert ["Name", "Team", "At", "Composure", "Statuses"] in rows
