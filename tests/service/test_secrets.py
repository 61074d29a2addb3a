"""Two maps that differ only in their secrets give players the same bytes."""

import tomllib

import pytest
import tomlkit

from overland.costs.world import parse_map
from overland.maps.secrets import known_file
from overland.play.journeys.knowledge import Knowledge, knowing
from service.serving import TRIP, VALLEY, client_for, offer, ok, players, refused, upload, written

CULT = "............\n" * 6 + "..CCCCCCC...\n"
GRID = tomllib.loads(VALLEY) | {
    "factions": {"raiders": {"symbol": "R"}},
    "links": [{"name": "Ferry", "from": "Vault", "to": "Town", "segments": ["swamp"] * 9}],
    "zones": [{"name": "The Flats", "area": [[0, 0], [11, 1]]}],
    "paths": [],
}
GRID["layers"]["factions"] = "...RRRR.....\n" + "............\n" * 6
TUNNEL = {"name": "Tunnel", "from": "Vault", "to": "Town", "segments": ["urban"], "hidden": True}
LAIR = {"name": "Lair", "at": [5, 0], "hidden": True, "hostile": True, "fuel": True}


def hidden_place(file):
    file["places"].insert(0, LAIR)
    file["routes"].insert(0, {"name": "Lair run", "from": "Vault", "via": ["Lair"], "to": "Town"})


def hidden_links(file):
    file["terrains"] = {"Lair floor": "urban"}
    file["places"].append({"name": "Lair fork", "junction": True})
    file["links"][:0] = [TUNNEL, {**TUNNEL, "name": "Crawl", "to": "Lair fork", "segments": ["Lair floor"]}]


def hidden_faction(file):
    file["factions"] = {"Lair cult": {"symbol": "C", "hidden": True, "entrenchment": 9}} | file["factions"]
    file["layers"]["factions"] = file["layers"]["factions"][:13] + CULT[13:]


def hidden_road_and_zone(file):
    file["paths"].append({"kind": "road", "name": "Lair road", "tiles": [[0, 0], [11, 0]], "hidden": True})
    file["zones"].append({"name": "Lair", "area": [[3, 0], [8, 6]], "table": "lair", "hidden": True})


def ratings_and_notes(file):
    file["about"] = file["places"][-1]["note"] = file["links"][-1]["note"] = "The Lair is near."
    file["factions"]["raiders"] |= {"entrenchment": 8, "table": "lair"}
    file["links"][-1] |= {"activity": 9, "table": "lair"}
    file["zones"][0]["table"] = "lair"


def own_encounters(file):
    file["rules"] = {"tables": {"standard": {"rows": [{"upto": 20, "kind": "hostile"}]}}}


def everything(file):
    for secret in SECRETS[:-1]:
        secret(file)


SECRETS = [
    *(hidden_place, hidden_links, hidden_faction, hidden_road_and_zone, ratings_and_notes, own_encounters),
    everything,
]


def with_secret(file, secret):
    file = tomllib.loads(tomlkit.dumps(file))
    secret(file)
    return file


def stored(gm, file):
    return ok(upload(gm, tomlkit.dumps(file)))["map"]["id"]


def all_that_players_can_learn(gm, map_id, trip=TRIP, path=([2, 1], [9, 1]), pictures=("svg",)):
    """The GM plans with the secrets in sight, and offers each named route and one path."""
    routes = [it for it in ok(gm.post(f"/v1/maps/{map_id}/plan", json=trip))["routes"] if it["named"]]
    routes.sort(key=lambda route: route["name"])
    routes += ok(gm.post(f"/v1/maps/{map_id}/price", json={**trip, "path": path}))["routes"]
    body = {"map": map_id, "title": "Which?", "trip": trip, "options": [{"route": it["id"]} for it in routes]}
    link = players(ok(gm.post("/v1/offers", json=body)))
    calls = ["", "/map", "/options", *(f"/picture?format={format}" for format in pictures)]
    calls += [f"/options?pace={pace}" for pace in ("low", "high", "slow", "forage", "careful", "Lair")]
    replies = [gm.get(link + call) for call in calls]
    assert len(replies[2].json()["options"]) >= 3
    for guess in ("North way", "Ferry", "Tunnel", "Tunel", "Lair run", "Newly found way"):
        replies.append(gm.post(f"{link}/votes", json={"player": "Al", "option": guess}))
    return [(reply.status_code, dict(reply.headers), reply.content) for reply in replies]


@pytest.fixture(scope="module")
def with_no_secret():
    """What players can learn from the plain map, for each trip that has been asked about."""
    return {}


