"""The browser that the tests share."""

import re
import shutil
from contextlib import ExitStack
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")
QUIET = ("--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync")
# For each new window Chromium would load its address bar's pop-ups, and start a spare process.
# That costs more than most of our pages do.
NEEDLESS = ("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess")

_resources = ExitStack()


@cache
def started():
    path = next(filter(None, map(shutil.which, NAMES)), None)
    if not path:
        pytest.skip("Browser tests need Chromium on PATH")
    expect.set_options(timeout=60_000)
    chromium = _resources.enter_context(sync_playwright()).chromium
    # Chromium heeds only the last such list, so Playwright's own is read and added to.
    with chromium.launch(executable_path=path, args=QUIET) as plain:
        command = plain.new_browser_cdp_session().send("SystemInfo.getInfo")["commandLine"]
    features = [*re.findall(r"--disable-features=([\w,]+)", command), *NEEDLESS]
    switches = [*QUIET, f"--disable-features={','.join(features)}"]
    return chromium.launch(executable_path=path, args=switches)


def stop():
    started.cache_clear()
    _resources.close()
