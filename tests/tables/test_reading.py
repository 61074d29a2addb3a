"""Tables as people keep them."""

import datetime
import io
import random
import re

import openpyxl
import pytest

from overland.errors import OverlandError
from tables.pasting import pasted, rows_of, tables_of

ROWS = [("2-4", "2d4 wolves, hungry"), ("5-9", "nothing"), ("10-11", "3 pedlars"), ("12", "An ogre")]
SAME_TABLE = {
    "cells": "Forest\n\n2d6\tEncounter\n2-4\t2d4 wolves, hungry\n5-9\tNothing\n10-11\t3 pedlars\n12\tAn ogre",
    "csv": 'Forest,\nRoll (2d6),Result\n2-4,"2d4 wolves, hungry"\n5-9,None\n,\n10-11,3 pedlars\n12,An ogre',
    "typed": "Forest\r\n2 - 4, 2d4 wolves, hungry\r\n5 to 9, -\r\n10 or 11, 3 pedlars\r\n12., An ogre",
    "semicolons": "\ufeff;FOREST\n;2D6;WHAT\n;02\u201304;2d4 wolves, hungry\n;05\u201309;No encounter.\n"
    ";10\u201311;3 pedlars\n;12;An ogre\n\n;From my notes",
    "markdown": "Some prose first.\n\n## Random encounters in the Forest\n\n"
    "| `dice: 2d6` | Encounter |\n|:-:|--|\n"
    "| **2-4** | `dice: 2d4` [[Wolf\\|wolves]], *hungry* |\n| 5-9 | \u2014 |\n| 10-11 | 3 [pedlars](p.md) |\n"
    "| 12 | An [[ogre]] |",
    "list": "Forest encounters (2d6)\n2-4. 2d4 wolves,\n  hungry\n5-9) Nothing\n10, 11: 3 pedlars\n"
    "12 An ogre",
    "dashes": "Forest\n- 2-4 - 2d4 wolves, hungry\n- 5-9 - Nothing\n- 10-11 - 3 pedlars\n- 12 - An ogre",
    "open ends": "Forest, 2d6\n4 or less  2d4 wolves, hungry\n5-9  Nothing\n10-11  3 pedlars\n12+  An ogre",
    "numbers": "Forest\n2d6;No. appearing;Monster;Chance\n2-4;2d4;wolves, hungry;17%\n5-9;;Nothing;67%\n"
    "10-11;3;pedlars;14%\n12;1;An ogre;3%",
    "from and to": "Forest\nFrom;To;Entry\n2;4;2d4 wolves, hungry\n5;9;Nothing\n10;11;3 pedlars\n"
    "12;12;An ogre",
    "dates": "Forest\n4-Feb\t2d4 wolves, hungry\nMay-09\tNothing\n11/10/2024\t3 pedlars\n12\tAn ogre",
    "halves": "Forest\n2d6;Result;2d6;Result\n2-4;2d4 wolves, hungry;10-11;3 pedlars\n5-9;Nothing;12;An ogre",
    "entries first": "Forest\nEncounter;2d6\nAn ogre;12\nNothing;5-9\n3 pedlars;10-11\n"
    "2d4 wolves, hungry;2-4",
    "two pages": "Forest\n2d6\tResult\n2-4\t2d4 wolves, hungry\n5-9\tNothing\n\n2d6\tResult\n"
    "10-11\t3 pedlars\n"
    "12\tAn ogre",
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_one_table_in_many_forms(form):
    (forest,) = pasted(SAME_TABLE[form]).tables
    assert (forest.table.name, forest.dice, rows_of(forest)) == ("forest", "2d6", ROWS)
    assert (forest.ways, forest.outcomes, forest.where) == ([6, 24, 5, 1], 36, "Rolled in Forest.")


def test_a_workbook_with_a_sheet_for_each_terrain_and_ranges_turned_to_dates():
    book = openpyxl.Workbook()
    book.active.append(["My notes"])
    for name, rows in {
        "Forest": [("d6", "Encounter"), (datetime.date(2024, 1, 5), "Wolves"), (6, "Ogre")],
        "Hills": [(1, "Goats"), (2, "Giant")],
    }.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    assert tables_of(pasted(content.getvalue(), "tables.xlsx")) == {
        "forest": [("1-5", "Wolves"), ("6", "Ogre")],
        "hills": [("1", "Goats"), ("2", "Giant")],
    }


@pytest.mark.parametrize(
    ("text", "dice", "ways"),
    [
        ("01\u201305 a\n06\u201399 b\n00 c", "d100", [5, 94, 1]),
        ("d%\n01-95 a\n96-00 b", "d100", [95, 5]),
        ("1-99,a\n0,b", "d100", [99, 1]),
        ("00-09 a\n10-99 b", "d100", [9, 90, 1]),
        ("1-8 a\n9-0 b", "d10", [8, 2]),
        ("d8 + d12\n2 a\n3-19 b\n20 c", "d8+d12", [1, 94, 1]),
        ("3-17 a\n18 b", "3d6", [215, 1]),
        ("11-26 a\n31-66 b", "d66", [12, 24]),
        ("1. a\n1. b\n1. c", "d3", [1, 1, 1]),
        ("Things\n* a\n* b\n* c\n* d\n* e", "d5", [1] * 5),
        ("4 things in a wood\n1. a\n2. b\n3. c\n4. d", "d4", [1] * 4),
        ("1 - 2 wolves\n2 - An ogre\n3 - 4 bandits", "d3", [1] * 3),
        ("2d6\n2, 12\ta\n3-11\tb", "2d6", [1, 34, 1]),
    ],
)
def test_the_dice_and_each_rows_ways(text, dice, ways):
    (shown,) = pasted(text, areas=["forest"]).tables
    assert (shown.dice, shown.ways) == (dice, ways)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "Wood\nd6,Met\n1-2,a\n\n4-6,b",
            "t.csv, row 5: There is a gap: no row has 3, between row 3 (1-2) and",
        ),
        ("d6\n1-3 a\n3-6 b", "t.csv, row 3: 3-6 overlaps row 2 (1-3): both have 3."),
        ("d6\n1 a\n2 b\n2 c\n4-6 d", "row 4: 2 overlaps row 3 (2)"),
        ("d20\n1-10 a\n11-19 b", "row 3: There is a gap: no row has 20, after 11-19"),
        ("d6\n2-3 a\n4-6 b", "row 2: There is a gap: no row has 1, before 2-3"),
        ("2d6\n1-6 a\n7-12 b", "row 2: 1 cannot come up on 2d6"),
        ("d6,Met\n1-2,a\n3-x,b\n5-6,c", 'row 3: "3-x" is not a roll'),
        ("1-2,a\n3-4,b\n5-b,c", 'row 3: "5-b" is not a roll'),
        ("d6\n1-2 a\n6-3 b", "row 3: 6-3 runs backwards"),
        ("d2,Day,Night\n1,a,b\n2,c,", 'column "Night", row 3: There is no entry.'),
        ("2-10 a\n11-20 b", "as those of 2d10 and d8+d12 both do. Say which dice"),
        ("1-10 a\n11-19 b", "the rolls run from 1 to 19, so a row may be missing"),
        ("Dear diary, today\nit rained.", "has no table in it"),
        ("d2,Hills,Meadow\n1,a,b\n2,c,d", 'several tables: "hills" and "meadow"'),
        ("%PDF-1.4", "Copy the table out of it"),
        ("1 " + "a" * 30_000, "more than the limit"),
    ],
)
def test_what_is_wrong_is_named_by_its_row(text, words):
    with pytest.raises(OverlandError, match=re.escape(words)):
        pasted(text, "t.csv", areas=["forest"])


