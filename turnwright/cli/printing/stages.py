"""The results of a scenario with stages: how far the party gets, its rests and its rewards."""

from typing import Any

from analytics.comparisons.verdict import percent
from engine.words import listed, spaced
from turnwright.cli.output import heading, say, show_table


def show_stages(campaign: dict[str, Any], sessions: int) -> None:
    has_energy = any(stage["energy_share"] is not None for stage in campaign["stages"])
    held = ("HP", "Energy") if has_energy else ("HP",)
    heading(f"Stage by stage ({listed(held)} as it begins, counting the dead)")
    rows = []
    for stage in campaign["stages"]:
        reached, outcome = stage["reached"], ""
        if stage["what"] == "fight":
            outcome = f"lost {percent(stage['lost'] / reached, 0)}"
            outcome += f", drawn {percent(stage['drawn'] / reached, 0)}" if stage["drawn"] else ""
            outcome += f", {_decimal(stage['rounds'])} rounds"
        elif stage["what"] in ("offer", "short", "long"):
            outcome = f"taken {percent(stage['rested'] / reached, 0)}"
        shares = (reached / sessions, stage["hp_share"], stage["energy_share"])[: 1 + len(held)]
        rows.append(
            (f"{stage['stage']:>2} {stage['title']}", *(percent(s, 0) for s in shares), outcome)
        )
    show_table(("Stage", "Reached", *held, "Outcome"), rows)

    # Where a rest offers nothing itself, what the game's rules make of it shows in the stages.
    if rests := [r for r in campaign["rests"] if has_energy or r["hp_gained"] + r["hp_wasted"]]:
        heading("What a rest gives each member, and what their maximum wastes")
        headers = ["Rest", *(word for name in held for word in (name, "wasted"))]
        show_table(headers, (_rest_row(rest)[: len(headers)] for rest in rests))
        if any(0 < rest["energy_rests"] < rest["member_rests"] for rest in campaign["rests"]):
            say("Energy is averaged over the members who have it.")
    if campaign["rewards"]:
        heading("Rewards for the whole party, in an average session")
        say(
            ", ".join(
                f"{name} {amount / sessions:.1f}" for name, amount in campaign["rewards"].items()
            )
        )
        bought: dict[str, list[str]] = {}
        for purchase in campaign["purchases"]:
            times = f"{spaced(purchase['bought'])} {purchase['times'] / sessions:.1f}"
            bought.setdefault(purchase["name"], []).append(times)
        for name, purchases in bought.items():
            say(f"{name} buys {', '.join(purchases)}")

    if campaign["rhythm"]:
        _show_rhythm(**campaign["rhythm"])


def _show_rhythm(measured: dict[str, float], benchmark: dict[str, str]) -> None:
    heading("A day, beside Aubaine's own benchmark (aubaine.rhythm)")
    labels = {
        "fights": "Fights",
        "short_rests": "Short Rests",
        "energy_available": "Energy available, times the maximum",
        "energy_spent": "Energy spent, times the maximum",
    }
    show_table(
        ("Between Long Rests", "Measured", "Benchmark"),
        ((label, _decimal(measured[key]), benchmark.get(key)) for key, label in labels.items()),
    )


def _rest_row(rest: dict[str, Any]) -> list[str]:
    means = (
        rest[f"{resource}_{part}"] / rest[count] if rest[count] else None
        for resource, count in (("hp", "member_rests"), ("energy", "energy_rests"))
        for part in ("gained", "wasted")
    )
    return [rest["length"], *map(_decimal, means)]


def _decimal(value: float | None) -> str:
    return "-" if value is None else f"{value:.1f}"
