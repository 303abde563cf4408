"""A comparison that is stopped says so, and shows no figure that it does not have."""

from events.store import Store
from turnwright.operations.playtest import Playtest


def stop_after_the_baseline(desk, monkeypatch):
    def publish(test, segment):
        if test.run.details["variant"] != "baseline":
            raise KeyboardInterrupt
        whole(test, segment)

    whole = Playtest.publish
    with monkeypatch.context() as patch:
        patch.setattr(Playtest, "publish", publish)
        words = "compare", "duel.toml", "--vs", "character.Ash.hp=30", "-n", 6, "--workers", 1
        return desk.run(*words, status=130)[1]


def test_a_stopped_comparison_tells_how_to_see_and_finish_it(desk, monkeypatch):
    assert "turnwright comparison latest" in stop_after_the_baseline(desk, monkeypatch)
    baseline, variant = (run.id for run in Store(desk.store_path).runs())

    out, err = desk.run("comparison", "latest")
    assert "2 runs of 0 to 6 sessions" in out
    assert f"To finish {baseline} and {variant}: turnwright playtest --resume RUN" in err
    [row] = [line for line in out.splitlines() if variant in line]
    assert row.split() == ["character.Ash.hp=30", variant, "-"]
    assert f"turnwright playtest --resume {variant}" in desk.run("results", variant)[1]

    for run in baseline, variant:
        assert not desk.run("playtest", "--resume", run, "--workers", 1)[1]
    out, err = desk.run("comparison", "latest")
    assert "2 runs of 6 sessions" in out
    assert not err
