"""The Python API beyond playtests: experiments, dicts, charts, data frames and real logs."""

import json
import sys
import tomllib
from copy import deepcopy

import numpy
import plotly.graph_objects
import pytest

import turnwright
from engine.scenario.load import load
from events.store import Store
from tests.running import DUEL, start_playtest
from turnwright import TurnwrightError
from turnwright.api.charts import PLOTLY

QUICK = {"sessions": 4, "seed": 5, "workers": 1}
WORDS = ("-n", 4, "--seed", 5, "--workers", 1)
MARKUP = "<img src=x>"
ROLLS = f"""Session,Character,Type,Natural,Modifier,Total
1,Ash,Attack,12,5,17
1,{MARKUP},Attack,3,5,9
1,Birch,Attack,18,2,20
"""


def duel(name="duel"):
    return {"name": name, **tomllib.loads(DUEL)}


def test_a_dict_plays_as_its_file_does_and_is_left_as_it_was(desk):
    scenario = turnwright.read_scenario("duel.toml")
    assert scenario == duel()
    scenario["character"]["Ash"] |= {"at": (1, 0), "hp": numpy.int64(6)}
    before = deepcopy(scenario)
    found = turnwright.playtest(scenario, **QUICK)
    assert (found["scenario"], found["digest"]) == ("duel", desk.playtest(4)["digest"])
    assert scenario == before
    assert turnwright.findings(found["run"]) == desk.json("findings", found["run"])
    assert "Ash" in turnwright.luck(f"{found['run']}-0")._repr_html_()

    (desk.folder / "table.csv").write_text("who,action,to\nAsh,move,0 0\n")
    with pytest.raises(TurnwrightError, match=r"character\.Ash\.hp"):
        turnwright.audit(scenario, "table.csv", overrides={"character.Ash.hp": -1})


def test_a_dict_from_another_folder_keeps_its_rule_files(desk):
    (folder := desk.folder / "elsewhere").mkdir()
    (folder / "fight.toml").write_text(f'use = ["short.toml"]\n{DUEL}')
    (folder / "short.toml").write_text("options.core.round_cap = 1")
    scenario = turnwright.read_scenario(folder / "fight.toml")
    found = turnwright.compare(duel(), scenario, **QUICK)
    assert [(each["label"], each["rounds"]["mean"]) for each in found["variants"]] == [("fight", 1)]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"board": {"size": [4, None]}}, r"duel: board\.size\.2 is None"),
        ({"board": {4: 1}}, "board has the key 4"),
        ({"name": "a/b"}, "no slash"),
        ({"borad": {}}, "borad"),
    ],
)
def test_a_faulty_dict_is_told_by_its_keys(desk, change, cause):
    with pytest.raises(TurnwrightError, match=cause):
        turnwright.playtest(duel() | change)


@pytest.mark.parametrize(
    ("name", "arguments", "options", "words"),
    [
        ("sweep", [{"character.Ash.hp": numpy.array([1, 9])}], {}, "--vary character.Ash.hp=1,9"),
        (
            "tune",
            ["character.Ash.hp", 0.6],
            {"between": (2, 10), "step": 8},
            "--vary character.Ash.hp=2..10:8 --target 0.6",
        ),
        ("tournament", ["greedy", "random"], {}, "greedy random"),
    ],
)
def test_an_experiment_agrees_with_its_command(desk, name, arguments, options, words):
    found = getattr(turnwright, name)(duel(), *arguments, **options, **QUICK)
    typed = desk.json(name, "duel.toml", *words.split(), *WORDS)
    assert (found["verdict"], found.keys()) == (typed["verdict"], typed.keys())
    assert repr(found).startswith(found["verdict"])
    assert "<table>" in found._repr_html_()
    assert all(chart["title"] in repr(chart) for chart in turnwright.charts().values())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"seed": 1.5}, "seed must be a whole number, not 1.5"),
        ({"seed": "lucky"}, "seed must be a whole number"),
        ({"sessions": 2.5}, "sessions must be a whole number"),
        ({"workers": "all"}, "workers must be a whole number"),
        ({"until": "1%"}, "until must be a number"),
        ({"policies": "random"}, "policies is a dict"),
        ({"policies": {"red": object}}, "A policy is a name"),
        ({"overrides": ["character.Ash.hp=1"]}, "overrides is a dict"),
        ({"scenario": 20}, "A scenario is a file"),
    ],
)
def test_a_wrong_kind_of_argument_is_refused_and_leaves_no_run(desk, arguments, cause):
    with pytest.raises(TurnwrightError, match=cause):
        turnwright.playtest(**({"scenario": "duel.toml", "sessions": 1} | arguments))
    assert desk.json("runs") == []


