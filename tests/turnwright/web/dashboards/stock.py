"""Ways to fill a store and to look at it."""

from pathlib import Path

from starlette.testclient import TestClient

from actors.workers import Workers
from engine.kernel.game import Game
from engine.kernel.replay import outcome_of
from engine.scenario.load import load_text
from tests.running import DUEL, start_playtest
from tests.support import Scene
from turnwright.web.app import create_app

MARKUP, FORMULA = "<b>x</b>", "=1"
ORDEAL = Path(__file__).with_name("ordeal.toml").read_text(encoding="utf-8")
# Magic is gathered only away from opponents.
GATHERING = (
    *("board.size=[40, 4]", "character.Jon.at=[39, 3]"),
    "character.Jon.tactics=[{action='recover', using=['mp']}]",
)
ROWS = (
    "GM,fight",
    "GM,set,Ila,at=3 0",
    "Ila,attack,Boar,axe,,6 6 6",
    "GM,undo",
    "GM,set,Ila,might=4",
    "GM,set,Boar,hp=9",
    "Ila,surrender,Boar,might+coerce,,6 6 6 6 6 6/1 1",
    "Ila,convince,Boar,might+coerce,,6 6 6 6 6 6/1 1",
    "Ila,attack,Boar,torch,,6 1 1 1",
    "Jon,cast,Jon,aura",
    "Jon,cast,Ila,aura",
    "GM,set,Boar,hp=0",
    "Jon,end",
    "GM,set,Jon,max_energy=4",
    "Ila,rest,,short",
)


def odd_duel():
    text = DUEL.replace("Ash", f'"{MARKUP}"').replace("Birch", f'"{FORMULA}"')
    return load_text(text.replace("team.red", 'team."r\'d"').replace('"red"', '"r\'d"'), "odd")


def ordeal(*overrides):
    return load_text(ORDEAL, "ordeal", overrides)


def skirmish(*overrides):
    """Everyone in the ordeal, in a single fight."""
    return load_text(ORDEAL.partition("[[stage]]")[0], "skirmish", overrides)


def played_by_hand(store):
    """A table's session of the ordeal, with what no policy does: rulings, an undo, a betrayal."""
    scene = Scene("journey")
    scene.game = Game(ordeal("character.Boar.hp=40"), b"table").begin(by_hand=True)
    scene.play(*ROWS)
    session = store.add_session("audit", "ordeal", scene.game.log(), outcome_of(scene.state))
    return session.partition("-")[0]


def play(store, rules, sessions):
    with Workers(1) as workers:
        return start_playtest(store, rules, sessions=sessions, seed=1).play(workers).id


def client_of(store, **options):
    return TestClient(create_app(store, **options), "http://localhost", backend="trio")


def answer(client, address, **query):
    response = client.get(address, params=query or None)
    assert response.status_code == 200, response.text
    return response.json()


def charts_of(client, run, section, **filters):
    found = answer(client, f"/api/runs/{run}/charts/{section}", **filters)["charts"]
    return {chart["name"]: chart for chart in found}
