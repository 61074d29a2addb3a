"""The web application: the JSON API under /v1, and the two pages that use it."""

import gc
import mimetypes
import os
import sys
import warnings
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from overland.models import Model
from overland.present.drawing.painting import PAINTER
from overland_api.http.access import Access
from overland_api.http.bodies import Bodies
from overland_api.http.openapi import complete
from overland_api.http.problems import answer_errors
from overland_api.http.routes import routers
from overland_api.http.service import Service
from overland_api.http.settings import ENVIRONMENT_KEY, Settings

_WEB = Path(__file__).parent.parent / "web"


class _Application(FastAPI):
    def openapi(self) -> dict[str, Any]:
        if self.openapi_schema is None:
            complete(super().openapi())
        return super().openapi()


def create_app(settings: Settings) -> FastAPI:
    service = Service(settings)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        service.warm_up()
        yield
        service.database.close()

    app = _Application(
        title="Overland",
        summary="A route planner for tabletop RPG travel.",
        version=version("overland"),
        lifespan=lifespan,
        docs_url=None,  # These two pages load their scripts from another site.
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.service = service
    for router in routers():
        app.include_router(router)
    _build_models(Model)
    # FastAPI silences this for the validators that it builds at once, but not for those that are put off.
    warnings.filterwarnings("ignore", "The 'alias' attribute with value '(body|query)'")
    _serve_pages(app)
    answer_errors(app)
    app.add_middleware(Bodies)
    app.add_middleware(Access, settings=settings, token=service.store.token())
    return app


def app_for_worker() -> FastAPI:
    # A plan leaves the GIL for a hundred short kernels, and by default waits 5 ms to get it back each time.
    sys.setswitchinterval(0.0002)
    app = create_app(Settings.model_validate_json(os.environ[ENVIRONMENT_KEY]))
    # Each request leaves a few cycles. The command line puts off looking for them, and a server must not.
    gc.freeze()
    gc.set_threshold(10_000)
    return app


def _build_models(base: type[Model]) -> None:
    """Models put this off until first use, for the command line's sake. Here that could be on two threads."""
    for model in base.__subclasses__():
        model.model_rebuild(raise_errors=False)
        _build_models(model)


def _serve_pages(app: FastAPI) -> None:
    # Windows takes this from its registry, where it is often text/plain, and browsers then refuse modules.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/planner/overland/present/drawing/painter", StaticFiles(directory=PAINTER))
    app.mount("/static", StaticFiles(directory=_WEB))

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def gm_page() -> FileResponse:
        return FileResponse(_WEB / "index.html")

    @app.api_route("/play", methods=["GET", "HEAD"], include_in_schema=False)
    async def players_page() -> FileResponse:
        return FileResponse(_WEB / "player.html")
