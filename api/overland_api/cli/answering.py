"""How the questions' commands draw and show their answers."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from overland_api.cli.files import write_whole
from overland_api.cli.printing import show

if TYPE_CHECKING:
    from rich.console import RenderableType

    from overland import Map, Route
    from overland.questions.reply import Answer


def draw_ways(
    world: "Map",
    routes: Mapping[str, "Route"],
    picture: Path | None,
    secrets: bool,
    closed: Sequence[tuple[int, int]] = (),
) -> None:
    if picture is not None:
        from overland.present.drawing import answers as questions_files
        from overland.present.drawing.picture import format_of

        write_whole(picture, questions_files.draw_ways(world, routes, format_of(picture), secrets, closed))


def show_answer(
    answer: "Answer", body: Iterable["RenderableType"], json: bool, wrote: Path | None = None
) -> None:
    from overland.present.text.questions import framed

    show(answer, framed(answer, body), json, wrote)
