from events.kinds.campaign import StageStarted
from tests.support import Scene, covers, only

RULE = "aubaine.stages"
WIN = ["GM,fight", "Uma,attack,Wolf,staff,,6 6", "Uma,end"]


@covers(RULE)
def test_by_hand_only_the_gm_starts_fights_and_the_table_stays_open_after_the_last():
    scene = Scene("journey", "Uma.start.hp=9")
    assert scene.refusal("Uma,attack,Wolf,staff,,6 6") == "core.down"
    scene.play(*WIN)
    assert (scene.state.phase, scene["Uma"].xp, scene["Wolf"].at) == ("camp", 0, None)
    scene.play("GM,fight", "Uma,attack,Bear,staff,,6 6", "Uma,end")
    assert (scene.state.winner, scene["Uma"].hp) == ("pilgrims", 9)
    assert scene.refusal("GM,fight") == RULE
    scene.play("Uma,rest,,short")


def test_losing_a_fight_ends_the_campaign():
    scene = Scene("journey")
    scene.play("GM,fight", "Wolf,move,,,2 1", "GM,set,Uma+Vik,hp=0", "Wolf,end")
    assert (scene.state.phase, scene.state.winner) == ("over", "wild")
    assert scene.refusal("GM,fight") == "core.fight_end"


def test_between_fights_healing_has_no_limit_of_actions_or_range_and_nobody_fights():
    scene = Scene("journey", "Vik.at=[11, 7]", "Vik.start.hp=1", "ability.tea.energy=0")
    scene.play(*["Uma,heal,Vik,tea"] * 4)
    assert scene["Vik"].hp == 8
    assert (
        scene.refusal("Uma,attack,Vik,staff,,6 6")
        == scene.refusal("Uma,move,,,0 0")
        == "core.fight_end"
    )


def test_those_who_fled_are_back_for_the_next_fight():
    scene = Scene("journey", "Vik.at=[0, 2]")
    scene.play("GM,fight", "Vik,flee", *WIN[1:], "GM,fight")
    assert (scene["Vik"].at, scene["Vik"].down) == ((0, 2), False)


def test_a_playtest_follows_the_stages_and_pays_their_rewards():
    scene = Scene("journey", by_hand=False)
    scene.play(
        "Vik,end",
        *WIN[1:],
        "Vik,end",
        "Uma,rest,,short",
        "Vik,end",
        "Vik,end",
    )
    scene.play("Uma,attack,Bear,staff,,6 6", "Uma,end", "Vik,end")
    stages = [(stage.what, stage.minutes) for stage in only(StageStarted, scene.game.events)]
    assert stages == [
        ("fight", 0),
        ("offer", 0),
        ("wait", 10),
        ("fight", 55),
        ("long", 55),
        ("end", 535),
    ]
    uma = scene["Uma"]
    assert (uma.xp, uma.choices, uma.karma, uma.inventory) == (5, 1, 1, ("material: pelt",))
    assert scene.state.winner == "pilgrims"
