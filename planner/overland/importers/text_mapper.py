"""Text Mapper: a line for each cell and each path. Its `include` lines are never followed."""

import re
from collections.abc import Iterator
from itertools import pairwise

from overland.importers.draft import Draft, counted
from overland.importers.opening import unreadable
from overland.importers.secrecy import says_secret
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
_HEXES: list[list[Grid]] = [["hex-odd-q", "hex-even-q"], ["hex-odd-r", "hex-even-r"]]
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
_CELL = re.compile(rf"(?:^|\r)[ \t]{{0,20}}(?:{_POINT})[ \t]+[^\W\d][^,;\t\r\n]*(?:\"|\r|$)", re.M)
_BLOCK = re.compile(r"^[ >]{0,8}(?:`{3,9}|~{3,9}) ?text-mapper\b", re.M)
# Drawings have names such as "fir-forest". Sentences have punctuation, small words, or a capital and more.
_PROSE = re.compile(
    r"[^\W\d]{2}[.,;:!?](\s|$)|(^|\s)([Tt]he|an?|of|in|on|by|to|and|is|are|with|here)\s+\w"
    r"|^[A-Z][a-z]+( [a-z]+){3}"
)
NO_TERRAIN = "No terrain"


def recognises(text: str) -> bool:
    """Whether it has cells, and is more Text Mapper than anything else."""
    if _BLOCK.search(text):
        return True
    if not _CELL.search(text):
        return False
    lines = [line.strip()[:1_000] for line in text[:200_000].splitlines()]
    lines = [line for line in lines if line and not _DRAWING.match(line) and not line.startswith("include ")]
    drawn = [_LABEL.sub("", found["rest"] or "") for line in lines if (found := _STATEMENT.fullmatch(line))]
    prose = sum(_PROSE.search(words) is not None for words in drawn)
    return not lines or (len(drawn) >= 0.5 * len(lines) and prose <= 0.25 * len(drawn))


def is_library(text: str) -> bool:
    """Whether it defines drawings, as the files that maps include do."""
    return _LIBRARY.search(text[:100_000]) is not None


def read(text: str, draft: Draft) -> None:
    words: dict[int, dict[Tile, list[str]]] = {}
    labels: list[tuple[int, Tile, str, str]] = []
    paths: list[tuple[int, list[Tile], str, str]] = []
    includes: list[str] = []
    options: set[str] = set()
    require_items_within(text.count(" ") + text.count("\t") + text.count("-"), "words", draft.label)
    for number, line in _lines(text, draft):
        if statement := _STATEMENT.fullmatch(line):
            found = [
                [half for half in point if half] for point in re.findall(f"(?:{_POINT})-?", statement[1])
            ]
            points = [(int(point[0]), int(point[1])) for point in found]
            level, rest = int("".join(found[0][2:]) or 0), statement["rest"] or ""
            texts = sorted(_LABEL.findall(rest), key=lambda label: label[0] not in ("", "name"))
            # In Obsidian a label may be a link, with what it shows after a bar.
            name, *more = [label.rpartition("|")[2] for _, label in texts if label.strip()] or [""]
            drawn = _LABEL.sub(" ", rest).lower().split()
            if len(points) > 1:
                paths.append((level, points, drawn[0] if drawn else "", name))
                continue
            words.setdefault(level, {}).setdefault(points[0], []).extend(drawn)
            labels.append((level, points[0], name, "\n".join(more)))
        elif line.lower().startswith("option "):
            options.add(line.lower().split()[1])
        elif line.lower().startswith("include "):
            includes.append(line[8:])
            draft.note_one("left_out", "Included files, which are never opened", line[8:])
        elif line and not _DRAWING.match(line):
            draft.note_one("left_out", "Lines that are not Text Mapper's", f"line {number}")
    if not words:
        raise unreadable(f"{draft.label} has no Text Mapper cells, such as: 0101 forest")
    level = _level(draft, sorted(words))
    _set_tiles(draft, words[level])
    _set_grid(draft, options, " ".join([*includes, draft.label]))
    secret = {cell for cell, drawn in words[level].items() if any(map(says_secret, drawn))}
    for on, cell, name, note in labels:
        if on == level and name:
            draft.add_place(name, draft.tile(*cell), note=note, hidden=cell in secret)
    named = {cell for on, cell, name, _ in labels if on == level and name}
    for cell, drawn in words[level].items():
        if cell not in named and (icons := [word for word in drawn if word in _ICONS]):
            draft.add_feature(icons[0], draft.tile(*cell), hidden=cell in secret)
    _add_paths(draft, [path[1:] for path in paths if path[0] == level])
    draft.note(
        "read", f"Text Mapper: {counted(len(words[level]), 'cell')} and {counted(len(paths), 'line')}."
    )


