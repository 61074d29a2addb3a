"""Importing this does the slow part of a server's start, for servers that are forked afterwards."""

import gc
from pathlib import Path
from tempfile import TemporaryDirectory

import uvicorn

import benchmarks.server  # noqa: F401
from overland_api.cli.app import build_app
from overland_api.http.app import create_app
from overland_api.http.service import load_kernels
from overland_api.http.settings import Settings

gc.disable()
build_app()
load_kernels()
with TemporaryDirectory() as home:
    app = create_app(Settings(home=Path(home)))
    uvicorn.Config(app, ws="none").load()
    app.state.service.database.close()
gc.freeze()
gc.enable()
