"""The views `vitals` and `fights`, against the states that the replayer folds."""

import pytest

from analytics.database import Database
from engine.kernel.replay import Replay, outcome_of
from events.store import Store
from tests.support import Scene, play_session, rulebook

RANDOM = ("team.nomads.policy='random'", "options.core.round_cap=6")
ODD_STARTS = ("Oru.count=2", "Oru.at=[5,5,8,8]", "Oru.start.hp=3", "Pia.start.statuses=['out']")


def ruled():
    scene = Scene("sands", "Oru.energy=6", "Oru.start.energy=2", "options.core.round_cap=1")
    scene.play("GM,set,Oru,max_hp=20+hp=15+energy=5", "GM,set,Pia,hp=1", "GM,undo")
    while scene.state.active and scene.state.phase == "fight":
        scene.play(f"{scene.state.active},end")
    return scene.game


GAMES = {
    "rings": lambda: play_session(rulebook("squares")),
    "ruins": lambda: play_session(rulebook("sands", *RANDOM, *ODD_STARTS)),
    "rulings": ruled,
    "latecomers": lambda: play_session(rulebook("circus", "ability.doves.uses=9"), 1),
    "campaign": lambda: play_session(rulebook("journey")),
}


@pytest.mark.parametrize("case", GAMES)
def test_vitals_and_fights_are_the_replayers(tmp_path, case):
    store, game = Store(tmp_path), GAMES[case]()
    store.add_session("audit", case, game.log(), outcome_of(game.state))
    replay, vitals, fights = Replay(game.log()), [], []
    for seq, event in enumerate(replay.events):
        if event.kind == "fight_start":
            start = seq
        elif event.kind == "fight_end":
            fights.append((len(fights) + 1, start, seq, event.winner, event.amount))
        if game.rules.stages:
            stage = (event.number, event.what) if event.kind == "stage" else None
        else:
            stage = {"fight_start": (1, "fight"), "fight_end": (2, "end")}.get(event.kind)
        if stage:
            state = replay.state(seq)
            shown = (
                state.members(game.rules.party) if game.rules.stages else state.characters.values()
            )
            came = {each.target for each in replay.events[:seq] if each.kind == "join"}
            shown = [each for each in shown if not each.sheet.arrives or each.name in came]
            vitals += [(*stage, c.name, c.hp, c.max_hp, c.energy, c.max_energy) for c in shown]
    with Database(store) as database:
        for view, expected in (("vitals", vitals), ("fights", fights)):
            found = database.select(f"SELECT * EXCLUDE (run, session) FROM {view}").rows
            assert sorted(map(tuple, found)) == sorted(expected) != []
