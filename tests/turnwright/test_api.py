import asyncio
import re

import pytest
import trio

import turnwright
from engine.scenario.load import bundled_text, load_text
from tests.running import ROOT, output_of, python


def examples(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def test_the_public_names():
    assert dir(turnwright) == [
        *("BotView", "Command", "TurnwrightError"),
        *("audit", "charts", "compare", "difficulty", "disputes", "encounter", "explain"),
        *("findings", "import_log", "luck", "merge_names", "names", "playtest"),
        *("query", "query_arrow", "query_frame", "read_scenario", "replay", "report", "results"),
        *("sweep", "tournament", "tune", "unmerge_names", "unusual", "whatif"),
    ]
    manual = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    assert [name for name in turnwright.__all__ if name not in manual] == []
    assert all(getattr(turnwright, name).__doc__ for name in turnwright.__all__)


def test_importing_it_imports_nothing_else():
    code = "import sys, turnwright; print({'engine', 'trio', 'duckdb'} & set(sys.modules))"
    with python("-c", code) as process:
        assert output_of(process)[0].strip() == "set()"


@pytest.mark.parametrize("run", [trio.run, lambda main: asyncio.run(main())])
def test_it_agrees_with_the_command_inside_an_event_loop(desk, run):
    async def cell():
        return turnwright.playtest(desk.folder / "duel.toml", 4, seed=5, workers=1)

    results = run(cell)
    assert results["digest"] == desk.playtest(4)["digest"]
    assert repr(results).startswith(f"Run {results['run']}: 4 sessions of duel, seed 5\n  red wins")


@pytest.mark.parametrize(
    ("play", "variants"),
    [(turnwright.playtest, []), (turnwright.compare, [{"character.Ash.hp": 1}])],
)
def test_it_passes_on_the_cluster_and_the_time_limit(desk, play, variants):
    with pytest.raises(turnwright.TurnwrightError, match="all of its workers play"):
        play("duel.toml", *variants, workers=1, cluster="tcp://127.0.0.1:0")
    with pytest.raises(turnwright.TurnwrightError, match=r"no command came for 0\.5 seconds"):
        play("duel.toml", *variants, policies={"red": "bots.py:Hangs"}, time_limit=0.5, workers=1)


def test_rows_print_as_a_table_and_are_never_cut_in_silence(desk):
    rows = turnwright.query("SELECT '<b>' AS name, range AS n FROM range(2)")
    assert repr(rows) == "name  n\n<b>   0\n<b>   1\n(2 rows)"
    assert "<td>&lt;b&gt;</td>" in rows._repr_html_()
    with pytest.raises(turnwright.TurnwrightError, match="max_rows"):
        turnwright.query("FROM range(5)", max_rows=4)


def test_the_manuals_examples_run_as_a_script_with_no_main_guard(desk):
    [bot], [table, rolls] = examples("policies.md", "python"), examples("python.md", "csv")
    (desk.folder / "my_bot.py").write_text(bot, encoding="utf-8")
    (desk.folder / "table.csv").write_text(table, encoding="utf-8")
    (desk.folder / "rolls.csv").write_text(rolls, encoding="utf-8")
    (desk.folder / "script.py").write_text("\n".join(examples("python.md", "python")), "utf-8")
    with python("script.py", cwd=desk.folder) as process:
        out, _ = output_of(process)
    assert "red wins" in out
    assert "1 violation in table.csv" in out
    assert "Asha; Asha the Bold" in out or "Asha the Bold; Asha" in out
    assert "the policy" not in out


def test_the_manuals_priority_list_loads():
    lines = examples("policies.md", "toml")[0]
    text = re.sub(r"\[team\.red\]\n.*\n", lambda _: lines, bundled_text("rings-mirror"))
    assert load_text(text, "mine.toml").policy_of("Rue") == "tactics"
