"""A GM's own ruleset files."""

import pytest
from pytest import approx

from overland.errors import OverlandError
from overland.rules.loading import load_ruleset, parse_ruleset
from rules.travelling import answer, detection, fastest, links, no_route, tiles

LEGION = '[factions.legion]\nsymbol = "L"\n'


@pytest.fixture
def house(tmp_path, monkeypatch):
    """Writes a ruleset file, and gives a map's `rules` the way to it."""
    monkeypatch.chdir(tmp_path)

    def written(text, name="ours"):
        (tmp_path / f"{name}.toml").write_text(text, encoding="utf-8")
        return name

    return written


def test_a_file_beside_the_map_changes_only_what_it_names(house, tmp_path):
    house('extends = "wasteland"\n[settings]\nford_hours = 8\nbridge_hours = 4', "base")
    ours = house('extends = "base"\nschedule.hours = 12')
    reply = answer(tiles(ours, "plains river hills", folder=tmp_path))
    assert reply.routes[0].totals.hours == 24 + 5
    assert reply.assumes.house_rules == ["ford_hours = 8", "schedule.hours = 12"]
    assert answer(tiles("wasteland", "plains river hills")).assumes.house_rules == []


def test_a_longer_day_leaves_a_speed_by_the_hour_as_it_was():
    assert fastest(links("march", "km = 40", more="[rules.schedule]\nhours = 8")).totals.hours == 8


def test_a_new_terrain_stands_alone_or_is_like_another():
    rules = '[rules.terrain]\nglass = { hours = 7, dc = 8 }\nbog = { like = "swamp", hours = 8 }'
    route = fastest(tiles("wasteland", "plains glass bog", more=rules), clock=False)
    assert (route.totals.hours, detection(route)) == (15, ["DC 8 glass", "DC 17 bog"])


def test_a_vehicle_with_its_own_tank_paces_and_thirst():
    rules = """
        [rules.vehicles.truck]
        tank = 8
        paces = ["low"]
        thirst = 2
        [[rules.modifiers.fuel]]
        name = "thirst"
        multiply = "vehicle.thirst"
    """
    world = tiles("wasteland", "plains " * 5, more=rules)
    route = fastest(world, vehicle={"name": "Truck"})
    assert (route.totals.hours, route.totals.fuel) == (8, 8)
    assert fastest(world, vehicle={"tank": 8}).totals.fuel == 4
    assert no_route(tiles("wasteland", "plains " * 6, more=rules), vehicle={"name": "truck"})


def test_a_mount_under_each_kind_of_rules():
    elk = links("pointcrawl", "miles = 36", more="[rules.mounts.elk]\nspeed = 6")
    assert fastest(elk, party={"mount": "elk"}).totals.hours == 12
    horse = tiles("wasteland", "plains hills", more='[rules.paces.horse]\nlike = "foot"\ndivisor = 2')
    assert (fastest(horse).totals.hours, fastest(horse, pace="horse").totals.hours) == (5, 2.5)


def test_a_factions_table_that_rolls_on_another_and_changes_by_night():
    rules = """
        [rules.tables.legion]
        rows = [{ upto = 2, kind = "nothing" }, { upto = 4, table = "patrols" }]
        night = "raiders"
        [rules.tables.patrols]
        rows = [{ upto = 1, kind = "neutral" }, { upto = 10, kind = "hostile" }]
    """
    world = tiles("wasteland", "plains plains", factions=".L", more=LEGION + rules)
    assert fastest(world).expected.by_kind == approx({"neutral": 0.05, "hostile": 0.45})
    assert fastest(world, window={"start": "23:00"}).expected.hostile == approx(0.3)


def test_a_terrains_own_table():
    rules = '[rules]\nterrain.swamp.table = "mire"\ntables.mire.rows = [{ upto = 1, kind = "hostile" }]'
    assert fastest(tiles("wasteland", "plains swamp plains", more=rules)).expected.hostile == approx(1.15)


def test_a_modifier_goes_last_or_before_another_or_replaces_one():
    def hours(modifier):
        world = tiles("wasteland", "plains plains", more=f"[rules.modifiers]\ncost = [{{ {modifier} }}]")
        return fastest(world, pace="low").totals.hours, world.rules.house_rules

    assert hours('name = "mud", add = 2') == (4, ["modifiers.cost.mud"])
    assert hours('name = "mud", add = 2, before = "speed"') == (3, ["modifiers.cost.mud"])
    assert hours('name = "speed", divide = 8') == (0.5, ["modifiers.cost.speed"])


