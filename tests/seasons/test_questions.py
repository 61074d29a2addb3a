import json

import pytest
from typer.testing import CliRunner

from overland import OverlandError, departures, plan, race, reach
from overland.maps.writing import map_text
from overland_api.cli.app import build_app
from seasons.worlds import AB, linked, on, tiled

PASS = 'name = "High Pass"\nmiles = 48\nclosed = "winter"'


@pytest.mark.parametrize("others", [[], ["miles = 120"]])
def test_the_last_day_to_leave_and_still_cross_the_pass(others):
    answer = departures(linked(PASS, *others), on("3 Harvest"))
    assert answer.verdict.endswith(
        "To cross High Pass before it closes for winter on 1 Frost, leave no later than 29 Harvest, 08:00. "
        "That leaves no day to spare for delays."
    )
    assert (answer.last_crossing.depart.date, answer.last_crossing.depart.day) == ("3 Harvest", 27)
    assert answer.last_crossing.arrives == "30 Harvest, 16:00"


def test_only_the_pass_has_to_be_behind_them_by_winter():
    zone = '[[zones]]\nname = "Peaks"\narea = [[5, 0], [6, 0]]\nclosed = "Frost"\n'
    world = tiled(f"A{'.' * 20}B", more=zone)
    answer = departures(world, {**AB, "days": 1})
    assert "To cross Peaks before it closes for Frost" in answer.verdict
    last = answer.last_crossing.depart.day
    days = [plan(world, {**AB, "depart": {"day": day}}).routes[0].totals.days for day in (last, last + 1)]
    assert last == 29 and days[0] < 10 and days[1] > 30


def test_there_is_no_last_day_for_a_way_that_stays_open():
    assert departures(linked(PASS, "miles = 120"), on("2 Frost")).last_crossing is None


def test_a_deadline_may_be_a_date():
    answer = departures(linked("miles = 48"), on("25 Harvest", deadline={"date": "2 frost"}))
    assert "To be there by 2 Frost, 23:59, leave no later than 1 Frost, 08:00." in answer.verdict
    with pytest.raises(OverlandError, match="no calendar"):
        departures(linked("miles = 48", calendar=""), {**AB, "deadline": {"date": "2 Frost"}})


def test_a_rival_leaves_on_the_partys_count_of_days():
    def leaves(depart):
        asked = on("29 Harvest", rival={"from": "A", "depart": depart}, trials=2)
        return race(linked("miles = 48"), asked).groups[1].departs

    assert leaves({"date": "1 Frost"}) == leaves({"day": 3}) == "1 Frost, 08:00"
    with pytest.raises(OverlandError, match="first of the two leaves"):
        leaves({"date": "27 Harvest"})


def test_night_falls_when_the_month_says():
    far = linked("miles = 23")
    assert [
        len(reach(far, {"from": "A", "depart": {"date": it}}).places) for it in ("1 Harvest", "1 Frost")
    ] == [2, 1]


def test_the_command_line_takes_dates_and_a_journey_moves_today_on(tmp_path, monkeypatch):
    monkeypatch.setenv("OVERLAND_HOME", str(tmp_path))
    (file := tmp_path / "m.toml").write_text(map_text(linked("miles = 48").atlas.file))

    def run(*words):
        result = CliRunner().invoke(build_app(), words, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.output

    def leaving(*more):
        return json.loads(run("plan", str(file), "A", "B", "--json", *more))["assumes"]["depart"]

    assert leaving("--depart", "12th of frost, 9:30") == "12 Frost, 09:30"
    assert "by 3 Frost, 12:00" in " ".join(
        run("departures", str(file), "A", "B", "--deadline", "3 Frost 12:00").split()
    )
    run("journey", "start", str(file), "A", "B", "--no-procedure")
    assert leaving() == "1 Harvest, 08:00"
    assert "Day 2, Moonday 2 Harvest" in run("journey", "advance", "arrival")
    assert leaving() == "2 Harvest, 08:00"
