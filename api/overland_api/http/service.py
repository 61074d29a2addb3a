"""What one worker process holds while it serves."""

import logging
import os
from functools import cache
from threading import Event, Thread

import anyio

from overland.play.simulation import monte_carlo
from overland.routes import planner
from overland_api.http.lanes import Lane, LinkRates
from overland_api.http.settings import Settings
from overland_api.storage.database import Database
from overland_api.storage.maps.serving import Maps
from overland_api.storage.store import Store

# At least three, so that one long search leaves room for short ones; few enough to bound their memory.
_HEAVY_THREADS = min(max(os.cpu_count() or 1, 3), 6)


@cache
def load_kernels() -> None:
    planner.warm_up()
    monte_carlo.warm_up()


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.database = Database(settings.home)
        self.store = Store(self.database)
        self.maps = Maps(self.store, settings.maps)
        self.gm_lane = Lane(_HEAVY_THREADS, "busy")
        self.players_lane = Lane(1, "too_many_requests")
        self.link_lookups = anyio.CapacityLimiter(1)
        self.link_rates = LinkRates()
        self.ready = Event()

    def warm_up(self) -> None:
        """In the background, since a first start compiles the search, and the page can load meanwhile."""
        Thread(target=self._warm_up, name="warm-up", daemon=True).start()

    def _warm_up(self) -> None:
        try:
            load_kernels()
        except Exception:
            logging.getLogger("uvicorn.error").exception("The search could not be prepared.")
        else:
            self.ready.set()
