"""Faults in the terrains, climates, vehicles, mounts and other transport."""

from collections.abc import Iterator

from overland.names import fold, not_among
from overland.rules.attributes import properties_of
from overland.rules.schema.ruleset import Ruleset
from overland.rules.transport import FOOT, GROUNDS, VEHICLE
from overland.rules.validation.names import unknown
from overland.tomlfile import Fault


def entry_faults(ruleset: Ruleset) -> Iterator[Fault]:
    for name, terrain in ruleset.terrain.items():
        yield from unknown(("terrain", name, "table"), terrain.table, ruleset.tables, "table")
    for name, vehicle in ruleset.vehicles.items():
        if not (driven := [key for key, pace in ruleset.paces.items() if pace.vehicle]):
            yield ("vehicles", name), "needs a pace to go at. Add one under [paces], with vehicle = true."
        for pace in vehicle.paces or ():
            yield from unknown(("vehicles", name, "paces"), pace, driven, "vehicle's pace")
    for name, mount in ruleset.mounts.items():
        if "mount" not in ruleset.party:
            usual = next(iter(ruleset.paces))
            advice = f'Write it as a pace: [paces.{name}], with like = "{usual}" and what differs.'
            yield ("mounts", name), f"these rules do not go by a mount's speed. {advice}"
        yield from unknown(("mounts", name, "size"), mount.size, ruleset.sizes, "size")
        for ground in mount.naturewalk:
            yield from unknown(("mounts", name, "naturewalk"), ground, ruleset.terrain, "terrain")
    for overlay in ("river_terrain", "road_terrain"):
        yield from unknown(
            ("measure", overlay), getattr(ruleset.measure, overlay), ruleset.terrain, "terrain"
        )
    if isinstance(key := ruleset.measure.segment, str):
        for name, terrain in ruleset.terrain.items():
            length = properties_of(terrain).get(key)
            if not isinstance(length, int | float) or not 0.01 <= length <= 10**6:
                yield ("terrain", name, key), "should be a number above 0: the length of a segment."


def climate_faults(ruleset: Ruleset) -> Iterator[Fault]:
    weathers = set(map(fold, ruleset.weather))
    for name, rows in ruleset.climates.items():
        for index, row in enumerate(rows):
            for key, names in (("faces", row.faces), ("after", row.after)):
                for weather in (it for it in names if fold(it) not in weathers):
                    yield ("climates", name, index, key), not_among(weather, ruleset.weather, "weather")
            if not 0 < sum(row.faces.values()) <= 1_000:
                yield ("climates", name, index, "faces"), "should add up to a die of 1 to 1,000 faces."


def transport_faults(ruleset: Ruleset) -> Iterator[Fault]:
    for name, transport in ruleset.transport.items():
        at, speeds = ("transport", name), transport.speed if isinstance(transport.speed, dict) else {}
        for key, grounds in (("ground", transport.ground or ()), ("speed", speeds)):
            for ground in grounds:
                yield from unknown((*at, key), ground, [*ruleset.terrain, *GROUNDS], "ground")
        for pace in transport.paces or ():
            yield from unknown((*at, "paces"), pace, ruleset.paces, "pace")
        yield from unknown((*at, "table"), transport.table, ruleset.tables, "table")
        if transport.speed and transport.paces:
            yield at, "has both a speed and paces. Keep one of them."
        if name in (FOOT, VEHICLE) and (transport.hours or transport.start or transport.speed):
            yield at, "goes by the ruleset's [schedule] and [paces]. Change those, or choose another name."
