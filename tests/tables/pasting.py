"""A small map, and tables pasted into it."""

from overland.costs.world import parse_map
from overland.importers.tables import TableOptions, import_tables

MAP = """# My own comment
format = 1
name = "Marches"
ruleset = "{ruleset}"
grid = "square"

[legend]
"." = "Meadow"
"f" = "Forest"
"h" = "Hills"

[terrains]
Meadow = "{easy}"
Forest = "{hard}"  # thick going
Hills = "{hard}"

[layers]
terrain = '''
.ffffffh..
'''
factions = '''
.........R
'''

[factions.red_hand]
symbol = "R"

[[zones]]
name = "Barrows"
tiles = [[8, 0]]

[[places]]
name = "A"
at = [0, 0]

[[places]]
name = "B"
at = [6, 0]
"""
MARCHES = MAP.format(ruleset="fifth-edition", easy="normal", hard="difficult")
WASTES = MAP.format(ruleset="wasteland", easy="plains", hard="woods")


def pasted(text, filename="", into=MARCHES, **options):
    content = text if isinstance(text, bytes) else text.encode()
    return import_tables(parse_map(into, "marches"), content, filename, TableOptions(**options))


def rows_of(shown):
    """Each row's roll, and what it says."""
    return [(row.roll, " / ".join(row.entries) or row.table or row.kind) for row in shown.table.rows]


def tables_of(imported):
    return {shown.table.name: rows_of(shown) for shown in imported.tables}


def kinds_of(imported):
    return [row.kind for row in imported.tables[0].table.rows]
