"""Each ruling at its default and at another setting."""

from operator import attrgetter

import pytest
from pytest import approx

from overland.rules.loading import load_ruleset
from overland_data import RULESETS, bundled
from rules.travelling import fastest, links, no_route, settings, tiles

HOURS, DAYS, RISK = (attrgetter(f"totals.{name}") for name in ("hours", "days", "risk"))
ENCOUNTERS, HOSTILE = attrgetter("expected.encounters"), attrgetter("expected.hostile")
RAIDERS = '[factions.raiders]\nsymbol = "R"\n'
INN = '[[places]]\nname = "Inn"\nat = [4, 0]\nfuel = true\n'
RIVER = '[[paths]]\nkind = "river"\ntiles = [[1, 0]]\n'
RAIL = '[[paths]]\nkind = "rail"\ntiles = [[0, 0], [7, 0]]\n'
LAIR = "hostile = true\n"
UNWATCHED = {"party": {"lookout": False, "detection_bonus": 100}, "routes": 1}
SLOW_THEN_FAST = {"via": [{"place": [1, 0], "pace": "slow"}], "pace": "fast"}
NOON = {"window": {"start": "12:00"}}


def feed(route):
    return route.supplies.get("feed", 0)


def on(*rows, more="", **layers):
    return lambda ruleset, rules: tiles(ruleset, *rows, more=more + rules, **layers)


def along(link, more=""):
    return lambda ruleset, rules: links(ruleset, link, more=more + rules)


def surprise(dc):
    return 0.15 * ((dc - 6) / 20) ** 2


def at(time):
    return {"window": {"start": time}}


def camp_risk(route):
    """Beyond that of five tiles, one of them the raiders', which only two natural 1s fail to detect."""
    return round(route.totals.risk - (4 * 0.15 + 0.3) / 400, 9)


def salvage(route):
    return route.expected.by_kind.get("salvage", 0)


