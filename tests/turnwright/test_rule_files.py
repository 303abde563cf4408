"""Rule files as a designer meets them: on the command line, in Python and over HTTP."""

import json

import pytest

import turnwright
from events.store import Store
from tests.running import DUEL
from tests.turnwright.web.dashboards.stock import answer, client_of
from tests.turnwright.web.dashboards.test_jobs import ended, start

HOUSE = """
ability.sword.damage = 6

[rule.flanking]
says = "Close in for one more die."
on = "attack roll"
when = "distance <= 1 and me.hp_share >= 0.5"
do = [{ add = 1 }]
"""
FEW = ("-n", 2, "--seed", 1, "--workers", 1)


@pytest.fixture
def house(desk):
    (desk.folder / "house.toml").write_text(HOUSE, encoding="utf-8")
    return desk.folder / "house.toml"


def logged(desk, run):
    return Store(desk.store_path).run(run).details["scenario"]


def test_a_house_rule_is_tried_on_a_bundled_scenario_and_its_log_needs_no_file(desk, house):
    found = desk.json("compare", "rings-mirror", "--vs", "use=house.toml", *FEW)
    run = found["variants"][0]["run"]
    assert "rule" not in logged(desk, found["baseline"]["run"])
    assert logged(desk, run)["ability"]["sword"]["damage"] == 6
    house.unlink()
    assert desk.json("verify", run)["reproduced"]
    again = desk.json("compare", run, "--vs", "rule.flanking.when.1=2", *FEW)
    assert "<= 2" in logged(desk, again["variants"][0]["run"])["rule"]["flanking"]["when"]


def test_a_file_can_be_added_to_a_run(desk, house):
    run = desk.json("playtest", "duel.toml", *FEW)["run"]
    found = desk.json("compare", run, "--vs", 'use=["house.toml"]', *FEW)
    assert logged(desk, found["variants"][0]["run"])["ability"]["sword"]["damage"] == 6


def test_python_adds_a_file(desk, house):
    played = turnwright.playtest("duel.toml", 1, overrides={"use": [house]}, workers=1, store="s")
    assert "flanking" in Store("s").run(played["run"]).details["scenario"]["rule"]


def test_check_lists_the_paths_of_a_rules_numbers(desk, house):
    checking = ("check", "duel.toml", "--set", "use=house.toml")
    [rule] = desk.json(*checking)["data_rules"]
    assert {each["path"]: each["value"] for each in rule["numbers"]} == {
        "rule.flanking.when.1": 1,
        "rule.flanking.when.2": 0.5,
        "rule.flanking.do.1.add": 1,
    }
    assert 'rule.flanking.when.2=0.5   in "distance <= 1 and' in desk.run(*checking)[0]


@pytest.mark.parametrize(
    ("path", "least", "most"),
    [
        ("rule.flanking.do.1.add", 0, 5),
        ("rule.flanking.when.2", 0, 1),
        ("character.Ash.size", 1, 5),
    ],
)
def test_a_number_is_tuned_around_its_value(desk, house, path, least, most):
    roomy = ("--set", "board.size=[20, 9]", "--set", "character.Birch.at=[12, 0]")
    found = desk.json("tune", "duel.toml", "--set", "use=house.toml", *roomy, "--vary", path, *FEW)
    values = [each["value"] for each in found["variants"]]
    assert (min(values), max(values)) == (least, most)


def test_shares_in_a_text_are_swept(desk, house):
    vary = ("--vary", "rule.flanking.when.2=0.2..0.3")
    found = desk.json("sweep", "duel.toml", "--set", "use=house.toml", *vary, *FEW)
    rules = [logged(desk, each["run"])["rule"]["flanking"] for each in found["variants"]]
    assert [rule["when"][-3:] for rule in rules] == ["0.2", "0.3"]


def test_the_schema_is_printed_or_written(desk):
    desk.run("schema", "-o", "schema.json")
    assert json.loads((desk.folder / "schema.json").read_bytes()) == desk.json("schema")


def test_the_service_reads_only_what_it_is_sent(desk, house):
    text, files = f'use = ["rules/house.toml"]{DUEL}', {"house.toml": HOUSE}
    sheet = ("sheet", ("table.csv", b"who,action\nAsh,end\n"))
    with client_of(Store(desk.store_path)) as client:
        for refused in (
            client.post("/api/jobs", json={"scenario": "x", "text": f'use = "house.toml"{DUEL}'}),
            client.post("/api/jobs", json={"scenario": "caravan", "set": [f"rules={house}"]}),
            client.post("/api/jobs", json={"scenario": "caravan", "variants": ["use=house.toml"]}),
            client.post("/api/audits", data={"text": text}, files=[sheet]),
            client.post("/api/tables/seating", json={"text": text}),
        ):
            assert "was not sent with the scenario" in refused.json()["error"]["message"]
        house.unlink()
        order = {"text": DUEL, "files": files, "variants": ["use=house.toml"], "sessions": 1}
        job = ended(client, start(client, scenario="duel", **order))
        [variant] = answer(client, f"/api/runs/{job['run']}/comparison")["variants"]
        assert "flanking" in logged(desk, variant["run"])["rule"]
        uploads = [sheet, ("files", ("house.toml", HOUSE.encode("utf-16")))]
        assert client.post("/api/audits", data={"text": text}, files=uploads).status_code == 201
        assert client.post("/api/tables/seating", json={"text": text, "files": files}).is_success
