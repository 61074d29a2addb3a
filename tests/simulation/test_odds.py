"""Exact odds, and single rolls, against icepool."""

from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from icepool import d, d6, d20

from overland.costs.request import PlanRequest
from overland.costs.world import load_map
from overland.errors import OverlandError
from overland.play.odds import count_of, odds
from overland.play.rolling import dice_due, resolve
from overland.routes.planner import planned
from overland.rules.climates import weather_die
from overland.rules.schema.procedure import SkillTest
from overland.rules.skill_tests import odds_of
from overland.travel.rule_tables import aliases
from rules.travelling import links, tiles
from simulation.playing import AB, PHOENIX


def same(count, die):
    wanted = [float(die.probability(n)) for n in range(die.max_outcome() + 1)]
    assert count.chances + [0] * (len(wanted) - len(count.chances)) == pytest.approx(wanted, abs=1e-11)
    assert (count.mean, count.at_least_one) == pytest.approx((float(die.mean()), 1 - wanted[0]))
    assert (count.p10, count.p90) == (die.quantile_low(10), die.quantile_low(90))


def group_test(dc):
    def outcome(*faces):
        if 20 in faces:
            return "full_awareness"
        if any(face > 1 and face + 5 >= dc for face in faces):
            return "detected"
        return "ambushed" if 1 in faces else "unaware"

    return icepool.map(outcome, d20, d20)


def times(count, happens):
    return count @ happens.if_else(1, 0)


def test_wasteland_by_detection_day_and_faction():
    world = tiles(
        "wasteland", "plains " * 4 + "woods woods", factions="....RR", more='[factions.raiders]\nsymbol = "R"'
    )
    reply = odds(world, AB)
    # Three plains, the first at dawn; a raider wood, a camp in it by night, and another at dawn.
    checks = [(12, 17), (10, 17), (10, 17), (17, 14), (21, 14), (19, 14)]
    for outcome, count in reply.trip.hostile_by_detection.items():
        met = (times(1, d20.is_in(range(low, 20)) & (group_test(dc) == outcome)) for dc, low in checks)
        same(count, sum(met))
    missed = (times(1, (d20 == 20) & group_test(dc).is_in(["unaware", "ambushed"])) for dc, _ in checks)
    same(reply.trip.discoveries_missed, sum(missed))
    same(reply.trip.encounters, times(3, d20 > 10) + times(3, d20 > 7))
    assert [(day.day, day.checks) for day in reply.by_day] == [(1, 5), (2, 1)]
    lands = {land.faction: land for land in reply.by_faction}
    same(lands["Raiders"].hostile, times(3, d20.is_in(range(14, 20))))
    same(lands[None].by_kind["neutral"], times(3, d20.is_in(range(14, 17))))


def test_activity_pointcrawl_hexcrawl_and_march():
    congress = odds(load_map("three-roads"), {**PHOENIX, "route": "congress"}).trip
    same(congress.hostile, times(36, d(12).is_in([1, 3, 5, 7])))
    same(congress.surprised, times(36, d(12).is_in([1, 3, 5, 7]) & (times(4, d(10) + 2 + d6 >= 12) == 0)))
    same(odds(links("pointcrawl", "miles = 42"), AB).trip.encounters, times(7, d(10) == 1))
    same(odds(links("march", "km = 20, activity = 3"), AB).trip.encounters, times(4, d(10) <= 3))
    hurried = odds(tiles("hexcrawl", "forest " * 4), {**AB, "pace": "hurry"}).trip
    same(hurried.hostile, times(3, (times(2, d20.is_in(range(12, 18))) > 0) & (d(8) <= 3)))


def test_a_very_long_count_neither_overflows_nor_loses_chance():
    count = count_of("", {Fraction(1, 2): 30_000, Fraction(1): 7, Fraction(0): 9})
    assert (sum(count.chances), count.p50, count.at_least_one) == (pytest.approx(1), 15_007, 1)


def test_skill_tests():
    lost = times(5, d(10) + d6 + 1 < 12) >= 3
    navigation = SkillTest(name="N", die=10, extra_die=6, bonus=[3, -2], dc=12, testers=5, needs="half")
    assert odds_of(navigation, {}).failure == pytest.approx(float(lost.probability(True)))
    tie = odds_of(navigation.model_copy(update={"testers": 4}), {})
    assert tie.failure == pytest.approx(float((times(4, d(10) + d6 + 1 < 12) >= 3).probability(True)))
    botched = icepool.map(lambda a, b: max(a, b) < 9 and min(a, b) <= 3, d20, d20)
    camp = SkillTest(name="C", bonus="party.skill", dc=14, testers=2, fumble_range=3)
    assert odds_of(camp, {"party.skill": 5}).fumble == pytest.approx(float(botched.probability(True)))


def test_an_alias_table_gives_each_row_its_chance():
    chances, given = [0.5, 0, 0.125, 0.3, 0.075], Counter()
    for row, (keep, other) in enumerate(aliases(chances)):
        given.update({row: keep / 5})
        given.update({other: (1 - keep) / 5})
    assert [given[row] for row in range(5)] == pytest.approx(chances)


def first_check(world, **request):
    return planned(world, PlanRequest.model_validate({**AB, **request})).timelines[0].rolls[0].check


@pytest.mark.parametrize(
    ("world", "request_"),
    [
        (tiles("wasteland", "plains woods"), {}),
        (links("activity", "days = 1, activity = 8"), {"pace": "fast", "party": {"size": 1}}),
        (links("activity", "days = 1, activity = 8"), {"pace": "slow", "party": {"size": 1}}),
    ],
)
def test_every_typed_roll_together_gives_the_checks_odds(world, request_):
    check = first_check(world, **request_)
    for sides, field, keyword, wanted in zip(
        dice_due(world.rules, check),
        ("kind", "detection"),
        ("typed", "typed_test"),
        (check.kinds, check.detection),
        strict=True,
    ):
        rolls = list(product(*(range(1, top + 1) for top in sides)))
        seen = Counter(
            getattr(resolve(world.rules, check, 1, (), **{keyword: faces}), field) for faces in rolls
        )
        assert {name: Fraction(n, len(rolls)) for name, n in seen.items()} == {
            k: v for k, v in wanted.items() if v
        }


def test_seeded_rolls_follow_the_odds_through_kept_dice_sub_tables_and_opposed_tests():
    for world, pace in ((tiles("hexcrawl", "forest forest"), "hurry"), (links("march", "km = 5"), "careful")):
        check = first_check(world, pace=pace)
        rolls = [resolve(world.rules, check, 1, (n,)) for n in range(2_000)]
        for field, wanted in (("kind", check.kinds), ("detection", check.detection)):
            seen = Counter(getattr(rolled, field) for rolled in rolls)
            assert [seen[name] / 2_000 for name in wanted] == pytest.approx(
                [*map(float, wanted.values())], abs=0.04
            )


def test_typed_dice_are_checked():
    world = tiles("wasteland", "plains plains")
    assert weather_die(world.rules.ruleset)[19] == "radiation_storm"
    for typed, why in (([21], "cannot show 21"), ([3, 4], "not 2")):
        with pytest.raises(OverlandError, match=why):
            resolve(world.rules, first_check(world), 1, (), typed)