STEP, ROAD, SQUARE = (
    on("plains plains"),
    on("plains plains", roads="=="),
    on("plains plains", "plains plains"),
)
FIVE = "plains " * 6
# The settings, the map, the request, the figure, and its value by default and with those settings.
CASES = {
    "wasteland": [
        ({"delays": "before_dividing"}, STEP, {"pace": "medium", "weather": ["rain"]}, HOURS, 2, 1.25),
        ({"roads_help": "walkers"}, ROAD, {"pace": "low"}, HOURS, 1.5, 2),
        ({"road_time": "two_hours"}, on("plains " * 9, roads="=" * 9), {}, HOURS, 24 + 9, 16),
        ({"diagonals": "none"}, SQUARE, {}, HOURS, 4, 8),
        ({"diagonals": "one_and_a_half"}, SQUARE, {}, HOURS, 4, 6),
        ({"corners": False}, on("plains river", "river plains"), {}, HOURS, 10, 4),
        ({"ford_hours": 9}, on("plains river"), {}, HOURS, 6, 9),
        ({"bridge_hours": 6}, on("plains river", roads=".="), {}, HOURS, 3, 5),
        ({"dawn": "05:00"}, STEP, at("05:00"), HOURS, 5, 4),
        ({"day": "06:30"}, STEP, at("07:00"), RISK, surprise(12), surprise(10)),
        ({"dusk": "18:00"}, STEP, at("19:00"), RISK, surprise(10), surprise(12)),
        ({"night": "21:00"}, STEP, at("21:00"), HOURS, 4, 5),
        ({"camp_rolls": "everywhere"}, on(FIVE), {}, ENCOUNTERS, 2.5, 3),
        ({"camp_rolls": "nowhere"}, on(FIVE, factions="RRRRRR", more=RAIDERS), {}, HOSTILE, 1.8, 1.5),
        ({"safe_towns": True}, on(FIVE, factions="RRRRRR", more=RAIDERS + INN), {}, HOSTILE, 1.8, 1.5),
        ({"test_dice": 1}, STEP, NOON, RISK, 0.15 * 0.2**2, 0.15 * 0.2),
        ({"detection": "fixed", "detection_chance": 0.4}, STEP, NOON, RISK, surprise(10), 0.15 * 0.6),
        ({"hostile_place_encounters": 2}, on("plains plains", more=LAIR), {}, HOSTILE, 1.15, 2.15),
        ({"refuel_hours": 1.5}, on(FIVE, more=INN), {"pace": "medium"}, HOURS, 5, 6.5),
        (
            {"lookoutless_notice": 1},
            on(FIVE, factions="....R.", more=RAIDERS),
            UNWATCHED,
            camp_risk,
            0.285,
            0,
        ),
    ],
    "activity": [
        ({"encounter_on": "at_or_under"}, along("days = 2, activity = 4"), {}, ENCOUNTERS, 3, 4),
        ({"same_die": False}, along("days = 2, activity = 4"), {}, salvage, 0, 3 * 2 / 12),
        ({"same_die": False}, along("days = 2, activity = 4"), {}, ENCOUNTERS, 3, 3 * 9 / 12),
        ({"default_activity": 3}, along("days = 2"), {}, ENCOUNTERS, 5, 2),
        ({"perception_dc": 40}, along("days = 2, activity = 2"), {}, RISK, (33 / 60) ** 4, 1),
        ({"hostile_place_encounters": 3}, along("days = 1, activity = 0", LAIR), {}, HOSTILE, 1, 3),
    ],
    "pointcrawl": [
        ({"hostile_percent": 100}, along("miles = 6"), {}, HOSTILE, 0.05, 0.1),
        ({"hostile_percent": 0}, along("miles = 6"), {}, HOSTILE, 0.05, 0),
        ({"notice_chance": 0.8}, along("miles = 6"), {}, RISK, 0.025, 0.01),
        ({"slowest_die": 4}, along("miles = 6"), {"party": {"speed": 1}}, ENCOUNTERS, 1 / 6, 1 / 4),
        ({"hostile_place_encounters": 0}, along("miles = 6", LAIR), {}, HOSTILE, 1.05, 0.05),
    ],
    "hexcrawl": [
        ({"banking": "fit"}, on("mountain " * 5), {}, DAYS, 3, 4),
        ({"bridges": False}, on("forest forest", roads="==", more=RIVER), {}, HOURS, 6, 9),
        ({"rail_hexes": 7}, on("forest " * 8, more=RAIL), {}, HOURS, 6, 12),
        ({"camp_rolls": False}, on("nashya mountain"), {}, ENCOUNTERS, 0.9, 0.45),
        ({"notice_chance": 0}, on("forest forest"), {}, RISK, 0.3 * 3 / 16, 0.3 * 3 / 8),
        ({"hostile_place_encounters": 2}, on("forest forest", more=LAIR), {}, ENCOUNTERS, 1.45, 2.45),
    ],
    "march": [
        ({"default_activity": 5}, along("km = 5"), {}, ENCOUNTERS, 0.2, 0.5),
        ({"slowdowns": "once"}, along('km = 5, terrain = "rough"'), {"pace": "careful"}, HOURS, 4, 2),
        ({"night_roll": False}, along("km = 35"), {}, ENCOUNTERS, 1.6, 1.4),
        ({"hostile_percent": 25}, along("km = 5"), {}, HOSTILE, 0.1, 0.05),
        ({"party_observation": 0.9}, along("km = 5"), {}, RISK, 0.05, 0.01),
        ({"observation_step": 0.25}, along("km = 2.5"), {"pace": "careful"}, RISK, 0.035, 0.025),
        ({"others_lie_in_wait": True}, along("km = 5"), {}, RISK, 0.05, 0.065),
        ({"hostile_place_encounters": 2}, along("km = 5", LAIR), {}, HOSTILE, 1.1, 2.1),
    ],
    "fifth-edition": [
        ({"pace_changes": "step"}, on("normal " * 3), SLOW_THEN_FAST, DAYS, 2, 1),
        ({"check_hours": 1}, along("miles = 24"), {}, ENCOUNTERS, 0.3, 1.2),
        ({"grazing": False}, along("miles = 48"), {"party": {"mules": 3}}, feed, 0, 6),
        ({"default_activity": 10}, along("miles = 12"), {}, ENCOUNTERS, 0.15, 0.5),
        ({"night_roll": False}, along("miles = 36"), {}, ENCOUNTERS, 0.6, 0.45),
        ({"hostile_percent": 20}, along("miles = 12"), {}, HOSTILE, 0.075, 0.03),
        ({"foe_stealth": 12}, along("miles = 12"), {}, RISK, 0.075 * 0.55, 0.075),
        ({"hostile_place_encounters": 2}, along("miles = 6", LAIR), {}, HOSTILE, 1, 2),
    ],
}
CASES["fifth-edition-2024"] = [
    *(case for case in CASES["fifth-edition"] if not {"pace_changes", "gallop"} & case[0].keys()),
    ({"pace_changes": "step"}, on("grassland " * 3), SLOW_THEN_FAST, DAYS, 2, 1),
    ({"gallop": False}, along("miles = 13.5"), {"transport": ["horse"]}, HOURS, 4, 4.5),
]
CASES["fifth-edition"] += [
    ({"gallop": False}, along("miles = 14.5"), {"transport": ["horse"]}, HOURS, 4, 14.5 / 3),
    ({"speed_counts": "always"}, along("miles = 12"), {"party": {"speed": 40}}, HOURS, 4, 3),
    ({"speed_counts": "never"}, along("miles = 12"), {"party": {"speed": 20}}, HOURS, 6, 4),
    ({"weather_slows": True}, along("miles = 9"), {"weather": ["rain"]}, HOURS, 3, 4),
    ({"weather_slows": True}, along("miles = 9, road = true"), {"weather": ["snow"]}, HOURS, 3, 6),
]
CASES["basic-fantasy"] = [
    ({"roads": "trail"}, along("miles = 12, road = true"), {}, HOURS, 3, 4),
    ({"encounter_chance": 3}, along("miles = 6"), {}, ENCOUNTERS, 1 / 6, 3 / 6),
    ({"unfavourable_is_hostile": False}, along("miles = 6"), {}, HOSTILE, 21 / 216, 1 / 216),
    ({"hostile_place_encounters": 2}, along("miles = 1", LAIR), {}, HOSTILE, 1, 2),
]
CASES["cairn"] = [
    ({"watch_miles": 6}, along("miles = 12, road = true"), {}, HOURS, 8, 16),
    ({"notice_chance": 0}, along("miles = 12, road = true"), {}, RISK, 1 / 432, 1 / 216),
    (
        {"hostile_place_encounters": 0},
        along("miles = 12, road = true", LAIR),
        {},
        HOSTILE,
        217 / 216,
        1 / 216,
    ),
]
TESTED_BELOW = {
    "terrain_tables",
    "vehicles_ford",
    "can_size",
    "fuel_price",
    "hostile_fuel",
    "other_observation",
}


