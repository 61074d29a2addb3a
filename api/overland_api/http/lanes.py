"""Bounds on work: heavy requests queue apart from light ones, and players' apart from the GM's."""

import asyncio
import math
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass
from time import monotonic
from typing import TypeVar

import anyio
from cachetools import TTLCache
from fastapi import Request, Response
from pydantic import BaseModel

from overland.errors import Code, OverlandError
from overland.limits import LIMITS
from overland_api.http.problems import RetryLater

Result = TypeVar("Result")
_MINUTE = 60
_LINKS_COUNTED = 10_000


class Lane:
    """A few threads, with a queue of bounded length in front of them. Only the event loop uses it."""

    def __init__(self, threads: int, full: Code) -> None:
        self._threads, self._full, self._inside = anyio.Semaphore(threads), full, 0
        # Threads of its own, since every thread that has searched keeps large buffers.
        self.pool = ThreadPoolExecutor(threads)

    @asynccontextmanager
    async def thread(self) -> AsyncIterator[None]:
        if self._inside >= LIMITS.heavy_requests:
            raise RetryLater(self._full, "The server has too much to work out. Try again in a moment.", 2)
        self._inside += 1
        try:
            async with self._threads:
                yield
        finally:
            self._inside -= 1


@dataclass(frozen=True)
class Turn:
    """One request's use of a lane."""

    lane: Lane
    request: Request

    async def run(self, work: Callable[[], Result]) -> Result:
        await self.request.body()  # Or else listening for a hang-up would swallow it.
        async with self.lane.thread():
            # Dragging a stop asks for many plans, and hangs up on all but the last.
            if await self.request.is_disconnected():
                raise OverlandError("busy", "The caller hung up.")
            return await asyncio.wrap_future(self.lane.pool.submit(work))

    async def json(self, work: Callable[[], BaseModel], status: int = 200) -> Response:
        """The result as a reply. A long one is slow to write out, so that is done in the lane too."""
        content = await self.run(lambda: work().model_dump_json())
        return Response(content, status, media_type="application/json")


@dataclass
class _Minute:
    ends: float
    requests: int = 0


class LinkRates:
    """Counts each players' link's requests. Only the event loop uses it."""

    def __init__(self) -> None:
        self._minutes: TTLCache[str, _Minute] = TTLCache(_LINKS_COUNTED, _MINUTE, monotonic)

    def count(self, link: str) -> None:
        now = monotonic()
        minute = self._minutes.setdefault(link, _Minute(now + _MINUTE))
        minute.requests += 1
        if minute.requests > LIMITS.player_requests_per_minute:
            seconds = max(1, math.ceil(minute.ends - now))
            raise RetryLater(
                "too_many_requests", f"This link is being used too much. Wait {seconds} s.", seconds
            )
