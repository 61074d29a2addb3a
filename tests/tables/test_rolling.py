"""Tables on any dice: their exact odds, and what comes up when they are rolled."""

import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

import icepool
import pytest

from overland.errors import OverlandError
from overland.play.rolling import Dealer, dice_due, resolve
from overland.rules.entries import tells, with_dice_rolled
from overland.rules.loading import parse_ruleset
from overland.rules.notation import table_throw

FACTS = {"stance": None, "light": "day", "activity": 7, "terrain.dc": 10}
d = icepool.d


def rules_with(tables, base="wasteland"):
    return parse_ruleset(f'extends = "{base}"\n{tables}')


def rows(*given):
    lines = [f'{{ upto = {upto}, kind = "{kind}", entries = {list(texts)} }}' for upto, kind, *texts in given]
    return f"rows = [{', '.join(lines)}]\n"


def met(rules, times, seed=1):
    check, dealer = rules.check("enter", FACTS), Dealer(rules, seed)
    return [dealer.deal(resolve(rules, check, seed, (number,))).entry for number in range(times)]


@pytest.mark.parametrize(
    ("written", "shown", "formula", "oracle"),
    [
        ("1D6", "d6", "1d6", d(6)),
        ("d6+d6", "2d6", "2d6", 2 @ d(6)),
        ("d%", "d100", "1d100", d(100)),
        ("1d8 + 1d12", "d8+d12", "1d8+1d12", d(8) + d(12)),
        ("3d4-2", "3d4-2", "3d4-2", 3 @ d(4) - 2),
        ("d66", "d66", "1d6*10+1d6", 10 * d(6) + d(6)),
    ],
)
def test_each_total_has_its_exact_odds(written, shown, formula, oracle):
    throw = table_throw(written)
    assert (str(throw), throw.formula) == (shown, formula)
    assert (throw.ways, throw.outcomes) == (dict(oracle.items()), oracle.denominator())


@pytest.mark.parametrize(("dice", "top", "hostile"), [("2d6", 12, "1/6"), ("d8+d12", 20, "1/16")])
def test_the_odds_of_a_check_are_those_of_every_throw_of_its_dice(dice, top, hostile):
    rules = rules_with(f'[tables.standard]\ndice = "{dice}"\n' + rows((4, "hostile"), (top, "neutral")))
    check = rules.check("enter", FACTS)
    throws = list(product(*(range(1, sides + 1) for sides in dice_due(rules, check)[0])))
    kinds = Counter(resolve(rules, check, 0, (), faces).kind for faces in throws)
    assert check.kinds == {kind: Fraction(count, len(throws)) for kind, count in kinds.items()}
    assert check.hostile == Fraction(hostile)


def test_a_table_that_states_its_dice_is_not_read_off_the_activity_die():
    rules = rules_with(
        '[tables.standard]\ndice = "2d6"\n' + rows((11, "salvage"), (12, "hostile_creature")), "activity"
    )
    check = rules.check("slot", FACTS | rules.settings)
    assert check.hostile == Fraction(6, 12) * Fraction(1, 36)
    assert resolve(rules, check, 0, (), [1, 6, 6]).kind == "hostile_creature"


def test_another_name_for_a_table_keeps_the_preferred_kind():
    rules = rules_with('[tables.moor]\nrows = [{ upto = 1, table = "standard" }]', "hexcrawl")
    odds = [rules.tables.kinds(name, False, 0, 0, 2, "discovery") for name in ("moor", "standard")]
    assert odds[0] == odds[1]
    assert odds[0]["discovery"] == 1 - Fraction(17, 20) ** 2


def test_an_entry_comes_up_as_often_as_its_faces_say():
    table = rows((19, "hostile", "Goblins"), (20, "hostile", "A wyrm", "Its mate"))
    counts = Counter(met(rules_with(f"[tables.standard]\n{table}"), 400))
    assert counts["Goblins"] == pytest.approx(380, abs=15)
    assert abs(counts["A wyrm"] - counts["Its mate"]) <= 1