@pytest.mark.parametrize(
    ("ruleset", "case"),
    [
        pytest.param(ruleset, case, id=f"{ruleset} {case[0]}")
        for ruleset, cases in CASES.items()
        for case in cases
    ],
)
def test_a_ruling_changes_its_figure(ruleset, case):
    chosen, world, request, figure, by_default, otherwise = case
    assert figure(fastest(world(ruleset, ""), **request)) == approx(by_default)
    assert figure(fastest(world(ruleset, settings(**chosen)), **request)) == approx(otherwise)


def test_vehicles_ford():
    assert "ford" in no_route(tiles("wasteland", "plains river plains"), pace="low")
    world = tiles("wasteland", "plains river plains", more=settings(vehicles_ford=True))
    assert fastest(world, pace="low").totals.hours == 3 + 2


def test_cans_and_prices():
    vehicle = {"tank": 2, "cans": 1}
    assert no_route(tiles("wasteland", FIVE, more=settings(can_size=2)), vehicle=vehicle)
    route = fastest(tiles("wasteland", FIVE, more=settings(can_size=3, fuel_price=2.5)), vehicle=vehicle)
    assert (route.supplies["fuel"], route.supplies["money for fuel"]) == (5, 12.5)


def test_a_hostile_town_sells_fuel_unless_that_is_ruled_out():
    town, vehicle = INN + LAIR, {"tank": 4}
    assert fastest(tiles("wasteland", FIVE, more=town), vehicle=vehicle).totals.fuel == 5
    assert no_route(tiles("wasteland", FIVE, more=town + settings(hostile_fuel=False)), vehicle=vehicle)


def test_the_other_sides_observation_decides_between_stumbling_and_ambush():
    rules = links("march", "km = 5", more=settings(other_observation=0.8)).rules
    check = rules.check("interval", {**rules.settings, "stance": None, "light": "day"})
    assert list(check.detection.values()) == approx([0.5 * 0.2, 0.5 * 0.8, 0.5 * 0.2, 0.5 * 0.8])


@pytest.mark.parametrize("name", bundled(RULESETS))
def test_every_ruling_that_a_plan_reads_has_a_case(name):
    rules = load_ruleset(name)
    read = str(
        {
            key: part
            for key, part in rules.document.items()
            if key in ("schedule", "light", "measure", "checks", "supplies", "terrain", "tables")
        }
    )
    planned = {one for one in rules.ruleset.rulings if f"'${one}'" in read or rules.reads(f"settings.{one}")}
    assert planned - TESTED_BELOW <= {ruling for case in CASES[name] for ruling in case[0]}


@pytest.mark.parametrize(("own", "name"), [(True, "woods_day"), (False, "standard")])
def test_terrains_have_tables_of_their_own_or_share_one(own, name):
    rules = tiles("wasteland", "woods woods", more=settings(terrain_tables=own)).rules
    assert rules.evaluate("table", {**rules.settings, "terrain.wilds": "woods_day"}).text == name
