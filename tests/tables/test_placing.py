"""Which rows are hostile, where a table applies, and what leads to it."""

import re
from fractions import Fraction

import pytest

from overland.costs.world import parse_map
from overland.errors import OverlandError
from overland.present.checking.check import check
from tables.pasting import MAP, MARCHES, WASTES, kinds_of, pasted, tables_of

SIX = "Forest\n1-2 Wolves\n3 Nothing\n4 A merchant\n5-6 Goblins"


def world_of(imported):
    return parse_map(imported.text, "marches")


def odds(imported, name, night=False):
    return world_of(imported).rules.tables.kinds(name, night, 0, 0, 1, None)


def test_every_row_is_hostile_unless_it_is_quiet_and_the_report_says_so():
    imported = pasted(SIX)
    assert kinds_of(imported) == ["hostile", "nothing", "hostile", "hostile"]
    assert any(note.option == "hostile" and "counts as hostile" in note.text for note in imported.notes)
    assert imported.tables[0].hostile == 5 / 6


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (SIX, {"hostile": ["1-3, 6"]}),
        (SIX, {"hostile": ["wolves", "forest: GOBLIN"]}),
        (SIX, {"peaceful": ["merchant"]}),
        (SIX.replace("merchant", "merchant (friendly)"), {}),
        (SIX.replace("Wolves", "[Hostile] Wolves").replace("Goblins", "Goblins (combat)"), {}),
        ("d6,Forest,Hostile?\n1-2,Wolves,x\n3,Nothing\n4,A merchant\n5-6,Goblins,Yes", {}),
        ("d6,Type,Forest\n1-2,Combat,Wolves\n3,,Nothing\n4,Social,A merchant\n5-6,Hostile,Goblins", {}),
    ],
)
def test_ways_to_say_which_rows_are_hostile(text, options):
    imported = pasted(text, **options)
    assert kinds_of(imported) == ["hostile", "nothing", "neutral", "hostile"]
    assert [entry for _, entry in tables_of(imported)["forest"]] == [
        "Wolves",
        "nothing",
        "A merchant",
        "Goblins",
    ]


def test_a_mark_that_fits_no_row_is_refused():
    with pytest.raises(OverlandError, match='No row has "wolfs"'):
        pasted(SIX, hostile=["wolfs"])


def test_the_kinds_are_the_rulesets_own():
    into = MAP.format(ruleset="activity", easy="open", hard="open")
    kinds = kinds_of(pasted(SIX + " (salvage)", into=into, peaceful=["4"]))
    assert kinds == ["hostile_creature", "nothing", "friendly_creature", "salvage"]


@pytest.mark.parametrize(
    ("areas", "name", "where"),
    [
        (["difficult"], "difficult", "Rolled in Forest and in Hills."),
        (["meadow", "hills"], "meadow", "Rolled in Meadow and in Hills."),
        (["zone=barrows"], "barrows", "Rolled in the zone Barrows."),
        (["red_hand"], "red hand", "Rolled in the land of Red Hand."),
        (["everywhere"], "standard", "Rolled wherever no other table applies."),
    ],
)
def test_where_a_table_applies(areas, name, where):
    imported = pasted("1 a\n2 b", areas=areas)
    assert [(shown.table.name, shown.where) for shown in imported.tables] == [(name, where)]
    assert check(world_of(imported)).warnings == []


def test_an_unknown_place_gets_a_suggestion():
    with pytest.raises(OverlandError, match="Did you mean Forest"):
        pasted(SIX, areas=["forrest"])


def test_entries_lead_to_other_tables():
    text = (
        "Forest\n1 Wolves\n2 Roll on the Ruins table.\n3 Bandits; roll on Loot for their sack\n4 Roll twice\n"
        "5 They see ruins\n6 Roll on the Moon table\n\nRuins\n1 A ghost\n2 A well (neutral)\n\n"
        "Loot (d2)\n1 Gold\n2 Gems\n\nWeather\n1 Rain\n2 Sun"
    )
    imported = pasted(text, areas=["forest"])
    tables = tables_of(imported)
    assert list(tables) == ["forest", "ruins", "loot"]
    assert [entry for _, entry in tables["forest"][1:]] == [
        "ruins",
        "Bandits; [[loot]] for their sack",
        "[[forest]]; and [[forest]]",
        "They see ruins",
        "Roll on the Moon table",
    ]
    assert odds(imported, "forest") == {"hostile": Fraction(11, 12), "neutral": Fraction(1, 12)}
    assert 'row 7: there is no table "the Moon table"' in " ".join(note.text for note in imported.notes)


def test_tables_that_lead_to_each_other():
    imported = pasted("d2,Forest,Hills\n1,Wolves,Goats\n2,As Hills,See Forest")
    assert [rows[1][1] for rows in tables_of(imported).values()] == ["hills", "[[forest]]"]


