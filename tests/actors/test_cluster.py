"""A real Dask scheduler and worker processes, all on loopback."""

import json
import shutil
import socket
import sys
from contextlib import ExitStack, contextmanager

import psutil
import pytest

from actors.workers import Workers, cluster
from events.errors import TurnwrightError
from events.store import Store
from tests.running import (
    DUEL,
    ROOT,
    anonymous,
    batch_of,
    duel,
    has_ended,
    output_of,
    playtest_words,
    python,
    wait_for,
)

distributed = pytest.importorskip("distributed")

# Without its dashboard, each process still has a small HTTP server.
LOOPBACK = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"


def dask(program, *arguments, folder, product=ROOT):
    return python(
        *("-P", "-m", f"distributed.cli.dask_{program}", *arguments, *LOOPBACK),
        cwd=folder,
        PYTHONPATH=str(product),
        DASK_LOGGING__DISTRIBUTED="critical",
        DASK_TEMPORARY_DIRECTORY=str(folder),
    )


class Farm:
    def __init__(self, folder, stack):
        self.folder, self.stack, card = folder, stack, folder / "scheduler.json"
        self.scheduler = stack.enter_context(
            dask("scheduler", "--port", 0, "--scheduler-file", card, folder=folder)
        )
        wait_for(lambda: card.exists() and card.read_text().endswith("}"), self.scheduler)
        self.address = json.loads(card.read_text())["address"]
        self.client = stack.enter_context(distributed.Client(self.address, set_as_default=False))

    @contextmanager
    def worker(self, product=ROOT):
        before = set(self.client.nthreads())
        options = self.address, "--nthreads", 1, "--no-nanny"
        with dask("worker", *options, folder=self.folder, product=product) as process:
            added = wait_for(lambda: set(self.client.nthreads()) - before, process)
            yield process
        wait_for(lambda: added.isdisjoint(self.client.nthreads()))


@pytest.fixture(scope="module")
def farm(tmp_path_factory):
    with ExitStack() as stack:
        yield Farm(tmp_path_factory.mktemp("cluster"), stack)


def test_the_digest_is_the_local_one_even_if_a_worker_is_killed(farm, desk):
    words = *playtest_words(30), "--policy", "red=bots.py:Slow", "--json"
    with farm.worker() as doomed, farm.worker() as survivor:
        local = desk.playtest(20)
        remote = desk.json(*playtest_words(20), "--cluster", farm.address)
        assert anonymous(remote) == anonymous(local)

        with desk.start(*words, "--cluster", farm.address) as command:
            wait_for(lambda: sum(map(bool, farm.client.processing().values())) == 2, command)
            children = psutil.Process(doomed.pid).children()
            doomed.kill()
            out, err = command.communicate()
        assert command.returncode == 0, err
        assert children
        wait_for(lambda: all(map(has_ended, children)))
        for process in (farm.scheduler, survivor):
            sockets = psutil.Process(process.pid).net_connections()
            assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}

        # A stuck bot holds up no thread of the cluster.
        stuck = "--policy", "red=bots.py:Loops", "--time-limit", 1.5
        _, err = desk.run(*playtest_words(500), *stuck, "--cluster", farm.address, status=2)
        assert "in the turn of Ash (policy 'bots.py:Loops')" in err

    found = json.loads(out)
    assert anonymous(found) == anonymous(desk.json(*words[:-1], "--workers", 2))
    assert [each.index for each in Store(desk.store_path).summaries(found["run"])] == [*range(30)]
    # The workers wrote nothing where they ran.
    assert not list(farm.folder.rglob("*.parquet"))


OWN_FILES = {
    "house.toml": """
rules = "5e"
use = ["packs/toads.toml"]
options.core.round_cap = 2
board.size = [6, 3]
team = { party = { players = true }, foes = {} }
character.Fighter = { team = "party", like = "fighter 2", at = [1, 1] }
character.Toad = { team = "foes", like = "toad king", at = [2, 1] }
""",
    "packs/toads.toml": """
use = ["fury.toml"]
creature."toad king" = { like = "goblin warrior", hp = 30 }
""",
    "packs/fury.toml": 'rule.fury = { on = "dealing damage", do = [{ add = 1 }] }',
    "brawl.toml": """
rules = "packs/fists.toml"
board.size = [4, 1]
team = { red = {}, blue = {} }
character.Ash = { team = "red", at = [1, 0], hp = 6, abilities = ["punch"] }
character.Birch = { team = "blue", at = [2, 0], hp = 6, abilities = ["punch"] }
""",
    "packs/fists.toml": """
game = { name = "fists", actions = 1, defence = 10 }
ability.punch = { attack = "2", damage = "1d4" }
""",
    "duel.toml": DUEL,
    "keen.py": """
from turnwright.rules import RINGS, Mechanic, Rule

def keen(state, attacker, pool):
    pool.terms.append(("keen", 2))

KEEN = RINGS.plus("keen", Mechanic(rules=(Rule("keen.dice", "house", "More."),), modify_roll=keen))
""",
}


