import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from page.browsing import Server

# The headless shell comes first, since it needs about half the processor time.
_BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
_PATIENCE_MILLISECONDS = 60_000


@pytest.fixture(scope="package")
def browser():
    program = next(filter(None, map(shutil.which, _BROWSERS)), None)
    if program is None:
        pytest.skip("The page's tests need Chromium on the PATH.")
    expect.set_options(timeout=_PATIENCE_MILLISECONDS)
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
    return server.add_map()


@pytest.fixture
def visit(browser, server):
    """Opens pages. The test fails if one logs an error, or calls any other site.

    Chromium logs each refusal by the server, so a test that provokes one names it in `expecting`.
    """
    contexts, errors = [], []

    def opened(address, expecting=None, **device):
        context = browser.new_context(
            **{"viewport": {"width": 1200, "height": 720}, **device}, reduced_motion="reduce"
        )
        context.set_default_timeout(_PATIENCE_MILLISECONDS)
        contexts.append(context)

        def log(message):
            is_expected = expecting and re.search(f"Failed to load resource.*({expecting})", message.text)
            if message.type == "error" and not is_expected:
                errors.append(f"{message.text} {message.location['url']}")

        def note(request):
            if not request.url.startswith((server.url, "blob:", "data:")):
                errors.append(f"Called {request.url}")

        context.on("console", log)
        context.on("weberror", lambda failure: errors.append(failure.error.stack))
        context.on("request", note)
        page = context.new_page()
        page.goto(address)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert errors == []
