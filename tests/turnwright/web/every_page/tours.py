"""Every page, tab and dialog. A tour yields a name whenever something new is on show."""

from playwright.sync_api import expect

from tests.actors.live.test_own_dice import BRAWL
from tests.running import DUEL
from tests.turnwright.web.every_page.site import TOKEN
from tests.turnwright.web.live.clients import Table
from turnwright.operations import dashboard
from turnwright.operations.records import dashboard as campaign_dashboard

# Each tour, with the routes and the templates of single files that it shows.
TOURS = {}
GATE = """
rules = "5e"
board = { size = [8, 5], walls = [[4, 0, 4, 1]] }
team = { party = { players = true }, foes = {} }
character.Ila = { like = "guard", team = "party", at = [1, 2] }
character.Rat = { like = "rat", team = "foes", at = [2, 2] }
"""
PARRY = """
trait.parry = { on = "targeted", reaction = true, do = [{ attack = "combat", hit.damage = 1 }] }
ability.blade"""


def tour(*shown):
    return lambda walk: TOURS.setdefault(walk, shown) and walk


class Visitor:
    def __init__(self, page, site):
        self.page, self.site, self.runs = page, site, site.runs
        page.request.post(f"{site.service.url}/login", form={"token": TOKEN}, max_redirects=0)

    def open(self, address):
        self.page.goto(address if "://" in address else self.site.service.url + address)
        expect(self.page.locator(".plot:not(:has(.main-svg))")).to_have_count(0)

    def press(self, name):
        self.page.get_by_role("button", name=name).first.click()

    def see(self, selector):
        expect(self.page.locator(selector).first).to_be_visible()

    def forgive(self, status):
        self.page.problems[:] = [each for each in self.page.problems if str(status) not in each]

    def tabs(self, name, run, sections):
        """All that the run's page links to, among which must be these `sections`."""
        self.open(f"/runs/{run}")
        links = self.page.locator("nav.tabs a:not([href^='/api'])").all()
        tabs = {link.inner_text(): link.get_attribute("href") for link in links}
        assert tabs.keys() >= set(sections)
        for title, address in tabs.items():
            if not self.page.url.endswith(address):
                self.open(address)
            expect(self.page.get_by_text("Looking through the logs")).to_have_count(0)
            yield f"{name}, {title}"


@tour("/", "/new", "/sql")
def runs_and_forms(visitor):
    page = visitor.page
    visitor.open("/")
    yield "runs"
    visitor.press("Delete")
    yield "runs, deleting one"
    visitor.open("/new")
    page.get_by_label("The scenario").fill(DUEL)
    page.get_by_label("Sessions", exact=True).fill("2")
    visitor.press("Start")
    visitor.see("text=Open the playtest dashboard")
    yield "new playtest"
    visitor.open("/sql")
    page.get_by_label("Query").fill("SELECT kind, count(*) FROM events GROUP BY ALL LIMIT 5")
    page.get_by_label("Query").press("Control+Enter")
    visitor.see("main td")
    yield "SQL"


@tour("/runs/{run}", "/runs/{run}/{section}", "/runs/{run}/findings", "/runs/{run}/sessions")
def dashboards(visitor):
    sections = dict(dashboard.SECTIONS)
    comparison = sections.pop("comparison")
    yield from visitor.tabs("dashboard", visitor.runs["day"], sections.values())
    visitor.open(f"/runs/{visitor.runs['comparison']}/comparison")
    for name in ("Table", "SQL"):
        visitor.press(name)
    yield f"dashboard, {comparison}"


@tour("/runs/{run}/moments", "/runs/{run}/checks", "/runs/{run}/names", "/import")
def campaigns(visitor):
    run = visitor.runs["campaign"]
    yield from visitor.tabs("campaign", run, campaign_dashboard.SECTIONS.values())
    visitor.open(f"/runs/{run}/moments?character=Ash")
    yield "campaign, moments"
    visitor.open(f"/sessions/{run}-0?secrets=true")
    yield "campaign, an evening"
    visitor.open("/import")
    sheet = {"name": "barrow.csv", "mimeType": "text/csv", "buffer": b"Character,Natural\nAsha,12"}
    visitor.page.get_by_label("A log, or a zip").set_input_files(sheet)
    visitor.press("Import")
    visitor.see("#imported")
    yield "import"


