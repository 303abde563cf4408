import pytest


def test_every_pair_plays_from_both_seats(desk, ask):
    found = ask("tournament", "random", "greedy", "bots.py:Noisy", sessions=30)
    runs = {run["run"]: run for run in (found["baseline"], *found["variants"])}
    assert len(runs) == 6
    for match in found["matches"]:
        first, second = match["policies"]
        home, away = (runs[run] for run in match["runs"])
        assert away["label"] == f"red={second}, blue={first}"
        assert match["wins"][first] == home["teams"]["red"]["wins"] + away["teams"]["blue"]["wins"]
        assert match["lead"]["mean"] == pytest.approx(
            (match["wins"][first] - match["wins"][second]) / 60
        )
    assert found["matches"][0]["verdict"].startswith("greedy beats random")
    assert found["standings"][-1]["policy"] == "random"
    assert "Standings" in desk.run("comparison")[0]
    assert found["verdict"] == (
        "No policy is shown to beat all the others. "
        "The lead is beyond chance in 2 of the 3 matches."
    )
    desk.run("delete", found["group"])
    text, _ = desk.run("comparison")
    assert "There are results for 2 of the 3 matches." in text
    assert "the rates do not rank them" in text


def test_a_better_seat_gives_neither_of_two_equal_policies_a_lead(ask):
    found = ask("tournament", "greedy", "bots.py:Noisy", "--set", "character.Ash.hp=12")
    assert found["baseline"]["teams"]["red"]["low"] > 0.6
    [match] = found["matches"]
    assert match["lead"]["low"] < match["lead"]["mean"] == 0 < match["lead"]["high"]
    assert "within chance" in match["verdict"]


def test_until_is_the_precision_of_the_lead(ask):
    [match] = ask("tournament", "greedy", "random", "--until", 0.05, sessions=5000)["matches"]
    assert match["sessions"] < 5000
    assert match["lead"]["high"] - match["lead"]["low"] <= 0.1
