import subprocess
import sys
from hashlib import sha256
from pathlib import Path

from events.store import Store
from tests.turnwright.web.live.clients import ORC, Table, bearer, duel
from tests.turnwright.web.service import running
from turnwright.operations.verify import verify

BOT = Path(__file__).parents[4] / "examples" / "remote_bot.py"
STEP = {"action": "move", "to": [2, 2]}


def verifies(service, session):
    found = verify(Store(service.store), session)
    return (found["sessions"], found["intact"], found["reproduced"]) == (1, True, True)


def test_a_remote_seat_plays_to_the_end_and_the_seed_is_revealed(service):
    table = Table(service, scenario="rings-mirror", seats={"red": "remote"})
    assert table.get(table.gm).json()["seed"] is None
    last = table.play(table.seats["red"])
    assert last["winner"] == last["state"]["winner"] and last["to_act"] is None
    assert sha256(bytes.fromhex(last["seed"])).hexdigest() == table.opened["seed_commitment"]
    details = Store(service.store).load(table.session).run.details
    assert details["seed_commitment"] == table.opened["seed_commitment"]
    assert verifies(service, table.session)
    assert table.post(table.seats["red"], last["seq"], {"action": "end"}).status_code == 409


def test_each_way_of_being_turned_down_has_its_status(service):
    table = Table(service, text=duel(), seats={"heroes": "person", "orcs": "remote"})
    hero, seq = table.seats["heroes"], table.get().json()["seq"]
    assert table.get(table.seats["orcs"]).json()["commands"] == []
    assert table.get("wrong").status_code == 401
    for token, command, status in [
        (None, STEP, 401),
        ("wrong", STEP, 401),
        (table.opened["spectator_token"], STEP, 401),
        (table.seats["orcs"], STEP, 403),
        (hero, {"actor": "GM", "action": "undo"}, 403),
        (hero, {**STEP, "dice": []}, 403),
        (hero, {**STEP, "details": {"modifier": 9}}, 400),
        (hero, {**STEP, "modifier": 9}, 400),
        (hero, {"action": "x" * 10_000}, 413),
    ]:
        assert table.post(token, seq, command).status_code == status, command
    refused = table.post(hero, seq, {"action": "move", "to": [6, 0]}).json()["error"]
    assert (refused["status"], refused["details"]) == (
        422,
        {"rule": "core.blocked", "seq": seq + 1},
    )
    moved = table.post(hero, seq + 1, STEP).json()["seq"]
    retried = table.post(hero, seq + 1, STEP)
    assert (retried.status_code, retried.json()["error"]["details"]) == (409, {"seq": moved})


def test_time_outs_typed_dice_and_rulings_all_verify(service):
    table = Table(
        service, text=duel(2), seats={"Asha": "person"}, typed_dice=True, turn_seconds=0.2
    )
    hero = table.seats["Asha"]
    table.give(table.gm, action="pause").raise_for_status()
    table.give(table.gm, action="set", targets=[ORC], using=["at=2 2"]).raise_for_status()
    strike = {"action": "attack", "targets": [ORC], "using": ["sword"]}
    trial = service.http.post(
        f"{table.address}/preview", json={"command": strike}, headers=bearer(hero)
    )
    assert trial.json()["roll"] == {"count": 8, "sides": 6, "pool": "might 8"}
    table.give(hero, **strike, dice=[[6] * 8]).raise_for_status()
    table.give(table.gm, action="resume").raise_for_status()
    assert table.turn(None)["ended"]
    film = service.http.get(f"/api/sessions/{table.session}/film?as=spectator").json()["film"]
    assert sum(step["event"].get("typed", 0) for step in film["steps"]) == 1
    assert any("Time runs out for Asha" in (step["text"] or "") for step in film["steps"])
    assert verifies(service, table.session)


def test_search_plays_at_a_table_and_files_cannot_be_named(service):
    table = Table(service, text=duel(1), seats={"heroes": "remote", "orcs": "search"})
    assert table.play(table.seats["heroes"])["ended"]
    assert not any(
        b'"forfeit"' in line for line in Store(service.store).load(table.session).log.lines
    )
    for asked in (
        {"scenario": str(BOT)},
        {"scenario": "rings-mirror", "seats": {"red": f"{BOT}:Bot"}},
        {"scenario": "rings-mirror", "seats": {"green": "remote"}},
        {"text": duel().replace("team.orcs = {}", "team.orcs.policy = 'bot.py:Bot'")},
    ):
        assert service.http.post("/api/tables", json=asked).status_code == 400, asked


def test_the_example_bot_plays_a_fight(service, monkeypatch):
    table = Table(service, scenario="rings-mirror", seats={"red": "remote", "blue": "random"})
    monkeypatch.setenv("TURNWRIGHT_SEAT_TOKEN", table.seats["red"])
    command = [sys.executable, BOT, service.url.replace("http", "ws"), table.session]
    said = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
    assert said == f"The winner is {table.get().json()['winner'] or 'nobody'}.\n"


def test_a_tables_tokens_open_that_table_and_nothing_else_of_a_guarded_service(tmp_path):
    operator = "an-operators-long-secret"
    with running(tmp_path / "store", env={"TURNWRIGHT_TOKEN": operator}) as service:
        table, other = (
            Table(service, operator, text=duel(), seats={"heroes": "remote"}) for _ in "12"
        )
        hero, film = table.seats["heroes"], f"/api/sessions/{table.session}/film"
        assert table.post(hero, table.get(hero).json()["seq"], STEP).status_code == 200
        assert table.get(table.opened["spectator_token"]).status_code == 200
        assert table.get(operator).json()["you"]["kind"] == "spectator"
        assert service.http.get(film, headers=bearer(hero)).status_code == 200
        other.give(other.gm, action="close").raise_for_status()
        for address in (other.address, f"/api/sessions/{other.session}/log", "/api/tables"):
            for token in (None, hero):
                assert service.http.get(address, headers=bearer(token)).status_code == 401
        assert table.get().status_code == service.http.get(film).status_code == 401


def test_the_operator_closes_a_table_whose_links_are_lost(service):
    table = Table(service, text=duel(), seats={"heroes": "person"})
    for confirm, status in ((False, 400), (True, 200), (True, 200)):
        answer = service.http.post(f"{table.address}/close", json={"confirm": confirm})
        assert (answer.status_code, table.get().json()["ended"]) == (status, confirm)
