from overland.maps.writing import map_text
from seasons.worlds import AB, tiled
from service.serving import client_for, offer, ok, players, written

CURSE = '[[zones]]\nname = "Witchwood"\nhidden = true\nclosed = "winter"\ntiles = [[3, 0]]\n'
ROUTE = '[[routes]]\nname = "Road"\nfrom = "A"\nto = "B"\n'


def test_an_arrival_moves_the_servers_today_and_the_players_see_dates_but_no_hidden_zone(tmp_path):
    text = map_text(tiled("A.......B", ruleset="fifth-edition", more=CURSE + ROUTE).atlas.file)
    with client_for(tmp_path, written(tmp_path, text)) as gm:

        def today():
            return ok(gm.get("/v1/maps/valley/drawing"))["calendar"]["today"]

        trip = {**AB, "depart": {"date": "1 Frost"}, "zone_weather": {"Witchwood": ["clear"]}}
        shown = gm.get(players(offer(gm, trip=trip)) + "/options").text
        assert "Sunday 1 Frost" in shown and "Witch" not in shown and "closed" not in shown

        journey = ok(gm.post("/v1/maps/valley/journeys", json={**AB, "procedure": False}))
        address = f"/v1/journeys/{journey['id']}"
        ok(gm.post(f"{address}/advance", json={"until": "arrival"}))
        assert today() == "Moonday 2 Harvest"
        assert ok(gm.get(f"/v1/players/{journey['share']['link']}/journey"))["clock"].startswith(today())
        ok(gm.post(f"{address}/undo", json={}))
        assert today() == "Sunday 1 Harvest"
        ok(gm.post(f"{address}/advance", json={"until": "arrival"}))
        ok(gm.delete(address))
        assert today() == "Moonday 2 Harvest"