def test_letter_case_does_not_matter():
    text = """
        Extends = "Wasteland"
        [Settings]
        Diagonals = "None"
        [Terrain.Glass]
        Like = "Plains"
        Hours = "$Ford_Hours"
        Table = "Shards"
        [Tables.Shards]
        Rows = [{ Upto = 1, Kind = "Hostile" }]
        [[Modifiers.DC]]
        Name = "glare"
        When = { Terrain = "Glass", Weather = "Heavy Storm" }
        Add = "Weather.DC"
    """
    facts = {"terrain": "glass", "weather": "heavy_storm", "weather.dc": 4}
    for book in map(parse_ruleset, (text, text.lower())):
        assert book.house_rules == [
            "diagonals = none",
            "terrain.glass",
            "modifiers.dc.glare",
            "tables.shards",
        ]
        assert (book.terrain["glass"].hours, book.evaluate("dc", facts).value) == (6, 8)


@pytest.mark.parametrize(
    ("text", "line", "key", "advice"),
    [
        ("[settings]\ndiagonal = 'none'", 3, "settings.diagonal", "Did you mean diagonals?"),
        ("[settings]\ndiagonals = 'no'", 3, "settings.diagonals", "'same', 'none' or 'one_and_a_half'"),
        ("[settings]\nford_hours = 99", 3, "settings.ford_hours", "number from 3 to 24"),
        ("[settings]\ncorners = 'yes'", 3, "settings.corners", "true or false"),
        ("[settings]\ndawn = '6am'", 3, "settings.dawn", '"06:00"'),
        ("[rulings]\ndiagonals = 'none'", 3, "rulings.diagonals", "[settings]"),
        ("diagonals = 'none'", 2, "diagonals", "[settings]"),
        ("[terrains.glass]\nhours = 3", 2, "terrains", "Did you mean terrain?"),
        ("[terrain.glass]\nhours = 3", 2, "terrain.glass", 'needs dc, or like = "plains"'),
        ("[terrain.hills]\nhuors = 3", 3, "terrain.hills.huors", "Did you mean hours?"),
        ("[terrain.hills]\nhours = 'six'", 3, "terrain.hills.hours", "should be a number"),
        ("[terrain.hills]\nhours = '$ford'", 3, "terrain.hills.hours", "ford_hours"),
        ("[terrain.bog]\nlike = 'swamps'", 3, "terrain.bog.like", "Did you mean swamp?"),
        ("[paces.low]\ndivisor = 0", 3, "paces.low.divisor", "should not be 0"),
        ("[vehicles.car]\npaces = ['foot']", 3, "vehicles.car.paces", "low, medium, high"),
        ("[mounts.horse]\nspeed = 8", 2, "mounts.horse", "[paces.horse]"),
        ("[party.scout]\ndefault = [1]", 3, "party.scout.default[1]", "text"),
        ("[party.detection_bonus]\ndefault = 'high'", 2, "party.detection_bonus", "a number"),
        ("[tables.x]\nrows = [{ upto = 2, kind = 'hostle' }]", 3, "tables.x.rows[1].kind", "hostile"),
        ("[tables.x]\nrows = [{ upto = 2 }]", 3, "tables.x.rows[1]", "needs a kind"),
        ("[tables.x]\nrows = [{ upto = 2, table = 'x' }]", 2, "tables.x", "rolls on itself"),
        ("[modifiers.cost]\nname = 'mud'\nadd = 1", 2, "modifiers.cost", "[[modifiers.cost]]"),
        ("[[modifiers.cost]]\nname = 'mud'", 2, "modifiers.cost[1]", "exactly one of set, add"),
        (
            "[[modifiers.cost]]\nname = 'mud'\nadd = 'terrain'",
            2,
            "modifiers.cost[1]",
            "no number or attribute",
        ),
        ("[[modifiers.dc]]\nname = 'a'\nadd = 1\nwhen.wether = 'rain'", 2, "modifiers.dc[1]", "weather"),
        ("[[modifiers.dc]]\nname = 'a'\nadd = 1\nwhen.light = 'nite'", 2, "modifiers.dc[1]", "night"),
        ("[[modifiers.haste]]\nname = 'a'\nadd = 1", 2, "modifiers.haste", "'cost'"),
        ("[procedure.blunder]\nhours = 'party.luck'", 3, "procedure.blunder.hours", "party.luck"),
    ],
)
def test_a_mistake_gets_its_line_its_key_and_what_was_expected(text, line, key, advice):
    with pytest.raises(OverlandError) as refusal:
        parse_ruleset(f'extends = "wasteland"\n{text}', "ours.toml")
    assert refusal.value.code == "invalid_ruleset"
    assert refusal.value.detail.startswith(f"ours.toml, line {line}: {key}: ")
    assert advice in refusal.value.detail


def test_extends_must_lead_to_a_ruleset(house):
    for text, advice in (
        ("[settings]\ncorners = false", "is missing"),
        ('extends = "wastland"', "Did you mean wasteland?"),
        ('extends = "ours"', "does not extend this one"),
    ):
        with pytest.raises(OverlandError, match=r"ours\.toml.*extends: ") as refusal:
            load_ruleset(house(text))
        assert advice in refusal.value.detail
    with pytest.raises(OverlandError, match=r"rules\.extends"):
        tiles("wasteland", "plains plains", more='[rules]\nextends = "march"')
