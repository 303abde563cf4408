"""Whatever is sent twice, at once or as a retry, is done once."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from playwright.sync_api import expect

from events.store import Store
from tests.campaigns import evenings
from tests.records import store_campaign
from tests.running import DUEL, duel, start_playtest, wait_for
from tests.turnwright.web.changing_routes import DATED, KEYED, KEYED_AT_TIMES, READING, REPEATABLE
from tests.turnwright.web.dashboards.stock import play
from tests.turnwright.web.live import clients
from tests.turnwright.web.service import running
from turnwright.web.app import create_app

SHEET = b"who,action\nAsh,end\n"
TITLE = {"title": "Friday"}


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with running(tmp_path_factory.mktemp("twice") / "store") as started:
        yield started


class Requests:
    """Makes what a route needs, and gives the values of its path and the rest of its request."""

    def __init__(self, service):
        self.service, self.store, self.name = service, Store(service.store), secrets.token_hex(4)

    def of(self, route):
        draft, job = {"text": DUEL}, {"scenario": "duel", "text": DUEL, "sessions": 1}
        saved, estimate = {"name": self.name, "text": DUEL}, draft | {"sessions": 1}
        # A table that ended by itself would change the count of open ones.
        lasting = {"text": clients.duel(), "seats": {"heroes": "person"}}
        pasted = {"text": (None, DUEL)}
        action = {"who": "Ash", "action": "end", "keep": "true"}
        log = f"Character,Natural\n{self.name},12".encode()
        return {
            "POST /api/jobs": lambda: {"json": job},
            "DELETE /api/jobs/{job}": lambda: {"job": self.sent("POST", "/api/jobs", job)["job"]},
            "POST /api/runs/{run}/resume": lambda: {
                "run": start_playtest(self.store, duel(), sessions=1).run.id
            },
            "PUT /api/runs/{run}/title": lambda: {"run": self.run(), "json": TITLE},
            "DELETE /api/runs/{run}": lambda: {"run": self.run()},
            "POST /api/sessions/{session}/whatif": lambda: {
                "session": f"{self.run()}-0",
                "json": {"seq": 8, "command": {"action": "end"}, "count": 0},
            },
            "POST /api/saved/{kind}": lambda: {"kind": "scenario", "json": saved},
            "DELETE /api/saved/{kind}": lambda: {
                "kind": "scenario",
                "params": {"name": self.sent("POST", "/api/saved/scenario", saved)["name"]},
            },
            "PUT /api/estimates/{page}": lambda: {"page": self.name, "json": estimate},
            "DELETE /api/estimates/{page}": lambda: {
                "page": self.sent("PUT", f"/api/estimates/{self.name}", estimate) and self.name
            },
            "POST /api/imports": lambda: {"files": {"log": (f"{self.name}.csv", log)}},
            "POST /api/runs/{run}/names": lambda: {
                "run": store_campaign(self.store, *evenings(Random(1), 1, 1), name=self.name),
                "json": {"names": ["Ash", "Jinx"], "into": "Both"},
            },
            "POST /api/audits": lambda: {"files": pasted | {"sheet": ("log.csv", SHEET)}},
            "POST /api/audits/action": lambda: {"files": pasted, "data": action},
            "POST /api/audits/choices": lambda: {"files": pasted},
            "POST /api/tables": lambda: {"json": lasting},
            "POST /api/tables/seating": lambda: {"json": draft},
            "POST /api/tables/{session}/close": lambda: self.table(lambda _: {"confirm": True}),
            "POST /api/tables/{session}/commands": lambda: self.table(
                lambda seq: {"seq": seq, "command": {"action": "end"}}
            ),
            "POST /api/tables/{session}/preview": lambda: self.table(
                lambda _: {"command": {"action": "end"}}
            ),
            "POST /api/builder/edit": lambda: {"json": draft},
            "POST /api/builder/library": lambda: {"json": draft},
            "POST /api/builder/party": lambda: {"json": draft | {"team": "red"}},
            "POST /api/sql": lambda: {"json": {"sql": "SELECT 1"}},
            "POST /api/sql.csv": lambda: {"json": {"sql": "SELECT 1"}},
            "POST /login": dict,
            "POST /logout": dict,
        }[route]()

    def sent(self, method, address, body):
        return self.service.http.request(method, address, json=body).raise_for_status().json()

    def run(self):
        return play(self.store, duel(), 1)

    def table(self, body_at):
        table = clients.Table(self.service, text=clients.duel(), seats={"heroes": "person"})
        token = table.seats["heroes"]
        body = body_at(table.turn(token)["seq"])
        return {"session": table.session, "json": body, "headers": clients.bearer(token)}


def counts(service):
    """How many there are of all that can be made, once no job is under way."""

    def items(address):
        return service.http.get(address, params={"limit": 1000}).json()["items"]

    wait_for(lambda: all(job["status"] in ("done", "cancelled") for job in items("/api/jobs")))
    runs = Store(service.store).runs()
    versions = sum(each["version"] for each in items("/api/saved/scenario"))
    return len(runs), sum(run.stored for run in runs), versions, len(items("/api/tables"))


def test_every_route_that_could_change_something_is_listed(tmp_path):
    routes = {
        f"{method} {route.path}"
        for route in create_app(Store(tmp_path)).routes
        for method in (getattr(route, "methods", None) or set()) - {"GET", "HEAD"}
    }
    assert routes == KEYED | KEYED_AT_TIMES | REPEATABLE | DATED | READING


@pytest.mark.parametrize("route", sorted(KEYED | KEYED_AT_TIMES | REPEATABLE | DATED | READING))
def test_two_at_once_and_a_retry_are_done_once(service, route):
    request, (method, path) = Requests(service).of(route), route.split()
    names = [name for name in request if f"{{{name}}}" in path]
    address = path.format(**{name: request.pop(name) for name in names})
    if is_keyed := route in KEYED | KEYED_AT_TIMES:
        request["headers"] = {"Idempotency-Key": route}

    def send(_=None):
        return service.http.request(method, address, **request)

    before = counts(service)
    with ThreadPoolExecutor(2) as threads:
        answers = list(threads.map(send, range(2)))
    after = counts(service)
    answers.append(send())

    refused = [answer for answer in answers if answer.is_error]
    assert [each.status_code for each in refused] == [409, 409] * (route in DATED), refused[0].text
    assert counts(service) == after
    assert all(now - was <= 1 for was, now in zip(before, after, strict=True))
    assert after == before or route not in READING
    assert len({answer.text for answer in answers}) == 1 or not is_keyed


@pytest.fixture(params=["a double click", "Enter twice"])
def twice(request, page):
    def press(name):
        button = page.get_by_role("button", name=name).first
        if request.param == "a double click":
            return button.dblclick()
        button.press("Enter")
        return page.keyboard.press("Enter")

    return press


def test_the_builder_adds_a_party_and_a_recipe_once(service, page, twice):
    page.goto(f"{service.url}/build?new")
    twice("New rings fight")
    twice("Add Asha, Bram, Cleo to party")
    page.get_by_role("tab", name="House rules").click()
    twice("Add this recipe")
    page.evaluate("draft.settled()")
    expect(page.locator(".token")).to_have_count(3)
    expect(page.locator("#problem")).to_be_hidden()


def test_an_audit_and_a_what_if_are_stored_once(service, page, twice):
    before = counts(service)[0]
    page.goto(f"{service.url}/audit")
    sample = page.locator("#sample").inner_text().encode()
    sheet = {"name": "friday.csv", "mimeType": "text/csv", "buffer": sample}
    page.get_by_label("Table log").set_input_files(sheet)
    twice("Audit")
    page.wait_for_url("**/sessions/*")
    page.goto(f"{page.url}?seq=8")
    page.locator("#whatif summary").click()
    page.get_by_label("Other options").fill("core.round_cap = 1")
    page.get_by_label("Play each line").select_option("once")
    twice("Play it out")
    expect(page.locator("#whatif-result a").first).to_be_visible()
    assert counts(service)[0] == before + 2


def test_a_log_is_imported_once_and_its_names_are_merged_once(service, page, twice):
    name, before = secrets.token_hex(4), counts(service)[0]
    log = f"Character,Natural\nAsha,12\n{name},3".encode()
    page.goto(f"{service.url}/import")
    sheet = {"name": f"{name}.csv", "mimeType": "text/csv", "buffer": log}
    page.get_by_label("A log, or a zip").set_input_files(sheet)
    twice("Import")
    expect(page.locator("#imported")).to_be_visible()
    page.goto(f"{service.url}/runs/latest/names")
    for each in ("Asha", name):
        page.get_by_label(each).check()
    twice("Merge")
    expect(page.locator("tbody tr")).to_have_count(1)
    assert counts(service)[0] == before + 1
