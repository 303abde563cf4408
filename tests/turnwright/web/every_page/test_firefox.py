"""Each kind of single file is drawn in Firefox, with no network. Playwright cannot drive it."""

import shutil

import pytest
from marionette_driver import By, Wait
from marionette_driver.marionette import Marionette

from tests.running import PATIENCE_SECONDS

# Marionette itself needs loopback, so Firefox is not put into its offline mode. Instead no name
# is looked up, and the test checks that nothing is asked for.
NO_NETWORK = {"network.dns.disabled": True}
WITH_MARKS = ".plot:has(.trace, .heatmaplayer image)"
FETCHED = 'return performance.getEntriesByType("resource").map((each) => each.name)'


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if not path:
        pytest.skip("These tests need Firefox on PATH")
    folder = tmp_path_factory.mktemp("firefox")
    files = {"workspace": str(folder), "gecko_log": str(folder / "firefox.log")}
    driver = Marionette(bin=path, port=0, app="fxdesktop", headless=True, prefs=NO_NETWORK, **files)
    try:
        driver.start_session()
        yield driver
    finally:
        driver.cleanup()


def drawn(firefox, selector):
    """It waits until one of these takes up room."""
    asked = """return [...document.querySelectorAll(arguments[0])]
        .some((each) => each.getBoundingClientRect().width > 0)"""
    Wait(firefox, PATIENCE_SECONDS).until(
        lambda _: firefox.execute_script(asked, [selector]), message=selector
    )


def show(firefox, path):
    firefox.navigate(path.as_uri())
    plots = firefox.find_elements(By.CSS_SELECTOR, ".plot")
    Wait(firefox, PATIENCE_SECONDS).until(
        lambda _: len(firefox.find_elements(By.CSS_SELECTOR, WITH_MARKS)) == len(plots),
        message="Not every chart was drawn",
    )
    assert not [each for each in firefox.execute_script(FETCHED) if each.startswith("http")]
    return plots


def watch_to_the_end(firefox):
    drawn(firefox, "#board .token")
    moment = firefox.find_element(By.ID, "moment")
    start = moment.text
    firefox.find_element(By.CSS_SELECTOR, "[data-go=end]").click()
    Wait(firefox, PATIENCE_SECONDS).until(lambda _: moment.text != start)
    drawn(firefox, "#story li")


def test_a_runs_report_draws_its_charts_and_plays_a_session(firefox, site):
    assert len(show(firefox, site.files["dashboards/report.html"])) > 5
    drawn(firefox, ".bars .point path")
    firefox.find_element(By.CSS_SELECTOR, "#sessions td a").click()
    drawn(firefox, "iframe")
    firefox.switch_to_frame(firefox.find_element(By.TAG_NAME, "iframe"))
    watch_to_the_end(firefox)


def test_a_campaigns_report_draws_its_charts_and_opens_its_timeline(firefox, site):
    assert len(show(firefox, site.files["dashboards/campaign/report.html"])) > 5
    drawn(firefox, ".bars .point path")
    firefox.find_element(By.CSS_SELECTOR, "#evenings-evenings td a").click()
    drawn(firefox, "#sheet li")


def test_a_saved_replay_plays(firefox, site):
    show(firefox, site.files["viewer/standalone.html"])
    watch_to_the_end(firefox)


def test_a_saved_evening_is_told(firefox, site):
    show(firefox, site.files["records/timeline_file.html"])
    drawn(firefox, "#at-1")
