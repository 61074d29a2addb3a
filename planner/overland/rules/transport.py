"""Every way of travelling that a ruleset has, whether it declares it or only implies it."""

from collections.abc import Iterator

from overland.rules.schema.properties import Transport
from overland.rules.schema.ruleset import Ruleset

FOOT, VEHICLE, TRAIN = "foot", "vehicle", "train"
ROAD, RIVER, RAIL, ANYWHERE = GROUNDS = ("road", "river", "rail", "anywhere")
"""What a transport's ground can name besides terrains."""


def transports_of(ruleset: Ruleset) -> dict[str, Transport]:
    """Each has its `paces` filled in: none, if it has its own speed."""
    walked = [name for name, pace in ruleset.paces.items() if not pace.vehicle]
    known = dict(_implied(ruleset, walked))
    for name, declared in ruleset.transport.items():
        own = {key: value for key, value in declared if key in declared.model_fields_set}
        known[name] = known[name].model_copy(update=own) if name in known else declared
    return {name: _completed(transport, walked) for name, transport in known.items()}


def burns_fuel(transport: Transport, ruleset: Ruleset) -> bool:
    return transport.fuel > 0 or any(ruleset.paces[pace].vehicle for pace in transport.paces or ())


def _implied(ruleset: Ruleset, walked: list[str]) -> Iterator[tuple[str, Transport]]:
    if walked:
        yield FOOT, Transport(taken_up="anywhere")
    if driven := [name for name in ruleset.paces if name not in walked]:
        yield VEHICLE, Transport(paces=driven)
    for name, vehicle in ruleset.vehicles.items():
        yield name, Transport(about=vehicle.about, paces=vehicle.paces or driven, tank=vehicle.tank)
    for name, mount in ruleset.mounts.items():
        yield name, Transport(about=mount.about)
    if ruleset.measure.rail:
        yield TRAIN, Transport(ground=[RAIL], taken_up="anywhere")


def _completed(transport: Transport, walked: list[str]) -> Transport:
    ground = transport.ground or (list(transport.speed) if isinstance(transport.speed, dict) else None)
    paces = [] if transport.speed else transport.paces or walked
    return transport.model_copy(update={"ground": ground, "paces": paces})
