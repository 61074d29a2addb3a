"""`overland campaign`: moving what is stored from one machine to another."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from overland.errors import OverlandError
from overland_api.cli.arguments import (
    Force,
    MapFiles,
)
from overland_api.cli.files import require_free, write_whole
from overland_api.cli.printing import say
from overland_api.cli.stored import open_store

if TYPE_CHECKING:
    from overland_api.storage.store import Store

commands = typer.Typer()
campaign = typer.Typer(help="Save or restore everything that the server stores.", no_args_is_help=True)
commands.add_typer(campaign, name="campaign")


@campaign.command("export")
def export_campaign(
    file: Annotated[Path, typer.Argument(help="The file to write, such as campaign.json.")],
    maps: MapFiles = None,
    force: Force = False,
) -> None:
    """Write the stored maps, parties, offers, votes, and journeys with their maps, to one file."""
    from overland_api.storage.campaign import export_campaign
    from overland_api.storage.maps import Maps

    require_free(file, force)
    with open_store() as store:
        served = Maps(store, [*(maps or []), *_maps_of_journeys(store, maps or [])])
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
    from overland_api.storage.maps import Maps

    content = read_bytes(file, "invalid_file")
    with open_store() as store:
        counts = import_campaign(store, Maps(store), content, replace=replace)
    typer.echo(f"{counts.added} added, {counts.replaced} replaced, {counts.unchanged} unchanged.")


def _maps_of_journeys(store: "Store", named: list[Path]) -> list[Path]:
    """A campaign holds no paths, so a journey's map file goes in with it. One that is unreadable cannot."""
    from overland.names import fold
    from overland_api.storage.journeys import JOURNEYS
    from overland_api.storage.map_sources import Original

    found: dict[str, Path] = {}
    for path in dict.fromkeys(Path(it.value.map_file) for it in store.all(JOURNEYS) if it.value.map_file):
        if fold(path.stem) in (fold(other.stem) for other in named):
            continue
        try:
            Original(path, "file").read()
        except OverlandError as error:
            say(f"A journey's map is left out. {error.detail}", err=True)
            continue
        if found.setdefault(fold(path.stem), path) != path:
            say(f"A journey's map is left out, as another has the same name: {path}", err=True)
    return list(found.values())
