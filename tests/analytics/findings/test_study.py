"""What docs/study.md concludes, on fewer sessions."""

import pytest


def only(desk, sql):
    [row] = desk.json("sql", sql)
    return row


@pytest.mark.parametrize("limit", [1, 3])
def test_the_resuscitation_loop_is_flagged_until_revivals_are_limited(found, limit):
    loop = found("resuscitation", sessions=10)["loop"]
    assert loop["evidence"]["rule"] == "rings.resuscitate"
    assert "rings.revivals" in loop["text"]
    assert "loop" not in found("resuscitation", f"options.rings.revivals={limit}", sessions=10)


def test_the_loop_shows_between_greedy_players_too(found):
    assert "loop" in found("rings-mirror", "options.rings.revivals=unlimited")
    assert "loop" not in found("rings-mirror")


def test_the_psionists_bank_is_flagged_until_it_is_capped(desk, found):
    bank = found("psionist", sessions=5)["unbounded_resource"]
    assert (bank["evidence"]["name"], bank["evidence"]["resource"]) == ("Sira", "psp")
    after_five = "SELECT max((data ->> 'value')::INT) AS psp FROM events WHERE round = 5"
    assert only(desk, after_five) == {"psp": 4 + 5 * 6}
    assert "unbounded_resource" not in found("psionist", "options.ruins.psp_cap=30", sessions=5)


def test_converts_convert(desk, play):
    play("surrender", "character.Brigand.hp=1000", sessions=10)
    converts = (
        "FROM events WHERE kind = 'side' AND (data ->> 'team') = 'envoys' AND actor <> 'Envoy'"
    )
    assert only(desk, f"SELECT count(*) AS converts {converts}")["converts"] > 0


def test_a_threat_outlives_its_makers_flight(play):
    lasting = play("threat", sessions=40)["teams"]["court"]
    ending = play("threat", "options.rings.threat_ends_when_down=true", sessions=40)["teams"][
        "court"
    ]
    assert lasting["low"] > ending["high"]


@pytest.mark.parametrize("text", ["en", "fr"])
def test_an_exhausted_fighter_near_a_foe_has_no_legal_action(found, text):
    idle = found("exhaustion", f"options.ruins.text={text}", sessions=2)["idle"]
    assert (idle["evidence"]["name"], idle["evidence"]["legal"]) == ("Kael", [])


def test_two_spots_slow_a_caster_and_never_stop_them(play):
    shuttling, free, lasting = (
        play("scarcity", *changes, sessions=10)
        for changes in ((), ["options.ruins.drained_within=0"], ["options.ruins.drained=lasting"])
    )
    assert (shuttling["draws"], free["draws"], lasting["draws"]) == (0, 0, 10)
    assert shuttling["rounds"]["mean"] > free["rounds"]["mean"]


def test_prayers_are_granted_with_nothing_paid(desk, play):
    assert play("prayer", sessions=5)["teams"]["temple"]["wins"] == 5
    assert only(desk, "SELECT count(*) AS payments FROM events WHERE kind = 'pay'") == {
        "payments": 0
    }
