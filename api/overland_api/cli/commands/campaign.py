"""`overland campaign`: backing up, moving and repairing what is stored."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from overland_api.cli.arguments import Force, MapFiles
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
    from overland_api.storage.maps.serving import Maps

    require_free(file, force)
    with open_store() as store:
        served = Maps(store, [*(maps or []), *_maps_of_journeys(store, maps or [])])
        content, warnings = export_campaign(store, served)
    write_whole(file, content)
    for warning in warnings:
        say(warning, err=True)
    typer.echo(f"Wrote {file}.")


@campaign.command("import")
def import_campaign(
    file: Annotated[Path, typer.Argument(help="A campaign that was exported, or an automatic backup.")],
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite what differs.")] = False,
) -> None:
    """Add an exported campaign to what is stored."""
    from overland.limits import LIMITS
    from overland.tomlfile import read_bytes
    from overland_api.storage.campaign import export_campaign, import_campaign
    from overland_api.storage.maps.pictures import Pictures
    from overland_api.storage.maps.serving import Maps
    from overland_api.storage.repair import opened_backup

    if file.suffix.lower() == ".db" and file.is_file():
        pictures = Pictures(file.resolve().parent.parent)  # beside the folder of backups
        with opened_backup(file) as backup:
            content, warnings = export_campaign(backup, Maps(backup, pictures=pictures))
        for warning in warnings:
            say(f"{file.name}: {warning}", err=True)
    else:
        content = read_bytes(file, "invalid_file", LIMITS.campaign_bytes)
    with open_store() as store:
        counts = import_campaign(store, Maps(store), content, replace=replace)
    typer.echo(f"{counts.added} added, {counts.replaced} replaced, {counts.unchanged} unchanged.")


@campaign.command("repair")
def repair_campaign() -> None:
    """Put back what is damaged, from the automatic backups. What is whole is not changed."""
    from overland_api.storage.database import data_folder
    from overland_api.storage.repair import repair

    for line in list(repair(data_folder())) or ["Nothing that is stored is damaged."]:
        say(line)


def _maps_of_journeys(store: "Store", named: list[Path]) -> list[Path]:
    """A campaign holds no paths, so a journey's map file goes in with it."""
    from overland.names import fold
    from overland_api.storage.journeys import JOURNEYS
    from overland_api.storage.store import Document

    found: dict[str, Path] = {}
    journeys = (it.value for it in store.read_all(JOURNEYS) if isinstance(it, Document))
    for path in dict.fromkeys(Path(it.map_file) for it in journeys if it.map_file):
        if fold(path.stem) in (fold(other.stem) for other in named):
            continue
        if not path.is_file():
            say(f"A journey's map file is missing: {path}", err=True)
        elif found.setdefault(fold(path.stem), path) != path:
            say(f"A journey's map is left out, as another has the same name: {path}", err=True)
    return list(found.values())
