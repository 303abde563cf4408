"""Each variant stops when it has enough, and the answer says how precise that leaves it."""

import turnwright


def reach(variant):
    change = variant["difference"]["red"]
    return (change["high"] - change["low"]) / 2


def test_until_stops_each_variant_when_it_is_that_precise(desk, ask):
    found = ask("sweep", "--vary", "character.Ash.hp=6,7", "--until", 0.065, sessions=5000)
    same, stronger = found["variants"]
    assert 100 == same["sessions"] < stronger["sessions"] == found["baseline"]["sessions"] < 5000
    assert max(reach(same), reach(stronger)) <= 0.065
    assert found["finished"]
    assert not any(each["decided"] for each in found["variants"])
    assert not desk.run("comparison")[1]


def test_a_decided_variant_stops_only_if_asked_and_is_said_to_be_rough(desk):
    asked = {"scenario": "duel.toml", "vary": {"character.Ash.hp": [1, 6]}, "seed": 3, "workers": 1}
    found = turnwright.sweep(**asked, sessions=130, stop_early=True)
    weaker, same = found["variants"]
    assert (weaker["sessions"], weaker["decided"]) == (100, True)
    assert (same["sessions"], same["decided"], found["baseline"]["sessions"]) == (130, False, 130)
    assert f"known only to ±{100 * reach(weaker):.1f} points" in found["verdict"]
    assert "100 (decided)" in desk.run("comparison")[0]

    in_full = turnwright.sweep(**asked, sessions=130)
    assert [each["sessions"] for each in in_full["variants"]] == [130, 130]
    assert "Reused: 360 of 390 sessions" in repr(in_full)
