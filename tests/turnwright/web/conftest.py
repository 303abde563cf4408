"""The service and the browser."""

from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.turnwright.web import chromium
from tests.turnwright.web.changing_routes import needs_key
from tests.turnwright.web.service import running


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    """Tests share it, so each allows for what others have stored, and leaves no long job."""
    with running(tmp_path_factory.mktemp("shared") / "store") as started:
        yield started


@pytest.fixture
def own_service(tmp_path):
    """A service of this test's own, on an empty store."""
    with running(tmp_path / "store") as started:
        yield started


@pytest.fixture
def browser():
    return chromium.started()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(nextitem):
    """Playwright's event loop must be gone before other folders' tests start theirs."""
    try:
        return (yield)
    finally:
        if not (nextitem and nextitem.path.is_relative_to(Path(__file__).parent)):
            chromium.stop()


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
