import pytest

from events.kinds.records import DamageSeen, OutcomeSeen, RoundSeen, TurnSeen
from events.store import Store
from tests.records import d20, store_campaign

EVENING = [
    RoundSeen(round=1),
    TurnSeen(actor="Ash"),
    d20("Ash", 12, "attack", modifier=5, amount=19),
    OutcomeSeen(actor="Ash", target="Birch", amount=19, needs=15, result="success"),
    DamageSeen(actor="Ash", target="Birch", rolled=4, amount=9),
    TurnSeen(actor="Birch"),
    d20("Birch", None, "attack"),
    d20("MARKED", 3, amount=77, label="MARKED", secret=True),
]


@pytest.fixture
def run(desk):
    return store_campaign(Store(desk.store_path), EVENING)


def test_disputes_name_what_is_wrong_what_is_doubtful_and_what_was_not_checked(desk, run):
    found = desk.json("disputes", run, status=1)
    assert (
        found["verdict"]
        == "3 figures checked: 1 wrong and 1 doubtful. Another 1 could not be checked."
    )
    assert [(each["seq"], each["where"]) for each in found["wrong"]] == [(2, "line 3")]
    assert [each["seq"] for each in found["doubtful"]] == [4]
    assert found["secrets_left_out"] == 1
    assert len(desk.json("disputes", f"{run}-0", "--secrets", status=1)["wrong"]) == 2
    assert "d20 (12) + 5 makes 17, and not 19." in desk.run("disputes", status=1)[0]


def test_a_log_with_nothing_to_check_is_not_acquitted(desk):
    store_campaign(Store(desk.store_path), [d20("Ash", None)])
    assert "too little to check" in desk.json("disputes")["verdict"]


def test_replay_and_explain_tell_a_log_without_a_map(desk, run):
    told = desk.run("replay", run, "--turn", 1)[0]
    assert "Birch takes 9 damage from Ash (4 rolled)." in told
    assert "Birch's turn" not in told
    assert "(secret) MARKED rolls 77" in desk.run("replay", run)[0]
    assert "Holds: 19 reaches AC 15." in desk.run("explain", run, "--seq", 3)[0]
    assert desk.json("sessions", run)[0]["title"] == "2024-03-01"


@pytest.mark.parametrize("viewer", ["Ash", "birch", "spectator"])
def test_no_players_view_holds_a_secret_roll(desk, run, viewer):
    desk.run("replay", run, "--as", viewer, "--html", "page.html")
    texts = [(desk.folder / "page.html").read_text("utf-8"), desk.run("names", run)[0]]
    for command in ("replay", "explain", "export"):
        texts.append(desk.run(command, run, "--as", viewer, "--json")[0])
    assert all("Ash" in text and "MARKED" not in text for text in texts)
    assert "MARKED" not in desk.run("replay", run, "--as", "MARKET", status=2)[1]


def test_an_exported_evening_is_imported_elsewhere_with_the_same_receipt(desk, run):
    receipt = desk.json("export", run, "-o", "evening.jsonl")["receipt"]
    assert not desk.json("import", "evening.jsonl")["new"]
    there = "--store", "elsewhere"
    assert desk.json("import", "evening.jsonl", *there)["receipt"] == receipt
    assert desk.json("verify", *there)["intact"]
    assert desk.json("disputes", *there, status=1)["wrong"]


@pytest.mark.parametrize("words", [["findings"], ["whatif", "latest", "--turn", 1]])
def test_what_needs_rules_says_that_a_log_has_none(desk, run, words):
    assert "no rules to play it by" in desk.run(*words, status=2)[1]


def test_names_are_merged_and_parted_from_the_command_line(desk, run):
    merged = desk.json("names", run, "birch", "--into", "Ash")["characters"]
    assert [each["written"] for each in merged] == [["Ash", "Birch"]]
    assert len(desk.json("names", run, "Ash", "--unmerge")["characters"]) == 2
    assert "--into NAME" in desk.run("names", run, "Ash", status=2)[1]
