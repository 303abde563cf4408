"""A session depends on the scenario, the run's seed and its index, and on nothing else."""

import json

from actors.workers import Workers
from engine.dice import session_seed
from engine.scenario.load import load
from tests.running import anonymous, batch_of, output_of, python, receipts
from tests.several_commands import in_one_process
from tests.support import play_session


def test_the_number_of_workers_changes_nothing(desk):
    words = "playtest", "rings-mirror", "-n", 9, "--seed", 3, "--workers"
    found = [anonymous(desk.json(*words, workers)) for workers in (1, 2, 7)]
    assert found[0] == found[1] == found[2]
    assert found[0]["sessions"] == 9


def test_the_order_of_sets_changes_nothing(desk):
    scenarios = ["caravan"], ["rings-ambush"], ["rings-mirror", "--policy", "red=random"]
    playtests = [["playtest", *each, "-n", 3, "--seed", 3, "--workers", 1] for each in scenarios]

    def digests(hash_seed):
        with python(*in_one_process(playtests), cwd=desk.folder, PYTHONHASHSEED=hash_seed) as run:
            return [each["digest"] for each in json.loads(output_of(run)[0])]

    assert digests("1") == digests("2")


def test_neighbouring_seeds_share_no_session():
    rules = load("rings-mirror")
    # Receipts would differ for the seed in the header alone, so compare what happened.
    stories = [
        tuple(play_session(rules, seed, index).log().lines)
        for seed in range(3)
        for index in range(6)
    ]
    assert len(set(stories)) == 18
    assert len({session_seed(seed, index) for seed in range(3) for index in range(9999)}) == 29997


def test_a_session_alone_is_the_one_in_a_batch():
    with Workers(1) as workers:
        in_batch = receipts(workers.play([batch_of(load("rings-mirror"), range(33), seed=4)]))
    assert play_session(load("rings-mirror"), 4, 31).log().receipt == in_batch[31]
