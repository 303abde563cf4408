"""Everything that a seat's or a spectator's token opens, during a campaign and after it."""

import json
import re

import pytest

from tests.turnwright.web.live.clients import Table, bearer, until_view
from tests.turnwright.web.secrets.marks import MARKS, SCENARIO, leaks
from tests.turnwright.web.service import running
from turnwright.web.app import create_app

OPERATOR = "a-token-for-the-operator"
SEATS = {"party": "person", "Sentry": "remote", "Zebra King": "person", "zebra cult": "remote"}
QUERIES = ("", "turn=3", "seq=0", "as=GM", "as=Warden", "as=Zebr", "as=spectator")
SLIPS = [{"action": "attack", "targets": [name], "using": ["sword"]} for name in ("Zebr King", "X")]


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    """A service as it is run for players on other machines."""
    store = tmp_path_factory.mktemp("guarded") / "store"
    with running(store, env={"TURNWRIGHT_TOKEN": OPERATOR}) as started:
        yield started


def open_table(service):
    text = SCENARIO.read_text(encoding="utf-8")
    return Table(service, OPERATOR, text=text, seats=SEATS, typed_dice=True)


def from_every_route(store, table, token):
    """The app's own list, so that a route added later is searched too."""
    answers, run = {}, table.session.partition("-")[0]
    for route in create_app(store).routes:
        if route.path.startswith("/static"):
            continue
        path = route.path.replace("{session}", table.session).replace("{run}", run)
        path = re.sub(r"\{.*?\}", "overview", path)
        for method in (getattr(route, "methods", None) or set()) - {"HEAD"}:
            for query in QUERIES if "{session}" in route.path else [""]:
                body = {} if method == "GET" else {"json": {}}
                answer = table.service.http.request(
                    method, f"{path}?{query}", headers=bearer(token), **body
                )
                assert answer.status_code < 500, path
                answers[method, path, query] = answer.text
    return answers


def play_a_round(table):
    """Returns what each seat was told in answer to its commands."""
    party, sentry, told = table.seats["party"], table.seats["Sentry"], {"Asha": {}, "Sentry": {}}
    table.turn(party)
    for number, slip in enumerate(SLIPS):
        preview = table.service.http.post(
            f"{table.address}/preview", json={"command": slip}, headers=bearer(party)
        )
        told["Asha"][number] = preview.text + table.give(party, **slip).text
        assert told["Asha"][number].count("There is nobody called") == 2
    right, wrong = (
        table.service.http.post(
            f"{table.address}/preview",
            json={"command": {"action": "attack", "targets": ["Sentry"], "using": [guess]}},
            headers=bearer(party),
        ).text.replace(guess, "?")
        for guess in ("club", "clubs")
    )
    assert right == wrong
    for each in table.get(party).json()["commands"]:
        if each["targets"]:
            asked = {"command": each, "chances": True}
            preview = table.service.http.post(
                f"{table.address}/preview", json=asked, headers=bearer(party)
            )
            assert preview.json()["chances"] is not None
            told["Asha"][str(each)] = preview.text
    demand = {"action": "surrender", "targets": ["Sentry"], "using": ["might", "coerce"]}
    told["Asha"]["dice"] = table.give(party, **demand, dice=[[1] * 4, [1]]).text
    for name, ruling in (
        ("Zebra King", "hp=999001"),
        ("Sentry", "hp=777999"),
        ("Sentry", "mp=777002"),
    ):
        table.give(table.gm, action="set", targets=[name], using=[ruling])
    for _ in range(2):
        table.give(party, action="end").raise_for_status()
    table.turn(sentry)
    told["Sentry"]["slip"] = table.give(sentry, **SLIPS[0]).text
    table.give(sentry, action="examine", targets=["Bram"]).raise_for_status()
    table.give(sentry, action="attack", targets=["Asha"], using=["club"]).raise_for_status()
    return told


async def from_the_socket(table, token):
    answers = {}
    for film in (False, True):
        async with table.socket(token=token, film=film, desk=True) as socket:
            answers["socket", film] = json.dumps(await until_view(socket))
    return answers


async def test_a_token_opens_nothing_secret_during_play_or_after_it(guarded, store):
    table = open_table(guarded)
    tokens = {"Asha": table.seats["party"], "Sentry": table.seats["Sentry"]}
    tokens["spectator"] = table.opened["spectator_token"]
    told = play_a_round(table)
    gms = from_every_route(store, table, table.gm) | await from_the_socket(table, table.gm)
    seed = re.search(r'"seed":"([0-9a-f]{64})"', "".join(gms.values()))[1]
    assert {name for _, name in leaks("spectator", gms, seed)} == {*MARKS, "the seed"}

    for viewer, token in tokens.items():
        answers = from_every_route(store, table, token) | await from_the_socket(table, token)
        assert leaks(viewer, answers | told.get(viewer, {}), seed) == {}
    # While the table is live, the operator is a spectator too.
    watched = from_every_route(store, table, OPERATOR)
    for view in ("stored_runs", "stored_sessions", "stored_events"):
        query = {"sql": f"SELECT * FROM {view}"}
        answer = guarded.http.post("/api/sql", json=query, headers=bearer(OPERATOR))
        watched[view] = answer.raise_for_status().text
    assert leaks("spectator", watched, seed) == {}

    table.give(table.gm, action="close").raise_for_status()
    answers = from_every_route(store, table, tokens["Asha"])
    assert leaks("Asha", answers | await from_the_socket(table, tokens["Asha"])) == {}


def test_guessing_a_later_enemys_name_gets_the_answer_for_any_other(guarded):
    table = open_table(guarded)
    party = table.seats["party"]
    table.turn(party)

    def answer(name):
        error = table.give(party, action="attack", targets=[name], using=["sword"]).json()["error"]
        return error["message"].replace(name, ""), error["details"]["rule"]

    assert answer("Zebra King") == answer("Zebra Kong")


def test_a_seat_that_is_yet_to_come_on_knows_only_itself(guarded):
    table = open_table(guarded)
    view = table.get(table.seats["Zebra King"]).json()
    assert list(view["state"]["characters"]) == ["Asha", "Bram", "Sentry", "Zebra King"]
    assert view["state"]["characters"]["Zebra King"]["hp"] == 999300


def test_a_guests_page_links_to_nothing_of_the_operators_and_closes_no_table(guarded):
    table = open_table(guarded)
    pages = [
        guarded.http.get(f"/tables/{table.session}", headers=bearer(t)) for t in (None, OPERATOR)
    ]
    assert ['<a href="/' in each.text or 'href="/"' in each.text for each in pages] == [False, True]
    closing = {"json": {"confirm": True}, "headers": bearer(table.seats["party"])}
    assert guarded.http.post(f"{table.address}/close", **closing).status_code == 401
