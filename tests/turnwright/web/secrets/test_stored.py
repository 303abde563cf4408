"""Every command, function and route that shows a stored session, searched for each viewer."""

import inspect
import json
import re
from urllib.parse import unquote

import pytest
import typer

import turnwright
from engine.kernel.acquaintance import SOMEONE
from events.errors import TurnwrightError
from tests.turnwright.web.secrets.marks import MARKS, VIEWERS, leaks, marks_in, readable
from turnwright.cli.application import app
from turnwright.operations.explain import why
from turnwright.web.app import create_app

SUBJECTS = ("Sentry.hp", "Sentry.powers", "Asha.max_hp")
# For each command that takes --as, its ways of being called. test_whatif.py has what-if's.
COMMANDS = {
    "replay": [(), ("--json",), ("--turn", 1, "--json")],
    "explain": [(), ("--json",), *(("--why", subject, "--json") for subject in SUBJECTS)],
    "luck": [(), ("--json",)],
    "export": [()],
    "whatif": [],
}
# For each route about one session, its queries. The slow ones have tests of their own.
ROUTES = {
    "/sessions/{session}": [{}],
    "/api/sessions/{session}": [{}, {"seq": 0}, {"turn": 3}],
    "/api/sessions/{session}/film": [{}, {"since": 12, "limit": 5}],
    "/api/sessions/{session}/explanation": [{"turn": 1}, {"turn": 3}, {"seq": 0}],
    "/api/sessions/{session}/log": [{}],
    "/api/sessions/{session}/html": [],
    "/api/sessions/{session}/alternatives": [{"seq": 12}, {"seq": 38}],
    "/api/sessions/{session}/whatif": [],
    # Only an imported log has one. tests/turnwright/web/test_records.py searches it.
    "/api/sessions/{session}/timeline": [],
}


def test_no_command_or_route_is_left_out(store):
    commands = typer.main.get_command(app).commands
    with_viewer = {
        name for name, command in commands.items() if any("--as" in p.opts for p in command.params)
    }
    assert with_viewer <= set(COMMANDS)
    paths = {route.path for route in create_app(store).routes if "{session}" in route.path}
    assert {path for path in paths if "/tables/" not in path} == set(ROUTES)


def from_commands(desk, store, session, viewer):
    def run(*words):
        return "".join(desk.run(*words, session, "--as", viewer, "--store", store.path))

    answers = {(name, *way): run(name, *way) for name, ways in COMMANDS.items() for way in ways}
    run("replay", "--html", "page.html")
    return answers | {"page": (desk.folder / "page.html").read_text(encoding="utf-8")}


def from_functions(store, session, viewer):
    """test_whatif.py has the one that needs a question."""
    exported = (getattr(turnwright, name) for name in turnwright.__all__)
    functions = [
        each for each in exported if inspect.isfunction(each) and each.__name__ != "whatif"
    ]
    answers = {
        function.__name__: function(session, viewer=viewer, store=store.path)
        for function in functions
        if "viewer" in inspect.signature(function).parameters
    }
    assert answers
    return {name: json.dumps(answer) + repr(answer) for name, answer in answers.items()}


def from_routes(service, session, viewer):
    def get(path, query):
        asked = query | {"as": viewer}
        return service.http.get(path.format(session=session), params=asked).raise_for_status().text

    return {(path, str(query)): get(path, query) for path in ROUTES for query in ROUTES[path]}


def everything(desk, service, store, session, viewer):
    return (
        from_commands(desk, store, session, viewer)
        | from_functions(store, session, viewer)
        | from_routes(service, session, viewer)
    )


@pytest.mark.parametrize("source", ["playtest", "audit", "rulings", "branch"])
def test_no_view_holds_a_secret(desk, service, store, sessions, source):
    session = sessions[source]
    seed = store.load(session).log.header().seed
    for viewer in VIEWERS:
        assert leaks(viewer, everything(desk, service, store, session, viewer), seed) == {}


def test_the_same_search_finds_every_mark_in_the_gms_view(desk, service, store, sessions):
    session = sessions["audit"]
    seed = store.load(session).log.header().seed
    found = leaks("spectator", everything(desk, service, store, session, "GM"), seed)
    assert {name for _, name in found} == {*MARKS, "the seed"}
    assert {name for place, name in found if place == "page"} == set(MARKS)