def _lines(text: str, draft: Draft) -> Iterator[tuple[int, str]]:
    """The map's lines, with their numbers. In an Obsidian note they are those of its first map."""
    is_note, maps, is_inside = _BLOCK.search(text) is not None, 0, False
    if is_note:
        text = re.sub(r"%%.*?(%%|\Z)", lambda comment: "\n" * comment[0].count("\n"), text, flags=re.S)
    for number, line in enumerate(text.splitlines(), 1):
        bare = line.lstrip("> ").strip() if is_note else line.strip()
        if is_note and bare.startswith(("```", "~~~")):
            is_inside = _BLOCK.match(line) is not None
            maps += is_inside
            if is_inside and maps > 1:
                draft.note_one("left_out", "The note's other maps", f"line {number}")
        elif not is_note or (is_inside and maps == 1):
            yield number, bare


def _level(draft: Draft, levels: list[int]) -> int:
    asked = draft.options.layer
    level = int(pick(asked.lstrip("0") or "0", map(str, levels), "level")) if asked else levels[0]
    for other in levels:
        if other != level:
            draft.note_one("left_out", "Other levels", str(other), "layer")
    return level


def _set_tiles(draft: Draft, words: dict[Tile, list[str]]) -> None:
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


def _set_grid(draft: Draft, options: set[str], file_names: str) -> None:
    """Even-numbered columns are lower, unless the options of Obsidian's plugin turn or swap them."""
    by_rows, swapped = "horizontal" in options, "swap-even-odd" in options
    first_is_shifted = draft.origin[by_rows] % 2 == swapped
    grid = _HEXES[by_rows][first_is_shifted]
    if by_rows or swapped:
        draft.set_grid(grid)
    elif _SQUARE.search(file_names):
        draft.set_grid("square", "the file does not say, but its name or an included one suggests it")
    else:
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
        if word not in (*colours, *_ICONS)
        and not re.fullmatch(r"cliff\d|icon.*", word)
        and not says_secret(word)
    ]
    ground = [word for word in dict.fromkeys(icons) if set(families_in(word)) - {"urban", "road"}]
    return " ".join(ground) or next(iter(colours[-1:] or icons or stack), "")


def _add_paths(draft: Draft, paths: list[tuple[list[Tile], str, str]]) -> None:
    steps = sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for points, _, _ in paths for a, b in pairwise(points))
    require_within(steps, LIMITS.path_tiles, "tiles of path", "Draw fewer or shorter ones.")
    for points, word, name in paths:
        # Text Mapper's mountain maps draw a river's bed as a canyon.
        if kind := draft.line_kind(word, *(["river"] if word == "canyon" else [])):
            tiles = _filled(draft.grid or "square", [draft.tile(*point) for point in points])
            draft.add_path(kind, tiles, name, hidden=says_secret(word))


def _filled(grid: Grid, waypoints: list[Tile]) -> Iterator[Tile]:
    """The tiles that Text Mapper draws the line through: it steps by raw numbers, sideways if it is a tie."""
    headings = (6, 2, 0, 4) if grid == "square" else (5, 0, 1, 2, 3, 4)
    here = waypoints[0]
    yield here
    for x, y in waypoints[1:]:
        while here != (x, y):
            around = [geometry.neighbour(grid, *here, heading) for heading in headings]
            here = min(around, key=lambda tile: (tile[0] - x) ** 2 + (tile[1] - y) ** 2)
            yield here