BY_TERRAIN = {"forest": [("1-3", "Wolves"), ("4", "Ogre")], "hills": [("1-3", "Goats"), ("4", "Ogre")]}


@pytest.mark.parametrize(
    "text",
    [
        "d4,Forest,Hills\n1-3,Wolves,Goats\n4,Ogre,Ogre",
        "d4 Forest   Hills\n1-3  Wolves   Goats\n4    Ogre     Ogre",
        "Creature,Forest,Hill\nWolves,1-3,-\nGoats,,1-3\nOgre,4,4",
        "Forest,Hills,Creature\n1-3,-,Wolves\n-,1-3,Goats\n4,4,Ogre",
        "Forest,,,Hills\nd4,Result,,d4,Result\n1-3,Wolves,,1-3,Goats\n4,Ogre,,4,Ogre",
        "# Forest\n1-3. Wolves\n4. Ogre\n# Hills\n| d4 | Result |\n|-|-|\n| 1-3 | Goats |\n| 4 | Ogre |",
    ],
)
def test_a_table_for_each_terrain(text):
    assert tables_of(pasted(text)) == BY_TERRAIN
    assert tables_of(pasted(text, areas=["HILLS"])) == {"hills": BY_TERRAIN["hills"]}
    assert tables_of(pasted(text, areas=["Barrows"], column="forest")) == {"barrows": BY_TERRAIN["forest"]}


