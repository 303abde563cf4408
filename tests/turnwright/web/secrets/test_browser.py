"""What the browser shows, fetches and saves under "See it as"."""

import re

from playwright.sync_api import expect

from tests.turnwright.web.secrets.marks import leaks, marks_in
from turnwright.web.viewer.standalone import write_standalone

FILM = re.compile(r"/film\?")


def see_it_as(page, viewer):
    page.get_by_label("See it as").select_option(viewer)
    expect(page.locator("#roster")).to_contain_text("Sentry HP hidden")


def links(page):
    return [link.get_attribute("href") for link in page.locator("#session a").all()]


def test_a_view_keeps_nothing_of_the_gms_and_fetches_nothing_secret(service, sessions, page):
    page.goto(f"{service.url}/sessions/{sessions['audit']}?turn=1")
    expect(page.locator("#violations")).to_contain_text("Zebra King")
    see_it_as(page, "Asha")
    fetched = []
    page.on("request", lambda request: "/static/" in request.url or fetched.append(request.url))
    page.reload()
    expect(page.locator("#stage")).to_be_visible()
    shown = {}
    for button in page.locator("#marks .violation").all():
        line = button.get_attribute("title").split()[1]
        button.dispatch_event("click")
        expect(page.locator("#explanation .tags")).to_contain_text(f"Line {line}")
        shown[line] = page.content()
    assert len(shown) > 5
    expect(page.locator("#violations")).to_contain_text("hidden from this view")
    assert leaks("Asha", shown | {url: service.http.get(url).text for url in fetched}) == {}
    for name in ("Save as a page", "Log"):
        with page.expect_download() as saving:
            page.get_by_role("link", name=name, exact=True).click()
        assert "-as-Asha." in saving.value.suggested_filename
        assert leaks("Asha", {name: saving.value.path().read_text(encoding="utf-8")}) == {}


def test_a_link_in_any_letter_case_keeps_its_viewer_on_the_way_to_the_parent(
    service, sessions, page
):
    page.goto(f"{service.url}/sessions/{sessions['branch']}?as=asha")
    expect(page.get_by_label("See it as")).to_have_value("Asha")
    page.get_by_role("link", name=sessions["playtest"]).click()
    expect(page).to_have_url(re.compile(f"{sessions['playtest']}.*as=Asha"))
    # The Warden's team comes on in the second fight, and gets its card then.
    expect(page.locator("#roster")).to_contain_text("Sentry HP hidden")
    page.keyboard.press("End")
    expect(page.locator("#roster")).to_contain_text(re.compile("gaolers.*Warden HP hidden"))
    assert leaks("Asha", {"page": page.content()}) == {}


def test_a_what_if_and_its_branch_keep_the_view(service, sessions, page):
    page.goto(f"{service.url}/sessions/{sessions['playtest']}?as=Asha")
    page.locator("#story li").filter(has_text="Asha attacks").first.click()
    page.get_by_text("What if…").click()
    page.get_by_role("button", name="End turn").click()
    page.get_by_label("Play each line").select_option("0")
    page.get_by_role("button", name="Play it out").click()
    branch = page.get_by_role("link", name="Watch the branch")
    expect(branch).to_be_visible()
    shown = {"answer": page.content()}
    branch.click()
    expect(page.locator("#session")).to_contain_text("branched from")
    expect(page.locator("#roster")).to_contain_text("Sentry HP hidden")
    assert leaks("Asha", shown | {"branch": page.content()}) == {}


def test_a_view_that_is_loading_or_has_failed_is_never_the_gms(service, sessions, page):
    held = []
    page.route(FILM, lambda route: held.append(route))
    page.goto(f"{service.url}/sessions/{sessions['audit']}")
    # An answer of 204 leaves the browser on the page, as a very slow one would.
    page.route(
        re.compile(r"/sessions/[^/]*as=Asha"), lambda route: route.fulfill(status=204), times=1
    )
    page.get_by_label("See it as").select_option("Asha")
    with page.expect_response(FILM) as late:
        held[0].continue_()
    assert marks_in(late.value.text())
    expect(page.locator("#stage")).to_be_hidden()
    assert all(link.endswith("as=Asha") for link in links(page))

    page.unroute(FILM)
    page.route(FILM, lambda route: route.abort())
    page.get_by_label("See it as").select_option("Bram")
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    assert "ERR_FAILED" in page.problems.pop()
    expect(page.locator("#stage")).to_be_hidden()
    assert all(link.endswith("as=Bram") for link in links(page)) and not marks_in(page.content())


def test_the_gms_file_warns_and_shows_a_view_with_nothing_left_over(
    store, sessions, page, tmp_path
):
    file = write_standalone(store, sessions["audit"], tmp_path, start=12)
    assert file.name == f"{sessions['audit']}-GM-secrets.html"
    page.goto(file.as_uri())
    expect(page.locator("#secrets")).to_contain_text("keep it from the players")
    expect(page.locator("#violations")).to_contain_text("Zebra King")
    see_it_as(page, "Asha")
    assert leaks("Asha", {"page": page.locator("main").inner_html()}) == {}
    page.get_by_label("See it as").select_option("GM")
    expect(page.get_by_label("See it as")).to_contain_text("Zebra King")