@pytest.mark.parametrize("viewer", VIEWERS)
def test_an_enemy_is_named_only_from_when_they_come_on(service, store, sessions, viewer):
    session, later = sessions["playtest"], re.compile("Warden|gaolers|maul")
    events = store.load(session).log.events()
    entry = next(seq for seq, e in enumerate(events) if e.kind == "enter" and e.target == "Warden")

    def up_to(seq):
        film = {"as": viewer, "limit": seq + 1}
        told = turnwright.replay(session, seq=seq, viewer=viewer, store=store.path)
        return service.http.get(f"/api/sessions/{session}/film", params=film).text, json.dumps(told)

    assert not any(map(later.search, up_to(entry - 1)))
    assert all(map(later.search, up_to(entry)))


def test_a_saved_page_opens_with_nobody_but_the_party(desk, store, sessions):
    desk.run(
        "replay", sessions["playtest"], "--as", "Asha", "--html", "a.html", "--store", store.path
    )
    page = readable((desk.folder / "a.html").read_text(encoding="utf-8"))
    data = json.loads(re.search(r'type="application/gzip">(.*?)</script>', page)[1])
    [view] = data["views"]
    assert list(view["frames"]["state"]["characters"]) == ["Asha", "Bram"]
    assert data["setting"]["teams"] == ["party"]
    assert "It holds only Asha&#39;s view." in page


def test_a_row_about_a_later_enemy_is_told_without_the_name(store, sessions):
    actions = turnwright.explain(sessions["audit"], viewer="Asha", store=store.path)
    headlines = {action["line"]: action["headline"] for action in actions}
    assert headlines[2] == f"The GM makes a ruling on {SOMEONE}."
    assert headlines[5] == f"Asha wants to attack {SOMEONE}."


@pytest.mark.parametrize(
    "words",
    [
        ("explain", "--as", "Asha", "--who", "Zebr"),
        ("explain", "--as", "Asha", "--who", "Xy"),
        ("explain", "--as", "Asha", "--why", "Zebr King.hp"),
        ("replay", "--as", "Zebr King"),
        ("replay", "--as", "Xy"),
        ("replay", "--as", ""),
    ],
)
def test_a_slip_is_refused_with_no_hint_at_a_later_enemy(desk, store, sessions, words):
    out, err = desk.run(*words, sessions["playtest"], "--store", store.path, status=2)
    assert not out and "no character" in err and not marks_in(err)


def test_a_later_enemy_is_refused_as_a_made_up_name_is(store, sessions):
    def refusal(name):
        with pytest.raises(TurnwrightError) as error:
            why(store, sessions["playtest"], f"{name}.hp", "Asha")
        return str(error.value).replace(name, "")

    assert refusal("Zebra King") == refusal("Zebra Kong")


@pytest.mark.parametrize("query", ["as=", "as=%20", "as=Nobody", "as=Asha&as=GM", "as=Asha&as="])
def test_a_doubtful_viewer_is_refused_by_every_route(service, sessions, query):
    for path in ROUTES:
        address = f"{path.format(session=sessions['audit'])}?seq=9&{query}"
        is_post = path.endswith("whatif")
        answer = (
            service.http.post(address, json={"seq": 9}) if is_post else service.http.get(address)
        )
        assert answer.status_code == 400, address
        assert not marks_in(answer.text), address


def test_each_download_is_named_for_its_view(service, sessions):
    session = sessions["audit"]

    def saved(route, query):
        answer = service.http.get(f"/api/sessions/{session}/{route}?{query}").raise_for_status()
        return unquote(answer.headers["content-disposition"]), answer.text

    name, page = saved("html", "as=asha")
    assert f"{session}-as-Asha.html" in name and leaks("Asha", {"page": page}) == {}
    name, page = saved("html", "")
    assert f"{session}-GM-secrets.html" in name and "It holds the GM&#39;s secrets" in page
    assert f"{session}-as-spectator.jsonl" in saved("log", "AS=Spectator")[0]
    assert f"{session}-GM-secrets.jsonl" in saved("log", "")[0]
