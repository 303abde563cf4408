import pytest

from actors.policies.tactics.passed_over import choices_in
from actors.session import play_out
from engine.kernel.replay import Replay
from tests.actors.policies.seats import glade


@pytest.mark.parametrize(
    ("line", "cause", "words"),
    [
        ('action="attack", using="sword", target="Oak"', "core.range", "6 squares away"),
        ('action="attack", using="club"', "core.ability", "does not have club"),
        ('action="attack", when="round > 9"', "condition", "does not hold."),
        ('action="attack", when="target.hp < 99"', "condition", "Ada does not know target.hp"),
        ('action="threaten", when="allies == 0"', "condition", "does not hold."),
        ('action="heal"', "target", "Nobody fits 'most hurt ally'"),
        ('action="resuscitate", target="fallen ally"', "target", "'fallen ally'"),
        ('action="move", towards="nearest"', "no gain", "staying put"),
        ('action="stand"', "core.refusal", "no action 'stand'"),
    ],
)
def test_the_reason_is_given(line, cause, words):
    game = play_out(glade(f'character.Ada.tactics=[{{{line}}}, {{action="end"}}]'))
    choice = next(choices_in(Replay(game.log())))
    [reason] = choice.reasons
    assert (choice.name, choice.turn, reason.cause) == ("Ada", 1, cause)
    assert words in reason.words


def test_results_and_explain_give_it_and_a_players_view_does_not(desk):
    lines = 'team.red.tactics=[{action="attack", when="round > 99"}, {action="attack"}]'
    words = ("--set", lines, "--policy", "red=tactics", "--set", "character.Ash.initiative=1")
    [tactics] = desk.playtest(2, *words)["tactics"]
    reasons = tactics["lines"][0]["passed_over"]
    assert reasons[0]["cause"] == "condition"
    assert sum(reason["times"] for reason in reasons) == tactics["choices_looked_at"]
    assert "Its condition does not hold." in desk.run("results")[0]
    told = "Line 1 of the tactics is passed over: Its condition does not hold."
    assert told in desk.run("explain", "latest", "--turn", 1)[0]
    assert "tactics" not in desk.run("explain", "latest", "--turn", 1, "--as", "Birch")[0]
