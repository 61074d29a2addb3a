from itertools import pairwise

import pytest

from overland import Journey, OverlandError, plan, prep, simulate
from seasons.worlds import AB, linked, on, tiled

COAST = '[[zones]]\nname = "Coast"\narea = [[1, 0], [1, 0]]\n'
CLIMATES = """
[[rules.climates.wet]]
faces = { rain = 1 }
[[rules.climates.dry]]
faces = { clear = 1 }
[[rules.climates.dry]]
season = "winter"
faces = { heavy_storm = 1 }
[[rules.climates.stormy]]
faces = { clear = 4, rain = 1 }
[[rules.climates.stormy]]
season = "Frost"
faces = { clear = 1, overcast = 1, rain = 1 }
[[rules.climates.stormy]]
after = "rain"
faces = { clear = 1, rain = 3 }
"""


def test_a_forecast_holds_in_its_zone_alone_and_for_as_long_as_it_runs():
    world = tiled("A..B", more=COAST)
    reply = plan(world, dict(AB, zone_weather={"coast": ["rain"]}))
    assert reply.routes[0].totals.hours == 5 + 4 + 4
    assert reply.routes[0].itinerary[0].weather == "rain in Coast; clear elsewhere"
    assert reply.assumes.weather == "clear throughout; in Coast: rain"
    later = plan(world, dict(AB, zone_weather={"Coast": ["clear"]}, weather=["rain"] * 2, depart={"day": 2}))
    assert later.routes[0].totals.hours == 15
    with pytest.raises(OverlandError, match="Did you mean Coast"):
        plan(world, dict(AB, zone_weather={"Cost": ["rain"]}))


def test_the_search_goes_round_a_storm():
    route = plan(tiled("A.B", "...", more=COAST), dict(AB, zone_weather={"Coast": ["heavy_storm"]})).routes[0]
    assert (route.totals.hours, tuple(route.steps[0].to)) == (8, (1, 1))


def test_a_link_has_the_weather_of_its_zone():
    rules = '[rules.weather.clear]\nfaces = 1\n[rules.weather.snow]\n[[zones]]\nname = "Hills"\n'
    rules += '[[rules.modifiers.allowance]]\nname = "drifts"\nwhen = { weather = "snow" }\ndivide = 2\n'
    world = linked('miles = 24\nzone = "hills"', more=rules)
    assert plan(world, dict(AB, zone_weather={"Hills": ["snow"] * 2})).routes[0].totals.days == 2


def test_the_dice_are_those_of_the_zone_and_the_season():
    world = tiled("A.B", top='climate = "dry"', more=f'{COAST}climate = "wet"\n{CLIMATES}')
    for date, elsewhere in (("1 Harvest", "clear"), ("2 Frost", "heavy_storm")):
        request = on(date, depart={"date": date, "time": "11:00"})
        given = plan(world, dict(request, weather=[elsewhere] * 3, zone_weather={"Coast": ["rain"] * 3}))
        rolled = simulate(world, {**request, "weather": "roll", "trials": 20, "procedure": False})
        assert rolled.metrics["hours"].mean == given.routes[0].totals.hours
        day = prep(world, request).routes[0].days[0]
        assert {(it.zone, it.name) for it in day.weather} >= {("Coast", "rain")}
        assert Journey.start(world, request).view().weather == elsewhere


def test_rain_lasts_as_often_as_its_die_says():
    world = tiled(
        "AB",
        top='climate = "stormy"',
        more=CLIMATES,
        calendar='[calendar]\nmonths = [{name = "Frost", days = 9, season = "winter"}]',
    )
    sheets = (prep(world, {**AB, "seed": seed, "more_days": 300}) for seed in range(3))
    pairs = [pair for it in sheets for pair in pairwise(day.weather[0].name for day in it.routes[0].days)]
    for before, share in (("rain", 3 / 4), ("clear", 1 / 3)):
        following = [after == "rain" for first, after in pairs if first == before]
        assert sum(following) / len(following) == pytest.approx(share, abs=0.08)


@pytest.mark.parametrize("seed", range(4))
def test_a_sheet_and_a_journey_meet_the_weather_that_the_sheet_shows(seed):
    zone = '[[zones]]\nname = "Coast"\narea = [[5, 0], [14, 0]]\nclimate = "stormy"\n'
    world = tiled(f"A{'.' * 20}B", top='climate = "stormy"', more=zone + CLIMATES)
    request = on("28 Harvest", seed=seed, weather=["rain"])
    route, journey = prep(world, request).routes[0], Journey.start(world, request)
    shown = {(day.day, it.zone): it.name for day in route.days for it in day.weather}
    for day in route.days:
        for check in day.checks if not day.spare else ():
            assert check.weather == shown[day.day, "Coast" if 5 <= check.at[0] <= 14 else None]
    while not (view := journey.view()).arrived:
        key = view.log[-1].day, "Coast" if 5 <= view.at[0] <= 14 else None
        assert view.weather == shown.get(key, view.weather)
        journey.advance()
    assert view.totals.hours == route.rolled.hours


def test_the_gm_can_change_a_zones_weather_and_a_replan_knows_it():
    journey = Journey.start(
        tiled("A.B", "...", more=COAST), {**AB, "roll_weather": False, "procedure": False}
    )
    journey.change({"zone_weather": {"coast": ["heavy_storm"]}})
    assert journey.view().log[-1].text == "Weather in Coast on 1 Harvest: heavy storm."
    assert tuple(journey.routes().routes[0].steps[0].to) == (1, 1)


def test_weather_that_the_gm_sets_on_the_way_overrules_a_zones_forecast():
    journey = Journey.start(tiled("A.B", more=COAST), {**AB, "zone_weather": {"Coast": ["rain", "rain"]}})
    journey.change({"weather": ["overcast"]})
    assert journey.view().travel.zone_weather == {"Coast": ["overcast", "rain"]}


def test_the_party_plans_without_a_hidden_zone():
    world = tiled("A..B", more=f'{COAST}hidden = true\nclosed = "autumn"\n')
    reply = plan(world, dict(AB, view="party", zone_weather={"Coast": ["rain"]}))
    assert reply.routes[0].totals.hours == 12 and "Coast" not in reply.model_dump_json()


@pytest.mark.parametrize(
    ("top", "more", "fault"),
    [
        ('climate = "wett"', CLIMATES, "Did you mean wet"),
        ("", "[[rules.climates.a]]\nfaces = { snow = 1 }", 'no weather called "snow"'),
        ("", "[[rules.climates.a]]\nfaces = { rain = 0 }", "should add up"),
        ("", '[[rules.climates.a]]\nseason = "wintr"\nfaces = { rain = 1 }', "Did you mean winter"),
    ],
)
def test_a_faulty_climate_is_refused(top, more, fault):
    with pytest.raises(OverlandError, match=fault):
        tiled("AB", top=top, more=more)