@tour("/build", "/estimates/{page}/{index:int}")
def builder(visitor):
    page = visitor.page
    visitor.open("/build?new")
    yield "builder, start"
    file = {"name": "gate.toml", "mimeType": "text/plain", "buffer": GATE.encode()}
    page.locator("#own-files").set_input_files(file)
    visitor.see("#chances li")
    watch = page.locator("#watch").get_attribute("href")
    for tab in page.get_by_role("tab").all():
        tab.click()
        # A form is drawn only once it is opened.
        for _ in range(2):
            for fold in page.locator("#panels .fold:not([open]) > summary:visible").all()[:1]:
                fold.click()
        yield f"builder, {tab.inner_text()}"
    page.get_by_label("What to do").select_option("compare")
    page.get_by_label("New value").fill("2")
    page.get_by_label("Sessions a value").fill("1")
    visitor.press("Compare")
    visitor.see("#answer li")
    yield "builder, an answer"
    page.locator("#toml").fill(GATE.replace("like", "lik", 1))
    visitor.see("#gutter .faulty")
    yield "builder, a fault"
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#kept")).to_contain_text("Saved")
    visitor.press("Saved work")
    visitor.see("dialog li")
    yield "builder, saved work"
    visitor.open(watch)
    visitor.see(".token")
    yield "builder, watching"


@tour("/sessions/{session}", "/audit")
def viewer_and_disputes(visitor):
    page = visitor.page
    visitor.open(f"/sessions/{visitor.runs['comparison']}-0?seq=12")
    page.locator("#whatif summary").click()
    visitor.see("#picker button")
    yield "viewer"
    visitor.open(f"/sessions/{visitor.runs['by hand']}-0?seq=20")
    visitor.see(".token")
    yield "viewer, a table's log"
    visitor.open("/audit")
    page.locator("#settle [type=checkbox]").first.check()
    visitor.press("Settle it")
    visitor.see("#ruling")
    yield "dispute"


@tour("/tables", "/tables/{session}")
def live_table(visitor):
    page = visitor.page
    text = BRAWL.replace("ability.blade", PARRY, 1) + '\ntraits = ["parry"]\n'
    seats = {"red": "person", "blue": "person"}
    table = Table(visitor.site.service, text=text, seats=seats, typed_dice=True)
    visitor.open("/tables")
    visitor.see("[data-seat]")
    visitor.press("Open the table")
    visitor.see("#links")
    yield "lobby"

    def sit(token):
        page.goto("about:blank")
        visitor.open(f"/tables/{table.session}#{token}")
        visitor.see(".token")

    sit(table.gm)
    yield "table, GM"
    page.context.clear_cookies()
    sit(table.seats["red"])
    page.locator(".token[data-name=Rex]").click()
    visitor.see("#verdict li")
    yield "table, player"
    visitor.press("Confirm")
    sit(table.seats["blue"])
    page.get_by_label("I roll my own dice").check()
    visitor.see("#offer")
    yield "table, a reaction"
    visitor.press("Parry")
    visitor.see("#dice")
    yield "table, own dice"


@tour(
    *("dashboards/report.html", "dashboards/campaign/report.html"),
    *("viewer/standalone.html", "records/timeline_file.html"),
)
def single_files(visitor):
    for template, path in visitor.site.files.items():
        visitor.open(path.as_uri())
        if "standalone" in template:
            visitor.see(".token")
        yield f"file, {template}"


@tour("/login")
def errors(visitor):
    visitor.open("/runs/nothing")
    visitor.forgive(404)
    yield "error"
    visitor.page.context.clear_cookies()
    visitor.open("/login")
    yield "signing in"
