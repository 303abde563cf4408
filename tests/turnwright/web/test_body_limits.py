"""A route that takes a scenario has room for the largest that can be loaded."""

from attrs import fields_dict, has

from engine.limits import RULE_FILES_BYTES, SCENARIO_BYTES
from events.store import Store
from tests.running import DUEL
from tests.turnwright.web.dashboards.stock import client_of


def rule_files(count):
    """Each is nearly as large as a file may be."""
    comments = f"# {'quiet ' * 166}\n" * (SCENARIO_BYTES // 1_000)
    files = {f"{number}.toml": comments for number in range(count)}
    return {"text": f"use = {list(files)}\n{DUEL}", "files": files}


def test_the_largest_rule_files_are_edited_saved_and_audited(tmp_path):
    sent = rule_files(RULE_FILES_BYTES // SCENARIO_BYTES)
    with client_of(Store(tmp_path)) as client:
        assert client.post("/api/builder/edit", json=sent).json()["faults"] == []
        assert client.post("/api/saved/draft", json=sent | {"name": "large"}).status_code == 200
        uploads = [("files", each) for each in sent["files"].items()]
        audited = client.post("/api/audits/choices", data={"text": sent["text"]}, files=uploads)
        assert audited.status_code == 200
        [fault] = client.post("/api/builder/edit", json=rule_files(6)).json()["faults"]
        assert f"{RULE_FILES_BYTES:,} bytes" in fault["message"]


def test_every_route_that_takes_rule_files_says_how_large_they_may_be(tmp_path):
    with client_of(Store(tmp_path)) as client:
        bodies = [(each, getattr(each, "body", None)) for each in client.app.routes]
        routes = [each for each, body in bodies if has(body) and "files" in fields_dict(body)]
        assert len(routes) >= 8
        for route in routes:
            refusal = client.request(route.method, route.path, content=b" " * 10_000_001).json()
            assert "its rule files 4,000,000 in all" in refusal["error"]["message"], route.path
