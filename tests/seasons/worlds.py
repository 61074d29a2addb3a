"""Small maps with a calendar."""

from overland.costs.world import parse_map

CALENDAR = """
[calendar]
today = "1 Harvest"
weekdays = ["Sunday", "Moonday", "Starday"]
months = [
    { name = "Harvest", days = 30, season = "autumn" },
    { name = "Frost", days = 30, season = "winter", dawn = "09:00", dusk = "15:00" },
]
"""
_OPEN = {"fifth-edition": "normal", "hexcrawl": "grassland"}
AB = {"from": "A", "to": "B"}


def linked(*links, more="", top="", calendar=CALENDAR):
    """A and B, under fifth-edition: 24 miles a day."""
    text = f'format = 1\nname = "M"\nruleset = "fifth-edition"\n{top}\n'
    text += '[[places]]\nname = "A"\n[[places]]\nname = "B"\n'
    text += "".join(f'[[links]]\nfrom = "A"\nto = "B"\n{link}\n' for link in links)
    return parse_map(text + calendar + more, "m")


def tiled(*rows, more="", top="", ruleset="wasteland", calendar=CALENDAR):
    """Plains, with # impassable. A and B are the places."""
    at = {mark: [x, y] for y, row in enumerate(rows) for x, mark in enumerate(row)}
    plains = _OPEN.get(ruleset, "plains")
    ground = "\n".join(rows).replace("A", ".").replace("B", ".")
    text = f'format = 1\nname = "M"\nruleset = "{ruleset}"\ngrid = "square"\n{top}\n'
    text += f"""[legend]\n"." = "{plains}"\n"#" = "impassable"\n[layers]\nterrain = '''\n{ground}\n'''\n"""
    text += "".join(f'[[places]]\nname = "{name}"\nat = {at[name]}\n' for name in "AB")
    return parse_map(text + calendar + more, "m")


def on(date, **more):
    return {**AB, "depart": {"date": date}, **more}
