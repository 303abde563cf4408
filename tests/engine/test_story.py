from typing import ClassVar

import pytest
from attrs import frozen

from engine.story import draw_map, narrate, tells
from engine.story.registry import _TELLERS
from events.event import KINDS, Event
from events.kinds.combat import Damage
from events.kinds.records import DamageSeen, HealingSeen, OutcomeSeen, RollSeen, RoundSeen, TurnSeen
from tests.tables import BUNDLED, audited, played, replay_of


def told(game, viewer="GM"):
    sentences = (narrate(state, event, viewer) for _, event, state in replay_of(game).steps())
    return list(filter(None, sentences))


def test_every_bundled_kind_has_a_teller():
    bundled = {kind for kind in KINDS.values() if kind.__module__.startswith("events.")}
    # What a real log shows is told with no state, by engine/records/story.py.
    observed = {RollSeen, OutcomeSeen, DamageSeen, HealingSeen, RoundSeen, TurnSeen}
    assert bundled - observed <= {kind for kind, about in _TELLERS if about is None}


@pytest.mark.parametrize("scenario", BUNDLED)
@pytest.mark.parametrize("policy", ["greedy", "random"])
def test_every_sentence_is_whole_for_every_viewer(scenario, policy):
    game = played(scenario, policy)
    for viewer in ("GM", None, next(iter(game.rules.sheets))):
        for sentence in told(game, viewer):
            assert sentence[0].isupper() and sentence.endswith("."), sentence
            assert not any(flaw in sentence for flaw in ("None", "  ", "[", "..")), sentence


def test_an_attack_as_the_gm_and_as_its_target_see_it():
    game = audited("Ila,attack,Boar,axe,,6 5 1").game
    assert told(game)[-3:] == [
        "Ila rolls 6 5 1: 2 hits.",
        "The attack lands on Boar.",
        "Boar loses 3 HP (axe 2 + hits 2 − defence 1), leaving 6.",
    ]
    assert told(game, "Boar")[-3::2] == ["Ila rolls.", "Boar loses 3 HP, leaving 6."]


@pytest.mark.parametrize("blocks", ["true", "false"])
def test_an_examine_that_the_viewer_did_not_share_is_hidden_whatever_it_found(blocks):
    game = audited("Ila,examine,Boar,secret", overrides=[f"Boar.blocks_examine={blocks}"]).game
    for viewer in ("Jon", None):
        assert told(game, viewer)[-1] == "What Ila learns about Boar is hidden."
    for viewer in ("GM", "Ila", "Boar"):
        assert (told(game, viewer)[-1] == "Nothing is revealed about Boar.") == (blocks == "true")


@pytest.mark.parametrize(
    ("dealer", "cause", "words"),
    [
        ("Ila", "burning", "burning, set by Ila"),
        (None, "burning", "burning"),
        ("Ila", "aura", "Ila's aura"),
        (None, "embers", "embers"),
    ],
)
def test_lingering_damage_names_its_cause_and_dealer_to_everyone(dealer, cause, words):
    state = audited("Ila,end").game.state
    damage = Damage(dealer, "Boar", 1, 2, 8, 0, ((cause, 3),), "core.lingering")
    assert narrate(state, damage) == f"Boar loses 1 HP and 2 temporary HP to {words}, leaving 8."
    assert narrate(state, damage, None) == f"Boar loses 1 HP to {words}."


def test_an_outside_kind_is_told_plainly_until_it_has_a_teller(monkeypatch):
    @frozen
    class Shoved(Event):
        kind: ClassVar = "brawl.shove"
        secrets: ClassVar = {"force": "actor"}
        actor: str
        target: str
        force: int

    monkeypatch.setattr("engine.story.registry._TELLERS", {})
    state, shove = audited("Ila,end").game.state, Shoved("Ila", "Boar", 4)
    assert narrate(state, shove) == "Ila: shove on Boar (force 4)."
    assert narrate(state, shove, "Boar") == "Ila: shove on Boar."
    tells(Shoved)(lambda state, seen: f"{seen.target} staggers.")
    assert narrate(state, shove) == "Boar staggers."


def test_the_map_shows_walls_hazards_and_the_fallen():
    rows = draw_map(audited("GM,set,Boar,hp=0").game.state).splitlines()
    assert rows[2] == ". . I b . . . . . . C . . . . ."
    assert rows[5] == "~ ~ . . . . # . . . . . . . . ."
    assert "b Boar (poachers) at (3, 2), knocked out" in rows


def test_a_large_board_is_scaled_down():
    drawn = draw_map(played("ruins-oasis").state)
    assert "cm across" in drawn
    assert len(drawn.splitlines()[0]) <= 72
