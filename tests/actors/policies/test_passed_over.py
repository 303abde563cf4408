import pytest

from actors.policies.tactics.passed_over import choices_in
from actors.session import play_out
from engine.replay import Replay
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
