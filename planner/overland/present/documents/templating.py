"""Pages and notes from templates. Whatever a GM wrote stays text in both."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any, Literal

import jinja2

from overland.costs.world import Map
from overland.maps.atlas import Atlas
from overland.play.statistics import percent
from overland.present.drawing.painting import data_address
from overland.present.drawing.picture import DrawnRoute, draw
from overland.words import counted, duration, number, spoken

_MARKDOWN_SIGNS = re.compile(r"[\\`*_|<>&#~$]|\](?=[(\[:])")


def filled(template: str, format: Literal["html", "markdown"], **values: Any) -> str:
    suffix = "html" if format == "html" else "md"
    return _environment(format == "html").get_template(f"{template}.{suffix}.jinja").render(values)


def map_address(map: Map | Atlas, routes: Sequence[DrawnRoute], secrets: bool) -> str:
    """The picture as a data: address, so that the page needs no other file."""
    picture = draw(map, routes, "svg", secrets=secrets, crop=True, size=1100)
    return data_address(picture, "svg+xml")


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
        number=number, percent=percent, spoken=spoken, duration=duration, counted=counted
    )
    return environment
