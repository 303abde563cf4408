"""A service whose store has something for every page, and the single files that are made of it."""

from contextlib import contextmanager
from pathlib import Path
from random import Random

from attrs import frozen

from actors.workers import Workers
from events.store import Store
from tests.campaigns import evenings
from tests.records import store_campaign
from tests.running import duel, start_playtest
from tests.turnwright.web.dashboards.stock import ordeal, play, played_by_hand
from tests.turnwright.web.service import Service, running
from turnwright.operations.experiments.compare import compare
from turnwright.operations.playtest import PlaySettings
from turnwright.operations.records.timeline import timeline
from turnwright.web.records.pages import write_timeline
from turnwright.web.reports.run_report import write_report

TOKEN = "an-operators-long-secret"
# With a rule as data, a run has the section for those too.
OWN_RULE = 'rule.keen = { on = "attack roll", when = "round == 1", do = [{ add = 1 }] }'


@frozen
class Site:
    """`runs` are ids, and `files` are paths by the template that each is made from."""

    service: Service
    runs: dict[str, str]
    files: dict[str, Path]


@contextmanager
def stocked_site(folder):
    store = Store(folder / "store")
    runs = _stock(store)
    with running(store.path, env={"TURNWRIGHT_TOKEN": TOKEN}) as service:
        service.http.headers["Authorization"] = f"Bearer {TOKEN}"
        yield Site(service, runs, _write_files(service, store, runs, folder))


def _stock(store):
    with Workers(1) as workers:
        settings = PlaySettings(store, workers, sessions=12, seed=1)
        compared = compare(settings, duel(), [("frail", duel("character.Ash.hp=1"))])
    return {
        "comparison": compared["group"],
        "day": play(store, ordeal(OWN_RULE), 4),
        "by hand": played_by_hand(store),
        "campaign": store_campaign(store, *evenings(Random(1))),
        "unfinished": start_playtest(store, duel(), sessions=2).run.id,
    }


def _write_files(service, store, runs, folder):
    report, campaign, viewer, evening = (folder / f"{number}.html" for number in range(4))
    write_report(store, runs["comparison"], report)
    write_report(store, runs["campaign"], campaign)
    viewer.write_bytes(service.http.get(f"/api/sessions/{runs['day']}-0/html").content)
    write_timeline(timeline(store, f"{runs['campaign']}-0"), evening)
    return {
        "dashboards/report.html": report,
        "dashboards/campaign/report.html": campaign,
        "viewer/standalone.html": viewer,
        "records/timeline_file.html": evening,
    }
