"""Text Mapper: a line for each cell and each path. Its `include` lines are never followed."""

import re
from collections.abc import Iterator
from itertools import pairwise

from overland.importers.draft import Draft, counted
from overland.importers.opening import unreadable
from overland.importers.terrain.words import families_in
from overland.limits import LIMITS, require_within
from overland.maps import geometry
from overland.maps.schema import Grid
from overland.models import Tile
from overland.names import pick
from overland.tomlfile import require_items_within

_POINT = r"(-?\d{2,7})\.(-?\d{2,7})(?:\.(\d{2,7}))?|(-?\d\d)(-?\d\d)(\d\d)?"
_STATEMENT = re.compile(rf"((?:{_POINT})(?:-(?:{_POINT}))*+)(?:\s+(?P<rest>.*))?")
_LABEL = re.compile(r'(?:\b([a-z]{1,20})=)?["“]([^"“”]*)["”]\s*\d*(?:\s*[a-z]{1,20}\([^()]*\))*')
_DRAWING = re.compile(
    r"#|<|(\S+\s+(attributes|lib|xml|path)|text|glow|label|license|other|url|option)\s", re.I
)
_SQUARE = re.compile("square|gridmapper", re.I)
_LIBRARY = re.compile(r"^(\S+ (path attributes|attributes|lib|xml) |<g id=)", re.M)
_COLOUR = re.compile(
    r"(?:(?:light|dark|blue)-)?(green|grey|gray|blue|white|black|soil|dust|sand|rock|water|ocean)"
)
_COLOUR_FAMILIES = {"green": "plains", "grey": "hills", "gray": "hills", "blue": "water"}
_SETTLEMENTS = {
    "thorp",
    "village",
    "town",
    "large-town",
    "city",
    "keep",
    "tower",
    "castle",
    "shrine",
    "house",
}
_ICONS = {*_SETTLEMENTS, "ruin", "ruins", "cave"}
NO_TERRAIN = "No terrain"


def recognises(text: str) -> bool:
    return (
        re.search(rf"(?:^|\r)[ \t]{{0,20}}(?:{_POINT})[ \t]+[^\W\d][^,;\t\r\n]*(?:\"|\r|$)", text, re.M)
        is not None
    )


def is_library(text: str) -> bool:
    """Whether it defines drawings, as the files that maps include do."""
    return _LIBRARY.search(text[:100_000]) is not None


def read(text: str, draft: Draft) -> None:
    words: dict[int, dict[Tile, list[str]]] = {}
    labels: list[tuple[int, Tile, str, str]] = []
    paths: list[tuple[int, list[Tile], str, str]] = []
    includes: list[str] = []
    require_items_within(text.count(" ") + text.count("\t") + text.count("-"), "words", draft.label)
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if statement := _STATEMENT.fullmatch(line):
            found = [
                [half for half in point if half] for point in re.findall(f"(?:{_POINT})-?", statement[1])
            ]
            points = [(int(point[0]), int(point[1])) for point in found]
            level, rest = int("".join(found[0][2:]) or 0), statement["rest"] or ""
            texts = sorted(_LABEL.findall(rest), key=lambda label: label[0] not in ("", "name"))
            name, *more = [label for _, label in texts if label.strip()] or [""]
            drawn = _LABEL.sub(" ", rest).lower().split()
            if len(points) > 1:
                paths.append((level, points, drawn[0] if drawn else "", name))
                continue
            words.setdefault(level, {}).setdefault(points[0], []).extend(drawn)
            labels.append((level, points[0], name, "\n".join(more)))
        elif line.lower().startswith("include "):
            includes.append(line[8:])
            draft.note_one("left_out", "Included files, which are never opened", line[8:])
        elif line and not _DRAWING.match(line):
            draft.note_one("left_out", "Lines that are not Text Mapper's", f"line {number}")
    if not words:
        raise unreadable(f"{draft.label} has no Text Mapper cells, such as: 0101 forest")
    level = _level(draft, sorted(words))
    _set_tiles(draft, words[level], bool(_SQUARE.search(" ".join([*includes, draft.label]))))
    for on, cell, name, note in labels:
        if on == level and name:
            draft.add_place(name, draft.tile(*cell), note=note)
    named = {cell for on, cell, name, _ in labels if on == level and name}
    for cell, drawn in words[level].items():
        if cell not in named and (icons := [word for word in drawn if word in _ICONS]):
            draft.add_feature(icons[0], draft.tile(*cell))
    _add_paths(draft, [path[1:] for path in paths if path[0] == level])
    draft.note(
        "read", f"Text Mapper: {counted(len(words[level]), 'cell')} and {counted(len(paths), 'line')}."
    )


