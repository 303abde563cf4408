"""`python -m tests.installs [PYTHON ...]`: installs Turnwright as users do, and runs it.

With each Python, both the wheel and `pip install git+file://...` must run `demo` and `serve` from
an empty folder, and all must give one digest. The wheel must also playtest on workers, audit,
query, export, import and verify. The git install is of the last commit.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parents[1]
BIN = "Scripts" if sys.platform == "win32" else "bin"
PAGES = ("/healthz", "/", "/runs/latest", "/sessions/latest", "/static/base.css", "/api/runs")


def run(*command, cwd=None):
    done = subprocess.run([*map(str, command)], cwd=cwd, capture_output=True, encoding="utf-8")
    if done.returncode:
        sys.exit(f"{' '.join(done.args)} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def use(command, folder):
    folder.mkdir()
    shown = json.loads(run(command, "demo", "-n", 20, "--json", cwd=folder))
    assert (folder / shown["report"]).stat().st_size > 100_000
    serve = [command, "serve", "--port", "0"]
    with subprocess.Popen(
        serve, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as service:
        try:
            address = re.search(r"http://\S+", service.stdout.readline())[0]
            for page in PAGES:
                with build_opener(ProxyHandler({})).open(address + page, timeout=60) as answer:
                    assert answer.status == 200, page
        finally:
            service.terminate()
    return shown["digest"]


def work(command, folder):
    """The commands that lean most on the interpreter: processes, SQLite, DuckDB and encodings."""

    def ask(*words):
        return json.loads(run(command, *words, "--json", cwd=folder))

    played = ask("playtest", "rings-ambush", "-n", 40, "--seed", 1, "--workers", 2)
    assert played["sessions"] == 40
    counted = ask("sql", f"SELECT count(*) AS n FROM sessions WHERE run = '{played['run']}'")
    assert "40" in json.dumps(counted), counted
    sheet = "who;action;to;note\r\nAsha;move;4 5;très bien\r\n"
    (folder / "table.csv").write_bytes(sheet.encode("cp1252"))
    audited = ask("audit", "rings-ambush", "table.csv")
    assert audited["state"]["characters"]["Asha"]["at"] == [4, 5]
    run(command, "export", audited["session"], "-o", "audit.jsonl", cwd=folder)
    run(command, "import", "audit.jsonl", "--store", "other", cwd=folder)
    verified = ask("verify")
    assert verified["intact"] and verified["reproduced"], verified
    return played["digest"]


def main():
    digests, playtests = set(), set()
    with TemporaryDirectory() as name:
        scratch = Path(name)
        run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", scratch, cwd=ROOT)
        [wheel] = scratch.glob("*.whl")
        for number, python in enumerate(sys.argv[1:] or [sys.executable]):
            environment = scratch / f"environment-{number}"
            run(python, "-m", "venv", environment)
            pip = environment / BIN / "python", "-m", "pip"
            for how, source in (("wheel", wheel), ("git", f"git+{ROOT.as_uri()}")):
                run(*pip, "install", "-c", ROOT / "constraints.txt", source)
                command, folder = environment / BIN / "turnwright", scratch / f"{how}-{number}"
                digest = use(command, folder)
                if how == "wheel":
                    playtests.add(work(command, folder))
                run(*pip, "uninstall", "--yes", "turnwright")
                print(f"{run(python, '--version').strip()}, {how}: digest {digest}", flush=True)
                digests.add(digest)
    if len(digests) != 1 or len(playtests) != 1:
        sys.exit("The digests differ.")


if __name__ == "__main__":
    main()
