"""One team at each level of play, against the same opponents and on the same dice."""

from analytics.charts.labels import team_in_words
from analytics.comparisons.verdict import Json, largest_change, points
from analytics.database import Database
from analytics.results.fights import length_results
from engine.words import listed

# From the most careless. Each is a policy, and its run's label.
LEVELS = ("novice", "greedy", "search")
BASELINE = "greedy"
# Changes in wins that are surely smaller than this are little difference.
LITTLE = 0.1


def levels(database: Database, found: Json) -> list[Json]:
    """Those that have a session. `found` has the baseline and the variants of `summary`."""
    team, runs = found["team"], filter(None, [found["baseline"], *found["variants"]])
    return [
        {
            "policy": run["label"],
            "run": run["run"],
            "sessions": run["sessions"],
            **run["teams"][team],
            "rounds": length_results(database, run["run"])["mean"],
            "against_greedy": run["difference"][team] if run.get("pairs") else None,
        }
        for run in sorted(runs, key=lambda run: LEVELS.index(run["label"]))
        if run["sessions"]
    ]


def difficulty_verdict(levels: list[Json], team: str) -> str:
    rates = listed(f"{level['rate']:.0%} as {level['policy']}" for level in levels)
    changes = {each["policy"]: each["against_greedy"] for each in levels if each["against_greedy"]}
    sentences = [f"Wins for {team_in_words(team)} are {rates}."]
    sentences += (_against_greedy(policy, change) for policy, change in changes.items())
    return " ".join([*sentences, _moral(changes)] if changes else sentences)


def _against_greedy(policy: str, change: Json) -> str:
    if change["within_chance"]:
        return f"The gap from greedy to {policy} is within chance: {points(change)}."
    way = "better" if change["mean"] > 0 else "worse"
    return f"{policy.capitalize()} does {way} than greedy: {points(change)}."


def _moral(changes: dict[str, Json]) -> str:
    # Whether the more careful of the two did better, wherever they differ beyond chance.
    pays = [
        (change["mean"] > 0) == (LEVELS.index(policy) > LEVELS.index(BASELINE))
        for policy, change in changes.items()
        if not change["within_chance"]
    ]
    if not all(pays):
        return "So a more careful policy misjudges something here, and its rate is too low a guide."
    if max(map(largest_change, changes.values())) <= LITTLE:
        return f"So the level of play moves the result by {100 * LITTLE:.0f} points at most."
    if pays:
        return "So how hard this is depends on how well it is played."
    return "It takes more sessions to tell whether the level of play matters."
