"""A small experiment of each kind, and a way to stop one."""

import json

from turnwright.operations.playtest import Playtest

KINDS = {
    "compare": ["compare", "--vs", "character.Ash.hp=30"],
    "sweep": ["sweep", "--vary", "character.Ash.hp=1,30"],
    "tune": ["tune", "--vary", "character.Ash.hp=1..3", "--target", 0.6],
    "tournament": ["tournament", "greedy", "random"],
}


def stop(desk, monkeypatch, words, *, after, sessions=12):
    """Plays until `after` segments are stored, or if that is None to the end.

    Gives how many were, and any JSON that was printed.
    """
    published, whole = [], Playtest.publish

    def publish(test, segment):
        if len(published) == after:
            raise KeyboardInterrupt
        published.append(whole(test, segment))

    with monkeypatch.context() as patch:
        patch.setattr(Playtest, "publish", publish)
        options = "-n", sessions, "--seed", 3, "--workers", 1, "--fresh", "--json"
        status = 0 if after is None else 130
        out, _ = desk.run(words[0], "duel.toml", *words[1:], *options, status=status)
    return len(published), out


def anonymous(found):
    """An experiment's JSON, with its runs' ids replaced by their places."""
    fresh = found.get("tuning", {}).get("confirmation")
    text = json.dumps(found)
    for place, run in enumerate(filter(None, [found["baseline"], *found["variants"], fresh])):
        text = text.replace(f'"{run["run"]}"', f'"{place}"').replace(
            f'"{run["run"]}-', f'"{place}-'
        )
    return json.loads(text)
