"""Findings about what could not work: actions, and keys that these rules ignore."""

NO_TALK = 'options.core.disabled=["surrender", "examine"]'
STUBBORN = 'team.red={ policy = "tactics", tactics = [{ action = "attack" }] }'


def test_blows_that_never_hurt_are_named_though_greedy_soon_gives_them_up(found):
    futile = found("duel.toml", NO_TALK, "character.Birch.layers=9", sessions=10)["futile"]
    assert futile["title"] == "Futile: Ash's attack with sword on Birch never worked"
    assert futile["evidence"]["others"] == []


def test_the_tries_are_counted(desk, found):
    futile = found("duel.toml", NO_TALK, STUBBORN, "character.Birch.defence=4", sessions=10)[
        "futile"
    ]
    [row] = desk.json(
        "sql", "SELECT count(*) AS n FROM events WHERE action = 'attack' AND actor = 'Ash'"
    )
    assert futile["text"] == f"Of {row['n']} tries, all failed."


def test_a_blow_that_only_sets_a_status_is_not_futile(found):
    burning = ("character.Birch.layers=9", "ability.sword.inflicts=burning")
    assert "futile" not in found("duel.toml", NO_TALK, STUBBORN, *burning, sessions=10)


def test_a_status_that_these_rules_ignore_is_named(found):
    finding = found("duel.toml", NO_TALK, "ability.sword.inflicts=prone", sessions=2)["no_effect"]
    assert finding["text"] == "ability.sword.inflicts: 'prone' has no effect under rings rules."