def _level(draft: Draft, levels: list[int]) -> int:
    asked = draft.options.layer
    level = int(pick(asked.lstrip("0") or "0", map(str, levels), "level")) if asked else levels[0]
    for other in levels:
        if other != level:
            draft.note_one("left_out", "Other levels", str(other), "layer")
    return level


def _set_tiles(draft: Draft, words: dict[Tile, list[str]], is_square: bool) -> None:
    stacks = {stack: _terrain(stack) for stack in dict.fromkeys(map(tuple, words.values()))}
    has_terrain = any(families_in(name) or _COLOUR.fullmatch(name) for name in stacks.values())
    unread: dict[str, None] = {}
    for stack, name in stacks.items():
        if not has_terrain or not name:
            stacks[stack] = NO_TERRAIN
        elif (colour := _COLOUR.fullmatch(name)) and colour[1] in _COLOUR_FAMILIES:
            draft.hints[name] = "forest" if name == "dark-green" else _COLOUR_FAMILIES[colour[1]]
        drawings = (_stem(word) for word in stack if word not in _ICONS and not _COLOUR.fullmatch(word))
        unread |= dict.fromkeys(word for word in drawings if word not in stacks[stack].split())
    for word in unread:
        draft.note_one("left_out", "Kinds of drawing that are no terrain", word)
    if not has_terrain:
        draft.hints[NO_TERRAIN] = ""
    draft.set_cells({cell: stacks[tuple(stack)] for cell, stack in words.items()})
    if is_square:
        draft.set_grid("square", "the file does not say, but its name or an included one suggests it")
    else:
        grid: Grid = "hex-odd-q" if draft.origin[0] % 2 else "hex-even-q"
        draft.set_grid(grid, "Text Mapper's hexes, with even-numbered columns lower; it could be square")


def _stem(word: str) -> str:
    """ "trees_sw" and "water_3" are one drawing in different places."""
    return re.sub(r"(?<=[a-z]{3})(_[nsew]{1,2}|_?\d{1,3})$", "", word)


def _terrain(stack: tuple[str, ...]) -> str:
    """The terrain icons of a cell; failing those its colour, or whatever is drawn first."""
    colours = [word for word in stack if _COLOUR.fullmatch(word)]
    icons = [
        _stem(word)
        for word in stack
        # A numbered cliff is drawn on one edge of its cell.
        if word not in colours and not re.fullmatch(r"cliff\d|icon.*", word) and word not in _ICONS
    ]
    ground = [word for word in dict.fromkeys(icons) if set(families_in(word)) - {"urban", "road"}]
    return " ".join(ground) or next(iter(colours[-1:] or icons or stack), "")


def _add_paths(draft: Draft, paths: list[tuple[list[Tile], str, str]]) -> None:
    steps = sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for points, _, _ in paths for a, b in pairwise(points))
    require_within(steps, LIMITS.path_tiles, "tiles of path", "Draw fewer or shorter ones.")
    for points, word, name in paths:
        # Text Mapper's mountain maps draw a river's bed as a canyon.
        if kind := draft.line_kind(word, *(["river"] if word == "canyon" else [])):
            draft.add_path(kind, _filled(draft.grid or "square", [draft.tile(*p) for p in points]), name)


def _filled(grid: Grid, waypoints: list[Tile]) -> Iterator[Tile]:
    """The tiles that Text Mapper draws the line through: it steps by raw numbers, and from the west first."""
    headings = (6, 0, 2, 4) if grid == "square" else (5, 0, 1, 2, 3, 4)
    here = waypoints[0]
    yield here
    for x, y in waypoints[1:]:
        while here != (x, y):
            around = [geometry.neighbour(grid, *here, heading) for heading in headings]
            here = min(around, key=lambda tile: (tile[0] - x) ** 2 + (tile[1] - y) ** 2)
            yield here
