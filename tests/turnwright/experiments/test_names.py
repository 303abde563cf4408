"""A name is only a name, whether it is "draws" or holds a dot."""

import pytest

from tests.running import DUEL

# The third team is far the strongest.
THREE = f"""{DUEL.replace("[4, 1]", "[4, 2]")}
team.draws = {{}}
character.Cedar = {{ team = "draws", at = [1, 1], hp = 90, stats.might = 6, abilities = ["sword"] }}
"""
DOTTED = (
    DUEL.replace("Ash", '"St. Ash"')
    .replace("team.red", 'team."a=b.c"')
    .replace('"red"', '"a=b.c"')
    .replace("stats.might = 3", 'stats = { might = 3, "i.q" = 1 }')
)


def test_a_third_teams_wins_are_no_draws_in_a_tournament(desk, ask):
    (desk.folder / "duel.toml").write_text(THREE)
    found = ask("tournament", "greedy", "random", "--team", "red", "--team", "blue", sessions=4)
    runs, [match] = [found["baseline"], *found["variants"]], found["matches"]
    assert match["won_by_others"] == sum(run["teams"]["draws"]["wins"] for run in runs) > 0
    assert match["draws"] == sum(run["draws"] for run in runs)
    for row in found["standings"]:
        assert row["wins"] + row["draws"] + row["losses"] + row["won_by_others"] == 8
    assert "Won by another team" in desk.run("comparison")[0]


@pytest.mark.parametrize("team", ["draw", "draws"])
def test_a_team_and_the_draws_move_apart(desk, ask, team):
    (desk.folder / "duel.toml").write_text(DUEL.replace("blue", team))
    sure = "--set", "character.Birch.hp=99", "--team", team
    [variant] = ask("compare", *sure, "--vs", "options.core.round_cap=1", sessions=12)["variants"]
    assert variant["difference"][team]["mean"] < 0 < variant["measures"]["draws"]["mean"]
    assert f"Wins for the team “{team}” fall" in variant["verdict"]
    assert "Draws rise from 0.0%" in variant["verdict"]


@pytest.mark.parametrize("path", ['character."St. Ash".hp', "character.St. Ash.hp"])
def test_a_dotted_name_is_swept_and_tuned(desk, ask, path):
    (desk.folder / "duel.toml").write_text(DOTTED)
    [swept] = ask("sweep", "--vary", f"{path}=2", sessions=1)["variants"]
    assert swept["label"] == 'character."St. Ash".hp=2'
    assert swept["digest"] == ask("playtest", "--set", swept["label"], sessions=1)["digest"]
    tuning = ask("tune", "--vary", path, "--set", f"{path}=1", sessions=1)["tuning"]
    assert [point["value"] for point in tuning["curve"]] == [1, 2, 3, 4, 5]


def test_dotted_names_have_their_stats_raised_and_their_policies_set(desk, ask):
    (desk.folder / "duel.toml").write_text(DOTTED)
    found = ask("sweep", "--stats", "St. Ash", "--policy", "St. Ash=random", sessions=1)
    assert {'character."St. Ash".stats."i.q"': 2} in [run["values"] for run in found["variants"]]
    seated = ask("tournament", "bots.py:Noisy", "random", sessions=1)["baseline"]
    alone = ask(
        "playtest", "--policy", '"a=b.c"=bots.py:Noisy', "--policy", "blue=random", sessions=1
    )
    assert seated["digest"] == alone["digest"]
