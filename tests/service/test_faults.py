"""A refusal says which value is at fault, in words that a form can show beside its field."""

import pytest

from overland.errors import OverlandError, located
from service.serving import TRIP, edit


def faults(reply):
    return [(fault["at"], fault["text"]) for fault in reply.json()["faults"]]


@pytest.mark.parametrize(
    ("change", "at", "text"),
    [
        ({"party": {"size": 900}}, ["party", "size"], "Enter 500 or less."),
        ({"vehicle": {"tank": 7.5}}, ["vehicle", "tank"], "Enter a whole number."),
        ({"routes": 99}, ["routes"], "Enter 20 or less."),
        ({"to": None}, ["to"], "Fill this in."),
        ({"via": ["Vault", {"place": "Town", "hours": -1}]}, ["via", 1, "hours"], "Enter 0 or more."),
        ({"depart": {"time": "noon"}}, ["depart", "time"], 'This should be a time such as "06:00".'),
    ],
)
def test_a_request_s_fault_has_its_keys_and_a_plain_sentence(gm, change, at, text):
    assert faults(gm.post("/v1/maps/valley/plan", json={**TRIP, **change})) == [(at, text)]


@pytest.mark.parametrize(
    ("call", "change", "at"),
    [
        ("plan", {"window": {"hours": 1}}, ["window", "hours"]),
        ("plan", {"avoid": {"near": [{"place": "Town", "tiles": 2}]}}, ["avoid", "near"]),
        ("plan", {"closures": [{"place": "Town"}]}, ["closures"]),
        ("plan", {"closures": [{"place": "Town", "weather": "snow"}]}, ["closures"]),
        ("plan", {"via": [{"place": "Town", "hours": 3}]}, ["via", 0]),
        ("plan", {"party": {"size": 1, "members": [{}, {}]}}, ["party", "size"]),
        ("simulate", {"trials": 10**7}, ["trials"]),
    ],
)
def test_a_trip_that_cannot_be_made_names_the_value_to_change(gm, call, change, at):
    assert [keys for keys, _ in faults(gm.post(f"/v1/maps/valley/{call}", json={**TRIP, **change}))] == [at]


def test_a_map_s_fault_has_its_keys_and_no_line_number(gm):
    link = {"from": "Vault", "to": "Twon", "miles": 3}
    reply = edit(gm, "valley", lambda file: file["links"].insert(0, link))
    assert faults(reply) == [(["links", 0, "to"], 'There is no place called "Twon". Did you mean Town?')]


def test_a_refusal_is_located_by_the_blocks_around_it():
    with pytest.raises(OverlandError) as refusal, located("rival"), located("via", 2):
        raise OverlandError("unknown_place", "Not here.")
    assert refusal.value.faults == [(("rival", "via", 2), "Not here.")]
    with pytest.raises(OverlandError) as refusal, located("block", saying="Fill this in."):
        raise OverlandError("too_large", "Give --block.")
    assert (refusal.value.detail, refusal.value.faults) == ("Give --block.", [(("block",), "Fill this in.")])
