from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.running import DUEL
from tests.turnwright.web.dashboards.stock import answer
from tests.turnwright.web.dashboards.test_jobs import ended, start


def save(client, kind, name, text, **more):
    return client.post(f"/api/saved/{kind}", json={"name": name, "text": text} | more)


def test_a_name_keeps_its_history_and_the_same_text_is_one_version(client):
    for text, after, version in (("a", 0, 1), ("a", 0, 1), ("b", 1, 2), ("b", 1, 2), ("a", 2, 3)):
        assert save(client, "party", "Ours", text, after=after).json()["version"] == version
    history = answer(client, "/api/saved/party/history", name="Ours")["items"]
    assert [each["version"] for each in history] == [3, 2, 1]
    assert answer(client, "/api/saved/party/version", name="Ours", version=2)["text"] == "b"
    assert answer(client, "/api/saved/scenario")["total"] == 0
    for _ in range(2):
        assert client.delete("/api/saved/party?name=Ours").is_success
    assert client.get("/api/saved/party/version?name=Ours").status_code == 404


def test_a_tab_that_has_not_seen_the_latest_version_cannot_overwrite_it(client):
    save(client, "scenario", "ford", "first")
    save(client, "scenario", "ford", "one tab", after=1)
    refused = save(client, "scenario", "ford", "another tab", after=1)
    assert (refused.status_code, refused.json()["error"]["details"]) == (409, {"version": 2})
    assert answer(client, "/api/saved/scenario/version", name="ford")["text"] == "one tab"


def test_drafts_with_no_work_in_them_do_not_pile_up(client, monkeypatch):
    monkeypatch.setattr("turnwright.web.saved_work.MOST_UNEDITED_DRAFTS", 2)
    save(client, "draft", "work", "text", notes={"edited": "yes"})
    save(client, "draft", "a program's", "text")
    for name in "abcd":
        save(client, "draft", name, "text", notes={"edited": ""})
    kept = [each["name"] for each in answer(client, "/api/saved/draft")["items"]]
    assert kept == ["d", "c", "a program's", "work"]


@pytest.mark.parametrize("name", ["../../up", "a/b\\c", "..", "CON", "<b>Zoé</b> & 龍?#"])
def test_a_name_is_never_a_path(client, store, name):
    save(client, "scenario", name, "text")
    assert answer(client, "/api/saved/scenario/version", name=name)["name"] == name
    [file] = store.path.parent.rglob("*.json")
    assert file.parents[1] == store.path / "saved" / "scenario"


@pytest.mark.parametrize("name", [" ", "a\0b", "x" * 101])
def test_what_is_no_name_is_refused(client, store, name):
    assert save(client, "scenario", name, "text").status_code == 400
    assert not store.path.exists()


def test_a_saved_rule_file_serves_jobs_tables_and_audits_unless_one_is_sent(client, store):
    save(client, "rules", "house", "ability.sword.damage = 6")
    text = f'use = "house.toml"{DUEL}'.replace(", damage = 1", "")
    sheet = ("sheet", ("table.csv", b"who,action\nAsh,end\n"))
    assert client.post("/api/audits", data={"text": text}, files=[sheet]).status_code == 201
    assert client.post("/api/tables/seating", json={"text": text}).is_success
    for files, damage in (({}, 6), ({"house.toml": "ability.sword.damage = 5"}, 5)):
        job = ended(client, start(client, scenario="duel", text=text, files=files, sessions=1))
        assert store.run(job["run"]).details["scenario"]["ability"]["sword"]["damage"] == damage


def test_a_request_that_is_sent_twice_under_one_key_is_done_once(client):
    def send(key, sessions=1):
        order = {"scenario": "duel", "text": DUEL, "sessions": sessions}
        return client.post("/api/jobs", json=order, headers={"Idempotency-Key": key})

    assert send("a", sessions=0).status_code == 400
    with ThreadPoolExecutor(3) as threads:
        answers = list(threads.map(send, "aaa"))
    assert len({(each.status_code, each.json()["job"]) for each in answers}) == 1
    assert send("a", sessions=2).json()["error"]["code"] == "key_reused"
    assert answer(client, "/api/jobs")["total"] == 1
    assert send("b").json()["job"] != answers[0].json()["job"]