@pytest.fixture(scope="class")
def bare_worker(farm, tmp_path_factory):
    """It has Turnwright's code, and none of the bundled games' files or libraries."""
    product = tmp_path_factory.mktemp("bare")
    for package in ("events", "engine", "actors", "analytics", "turnwright"):
        shutil.copytree(ROOT / package, product / package, ignore=shutil.ignore_patterns("*.toml"))
    with farm.worker(product):
        yield


@pytest.mark.usefixtures("bare_worker")
class TestWithNoSharedDisk:
    @pytest.fixture
    def own(self, desk, monkeypatch):
        monkeypatch.setenv("TURNWRIGHT_RULES", "")
        for name, text in OWN_FILES.items():
            (desk.folder / "own" / name).parent.mkdir(exist_ok=True)
            (desk.folder / "own" / name).write_text(text)
        return desk.folder / "own"

    @pytest.mark.parametrize(
        "scenario",
        ["own/house.toml", "own/brawl.toml", "own/duel.toml --rules own/keen.py"],
        ids=["rule files and the library", "a game file", "a ruleset in one file"],
    )
    def test_a_users_files_go_with_the_batches(self, farm, desk, own, monkeypatch, scenario):
        words = "playtest", *scenario.split(), "-n", 3, "--seed", 5
        local, submit = desk.json(*words, "--workers", 1), cluster.Cluster.submit

        def submit_with_the_files_gone(self, batch):
            shutil.rmtree(own, ignore_errors=True)
            return submit(self, batch)

        monkeypatch.setattr(cluster.Cluster, "submit", submit_with_the_files_gone)
        assert desk.json(*words, "--cluster", farm.address)["digest"] == local["digest"]
        assert not own.exists()

    def test_an_edited_ruleset_takes_the_place_of_the_last(self, farm, desk, own):
        def digest(*where):
            words = *playtest_words(3), "--rules", "own/keen.py", "--json", *where
            with desk.start(*words) as command:
                return json.loads(output_of(command)[0])["digest"]

        before = digest("--cluster", farm.address)
        (own / "keen.py").write_text(OWN_FILES["keen.py"].replace("2", "5"))
        assert digest("--cluster", farm.address) == digest("--workers", 1) != before


def test_a_worker_with_other_code_is_refused_whenever_it_joins(farm, desk):
    other = desk.folder / "other"
    for package in ("events", "engine", "actors"):
        shutil.copytree(ROOT / package, other / package)
    with (other / "engine" / "dice.py").open("a") as file:
        file.write("# The version number is the same.\n")

    with Workers(cluster=farm.address) as workers, farm.worker(other):
        with pytest.raises(TurnwrightError, match="A worker that joined is refused"):
            next(workers.play([batch_of(duel(), range(3))]))
        _, err = desk.run(*playtest_words(3), "--cluster", farm.address, status=2)
    assert "The worker tcp://127.0.0.1" in err
    assert desk.json("runs") == []


def test_a_worker_without_turnwright_can_still_say_so(tmp_path):
    import cloudpickle

    (tmp_path / "task").write_bytes(cloudpickle.dumps(cluster._portable_task()))
    program = """import pickle, sys
sys.modules.update(dict.fromkeys(["events", "engine", "actors"]))
print(pickle.load(open("task", "rb"))("1.0", b"an order"))"""
    with python("-c", program, cwd=tmp_path) as worker:
        assert output_of(worker) == ("missing\n", "")


def test_a_cluster_without_workers_is_not_waited_for_without_end(farm, desk, monkeypatch):
    monkeypatch.setattr(cluster, "EMPTY_SECONDS", 0.3)
    _, err = desk.run(*playtest_words(3), "--cluster", farm.address, status=2)
    assert "has had no workers" in err
    assert "--resume" in err


def test_losing_the_scheduler_is_a_message(desk, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 2)
    with ExitStack() as stack:
        farm = Farm(desk.folder, stack)
        farm.client.close()
        with Workers(cluster=farm.address) as workers:
            farm.scheduler.kill()
            with pytest.raises(TurnwrightError, match="No Dask scheduler answers"):
                next(workers.play([batch_of(duel(), range(3))]))


def test_an_address_that_does_not_answer_leaves_no_run(desk, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for address in (f"127.0.0.1:{deaf.getsockname()[1]}", "pigeon://127.0.0.1:1", " "):
            _, err = desk.run(*playtest_words(3), "--cluster", address, status=2)
            assert "scheduler" in err
    assert desk.json("runs") == []


def test_without_dask_it_says_what_to_install(desk, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    _, err = desk.run(*playtest_words(3), "--cluster", "never-used", status=2)
    assert "pip install 'turnwright[cluster]'" in err
