"""The end of a round, and fights that a rule calls a draw."""

from events.kinds.effects import Triggered, Won
from events.kinds.table import FightEnded
from tests.engine.effects.support import Yard, story
from tests.support import only


def ends(scene):
    return [(e.winner, scene.state.turn) for e in only(FightEnded, scene.game.events)]


def test_each_hears_once_of_the_round_that_ends():
    scene = Yard('rule.bell = { on = "round end", when = "round == 1", do = { temp_hp = 1 } }')
    assert only(Triggered, scene.turn_of("Tor")) == []
    heard = only(Triggered, scene.next_turn_of("Ann"))
    assert [each.actor for each in heard] == ["Ann", "Bo", "Rex", "Tor"]
    assert only(Triggered, scene.next_turn_of("Ann")) == []


def test_a_team_that_falls_as_the_round_ends_has_lost_in_that_round():
    scene = Yard(
        'rule.tide = { on = "round end", when = "not me.is_player", do = { kill = true } }'
    )
    scene.turn_of("nobody")
    assert ends(scene) == [("party", 4)]


def test_whoever_it_raises_has_their_turn():
    rise = 'rule.rise = { on = "round end", while_down = true, do = { heal = 1 } }'
    scene = Yard(rise, "Ann.hp = 1")
    scene.play("Rex,attack,Ann,sword,,4 4", "Tor,end")
    assert (scene.state.active, scene.state.round) == ("Ann", 2)


def test_a_draw_ends_the_fight_and_no_victory_undoes_it():
    truce = "ability.truce.do = [{ draw = true }, { victory = true }]"
    scene = Yard(truce, 'Ann.abilities = "truce"')
    assert only(Won, scene.play("Ann,use,,truce")) == [Won("Ann", None, "ability.truce")]
    assert ends(scene) == [(None, 1)]
    assert "The fight is declared a draw, by truce." in story(scene)