def test_the_night_can_lead_to_the_day():
    imported = pasted("Forest\nd2,Day,Night\n1,Deer (neutral),Ghouls\n2,Bees,Roll on the day table")
    assert [odds(imported, "forest", night)["hostile"] for night in (False, True)] == [0.5, 0.75]


def test_a_night_table_alone_and_a_new_day_table_leave_each_other_be():
    night = pasted("1 Ghouls\n2 Bats", areas=["forest"], night=True)
    assert [odds(night, "forest", dark)["hostile"] for dark in (False, True)] == [0.5, 1]
    both = pasted(SIX, into=night.text, hostile=["none"])
    assert [odds(both, "forest", dark).get("hostile") for dark in (False, True)] == [None, 1]


def test_rules_that_roll_straight_on_the_table_can_keep_their_rate():
    text = "Forest\n1 Wolves\n2 Elk (neutral)"
    assert any(note.option == "usual_rate" for note in pasted(text, into=WASTES).notes)
    assert odds(pasted(text, into=WASTES, usual_rate=True), "forest") == {
        "nothing": Fraction(10, 20),
        "hostile": Fraction(9, 40),
        "neutral": Fraction(9, 40),
        "discovery": Fraction(1, 20),
    }


ROWS = 'rows = [{ upto = 1, kind = "hostile" }]'


@pytest.mark.parametrize(
    ("text", "warnings"),
    [
        (f"{MARCHES}[rules.tables.forest]\n{ROWS}\nnight = 'dark'\n[rules.tables.dark]\n{ROWS}", []),
        (f"{MARCHES}[rules.tables.forrest]\n{ROWS}", ['"forrest".*Is it meant for Forest']),
        (f"{WASTES}[rules.tables.swamp]\n{ROWS}", ['"swamp".*nowhere on the map']),
        (
            f"{WASTES}[rules.tables]\nwoods.{ROWS}\nforest.{ROWS}\nhills.{ROWS}",
            ['"woods".*another table comes first'],
        ),
        (
            f"{MARCHES}[rules.tables]\none.rows = [{{ upto = 1, table = 'two' }}]\ntwo.{ROWS}",
            ['"one".*Name it for a terrain', '"two". Only one would lead to it'],
        ),
        (
            MARCHES.replace('"R"', '"R"\nstance = "friendly"') + f"[rules.tables.red_hand]\n{ROWS}",
            ['"red_hand".*friendly'],
        ),
        (
            f"{MARCHES}[rules.tables.storm]\n{ROWS}\n[[rules.modifiers.table]]\nname = 'storm'\n"
            "when = { light = 'night' }\nset = 'storm'",
            [],
        ),
        (f"{MARCHES}[rules.tables.sky]\n{ROWS}\n[rules.transport.foot]\ntable = 'sky'", []),
    ],
)
def test_check_warns_of_each_table_that_nothing_can_reach(text, warnings):
    found = check(parse_map(text, "marches")).warnings
    assert len(found) == len(warnings)
    assert all(
        re.search(f"Nothing rolls on the table {it}", told) for it, told in zip(warnings, found, strict=True)
    )


def test_at_the_usual_rate_a_row_leads_to_the_entries_and_not_to_another_check():
    text = "d2,Forest,Hills,Hills at night\n1,Wolves,See Forest,As day\n2,Bears,Goats (neutral),Bats"
    imported = pasted(text, into=WASTES, usual_rate=True)
    assert [odds(imported, "hills", dark)["hostile"] for dark in (False, True)] == [
        Fraction(9, 20) * Fraction(1, 2),
        Fraction(9, 20) * Fraction(3, 4),
    ]
    night = pasted("1 Bats\n2 Ghouls", into=WASTES, areas=["forest"], night=True, usual_rate=True)
    assert [odds(night, "forest", dark)["hostile"] for dark in (False, True)] == [
        Fraction(3, 20),
        Fraction(9, 20),
    ]


def test_bare_rolls_mark_only_the_table_that_was_asked_for():
    imported = pasted("Forest\n1 Wolves\n2 Elk\n3 Roll on Ruins\nRuins\n1 Ghost\n2 Ghoul", hostile=["1"])
    assert [shown.hostile for shown in imported.tables] == [2 / 3, 1]


def test_a_name_is_not_taken_for_the_time_of_day_and_the_files_name_will_do():
    into = MARCHES.replace("Barrows", "Night Wood")
    for text, filename in (("Night Wood\n1 a\n2 b", ""), ("By me\n1 a\n2 b", "night-wood.txt")):
        (shown,) = pasted(text, filename, into).tables
        assert shown.where == "Rolled in the zone Night Wood."
