"""`overland serve`, and moving what it stores from one machine to another."""

import os
import re
import socket
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from overland.errors import OverlandError
from overland_api.cli.commands.importing import require_free, write_whole

if TYPE_CHECKING:
    from overland_api.storage.maps import Maps
    from overland_api.storage.store import Store

commands = typer.Typer()
campaign = typer.Typer(help="Save or restore everything that the server stores.", no_args_is_help=True)
commands.add_typer(campaign, name="campaign")

MapFiles = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="[MAP]...", help="Map files, beside the stored and bundled maps.", show_default=False
    ),
]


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
    from overland_api.storage.database import data_folder

    settings = Settings(
        home=data_folder(),
        maps=tuple(maps or ()),
        host=host,
        port=_free_port(host, port),
        public_url=public_url and _origin(public_url),
    )
    with _stored(settings.maps) as (store, served):
        given = [served.summary(id) for id, original in served.originals.items() if original.where == "file"]
        token = store.token(renew=new_token)
    for summary in given:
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


@campaign.command("export")
def export_campaign(
    file: Annotated[Path, typer.Argument(help="The file to write, such as campaign.json.")],
    maps: MapFiles = None,
    force: Annotated[bool, typer.Option("--force", help="Overwrite the file if it exists.")] = False,
) -> None:
    """Write the stored maps, parties, offers, votes and journeys to one file."""
    from overland_api.storage.campaign import export_campaign

    require_free(file, force)
    with _stored(maps or [], every_kind=True) as (store, served):
        write_whole(file, export_campaign(store, served))
    typer.echo(f"Wrote {file}.")


@campaign.command("import")
def import_campaign(
    file: Annotated[Path, typer.Argument(help="A campaign that was exported.")],
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite what differs.")] = False,
) -> None:
    """Add an exported campaign to what is stored."""
    from overland.tomlfile import read_bytes
    from overland_api.storage.campaign import import_campaign

    content = read_bytes(file, "invalid_file")
    with _stored([], every_kind=True) as (store, served):
        counts = import_campaign(store, served, content, replace=replace)
    typer.echo(f"{counts.added} added, {counts.replaced} replaced, {counts.unchanged} unchanged.")


@contextmanager
def _stored(files: Sequence[Path], every_kind: bool = False) -> Iterator[tuple["Store", "Maps"]]:
    from overland_api.storage.database import Database, data_folder
    from overland_api.storage.maps import Maps
    from overland_api.storage.store import Store

    if every_kind:
        from overland_api.http.routes import routers

        routers()
    with closing(Database(data_folder())) as database:
        store = Store(database)
        yield store, Maps(store, files)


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
