"""What a group wants first from a report: who fought, and the chance that one of them dies."""

from attrs import evolve

from analytics.charts.chart import Fact
from analytics.charts.labels import team_in_words
from analytics.results.risk import risk_results
from engine.kernel.rulebook import Rulebook
from engine.registry import Encounter
from turnwright.operations.dashboard import Dashboard, Headline

_MOST_NAMED = 12


def roster(rules: Rulebook) -> dict[str, str]:
    """Each team's members in words, with copies counted and not named."""
    members: dict[str, list[str]] = {}
    for name, sheet in rules.scenario.character.items():
        if sheet.arrives == "summoned":
            continue
        copies = rules.scenario.copies(name)
        count = f" \N{MULTIPLICATION SIGN} {len(copies)}" if copies[1:] else ""
        like = f"{sheet.like}, " if sheet.like and sheet.like.casefold() != name.casefold() else ""
        words = f"{name}{count} ({like}{rules.sheets[copies[0]].hp} HP)"
        members.setdefault(team_in_words(sheet.team), []).append(words)
    return {team: _shortened(each) for team, each in members.items()}


def headline_with_deaths(board: Dashboard) -> Headline:
    """A team of players has its chance of a death after the first figure."""
    headline, source = board.headline(), board.source
    if not (headline.figures and source.rules and board.run and board.run.source == "playtest"):
        return headline
    deaths = []
    for team in source.rules.players:
        found = risk_results(source.database, source.run, source.rules, team, Encounter.SLOT)
        rate, low, high = (f"{found['death'][key]:.1%}" for key in ("rate", "low", "high"))
        note = f"likely {low} to {high}, counting a total loss as one"
        deaths.append(Fact(f"A death in {team_in_words(team)}", rate, note))
    return evolve(headline, figures=[headline.figures[0], *deaths, *headline.figures[1:]])


def _shortened(members: list[str]) -> str:
    more = [f"and {len(members) - _MOST_NAMED} more"] if members[_MOST_NAMED:] else []
    return ", ".join([*members[:_MOST_NAMED], *more])
