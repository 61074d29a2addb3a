"""What `overland import` tells of how it read a file, and what to do next."""

import textwrap
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from overland.importers import Imported

_HEADINGS = {"read": "Read", "guessed": "Guessed", "assumed": "Assumed", "left_out": "Left out"}
EXAMPLES = {
    "terrain": '--terrain "NAME=TERRAIN"',
    "rename": '--rename "NAME=BETTER NAME"',
    "hide_picture": "--hide-picture",
    "tiles": "--tiles 40x30",
    "path": "--path NAME=KIND",
    "column": "--column WHAT=COLUMN",
}
_DOUBTS = {"nearest": "  (the nearest)", "assumed": "  (assumed)", "unfilled": "(fill this in)"}
_MOST_ROWS = 60


def report(imported: "Imported") -> str:
    from overland.words import counted

    size = [f"{imported.width} x {imported.height} tiles ({imported.grid})"] if imported.grid else []
    counts = {
        "place": imported.places,
        "link": imported.links,
        "path": imported.paths,
        "faction": imported.factions,
    }
    parts = [counted(count, thing) for thing, count in counts.items() if count]
    lines = [f"{imported.name}: {', '.join(size + parts)}"]
    if rows := imported.terrains[:_MOST_ROWS]:
        width = max(len("Your terrain"), *(len(row.name) for row in rows))
        lines += ["", f"{'Your terrain':<{width}}    Count  Counts as, in {imported.ruleset}"]
        lines += [
            f"{row.name:<{width}}  {row.count:>7,}  {row.counts_as}{_DOUBTS.get(row.how, '')}" for row in rows
        ]
        if more := len(imported.terrains) - len(rows):
            lines.append(f"And {more:,} more, in the map file.")
    for kind, heading in _HEADINGS.items():
        notes = [note for note in imported.notes if note.kind == kind]
        lines += ["", heading] if notes else []
        for note in notes:
            option = f" [{EXAMPLES.get(note.option, f'--{note.option}')}]" if note.option else ""
            lines += textwrap.wrap(
                note.text + option,
                100,
                initial_indent="  - ",
                subsequent_indent="    ",
                break_on_hyphens=False,
            )
    return "\n".join(lines)


def next_step(imported: "Imported", output: Path) -> str:
    if any(row.how == "unfilled" for row in imported.terrains):
        return f'Next: fill in [terrains] in {output}, or import again with --force --terrain "*=TERRAIN".'
    quote = '"' if " " in str(output) else ""
    if imported.picture:
        return f"Next: overland serve {quote}{output}{quote}, and mark its roads and places on the page."
    return f"Next: overland plan {quote}{output}{quote} FROM TO"
