"""`overland serve`."""

import os
import re
import socket
from typing import Annotated

import typer

from overland.errors import OverlandError
from overland_api.cli.arguments import MapFiles
from overland_api.cli.stored import open_store

commands = typer.Typer()


@commands.command()
def serve(
    maps: MapFiles = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any that is free.")] = 8000,
    host: Annotated[str, typer.Option(help="0.0.0.0 lets phones on your network in.")] = "127.0.0.1",
    public_url: Annotated[str | None, typer.Option(help="Its address behind a proxy or tunnel.")] = None,
    workers: Annotated[int, typer.Option(min=1, max=64, help="Processes to answer with.")] = 1,
    new_token: Annotated[bool, typer.Option("--new-token", help="Replace the GM's token.")] = False,
) -> None:
    """Show the map in the browser, and answer the JSON API."""
    import uvicorn

    from overland_api.http.settings import ENVIRONMENT_KEY, Settings
    from overland_api.storage.campaign import KINDS
    from overland_api.storage.database import data_folder
    from overland_api.storage.maps.serving import Maps

    settings = Settings(
        home=data_folder(),
        maps=tuple(maps or ()),
        host=host,
        port=_free_port(host, port),
        public_url=public_url and _origin(public_url),
    )
    with open_store() as store:
        served = Maps(store, settings.maps)
        damaged = store.damaged(KINDS)
        given = [id for id, original in served.originals.items() if original.where == "file"]
        files = [served.summary(id) for id in given if id not in (it.id for it in damaged)]
        token = store.token(renew=new_token)
    for record in damaged:
        typer.echo(record.warning, err=True)
    for summary in files:
        if summary.stored:
            newer = ", which has changed since" * summary.original_changed
            typer.echo(
                f"{summary.id}: showing the copy that was edited in the browser, not the file{newer}. "
                "Delete the copy on the page to go back to the file."
            )
    if settings.is_private:
        typer.echo(f"Open {settings.addresses()[0]}/")
        typer.echo("Only this computer can reach it. For players' phones, add --host 0.0.0.0.")
    else:
        typer.echo("The GM's link, which is not for players:")
        typer.echo("\n".join(f"  {address}/#token={token}" for address in settings.addresses()))
    typer.echo(f"Data is kept in {settings.home}. Press Ctrl+C to stop.")
    os.environ[ENVIRONMENT_KEY] = settings.model_dump_json()
    uvicorn.run(
        "overland_api.http.app:app_for_worker",
        factory=True,
        host=host,
        port=settings.port,
        workers=workers,
        log_level="warning",
        access_log=False,  # It would hold the players' links.
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=5,
        timeout_worker_healthcheck=120,  # A worker that is compiling the search can be slow to answer.
    )


def _free_port(host: str, port: int) -> int:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as trial:
            return int(trial.getsockname()[1])
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise OverlandError(
            "invalid_request",
            f"Cannot listen on {host}, port {port}: {cause}. Choose another --port or --host.",
        ) from None


def _origin(url: str) -> str:
    if not re.fullmatch(r"https?://[\w.:\[\]-]+/?", url):
        raise OverlandError(
            "invalid_request", "--public-url should be like https://maps.example.org, with no path."
        )
    return url.rstrip("/")
