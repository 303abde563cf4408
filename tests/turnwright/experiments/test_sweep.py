import pytest

from engine.scenario.overrides import split_override
from turnwright.operations.experiments.variants import read_axis, read_changes, setting


@pytest.mark.parametrize(
    ("written", "values"),
    [
        ("1..3", [1, 2, 3]),
        ("3 .. 1", [1, 2, 3]),
        ("10..30:10", [10, 20, 30]),
        ("-1..1", [-1, 0, 1]),
        ("0.1..0.4", [0.1, 0.2, 0.3, 0.4]),
        ("0..1:0.5", [0, 0.5, 1]),
        ("1, 2, unlimited", [1, 2, "unlimited"]),
        ("en,fr", ["en", "fr"]),
        ("true,false", [True, False]),
        ('[], ["flee", "yield"]', [[], ["flee", "yield"]]),
        ('"12", {range = 1}', ["12", {"range": 1}]),
    ],
)
def test_values_are_read_and_written_back_alike(written, values):
    assert read_axis(f"a.b={written}") == ("a.b", values)
    assert [split_override(setting("a.b", value))[1] for value in values] == values


def test_a_range_with_a_dash_is_put_right(desk):
    _, error = desk.run("sweep", "duel.toml", "--vary", "character.Ash.hp=10-20", status=2)
    assert "as 10..20" in error


def test_a_semicolon_in_quotes_does_not_part_changes():
    assert read_changes('description="a; b" ;character.D\'Arc.hp=3;') == [
        'description="a; b"',
        "character.D'Arc.hp=3",
    ]


def test_one_path_is_kept_with_each_run(desk, ask):
    found = ask("sweep", "--vary", "character.Ash.hp=2..10:4")
    assert [(each["path"], each["value"]) for each in found["variants"]] == [
        ("character.Ash.hp", hp) for hp in (2, 6, 10)
    ]
    less, same, more = (each["difference"]["red"]["mean"] for each in found["variants"])
    assert less < same == 0 < more
    rows = desk.json("sql", "SELECT value FROM variants WHERE path IS NOT NULL ORDER BY value::INT")
    assert [row["value"] for row in rows] == ["2", "6", "10"]


def test_a_grid_has_every_combination(ask):
    axes = ("--vary", "character.Ash.hp=5,6", "--vary", "team.blue.policy=greedy,random")
    found = ask("sweep", *axes, sessions=5)
    assert [tuple(each["values"].values()) for each in found["variants"]] == [
        (hp, policy) for hp in (5, 6) for policy in ("greedy", "random")
    ]
    assert found["variants"][2]["digest"] == found["baseline"]["digest"]


def test_stat_weights_tell_a_stat_that_is_rolled_from_one_that_is_not(desk, ask):
    idle = (
        "--set",
        "character.Birch.stats.charm=2",
        "--set",
        'options.core.disabled=["surrender"]',
    )
    found = ask("sweep", "--stats", "blue", *idle, sessions=80)
    worth = {each["label"]: each["difference"][found["team"]] for each in found["variants"]}
    assert found["team"] == "blue"
    assert set(worth) == {"+1 might", "+1 charm", "+1 hp", "+1 defence"}
    assert worth["+1 charm"]["mean"] == 0 < worth["+1 might"]["low"]
    text, _ = desk.run("comparison")
    assert text.index("+1 might") < text.index("+1 charm")
