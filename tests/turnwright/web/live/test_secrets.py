"""Everything that a seat or a spectator can get is searched for the orc's sheet and the seed."""

import json
import re

from analytics.sql.definitions import view_files
from tests.turnwright.web.live.clients import ORC, Table, bearer, duel, until_view

HIDDEN = re.compile(r"zebra|\b777,?\d{3}\b")


def every_address(service, table):
    run = table.session.partition("-")[0]
    found = ["/", "/tables", "/api/tables", "/api/runs", f"/tables/{table.session}", table.address]
    found += [f"/sessions/{table.session}", f"/runs/{run}"]
    for path, methods in service.http.get("/api/openapi.json").json()["paths"].items():
        if "get" in methods and re.findall("{(.*?)}", path) in (["run"], ["session"]):
            address = path.format(run=run, session=table.session)
            found += [f"{address}?{query}" for query in ("", "turn=2", "seq=9&as=GM", f"as={ORC}")]
    pages = re.findall(rf'href="(/runs/{run}/[^"]*)"', service.http.get(f"/runs/{run}").text)
    assert pages, "a live session has dashboards"
    return sorted({*found, *pages})


async def test_nothing_hidden_reaches_a_seat_or_a_spectator(service):
    table = Table(service, text=duel(hero_x=2), seats={"heroes": "person"}, typed_dice=True)
    hero, seen = table.seats["heroes"], {}
    async with table.socket(token=hero, film=True) as player, table.socket() as watcher:
        table.play(hero, commands=6)
        table.give(table.gm, action="set", targets=[ORC], using=["hp=777555"]).raise_for_status()
        table.give(table.gm, action="set", targets=[ORC], using=["hp=777999"])
        demand = {"action": "surrender", "targets": [ORC], "using": ["might", "coerce"]}
        seen["refusal"] = table.give(hero, **demand, dice=[[1] * 8]).text
        table.give(table.gm, action="undo").raise_for_status()
        seq = table.play(hero, commands=6)["seq"]
        messages = await until_view(player, seq)
        seen["player"] = json.dumps(messages)
        seen["watcher"] = json.dumps(await until_view(watcher, seq))
    assert f"{ORC} attacks" in seen["player"] and '"ruling"' in seen["watcher"]
    events = [step["event"] for message in messages[1:] for step in message["film"]["steps"]]
    rolls = [event for event in events if event["kind"] == "roll" and event["actor"] == ORC]
    assert {(roll["faces"], roll["pool"], roll["amount"]) for roll in rolls} == {(None,) * 3}

    for address in every_address(service, table):
        for token in (hero, None):
            answer = service.http.get(address, headers=bearer(token))
            assert answer.status_code < 500, address
            seen[address, token] = answer.text
    for turn in range(1, 5):
        address = f"/api/sessions/{table.session}/explanation?turn={turn}"
        seen[address] = service.http.get(address, headers=bearer(hero)).raise_for_status().text
    run = table.session.partition("-")[0]
    for view in ("stored_runs", "stored_sessions", "stored_events"):
        query = {"sql": f"SELECT * FROM {view} WHERE run = '{run}'"}
        seen[view] = service.http.post("/api/sql", json=query).raise_for_status().text
        assert run in seen[view]
    # Every other view is made of those three.
    assert not any("read_" in definition for definition in view_files().values())

    log = service.http.get(f"/api/sessions/{table.session}/log", headers=bearer(table.gm)).text
    seed = re.search(r'"seed":"([0-9a-f]{64})"', log)[1]
    assert HIDDEN.search(log) and HIDDEN.search(table.get(table.gm).text)
    leaks = {place: match[0] for place, text in seen.items() if (match := HIDDEN.search(text))}
    assert leaks == {}
    assert [place for place, text in seen.items() if seed in text] == []

    kept = service.log.read_text() + (service.store / "journals" / f"{run}.jsonl").read_text()
    assert hero not in kept and table.gm not in kept