@pytest.mark.parametrize(
    ("name", "arguments", "keywords", "cause"),
    [
        ("results", [{"run": "abcde"}], {}, "run must be text"),
        ("tournament", ["duel.toml", ["greedy", "random"]], {}, "Each of the entrants must be"),
        ("encounter", ["rat"], {"party": ["fighter"]}, "party must be text"),
        ("tune", ["duel.toml", "character.Ash.hp"], {"between": 4}, "between is a pair"),
        ("whatif", [], {"turn": 1, "dice": [6, 6, 6]}, "faces of each roll"),
    ],
)
def test_every_function_says_what_kind_it_wanted(desk, name, arguments, keywords, cause):
    with pytest.raises(TurnwrightError, match=cause):
        getattr(turnwright, name)(*arguments, **keywords)


def test_a_run_that_was_stopped_at_once_shows_as_unfinished(desk):
    start_playtest(Store(desk.store_path), load("duel.toml"), sessions=3)
    found = turnwright.results()
    assert "not finished" in repr(found) and "not finished" in found._repr_html_()


def test_numbers_may_be_numpys_and_a_run_may_stand_for_its_scenario(desk):
    numbers = {"sessions": numpy.int64(4), "seed": 5.0, "until": numpy.float32(0.01)}
    played = turnwright.playtest("duel.toml", **numbers, workers=1)
    assert played["digest"] == desk.playtest(4)["digest"]
    found = turnwright.compare(played["run"], {"character.Ash.hp": 1}, **QUICK)
    assert found["baseline"]["digest"] == played["digest"]
    one, sixes = numpy.int64(1), numpy.array([[6, 6, 6]])
    assert turnwright.whatif(f"{played['run']}-0", turn=one, dice=sixes, sessions=one, seed=one)


@pytest.mark.parametrize("values", ["1..3", 4, [], range(10**9)], ids=repr)
def test_a_sweep_refuses_what_is_not_a_few_values(desk, values):
    with pytest.raises(TurnwrightError, match=r"vary|at most 200"):
        turnwright.sweep(duel(), {"character.Ash.hp": values})


def test_charts_are_plotlys_own_and_names_stay_text(desk):
    scenario = duel(MARKUP[:-1])
    scenario["character"][MARKUP] = scenario["character"].pop("Ash")
    scenario["character"]["var(--ink)"] = scenario["character"].pop("Birch")
    results = turnwright.playtest(scenario, **QUICK)
    found = [*turnwright.charts().values(), *turnwright.charts(section="damage").values()]
    bundles = [chart._repr_mimebundle_() for chart in found]
    figures = json.dumps([bundle.get(PLOTLY) for bundle in bundles])
    answers = results, turnwright.findings(), turnwright.replay(), turnwright.luck(), *found
    html = "".join(answer._repr_html_() for answer in answers)
    for shown in (figures, html):
        assert "<img" not in shown and "&lt;img src=x&gt;" in shown and "http" not in shown
    assert "var(--ink)" in figures and "var(--s" not in figures
    assert all(plotly.graph_objects.Figure(c["figure"]).data for c in found if c["figure"])


def test_a_frame_has_every_row_and_exact_numbers(desk):
    frame = turnwright.query_frame(
        """SELECT nullif(range + 9007199254740993, 9007199254740994) AS n, 1.5 AS n,
        sum(1) OVER () AS total FROM range(1000001)"""
    )
    assert frame.dtypes.astype(str).to_dict() == {"n": "Int64", "n_1": "float64", "total": "Int64"}
    assert (len(frame), frame["n"][0], frame["n"].isna().sum()) == (1_000_001, 2**53 + 1, 1)
    assert turnwright.query_arrow("SELECT run FROM sessions").shape == (0, 1)


@pytest.mark.parametrize(
    ("sql", "cause"),
    [
        ("DROP VIEW events", "Only one SELECT"),
        ("FROM read_text('duel.toml')", "not allowed"),
        ("FROM range(1000000000000)", "larger than 20 MB"),
        ("SELECT if(range = 2000000, error('late'), 1) FROM range(2000001)", "failed. .*late"),
    ],
)
def test_arrow_keeps_the_other_limits(desk, sql, cause):
    with pytest.raises(TurnwrightError, match=cause):
        turnwright.query_arrow(sql, max_megabytes=20)


def test_a_missing_extra_is_named(desk, monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(TurnwrightError, match=r"needs pandas.*turnwright\[frames\]"):
        turnwright.query_frame("SELECT 1")


def test_a_real_log_is_imported_checked_and_set_beside_simulations(desk):
    (desk.folder / "rolls.csv").write_text(ROLLS)
    imported = turnwright.import_log(desk.folder / "rolls.csv", name="Friday")
    run = imported["run"]
    assert "Friday" in repr(imported) and turnwright.import_log("rolls.csv")["added"] == 0
    checked = turnwright.disputes(run, scenario=duel())
    assert checked == desk.json("disputes", run, "--scenario", "duel.toml", status=1)
    assert "&lt;img" in checked._repr_html_()
    assert len(turnwright.merge_names(run, MARKUP, into="Ash")["characters"]) == 2
    assert turnwright.charts(run, "luck")
    found = turnwright.unusual(run, duel(), **QUICK)
    assert found == turnwright.unusual(run, found["playtest"])
    assert repr(found).startswith("Too few to tell: 4 simulations")
    assert MARKUP in repr(turnwright.unmerge_names(run, MARKUP))
