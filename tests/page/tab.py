"""A browser's tab, with storage of its own. Tests take turns with it, since a new one is slow to warm up."""

import re
from pathlib import Path

from dice.fixing import SEED
from page.browsing import PATIENCE_MILLISECONDS, settled

_FIRST_SCRIPT = Path(__file__).with_name("first.js").read_text(encoding="utf-8").replace("SEED", str(SEED))


class Tab:
    def __init__(self, browser, site, device):
        self._site, self._expecting, self._errors = site, None, []
        context = browser.new_context(
            **{"viewport": {"width": 1200, "height": 720}, **device}, reduced_motion="reduce"
        )
        context.set_default_timeout(PATIENCE_MILLISECONDS)
        context.add_init_script(_FIRST_SCRIPT)
        context.on("console", self._log)
        context.on("weberror", lambda failure: self._errors.append(failure.error.stack))
        context.on("request", self._note)
        self._page = context.new_page()

    def open(self, address, expecting):
        self._expecting = expecting
        self._page.goto(address)
        settled(self._page)
        return self._page

    def clear(self):
        """Leaves the page, and forgets what the test did. It gives the errors since the last time."""
        page = self._page
        page.context.set_offline(False)
        page.unroute_all(behavior="ignoreErrors")
        # On any other site, even a blank page, the tab would get a new process and lose the compiled scripts.
        page.goto(f"{self._site}/static/icon.svg")
        page.evaluate("localStorage.clear(); sessionStorage.clear()")
        page.mouse.move(0, 0)
        errors, self._errors = self._errors, []
        return errors

    def _log(self, message):
        refusal = f"Failed to load resource.*({self._expecting})"
        if message.type == "error" and not (self._expecting and re.search(refusal, message.text)):
            self._errors.append(f"{message.text} {message.location['url']}")

    def _note(self, request):
        if not request.url.startswith((self._site, "blob:", "data:")):
            self._errors.append(f"Called {request.url}")
