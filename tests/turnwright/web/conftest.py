"""The service and the browser."""

import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.turnwright.web.changing_routes import needs_key
from tests.turnwright.web.service import running

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
QUIET = ("--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync")


@pytest.fixture
def service(tmp_path):
    """A service of this test's own, on an empty store."""
    with running(tmp_path / "store") as started:
        yield started


# Playwright's event loop must be gone before other modules' tests start theirs.
@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not path:
        pytest.skip("Browser tests need Chromium on PATH")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def page(browser):
    """Fails its test on a console error, a request to anywhere but loopback, or one that would
    be done twice if it were sent twice.

    A test that provokes a refusal takes Chromium's note of it out of `page.problems`.
    """
    problems = []

    def note_faulty(request):
        address = urlsplit(request.url)
        if address.scheme not in ("file", "data", "blob") and address.hostname != "127.0.0.1":
            problems.append(f"outside request: {request.url}")
        if needs_key(request.method, address.path) and "idempotency-key" not in request.headers:
            problems.append(f"no Idempotency-Key: {request.method} {address.path}")

    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        context.set_default_timeout(60_000)
        context.on("request", note_faulty)
        context.on("weberror", lambda error: problems.append(error.error.stack or str(error.error)))
        context.on("console", lambda line: line.type == "error" and problems.append(line.text))
        opened = context.new_page()
        opened.problems = problems
        yield opened
    assert problems == []