def test_numbers_are_rolled_afresh_each_time_and_entries_still_take_turns():
    rules = rules_with("[tables.standard]\n" + rows((1, "hostile", "2d4 wolves", "A bear")))
    told = met(rules, 300)
    assert told.count("A bear") == 150
    assert set(told) == {"A bear", *(f"{count} wolves" for count in range(2, 9))}
    # A journey makes a new dealer for each check, from what has been told so far.
    rolled = resolve(rules, rules.check("enter", FACTS), 1, ())
    assert [Dealer(rules, 1, told[:count]).deal(rolled).entry for count in range(12)] == told[:12]


@pytest.mark.parametrize(
    ("entry", "told"),
    [
        ("d6 rats and 1D4+1 cats", "6 rats and 5 cats"),
        ("Orcs (2d6), with 3d6 x 100 coins", "Orcs (12), with 1,800 coins"),
        ("1d4-1 eggs, d8+d12 crows", "3 eggs, 20 crows"),
        ("1d6 - 2 of them asleep", "6 - 2 of them asleep"),
        ('A pit, "2d6" damage. Roll 1d4 in Sector D4, 3d0 or 2d', None),
    ],
)
def test_dice_in_an_entry(entry, told):
    assert with_dice_rolled(entry, lambda sides: sides) == (told or entry)
    assert tells(entry, told or entry)
    assert not tells(entry, f"{told} more")


@pytest.mark.parametrize(
    ("entry", "told"),
    [
        ("1d4 wolves", "1 wolf"),
        ("d6 Giant Rats are in the stores, with 2d4 flies", "1 Giant Rat is in the stores, with 2 flies"),
        ("1d4 drowned men, d4 zombies, d4 harpies, d4 leeches", "1 drowned man, 1 zombie, 1 harpy, 1 leech"),
        ("1d4 ravenous chaos hounds", "1 ravenous chaos hound"),
        ("1d4 deer in the rushes", "1 deer in the rushes"),
        ("1d4 of the king's horses", "1 of the king's horses"),
        ("Orcs (1d4) with axes, for 1d4 x 10 minutes", "Orcs (1) with axes, for 10 minutes"),
    ],
)
def test_one_of_a_thing_is_not_a_plural(entry, told):
    assert with_dice_rolled(entry, lambda sides: 1) == told
    assert tells(entry, told)


def test_an_entry_rolls_on_the_tables_in_its_text():
    tables = "[tables.standard]\n" + rows((1, "hostile", "Bandits with [[Loot]] and [[no table]]"))
    tables += '[tables.loot]\nnight = "dark"\n' + rows((1, "discovery", "2d1 gems"))
    rules = rules_with(tables + "[tables.dark]\n" + rows((1, "nothing", "a lamp")))
    assert met(rules, 1) == ["Bandits with 2 gems and [[no table]]"]
    at_night = resolve(rules, replace(rules.check("enter", FACTS), night=True), 1, ())
    assert (at_night.kind, at_night.entries) == ("hostile", ["Bandits with a lamp and [[no table]]"])


def test_rolling_twice_on_the_same_table_ends():
    twice = (4, "hostile", "[[standard]] + [[standard]]")
    told = met(rules_with("[tables.standard]\n" + rows((3, "hostile", "Rats"), twice)), 40)
    assert {"Rats", "Rats + Rats"} <= set(told)
    (endless,) = met(rules_with("[tables.standard]\n" + rows(twice)), 1)
    assert endless.count("+") == 21


@pytest.mark.parametrize(
    ("dice", "last", "words"),
    [
        ("2d6", 11, "rows[1].upto: should be 12, the highest roll of 2d6"),
        ("2d6", 13, "2d6 gives 2 to 12"),
        ("six", 6, "should be dice such as"),
        ("999d999", 6, "at most 20 dice"),
        ("0d6", 6, "at least one die"),
    ],
)
def test_rows_must_fit_their_dice(dice, last, words):
    with pytest.raises(OverlandError, match=re.escape(words)):
        rules_with(f'[tables.x]\ndice = "{dice}"\n' + rows((last, "hostile")))