@pytest.mark.parametrize(
    "text",
    [
        "d2,Day,Night\n1,Deer,Owls\n2,Bees,Bats",
        "d2,Forest (night),Forest by day\n1,Owls,Deer\n2,Bats,Bees",
        "Day,Night,Encounter\n1,,Deer\n2,,Bees\n,1,Owls\n,2,Bats",
        "Forest\n1. Deer\n2. Bees\n\nAt night\n1. Owls\n2. Bats",
    ],
)
def test_day_and_night(text):
    day, night = pasted(text, areas=["forest"]).tables
    assert (rows_of(day), day.table.night) == ([("1", "Deer"), ("2", "Bees")], "forest at night")
    assert rows_of(night) == [("1", "Owls"), ("2", "Bats")]
    assert night.where == 'Rolled at night in place of "forest".'


def test_further_columns_and_rows_add_to_an_entry():
    text = "d2,Encounter,Weapon,Notes\n1,Orcs,Axes,Drunk\n,Goblins\n2,Elk"
    assert tables_of(pasted(text, areas=["forest"])) == {
        "forest": [("1", "Orcs (Weapon: Axes; Drunk) / Goblins"), ("2", "Elk")]
    }


def test_damaged_text_is_read_or_refused_and_never_crashes():
    dice, samples = random.Random(1), list(SAME_TABLE.values())
    scraps = [*"\n\n\t,;|-0\"'#[]", "d6", "Night", "roll on forest", "[[", "99999", "\u0663", "\u00b2", "d0"]
    outcomes = set()
    for _ in range(60):
        text = dice.choice(samples)
        for _ in range(dice.randint(1, 3)):
            at = dice.randrange(len(text))
            text = text[:at] + dice.choice(scraps) + text[at + dice.choice((0, 1, 9)) :]
        try:
            outcomes.add(all(sum(shown.ways) == shown.outcomes for shown in pasted(text).tables))
        except OverlandError as error:
            outcomes.add(error.code)
    assert outcomes == {True, "invalid_file"}


def test_a_column_that_stands_once_serves_every_table():
    imported = pasted("Number,d2,Forest,Hills,Kind\n2-8,1,orcs,giants,Hostile.\n3,2,elk,goats,neutral")
    assert tables_of(imported) == {
        "forest": [("1", "2d4 orcs"), ("2", "3 elk")],
        "hills": [("1", "2d4 giants"), ("2", "3 goats")],
    }
    assert [shown.hostile for shown in imported.tables] == [0.5, 0.5]
