"""The commands that the README and the manual show do run, and their links lead somewhere.

Pages whose output is checked as well have tests of their own: the worked dispute, the study, the
Python page and the guide to adding a game.
"""

import re
import shlex

import pytest
import typer

from tests.running import ROOT
from turnwright.cli import app

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
PLAYING = ("playtest", "compare", "sweep", "tune", "tournament", "difficulty")


def commands_of(page):
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)
    lines = "".join(blocks).replace("\\\n", "").splitlines()
    return [
        shlex.split(line, comments=True)[1:] for line in lines if line.startswith("turnwright ")
    ]


def briefly(words):
    """The same command on two sessions, and with a search that hardly thinks."""
    words = [re.sub(r"\bsearch$", "search:100", word) for word in words]
    if {"--settle", "--worth"} & {*words}:
        return [*words, "-n", 2, "--workers", 1]
    if "--resume" in words or words[0] not in (*PLAYING, "encounter"):
        return words
    words += ["--seed", 1] * ("--seed" not in words)
    if words[0] == "encounter":
        # These fights are slow. A search is over soonest for a party that always loses.
        less = "--party=commoner" if "--risk" in words else "--set=options.core.round_cap=1"
        return [*words, less, "--no-careless", "-n", 1, "--workers", 1]
    return [*words, "-n", 2, "--workers", 1]


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if commands_of(page) and page.name != "new-ruleset.md"],
    ids=lambda page: page.stem,
)
def test_its_commands_run(desk, page):
    (desk.folder / "my_bot.py").write_bytes((ROOT / "examples" / "my_bot.py").read_bytes())
    # A file that a page prints has its name as its first line.
    for text, name in re.findall(
        r"^```toml\n(# (\S+\.toml)\n.*?)^```", page.read_text("utf-8"), re.S | re.M
    ):
        (desk.folder / name).write_text(text, encoding="utf-8")
    for name, text in re.findall(
        r"as `(\S+\.csv)`:\n\n```csv\n(.*?)^```", page.read_text("utf-8"), re.S | re.M
    ):
        (desk.folder / name).write_text(text, encoding="utf-8")
    desk.run("new", "my-other-fight")
    desk.run(*briefly(["playtest", "rings-ambush"]))
    for words in commands_of(page):
        if words[0] == "serve":
            # It never returns, so only its options are tried.
            typer.main.get_command(app).commands["serve"].make_context("serve", words[1:])
        else:
            # Each table log that the manual audits has a violation to find.
            assert desk.run(*briefly(words), status=int(words[0] == "audit"))[0], words


def prose_of(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.S | re.M)


def links_of(page):
    """Each link within the project, as its file and its anchor."""
    links = re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", prose_of(page))
    return [((page.parent / file).resolve() if file else page, anchor) for file, anchor in links]


def anchors_of(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", prose_of(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_its_links_lead_somewhere(page):
    for file, anchor in links_of(page):
        assert file.exists()
        assert not anchor or anchor in anchors_of(file), file.name


def test_the_readme_leads_to_every_page():
    readme, *others = PAGES
    assert set(others) - {file for file, _ in links_of(readme)} == set()
