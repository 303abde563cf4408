"""Every rule of axe holds on every page: wide and light, and on a phone and dark."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from starlette.routing import Route

from events.store import Store
from tests.turnwright.web.every_page.tours import TOURS, Visitor
from turnwright.web.app import create_app
from turnwright.web.plumbing.api import ApiRoute
from turnwright.web.plumbing.pages import templates

LOOKS = {"light": 1400, "dark": 390}
RUN_AXE = """async () => (await axe.run({ resultTypes: ["violations"] })).violations.flatMap(
    ({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`)
)"""
SETTLED = """async () => {
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    for (const each of document.getAnimations()) if (each instanceof CSSTransition) each.finish();
}"""
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


def faults_of(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    page.evaluate(SETTLED)
    too_wide = ["it is wider than the window"] if page.evaluate(OVERFLOW) > 0 else []
    return page.evaluate(RUN_AXE) + too_wide


@pytest.mark.parametrize("scheme", LOOKS)
@pytest.mark.parametrize("tour", TOURS, ids=lambda tour: tour.__name__)
def test_axe_finds_nothing(site, page, tour, scheme):
    page.set_viewport_size({"width": LOOKS[scheme], "height": 900})
    page.emulate_media(color_scheme=scheme)
    asked = []
    page.on("request", lambda request: asked.append(request.url.partition("?")[0]))
    faults = [f"{name}: {each}" for name in tour(Visitor(page, site)) for each in faults_of(page)]
    assert not faults, "\n".join(faults)
    for shown in TOURS[tour]:
        address = site.files[shown].as_uri() if shown in site.files else site.service.url + shown
        pattern = "[^/]+".join(map(re.escape, re.split("{.*?}", address)))
        assert any(re.fullmatch(pattern, each) for each in asked), f"{shown} was not shown"


def test_axe_does_find_a_fault(page):
    page.set_content('<input><p style="color: #ddd">Faint')
    assert {"label", "color-contrast"} <= {fault.split()[0] for fault in faults_of(page)}


def test_every_page_is_on_a_tour(tmp_path):
    pages = {
        route.path
        for route in create_app(Store(tmp_path)).routes
        if isinstance(route, Route) and not isinstance(route, ApiRoute) and "GET" in route.methods
    }
    texts = {
        name: templates.loader.get_source(templates, name)[0] for name in templates.list_templates()
    }
    frames = {found for text in texts.values() for found in re.findall('extends "(.*?)"', text)}
    files = {
        name
        for name, text in texts.items()
        if name not in frames and re.search('<!doctype|extends "dashboards/file.html"', text)
    }
    toured = {shown for each in TOURS.values() for shown in each}
    assert toured == (pages | files) - {"/static/plotly.min.js"}
