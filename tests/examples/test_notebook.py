import nbformat
from nbclient import NotebookClient

from tests.running import PATIENCE_SECONDS, ROOT
from turnwright.api.charts import PLOTLY


def test_the_notebook_runs_in_a_kernel_and_shows_tables_and_charts(tmp_path, monkeypatch):
    notebook = nbformat.read(ROOT / "examples" / "balance.ipynb", as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs or cell.execution_count for cell in cells)
    assert "SESSIONS = 100" in cells[0].source
    cells[0].source = cells[0].source.replace("SESSIONS = 100", "SESSIONS = 10")
    monkeypatch.delenv("TURNWRIGHT_STORE", raising=False)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    for name in ("IPYTHONDIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"):
        monkeypatch.setenv(name, str(tmp_path / name))

    folder = {"metadata": {"path": tmp_path}}
    NotebookClient(notebook, timeout=PATIENCE_SECONDS, resources=folder).execute()

    shown = [[output["data"] for output in cell.outputs if "data" in output] for cell in cells]
    results, overview, _, tuned, curve, frame, _ = shown
    assert "<td>heroes</td>" in results[0]["text/html"]
    assert "character.Ogre.hp" in tuned[0]["text/html"]
    assert "Knight" in frame[0]["text/html"]
    for outputs in (overview, curve):
        assert [each for each in outputs if PLOTLY in each and each[PLOTLY]["data"]]
    assert (tmp_path / "bridge.html").is_file()
