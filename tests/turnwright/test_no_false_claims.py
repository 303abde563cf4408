"""What is ambiguous, unfinished, guessed or secret is never shown as a plain fact."""

import pytest

from events.store import Store
from tests.running import DUEL
from tests.turnwright.web.dashboards.stock import answer, charts_of, client_of


def audit(desk, *rows, words=(), status=0):
    (desk.folder / "table.csv").write_text("\n".join(["who,action,target,using,to,dice", *rows]))
    return desk.json("audit", "duel.toml", "table.csv", *words, status=status)["session"]


@pytest.mark.parametrize(
    "words",
    [
        ("playtest", "--set", "character.Ash.hp=+3"),
        ("compare", "--vs", "ability.sword.damage= +1"),
        ("sweep", "--vary", "character.Ash.hp=1,+2"),
    ],
)
def test_a_plus_in_an_override_is_not_read_as_the_value(desk, words):
    command, *change = words
    assert "that much more" in desk.run(command, "duel.toml", *change, status=2)[1]


def test_a_bonus_may_have_its_plus(desk):
    assert "valid" in desk.run("check", "duel.toml", "--set", "ability.sword.modifier=+1")[0]


def test_an_opponents_ability_is_as_unknown_as_one_that_is_made_up(desk):
    doom = 'ability.doom = { kind = "attack", roll = ["might"], damage = 9, range = 77 }'
    head, _, tail = DUEL.rpartition('["sword"]')
    (desk.folder / "duel.toml").write_text(f'{head}["sword", "doom"]{tail}{doom}')
    audit(desk, "Ash,attack,Birch,doom,,1 1 1", status=1)
    assert "77 squares" in desk.run("explain", "--line", 2)[0]
    assert "77 squares" not in desk.run("explain", "--line", 2, "--as", "Ash")[0]
    asked = ("whatif", "--line", 2, "--as", "Ash", "--do")
    real, made_up = (desk.run(*asked, f"attack,Birch,{n}", status=2)[1] for n in ("doom", "zap"))
    assert real == made_up


def test_a_record_that_is_still_open_is_no_measure_of_length(desk):
    run = desk.play(5)
    audit(desk, "Ash,attack,Birch,sword,,1 1 1")
    with client_of(Store(desk.store_path)) as client:
        real = charts_of(client, run, "overview")["real"]
    assert "No recorded session of this scenario has ended" in real["sentence"]
    assert [row["longer"] for row in real["rows"]] == [None]


def test_a_drawn_spot_is_a_guess_in_the_replay_and_in_its_history(desk):
    audit(desk, "Ash,end,,,,", words=("--set", "character.Birch.at=[2, 0, 3, 0]"))
    replayed = desk.run("replay")[0]
    assert "(a guess)" in replayed and "unknown" in replayed.splitlines()[-1]
    assert "is a guess" in desk.run("explain", "--why", "Birch.at")[0]


def test_a_branchs_page_gives_the_verdict_and_not_one_play_of_it(desk):
    desk.play(1)
    branch = desk.json("whatif", "--turn", 1, "--do", "end", "-n", 10)
    with client_of(Store(desk.store_path)) as client:
        verdict = answer(client, f"/api/runs/{branch['session'].partition('-')[0]}")["verdict"]
    assert "played on by policies" in verdict and branch["verdict"] in verdict
