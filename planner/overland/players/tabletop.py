"""All that a virtual tabletop needs of a map. Players will see its picture and scene."""

import json

from overland.costs.world import Map
from overland.errors import OverlandError
from overland.names import file_stem
from overland.players.sketch import sketch_of
from overland.present.documents.templating import filled
from overland.present.drawing.picture import SMALLEST, shown
from overland.present.exports.roll_tables import roll_tables
from overland.present.exports.tabletop import (
    FOUNDRY_FOLDER,
    board_of,
    board_picture,
    cell_distance,
    foundry_scene,
)

USUAL_SIZE, LARGEST_SIZE = 4096, 8192


def tabletop_files(world: Map, *, secrets: bool = False, size: int = USUAL_SIZE) -> dict[str, bytes]:
    """By name: a picture aligned to the grid, a Foundry VTT scene, its roll tables, and how to use them.

    Without `secrets` the picture and the scene hold only what the party knows. The tables are the GM's.
    `size` is the most pixels that the picture's longer side may take.
    """
    if not SMALLEST <= size <= LARGEST_SIZE:
        raise OverlandError(
            "invalid_request", f"A tabletop's size is from {SMALLEST} to {LARGEST_SIZE} pixels."
        )
    atlas, drawing = shown(world if secrets else sketch_of(world), secrets)
    board, stem, unit = board_of(drawing, size), file_stem(world.name), world.rules.ruleset.measure.unit
    unit = "miles" if unit == "tiles" else unit
    content, suffix = board_picture(atlas, drawing, board)
    # Owlbear Rodeo reads the columns and rows from a picture's name.
    picture = f"{stem}{f'-{drawing.width}x{drawing.height}' if drawing.grid else ''}.{suffix}"
    documents = {f"{stem}-scene.json": foundry_scene(drawing, board, picture, unit)}
    for number, (name, table) in enumerate(roll_tables(world).items(), 1):
        documents[f"tables/{number:02}-{file_stem(name)}.json"] = table
    guide = filled(
        "tabletop",
        "markdown",
        drawing=drawing,
        board=board,
        picture=picture,
        scene=next(iter(documents)),
        folder=FOUNDRY_FOLDER,
        distance=cell_distance(drawing, unit),
    )
    files = {name: json.dumps(document, indent=1).encode() for name, document in documents.items()}
    return {"README.md": guide.encode(), picture: content, **files}
