import datetime
import random

import pytest

from overland import OverlandError
from overland.costs.world import parse_map
from overland.maps.dates import Almanac
from overland.maps.schema import MapCalendar
from overland.maps.writing import map_text

MONTHS = [
    {"name": "Harvest", "days": 30},
    {"name": "Long Night", "days": 1, "leap_every": 4},
    {"name": "Night", "days": 20},
]


def almanac(today, **more):
    return Almanac(
        MapCalendar(**{"today": today, "months": MONTHS, "weekdays": ["Sun", "Moon", "Star"]} | more)
    )


def test_gregorian_dates_and_weekdays_are_those_of_the_standard_library():
    dice = random.Random(1)
    for _ in range(300):
        first, days = (
            datetime.date.fromordinal(dice.randrange(400_000, 900_000)),
            dice.randint(-800, 800) * dice.choice([1, 40]),
        )
        today, later = (
            Almanac(MapCalendar(today=first, months="Gregorian")).today,
            first + datetime.timedelta(days),
        )
        assert str(today + days) == f"{later:%A} {later.day} {later:%B} {later.year}"
        assert (today + days).days_after(today) == days


@pytest.mark.parametrize("today", ["29 Harvest", "Star 29 Harvest", "Moon, 3 Night 1491 DR", "1 Harvest 1"])
def test_a_date_reads_back_as_it_is_written(today):
    own = almanac(today)
    for days in range(220):
        date = own.today + days
        assert str(own.read(str(date), own.today)) == str(almanac(str(date)).today) == str(date)


@pytest.mark.parametrize(
    ("typed", "date"),
    [
        ("12 night", "Moon 12 Night 1491 DR"),
        ("the 12th of NIGHT", "Moon 12 Night 1491 DR"),
        ("Night 12, 1491", "Moon 12 Night 1491 DR"),
        ("long night", "Moon Long Night 1492 DR"),
        ("2 Long Night", "Star 2 Long Night 1492 DR"),
        ("2 Night", "Moon 2 Night 1492 DR"),
    ],
)
def test_a_date_is_the_next_such_day_however_it_is_typed(typed, date):
    own = almanac("Moon 3 Night 1491 DR")
    assert str(own.read(typed, own.today)) == date


MAP = 'format = 1\nname = "M"\n[[places]]\nname = "A"\n[calendar]\n'


@pytest.mark.parametrize(
    ("calendar", "fault"),
    [
        ('months = "gregorian"\ntoday = "29 February 1900"', "line 7.*that month has 28 days"),
        ('months = "gregorian"\ntoday = "3 Febuary"', "Did you mean February"),
        ('months = "gregorian"\ntoday = "March"', "a day and a month"),
        ('months = [{name = "A", days = 3}, {name = "a", days = 3}]', "used twice"),
        ('months = [{name = "A", days = 3, dawn = "9:00", dusk = "5:00"}]', "dawn should come before dusk"),
    ],
)
def test_a_faulty_calendar_is_refused_with_what_to_change(calendar, fault):
    with pytest.raises(OverlandError, match=fault):
        parse_map(MAP + calendar, "m")


def test_a_calendar_is_written_as_it_was_read():
    file = parse_map(
        MAP + 'months = [{name = "A", days = 3, season = "wet", leap_every = 4}]', "m"
    ).atlas.file
    assert parse_map(map_text(file), "m").atlas.file == file
