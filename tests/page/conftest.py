import shutil
from collections import defaultdict

import pytest
from playwright.sync_api import expect, sync_playwright

from page.browsing import PATIENCE_MILLISECONDS, VALE
from page.server import Server
from page.tab import Tab

# The headless shell comes first, since it needs about half the processor time.
_BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")


@pytest.fixture(scope="package")
def browser():
    program = next(filter(None, map(shutil.which, _BROWSERS)), None)
    if program is None:
        pytest.skip("The page's tests need Chromium on the PATH.")
    expect.set_options(timeout=PATIENCE_MILLISECONDS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("home"))
    running.start()
    yield running
    running.kill()


@pytest.fixture
def vale(server):
    """The id of a fresh copy of the small map."""
    return server.add_map(VALE)


@pytest.fixture(scope="package")
def free_tabs(browser):
    """For each kind of device."""
    return defaultdict(list)


@pytest.fixture
def visit(browser, server, free_tabs):
    """Opens pages, and waits for them to settle. A test fails if one logs an error, or calls another site.

    Chromium logs each refusal by the server, so a test that provokes one names it in `expecting`.
    """
    used = []

    def opened(address, expecting=None, **device):
        free = free_tabs[repr(device)]
        tab = free.pop() if free else Tab(browser, server.url, device)
        used.append((tab, free))
        return tab.open(address, expecting)

    yield opened
    errors = []
    for tab, free in used:
        errors += tab.clear()
        free.append(tab)
    assert errors == []
