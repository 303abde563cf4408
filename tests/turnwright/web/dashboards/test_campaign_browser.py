import re
from random import Random

import pytest
from playwright.sync_api import expect

from events.store import Store
from tests.campaigns import MARKUP, SPY, evenings
from tests.records import store_campaign
from tests.turnwright.web.dashboards.test_browser import click_first_bar
from turnwright.web.reports.run_report import write_report


@pytest.fixture(scope="module")
def store(service):
    return Store(service.store)


@pytest.fixture(scope="module")
def run(store):
    return store_campaign(store, *evenings(Random(1)), name="evenings")


def test_on_a_phone_a_bar_leads_to_the_timeline_and_secrets_have_a_switch(service, run, page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"{service.url}/runs/{run}")
    expect(page.get_by_role("row", name="Jinx Yes: unlucky")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(page.locator("body")).not_to_contain_text(SPY)
    page.get_by_role("link", name="Show secrets").click()
    expect(page.get_by_role("status")).to_contain_text("For the GM's eyes only")
    page.get_by_label("Who").select_option(MARKUP)
    page.get_by_role("button", name="Show").click()
    page.get_by_role("link", name="Damage", exact=True).click()
    expect(page.locator("#damage-dealt .ytick")).to_have_text([MARKUP])
    click_first_bar(page, "damage-dealt")
    expect(page.locator("h3")).to_contain_text(f"blows by {MARKUP}")
    page.locator(".told a").last.click()
    expect(page).to_have_url(re.compile("secrets=true"))
    expect(page.locator(":target")).to_contain_text(f"damage from {MARKUP}")


def test_a_reports_bar_leads_to_the_timeline_in_the_file(store, run, page, tmp_path):
    write_report(store, run, tmp_path / "report.html")
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.locator(".plot .main-svg").last).to_be_attached()
    expect(page.locator(".plot:not(:has(.main-svg))")).to_have_count(0)
    click_first_bar(page, "attacks-hit-rates")
    expect(page.locator("#sheet h2")).to_contain_text("attacks with an outcome by Ash")
    attacks = page.locator("#sheet a")
    assert page.locator("#sheet h2").inner_text().startswith(f"{attacks.count()} ")
    words = attacks.last.inner_text()
    attacks.last.click()
    expect(page.locator("#sheet h2")).to_have_text("2024-03-15")
    expect(page.locator("#sheet [aria-current]")).to_have_text(words)
    expect(page.locator("#sheet [aria-current]")).to_be_in_viewport()
    expect(page.locator("#sheet")).to_contain_text(MARKUP)
    page.get_by_role("button", name="Back to the report").click()
    expect(page.locator("#sheet")).to_be_hidden()
