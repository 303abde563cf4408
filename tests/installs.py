"""`python -m tests.installs [PYTHON ...]`: installs Turnwright as users do, and runs it.

With each Python, both the wheel and `pip install git+file://...` must have every file of the
packages and the games' credits, and run `demo`, `encounter` and `serve` from an empty folder. All
must give the same digests. The wheel must also playtest on workers, audit, query, export, import
and verify. The git install is of the last commit.
"""

import json
import re
import subprocess
import sys
import tomllib
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parents[1]
BIN = "Scripts" if sys.platform == "win32" else "bin"
PAGES = (
    "/healthz",
    "/",
    "/build",
    "/runs/latest",
    "/sessions/latest",
    "/static/base.css",
    "/api/runs",
)
# What the games' licences ask to have said.
CREDITS = {
    "5e": ("System Reference Document 5.2.1", "Wizards of the Coast LLC", "licenses/by/4.0"),
    "aubaine": ("Aubaine", "CC BY-NC-SA 4.0"),
}


def run(*command, cwd=None):
    done = subprocess.run([*map(str, command)], cwd=cwd, capture_output=True, encoding="utf-8")
    if done.returncode:
        sys.exit(f"{' '.join(done.args)} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def ask(command, folder, *words):
    return json.loads(run(command, *words, "--json", cwd=folder))


def require_every_file(python, folder):
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    packages = settings["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    where = "import sysconfig; print(sysconfig.get_path('purelib'))"
    installed = Path(run(python, "-c", where, cwd=folder).strip())
    files = run("git", "ls-tree", "-r", "--name-only", "HEAD", *packages, cwd=ROOT).splitlines()
    missing = [file for file in files if not (installed / file).is_file()]
    assert files and not missing, missing
    assert any(installed.glob("turnwright-*.dist-info/licenses/LICENSE"))


def require_credits(command, folder):
    for game, phrases in CREDITS.items():
        credit = ask(command, folder, "rules", game)["credits"][game]
        assert all(phrase in credit for phrase in phrases), credit


def use(command, folder):
    shown = ask(command, folder, "demo", "-n", 20)
    assert (folder / shown["report"]).stat().st_size > 100_000
    fought = ask(command, folder, "encounter", "2 wolf", "--party", "fighter", "-n", 4, "--seed", 1)
    assert (fought["sessions"], fought["budget"]["xp"]) == (4, 100)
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
    return shown["digest"], fought["digest"]


def work(command, folder):
    """The commands that lean most on the interpreter: processes, SQLite, DuckDB and encodings."""
    answer = partial(ask, command, folder)
    played = answer("playtest", "rings-ambush", "-n", 40, "--seed", 1, "--workers", 2)
    assert played["sessions"] == 40
    counted = answer("sql", f"SELECT count(*) AS n FROM sessions WHERE run = '{played['run']}'")
    assert "40" in json.dumps(counted), counted
    sheet = "who;action;to;note\r\nAsha;move;4 5;très bien\r\n"
    (folder / "table.csv").write_bytes(sheet.encode("cp1252"))
    audited = answer("audit", "rings-ambush", "table.csv")
    assert audited["state"]["characters"]["Asha"]["at"] == [4, 5]
    run(command, "export", audited["session"], "-o", "audit.jsonl", cwd=folder)
    run(command, "import", "audit.jsonl", "--store", "other", cwd=folder)
    verified = answer("verify")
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
                folder.mkdir()
                require_every_file(pip[0], folder)
                require_credits(command, folder)
                digest = use(command, folder)
                if how == "wheel":
                    playtests.add(work(command, folder))
                run(*pip, "uninstall", "--yes", "turnwright")
                print(f"{run(python, '--version').strip()}, {how}:", *digest, flush=True)
                digests.add(digest)
    if len(digests) != 1 or len(playtests) != 1:
        sys.exit("The digests differ.")


if __name__ == "__main__":
    main()
