import re

from playwright.sync_api import expect

from engine.scenario.load import load_text
from events.store import Store
from tests.running import DUEL
from tests.turnwright.web.dashboards.stock import MARKUP, odd_duel, play


def click_first_bar(page, chart):
    bar = page.locator(f"#{chart} .bars .point path").first
    bar.scroll_into_view_if_needed()
    # Plotly listens on a layer above the bars.
    bar.hover(force=True)
    expect(page.locator(f"#{chart} .hovertext")).to_be_visible()
    bar.click(force=True)


def test_from_a_new_playtest_through_a_chart_to_an_explanation(own_service, page):
    page.goto(own_service.url)
    page.get_by_role("link", name="Start a playtest").click()
    scenario = page.get_by_label("The scenario")
    expect(scenario).to_have_value(re.compile("team.red"))
    scenario.fill(DUEL.replace("hp = 6", "hpp = 6", 1))
    page.get_by_label("Sessions", exact=True).fill("20")
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_role("alert")).to_contain_text("Did you mean 'hp'?")
    assert "status of 400" in page.problems.pop()

    scenario.fill(DUEL)
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_role("status")).to_have_text("Done: 20 of 20 sessions")
    page.get_by_role("link", name="Open the playtest dashboard").click()
    expect(page.locator("#findings")).to_contain_text("The longest session")
    page.get_by_label("Character").select_option("Birch")
    page.get_by_role("button", name="Show").click()
    expect(page).to_have_url(re.compile("character=Birch"))
    page.get_by_role("link", name="Damage").click()
    click_first_bar(page, "damage-dealt")
    expect(page.locator("h3")).to_contain_text("that have “damage” events by Birch")
    page.locator("tbody a").first.click()
    expect(page.locator("#explanation")).to_contain_text("Birch attacks Ash")
    expect(page.locator("#explanation")).to_contain_text("The pool is 3 dice")


def test_a_phone_and_a_keyboard_reach_a_charts_table_and_sql(service, page):
    run = play(Store(service.store), odd_duel(), 12)
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"{service.url}/runs/{run}/damage")
    chart = page.locator("#damage-dealt")
    expect(chart.locator(".ytick").first).to_have_text(MARKUP)
    for key in ("Table", "SQL"):
        chart.get_by_role("button", name=key).press("Enter")
    expect(chart.get_by_role("cell").first).to_have_text(MARKUP)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    chart.get_by_role("link", name="Open in the SQL console").press("Enter")
    expect(page.get_by_label("Query")).to_have_value(re.compile("kind = 'damage'"))
    page.get_by_label("Query").press("Control+Enter")
    expect(page.get_by_role("cell").first).to_have_text(MARKUP)


def test_choosing_another_run_keeps_the_section_only_if_that_run_has_it(service, page):
    store = Store(service.store)
    rule = 'rule.keen = { on = "attack roll", do = [{ add = 1 }] }\n'
    plain, ruled = (play(store, load_text(text, "duel"), 1) for text in (DUEL, rule + DUEL))
    for section, kept in ("rules", ""), ("damage", "/damage"):
        page.goto(f"{service.url}/runs/{ruled}/{section}")
        page.locator("#run").select_option(plain)
        page.get_by_role("button", name="Show").click()
        expect(page).to_have_url(f"{service.url}/runs/{plain}{kept}")


def test_the_report_opens_with_no_server(stock, runs, page, desk):
    desk.run("report", runs["odd"], "-o", "out.html", "--store", stock[0].path)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((desk.folder / "out.html").as_uri())
    expect(page.locator(".plot:has(svg)")).to_have_count(page.locator(".plot").count())
    with page.expect_download() as saving:
        page.locator("#damage-dealt").get_by_role("link", name="CSV").click()
    assert MARKUP in saving.value.path().read_text(encoding="utf-8")
    click_first_bar(page, "damage-dealt")
    explanation = page.frame_locator("iframe").locator("#explanation")
    expect(explanation).to_contain_text(f"{MARKUP} attacks")
    page.get_by_role("button", name="Back to the report").click()
    expect(page.locator("iframe")).to_have_count(0)
    assert not [address for address in requests if address.startswith("http")]
