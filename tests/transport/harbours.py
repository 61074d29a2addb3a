"""Small maps with water, ports and rivers."""

import random

from planning.drawn import written

LEGEND = {".": "normal", "d": "difficult", "~": "water"}
SHIP = ["foot", "sailing_ship"]


def coast(terrain, ports=None, ruleset="fifth-edition", legend=LEGEND, **more):
    """Capital letters are places, on the first terrain. `ports` has what each lists, or all its keys."""
    rows, ports = terrain.split(), ports or {}
    keys = {mark: it if isinstance(it, dict) else {"transport": it} for mark, it in ports.items()}
    places = [
        {"name": mark, "at": [x, y], **keys.get(mark, {})}
        for y, row in enumerate(rows)
        for x, mark in enumerate(row)
        if mark.isupper()
    ]
    ground = "\n".join("".join("." if mark.isupper() else mark for mark in row) for row in rows)
    return written(ruleset, grid="square", legend=legend, layers={"terrain": ground}, places=places, **more)


def stages(route):
    return [(stage.transport, stage.to) for stage in route.stages]


SEAFARING = {
    "fifth-edition": (LEGEND, {}),
    "wasteland": ({".": "plains", "d": "hills", "~": "sea"}, {"sea": {"like": "plains"}}),
    "hexcrawl": ({".": "grassland", "d": "forest", "~": "ocean"}, {}),
    "march": ({".": "open", "d": "rough", "~": "sea"}, {"sea": {"like": "open"}}),
}


def archipelago(ruleset, seed):
    """A random map from A to B under a ruleset with three more transports, and a request for it."""
    dice, (legend, terrain) = random.Random(f"{ruleset} {seed}"), SEAFARING[ruleset]
    rows = [[dice.choice("..d~~~") for _ in range(7)] for _ in range(3)]
    rows[0][0], rows[2][6] = "A", "B"
    for mark, x in zip("PQRS", (1, 2, 4, 5), strict=True):
        rows[dice.randrange(3)][x] = mark
    speed = {"fifth-edition": 2, "march": 2}.get(ruleset, 0.25)
    vessel = {"ground": [legend["~"], "river"], "left": "where_listed"}
    transport = {
        "cog": {**vessel, "speed": speed, "hours": 24, "boarding_hours": dice.choice([0, 0, 1.5])},
        "punt": {**vessel, "speed": speed * 2, "hours": dice.choice([4, 10])},
        "camel": {"speed": speed * 2, "ground": [legend["."], legend["d"]]},
    }
    if dice.random() < 0.4:
        transport["cog"]["departs"] = dice.sample(["09:00", "13:00", "21:00", "03:00"], 2)
    ports = {mark: dice.sample(list(transport), 2) for mark in "PQRSB"}
    river = {"kind": "river", "tiles": [[1, 1], [5, 1]], "current": dice.choice([0, speed / 2, speed * 3])}
    rules = {"transport": transport, **({"terrain": terrain} if terrain else {})}
    world = coast(" ".join(map("".join, rows)), ports, ruleset, legend, rules=rules, paths=[river])
    request = {"from": "A", "to": "B", "transport": ["foot", *dice.sample(list(transport), 2)], "routes": 1}
    if ruleset == "wasteland" and dice.random() < 0.5:
        request |= {"transport": ["vehicle", *request["transport"]], "vehicle": {"tank": 2}}
    if dice.random() < 0.5:
        request["depart"] = {"time": dice.choice(["05:00", "11:00", "15:30", "23:00"])}
    if dice.random() < 0.3:
        request["window"] = {"hours": dice.choice([7, 11])}
    if dice.random() < 0.3:
        request["via"] = [{"place": "R", **dice.choice([{}, {"hours": 3}, {"days": 1}])}]
    return world, request
