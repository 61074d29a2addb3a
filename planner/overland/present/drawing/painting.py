"""Runs the page's own painter, the JavaScript in `painter/`, so that what is printed is what the page shows.

QuickJS runs it with a pen that writes SVG, and resvg turns that into pixels.
"""

import base64
import hashlib
import io
import json
import re
import subprocess
import sys
import unicodedata
from functools import cache
from importlib.resources import files
from pathlib import Path

import numpy as np
from PIL import Image, ImageFont

from overland.maps.atlas import Atlas
from overland.models import Model
from overland.present.drawing.layout import Point
from overland.present.drawing.model import Drawing
from overland.present.drawing.own_picture import as_jpeg, picture_part
from overland.present.drawing.tracing import DrawnRoute

PAINTER = Path(__file__).with_name("painter")
_WEIGHTS = {400: "", 600: "Semibold", 700: "Bold"}
_MEASURED_SIZE = 200
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "[./]*([\w-]+)\.js";', re.M)
_EXPORT = re.compile(r"^export (\w+ (\w+))", re.M)
_LOADER = """
const [modules, loaded] = [{}, {}];
const load = (name) => (loaded[name] ??= modules[name]());
Array.prototype.at ??= function (index) { return this[index < 0 ? index + this.length : index]; };
"""
_RASTERISER = """
import json, sys, resvg_py
sys.stdout.buffer.write(resvg_py.svg_to_bytes(**json.load(sys.stdin)))
"""


class Bare(Model):
    """Just this box of the map, with no frame round it."""

    box: tuple[float, float, float, float]
    scale: float
    """Pixels to one of the map's units."""


class Job(Model):
    drawing: Drawing
    title: str
    size: int = 0
    """The most pixels that the map's longer side may take."""
    focus: list[Point] | None = None
    """Show only the surroundings of these points."""
    bare: Bare | None = None
    density: int = 1
    """How many pixels of the GM's own picture to keep for each one that is painted."""
    tiles: bool = False
    """Show the grid and the terrain over the GM's own picture."""
    routes: list[DrawnRoute] = []
    bands: list[str] = []
    shaded: list[int] = []
    """Each tile's band, as runs."""


def svg_of(atlas: Atlas, job: Job) -> str:
    """`atlas` is the one that the job's drawing was made from."""
    import quickjs

    context = quickjs.Context()
    context.add_callable("measure", text_width)
    context.set("job", context.parse_json(job.model_dump_json()))
    context.eval(_script())
    svg: str = json.loads(context.eval('JSON.stringify(load("print").print(job, measure))'))

    def embedded(found: re.Match[str]) -> str:
        numbers = np.fromstring(found[2], "<u4", sep=",")
        if found[1] == "picture":
            *box, width, height = numbers.tolist()
            return f'href="{data_address(picture_part(atlas, box, (width, height)), "jpeg")}"'
        rows = numbers[1:].view(np.uint8).reshape(-1, int(numbers[0]), 4)
        Image.fromarray(rows).save(content := io.BytesIO(), "PNG")
        return f'href="{data_address(content.getvalue(), "png")}"'

    # The GM's words cannot be mistaken for any of these, since their quotation marks are escaped.
    prefix = f"m{hashlib.sha256(svg.encode()).hexdigest()[:6]}-"
    svg = re.sub(r'(id="|="#|="url\(#)~', rf"\g<1>{prefix}", svg)
    return re.sub(r'href="(raster|picture):([\d,]+)"', embedded, svg)


def data_address(content: bytes, format: str) -> str:
    return f"data:image/{format};base64,{base64.b64encode(content).decode()}"


def png_of(svg: str, zoom: int = 1) -> bytes:
    fonts = [_font_file(weight, italic) for weight in _WEIGHTS for italic in (False, True)]
    # Looking through the system's fonts is slow, and only other scripts need them.
    is_latin = svg.isascii() or not re.search(r"[^\x00-\u017f\u2010-\u2026]", svg)
    options = {"svg_string": svg, "zoom": zoom, "font_files": fonts, "skip_system_fonts": is_latin}
    # In a process of its own, since resvg holds the GIL for seconds, and a server would answer nobody.
    command = [sys.executable, "-P", "-c", _RASTERISER]
    return subprocess.run(
        command, input=json.dumps(options).encode(), stdout=subprocess.PIPE, check=True
    ).stdout


def jpeg_of(png: bytes) -> bytes:
    """For a map over the GM's own picture, which as a PNG would be ten times the size."""
    return as_jpeg(Image.open(io.BytesIO(png)))


def text_width(text: str, weight: int, italic: bool) -> float:
    """At a size of one pixel. The font has no East Asian letters, which are as wide as its W."""
    latin = "".join("W" if unicodedata.east_asian_width(letter) in "WF" else letter for letter in text)
    return _font(weight, italic).getlength(latin) / _MEASURED_SIZE


def _font_file(weight: int, italic: bool) -> str:
    style = _WEIGHTS[weight] + "It" * italic or "Regular"
    return str(files("font_source_serif_pro") / "files" / f"SourceSerifPro-{style}.ttf")


@cache
def _font(weight: int, italic: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(
        _font_file(weight, italic), _MEASURED_SIZE, layout_engine=ImageFont.Layout.BASIC
    )


@cache
def _script() -> str:
    """The painter as one script, since QuickJS's Python binding cannot follow an import."""
    parts = [_LOADER]
    for path in sorted(PAINTER.rglob("*.js")):
        source = _IMPORT.sub(r'const \1 = load("\2");', path.read_text(encoding="utf-8"))
        body, names = _EXPORT.sub(r"\1", source), ", ".join(name for _, name in _EXPORT.findall(source))
        parts.append(f'modules["{path.stem}"] = () => {{ "use strict"; {body}\nreturn {{ {names} }}; }};')
    return "\n".join(parts)
