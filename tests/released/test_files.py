"""Files and route ids of the first release, which every later one must read the same way."""

import tomllib
from pathlib import Path

import pytest

import overland

MAP = Path(__file__).with_name("map-1.toml")


def test_every_part_of_the_map_is_read():
    read = overland.load_map(MAP).atlas.file.model_dump(mode="json", exclude_unset=True)
    assert read == tomllib.loads(MAP.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("route", "request_", "totals"),
    [
        ("AWtPc9zCwswEBIwA", {}, (36, 0, 0.091875, 0)),
        ("AWtPc9zCXcHAwMDMzMQtwcbAwMTECAA", {}, (38, 0, 0.067875, 0)),
        ("AWtPc9zCGTp52zMOTguWYj0A", {"secrets": True}, (11, 0, 0.3425625, 1)),
        ("AWtPc9yizF3BwMCgrCSkpAgA", {"vehicle": {"name": "truck"}}, (7.625, 6, 0.123375, 0)),
    ],
)
def test_a_route_s_id_prices_the_same_under_the_house_rules(route, request_, totals):
    reply = overland.price(
        overland.load_map(MAP), {"from": "Vault", "to": "0702", "route": route, **request_}
    )
    priced = reply.routes[0].totals
    assert (priced.hours, priced.fuel, priced.risk, priced.exposure) == pytest.approx(totals)
