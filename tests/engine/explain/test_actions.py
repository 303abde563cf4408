import attrs
import pytest

from engine.explain import explain, select_steps, why
from events.errors import TurnwrightError
from events.kinds.combat import Damage
from tests.tables import BUNDLED, audited, played, replay_of

HIT = "Ila,attack,Boar,axe,,6 5 1"


def explained(replay, **where):
    return explain(replay, select_steps(replay, **where))


def test_an_attack_has_its_conditions_pool_chance_changes_and_rule():
    [action] = explained(replay_of(audited(HIT).game), line=2)
    assert (action["headline"], action["verdict"]) == ("Ila attacks Boar with axe.", "accepted")
    [reach] = [each for each in action["conditions"] if each["rule"] == "core.range"]
    assert reach["holds"] and "Boar is 1 square away" in reach["words"]
    [roll] = action["rolls"]
    assert roll["pool"] == [["brawn", 2], ["blades", 1]]
    assert (roll["chance"], roll["chance_or_better"]) == (3 / 8, 1 / 2)
    assert action["outcome"][1]["reasons"] == ["Ila needed 1 hit or better, a chance of 87.5%."]
    assert [each["words"] for each in action["changes"]] == ["Boar's HP: 9 → 6"]
    assert (action["rules"][0]["id"], action["rules"][0]["origin"]) == (
        "rings.attack",
        "book, house",
    )


def test_a_refusal_cites_the_option_that_bears_on_it():
    game = audited("Ila,end", "Jon,move,,,2 6", overrides=["options.rings.base_speed=2"]).game
    [action] = explained(replay_of(game), line=3)
    assert [each["rule"] for each in action["conditions"] if not each["holds"]] == ["rings.speed"]
    assert "= 2 (the default is 3)" in action["rules"][0]["options"][0]["words"]
    assert (action["verdict"], action["changes"]) == ("refused", [])


@pytest.mark.parametrize("scenario", BUNDLED)
def test_a_whole_session_is_explained_and_agrees_with_the_rules(scenario):
    replay = replay_of(played(scenario))
    actions = explain(replay)
    covered = [seq for action in actions for seq in range(action["seq"], action["last"] + 1)]
    assert covered == list(range(len(replay.events)))
    assert all(each["holds"] for action in actions for each in action["conditions"])
    assert not any(action["today"] for action in actions)


def test_where_todays_rules_differ_it_says_so_and_shows_what_was_logged():
    replay = replay_of(audited(HIT).game)
    assert type(replay.events[-1]) is Damage
    replay.events[-1] = attrs.evolve(replay.events[-1], amount=4, hp=5)
    [action] = explained(replay, line=2)
    assert action["changes"][0]["after"] == 5
    assert "loses 4 HP" in action["today"] and "loses 3 HP" in action["today"]


def test_actions_are_chosen_by_turn_event_or_round():
    replay = replay_of(audited(HIT, "Jon,move,,,2 4", "Ila,threaten").game)
    assert [each["action"] for each in explained(replay, turn=2)] == ["turn", "move", "end"]
    assert [each["action"] for each in explained(replay, round=2, who="ila")] == [
        "turn",
        "threaten",
    ]
    assert explained(replay, seq=len(replay.events) - 1)[0]["line"] == 4
    for where in ({"turn": 9}, {"seq": -1}, {"line": 1}, {"round": 3}, {"who": "Nobody"}):
        with pytest.raises(TurnwrightError):
            select_steps(replay, **where)


def test_a_values_history_shows_an_undo_and_a_ruling_with_the_net_result():
    replay = replay_of(audited(HIT, HIT, "GM,undo", "GM,set,Boar,hp=8").game)
    history = why(replay, "boar.HP")
    steps = [(each["before"], each["after"], each["undone"]) for each in history["changes"]]
    assert steps == [(9, 6, False), (6, 3, True), (3, 6, False), (6, 8, False)]
    assert (history["start"], history["value"]) == (9, 8)
    assert [each["after"] for each in explained(replay, line=4)[0]["changes"]] == [6]


def test_any_field_has_a_history():
    replay = replay_of(audited("Ila,attack,Boar,net,,6", "GM,set,Boar,brawn=5+at=5 5").game)
    for field, value in (("slow", True), ("brawn", 5), ("at", [5, 5])):
        assert why(replay, f"Boar.{field}")["changes"][-1]["after"] == value
    with pytest.raises(TurnwrightError, match="Did you mean 'energy'"):
        why(replay, "Boar.enrgy")
