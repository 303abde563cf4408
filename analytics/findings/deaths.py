"""Wins that cost the players a character, which a win rate does not show."""

from collections.abc import Iterator

from analytics.findings.inquiry import Finding, Inquiry, weight
from engine.words import counted


def find(inquiry: Inquiry) -> Iterator[Finding]:
    teams = inquiry.rules.scenario.team
    heroes = {
        name: sheet.team
        for name, sheet in inquiry.rules.sheets.items()
        if teams[sheet.team].players and sheet.arrives != "summoned"
    }
    if not heroes:
        return
    [row], sql = inquiry.ask("deaths", names=[*heroes], teams=[*heroes.values()])
    if not row["costly"]:
        return
    share = row["costly"] / row["wins"]
    yield Finding(
        kind="deaths",
        title=f"{f'{share:.0%}' if share >= 0.01 else 'Under 1%'} of the players' wins cost a life",
        text=f"In {row['costly']:,} of {counted(row['wins'], 'win')} one of their characters is "
        f"dead at the end, and in the worst {counted(row['most'], 'is', 'are')}. "
        f"Nobody dies more often than {row['name']}, who is dead in {row['times']:,} of them."
        f"{inquiry.scope}",
        weight=weight(0.3, share),
        session=row["session"],
        sql=sql,
        evidence=row,
    )
