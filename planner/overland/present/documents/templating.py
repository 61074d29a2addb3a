"""Pages and notes from templates. Whatever a GM wrote stays text in both."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal
from urllib.parse import quote

import jinja2

from overland.costs.world import Map
from overland.maps.atlas import Atlas
from overland.names import file_stem
from overland.play.statistics import percent
from overland.present.drawing.painting import data_address, jpeg_of
from overland.present.drawing.picture import DrawnRoute, Format, draw
from overland.words import counted, duration, letter_of, number, spoken

# A sheet shrinks its map to half a page, and on a larger one the names would be too small to read.
_MAP_SIZES = {"svg": 820, "png": 1100}
# Obsidian also gives a meaning to %%, == and [[.
_MARKDOWN_SIGNS = re.compile(r"[\\`*_|<>&#~$]|\](?=[(\[:])|([%=\[])(?=\1)")


def filled(template: str, format: Literal["html", "markdown"], **values: Any) -> str:
    suffix = "html" if format == "html" else "md"
    return _environment(format == "html").get_template(f"{template}.{suffix}.jinja").render(values)


@dataclass(frozen=True)
class Illustrated:
    """A document with a map of its routes."""

    template: str
    title: str
    values: Mapping[str, Any]
    map: Map | Atlas | None
    routes: Sequence[DrawnRoute]
    secrets: bool

    def text(self, format: Literal["html", "markdown"]) -> str:
        """The HTML has its map inside it, and needs no other file. The Markdown has none."""
        picture = (
            data_address(self._drawn(self.map, "svg"), "svg+xml") if self.map and format == "html" else None
        )
        return filled(self.template, format, picture=picture, **self.values)

    def note(self, name: str | None) -> dict[str, bytes]:
        """Markdown, and the picture that it shows, by their files' names."""
        name, pictures = name or file_stem(self.title), {}
        if self.map:
            png, atlas = (
                self._drawn(self.map, "png"),
                self.map.atlas if isinstance(self.map, Map) else self.map,
            )
            pictures = {f"{name}-map.jpg": jpeg_of(png)} if atlas.picture else {f"{name}-map.png": png}
        address = next((quote(picture, safe="") for picture in pictures), None)
        text = filled(self.template, "markdown", picture=address, **self.values)
        return {f"{name}.md": text.encode(), **pictures}

    def _drawn(self, map: Map | Atlas, format: Format) -> bytes:
        return draw(map, self.routes, format, secrets=self.secrets, crop=True, size=_MAP_SIZES[format])


def _as_markdown(value: object) -> str:
    return _MARKDOWN_SIGNS.sub(r"\\\g<0>", re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", str(value)))


@cache
def _environment(is_html: bool) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("overland.present.documents"),
        autoescape=is_html,
        finalize=None if is_html else _as_markdown,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(
        number=number, percent=percent, spoken=spoken, duration=duration, counted=counted, letter=letter_of
    )
    return environment