@pytest.mark.parametrize(
    ("secret", "more"), [*((secret, {}) for secret in SECRETS), (everything, {"vehicle": {"tank": 12}})]
)
def test_a_secret_on_a_grid_changes_nothing_for_players(gm, with_no_secret, secret, more):
    twin, trip = stored(gm, with_secret(GRID, secret)), TRIP | more
    pictures = ("svg", "png") if more else ("svg",)
    if str(trip) not in with_no_secret:
        with_no_secret[str(trip)] = all_that_players_can_learn(gm, stored(gm, GRID), trip, pictures=pictures)
    assert all_that_players_can_learn(gm, twin, trip, pictures=pictures) == with_no_secret[str(trip)]


def test_nor_do_secrets_in_the_gm_s_question_or_among_the_options(gm):
    plain, twin = stored(gm, GRID), stored(gm, with_secret(GRID, everything))
    closures = [{"place": "Lair", "first_day": 30}, {"link": "Lair road", "first_day": 30}]
    knowing = {**TRIP, "secrets": True, "stances": {"Lair cult": "friendly"}, "closures": closures}
    assert all_that_players_can_learn(gm, twin, knowing) == all_that_players_can_learn(gm, plain)


def test_the_comparison_notices_a_place_that_is_revealed(gm):
    plain = stored(gm, GRID)
    twin = stored(gm, with_secret(GRID, lambda file: file["places"].append({**LAIR, "hidden": False})))
    before, after = (all_that_players_can_learn(gm, id) for id in (plain, twin))
    assert all(before[call] != after[call] for call in (1, 2, 3))


@pytest.mark.parametrize(
    ("ruleset", "length"),
    [("activity", "days"), ("pointcrawl", "miles"), ("march", "km"), ("hexcrawl", "miles")],
)
def test_a_secret_in_a_pointcrawl_changes_nothing_for_players(gm, ruleset, length):
    def link(name, origin, to, **more):
        return {"name": name, "from": origin, "to": to, length: 12, **more}

    def secret(file):
        file["places"].insert(0, {"name": "Lair", "hidden": True, "hostile": True})
        for open_link in file["links"]:
            open_link |= {"activity": 7, "table": "lair"}
        file["links"][:0] = [link("Tunnel", "Vault", "Town", hidden=True), link("Crawl", "Inn", "Lair")]

    file = {"format": 1, "name": "Paths", "ruleset": ruleset}
    file["places"] = [{"name": name} for name in ("Vault", "Inn", "Town")]
    file["links"] = [
        link("Ferry", "Vault", "Town"),
        link("Lane", "Vault", "Inn"),
        link("Track", "Inn", "Town"),
    ]
    file["routes"] = [{"name": "North way", "from": "Vault", "via": ["Inn"], "to": "Town"}]
    plain, twin = stored(gm, file), stored(gm, with_secret(file, secret))
    seen = all_that_players_can_learn(gm, twin, path=["Inn"])
    assert seen == all_that_players_can_learn(gm, plain, path=["Inn"])


def test_neither_secrets_nor_pre_rolled_dice_show_on_a_journey_s_link(gm):
    def followed(file, seed):
        map_id, replies = stored(gm, file), []
        (way,) = ok(gm.post(f"/v1/maps/{map_id}/price", json={**TRIP, "path": [[2, 5], [9, 5]]}))["routes"]
        start = {**TRIP, "route": way["id"], "seed": seed, "roll_weather": False, "procedure": False}
        journey = ok(gm.post(f"/v1/maps/{map_id}/journeys", json=start))
        for _ in range(3):
            replies += [ok(gm.get(f"{players(journey)}/journey{call}")) for call in ("", "/map")]
            ok(gm.post(f"/v1/journeys/{journey['id']}/advance", json={"until": "step"}))
        for call in ("map", "options", "picture"):
            refused(gm.get(f"{players(journey)}/{call}"), 404, "not_found")
        return replies

    plain = followed(GRID, 1)
    assert plain[0] != plain[2]
    assert followed(with_secret(GRID, everything), 2) == plain


def test_a_fault_in_the_gm_s_file_is_not_quoted_to_players(tmp_path):
    with client_for(tmp_path, written(tmp_path)) as client:
        link = players(offer(client))
        written(tmp_path, VALLEY + '[[links]]\nfrom = "Vault"\nto = "Lair"\ndays = 1\n')
        assert "Lair" in refused(client.get("/v1/maps/valley"), 422, "invalid_map")
        for call in ("map", "options", "picture"):
            assert "Lair" not in refused(client.get(f"{link}/{call}"), 409, "conflict")


def test_what_the_party_finds_joins_its_map_and_nothing_else_does():
    world = parse_map(tomlkit.dumps(with_secret(GRID, everything)), "twin")
    assert known_file(world.atlas) == known_file(parse_map(tomlkit.dumps(GRID), "plain").atlas)
    known = known_file(knowing(world, Knowledge(found={"tunnel", "Lair cult"})).atlas)
    assert [link.name for link in known.links] == ["Tunnel", "Ferry"]
    assert (list(known.factions), len(known.places), known.paths) == (["Lair cult", "raiders"], 2, [])
