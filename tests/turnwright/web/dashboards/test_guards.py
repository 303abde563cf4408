import json
from contextlib import ExitStack

import pytest
from starlette.websockets import WebSocketDisconnect

from tests.running import duel
from tests.turnwright.web.dashboards.stock import client_of, play
from turnwright.web.dashboards import console

TOKEN = "a-secret-of-some-length"


def refusal(response):
    error = response.json()["error"]
    assert error.keys() == {"status", "code", "message", "details"}
    assert error["status"] == response.status_code
    return error["status"], error["code"]


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({"Host": "other.test"}, "wrong_host"),
        ({"Host": "localhost.other.test"}, "wrong_host"),
        ({"Host": "localhost:80@other.test"}, "wrong_host"),
        ({"Origin": "http://other.test"}, "wrong_origin"),
        ({"Origin": "http://localhost:9"}, "wrong_origin"),
        ({"Origin": "null"}, "wrong_origin"),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"}, "wrong_origin"),
    ],
)
def test_other_sites_are_refused(store, headers, code):
    with client_of(store) as client:
        assert refusal(client.get("/api/runs", headers=headers)) == (403, code)
        with (
            pytest.raises(WebSocketDisconnect),
            client.websocket_connect("ws://localhost/api/tables/x/socket", headers=headers),
        ):
            pass


@pytest.mark.parametrize("host", ["127.0.0.1:8000", "[::1]:8000", "LOCALHOST", "den.test"])
def test_its_own_names_are_answered(store, host):
    with client_of(store, hosts=["den.test"]) as client:
        response = client.get("/", headers={"Host": host, "Origin": f"http://{host}"})
    assert response.status_code == 200
    assert "script-src 'self';" in response.headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    ("name", "media_type"),
    [
        *(("base.js", "text/javascript"), ("base.css", "text/css"), ("icon.svg", "image/svg+xml")),
        *(("builder.js", "text/javascript"), ("builder.css", "text/css")),
    ],
)
def test_files_keep_their_types_whatever_the_system_says(store, monkeypatch, name, media_type):
    monkeypatch.setattr("starlette.responses.guess_type", lambda path: ("text/plain", None))
    with client_of(store) as client:
        assert client.get(f"/static/{name}").headers["Content-Type"].startswith(media_type)


def test_a_bundle_is_sent_again_only_to_a_browser_that_has_another(store):
    with client_of(store) as client:
        tags = [client.get(f"/static/{name}.js").headers["ETag"] for name in ("table", "session")]
        answers = [client.get("/static/table.js", headers={"If-None-Match": tag}) for tag in tags]
    assert [answer.status_code for answer in answers] == [304, 200]


def test_a_token_is_asked_for_and_never_logged(store, capfd):
    with client_of(store, token=TOKEN) as client:
        assert client.get("/healthz").status_code == 200
        assert refusal(client.get(f"/api/runs/{TOKEN}?token={TOKEN}")) == (401, "operator_token")
        for given, status in ((TOKEN, 200), (TOKEN[:-1], 401), ("", 401)):
            headers = {"Authorization": f"Bearer {given}"}
            assert client.get("/api/runs", headers=headers).status_code == status
        assert 'type="password"' in client.get("/").text
        assert client.post("/login", data={"token": "é"}).status_code == 401
        assert "Nothing has been played" in client.post("/login", data={"token": TOKEN}).text
        assert TOKEN not in str(dict(client.cookies))
    log = capfd.readouterr().err
    assert TOKEN not in log
    assert "/api/runs/{run}" in [json.loads(line)["route"] for line in log.splitlines()]


def test_signing_in_leads_on_and_signing_out_ends_it(store):
    with client_of(store) as client:
        assert client.get("/login").url.path == "/" and "Sign out" not in client.get("/").text
    with client_of(store, token=TOKEN) as client:
        kept = 'name="next" value="/sql?a=1&amp;b=%22"'
        assert kept in client.get("/sql?a=1&b=%22").text
        wrong = client.post("/login", data={"token": "no", "next": "/sql?a=1&b=%22"})
        assert wrong.status_code == 401 and kept in wrong.text and "Sign out" not in wrong.text
        signed_in = client.post("/login", data={"token": TOKEN, "next": "/sql?a=1"})
        assert signed_in.url.raw_path == b"/sql?a=1" and "Sign out" in signed_in.text
        signed_out = client.post("/logout")
        assert (signed_out.status_code, signed_out.url.path) == (200, "/login")
        assert client.get("/api/runs").status_code == 401


@pytest.mark.parametrize(
    "onward", ["//other.test", "/\\other.test", "/\t/other.test", "https://other.test", "sql", ""]
)
def test_signing_in_leads_only_to_a_path_of_the_service(store, onward):
    with client_of(store, token=TOKEN) as client:
        form = {"token": TOKEN, "next": onward}
        sent = client.post("/login", data=form, follow_redirects=False)
        asked = client.get("/login", params={"next": onward}, follow_redirects=False)
    assert sent.headers["Location"] == asked.headers["Location"] == "/"


def test_a_stranger_learns_nothing_from_a_damaged_store(store):
    run = play(store, duel(), 1)
    next(store.path.rglob("*.events.parquet")).write_bytes(b"")
    with client_of(store, token=TOKEN) as client:
        for address in (f"/api/tables/{run}-0", f"/api/sessions/{run}-0"):
            response = client.get(address, headers={"Authorization": "Bearer guess"})
            assert refusal(response) == (401, "operator_token")


def test_every_refusal_has_one_shape(store):
    with client_of(store) as client:
        assert refusal(client.get("/api/nothing")) == (404, "not_found")
        assert refusal(client.get("/api/runs/nothing")) == (404, "not_found")
        assert refusal(client.put("/api/runs")) == (405, "method_not_allowed")
        assert refusal(client.get("/api/runs?limit=0")) == (400, "bad_request")
        for body in (b"{", b"\xff", b"[" * 100_000, b'{"sql": 1}', b'{"sql": "", "rows": 1}'):
            assert refusal(client.post("/api/sql", content=body)) == (400, "bad_request")
        large = b" " * 1_000_001
        assert refusal(client.post("/api/sql", content=large)) == (413, "too_large")
        assert refusal(client.post("/api/sql", content=iter([large]))) == (413, "too_large")


def test_the_console_only_reads_and_runs_few_queries_at_once(client):
    found = client.post("/api/sql", json={"sql": "SELECT seq FROM events", "max_rows": 2}).json()
    assert found == {"columns": ["seq"], "rows": [[0], [1]], "truncated": True, "limit": "rows"}
    assert refusal(client.post("/api/sql", json={"sql": "DROP VIEW events"}))[0] == 400
    with ExitStack() as running:
        for _ in range(console.AT_ONCE):
            running.enter_context(console._slots)
        assert refusal(client.post("/api/sql", json={"sql": "SELECT 1"})) == (429, "busy")
