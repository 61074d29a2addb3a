import io
import json
import tomllib
from zipfile import ZipFile

import pytest
from PIL import Image

from overland.maps.picture import PictureFile
from service.serving import TRIP, VALLEY, client_for, edit, offer, ok, players, refused, upload, written

OVER_A_PICTURE = VALLEY.replace("[legend]", '[picture]\nfile = "Valley.PNG"\n\n[legend]')


def saved(format="PNG", colour="#c03060", size=(120, 70), mode="RGB", **options):
    Image.new(mode, size, colour).save(content := io.BytesIO(), format, **options)
    return content.getvalue()


def add(client, content, name="My Realm.jpg"):
    return client.post("/v1/pictures", params={"name": name}, content=content)


def picture_of(client, map_id):
    return client.app.state.service.maps.get(map_id).atlas.picture.content()


@pytest.mark.parametrize(("format", "suffix"), [("PNG", "png"), ("JPEG", "jpg"), ("WEBP", "webp")])
def test_an_upload_is_named_by_its_content_and_a_map_can_lie_over_it(gm, format, suffix):
    stored = ok(add(gm, saved(format), "../My Realm.jpg"))
    assert stored["file"].startswith("my-realm-") and stored["file"].endswith(suffix)
    assert (stored["width"], stored["height"]) == (120, 70)
    assert ok(add(gm, saved(format), stored["file"])) == stored
    ok(edit(gm, "valley", lambda file: file.update(picture={"file": stored["file"]})))
    assert picture_of(gm, "valley") == saved(format)


@pytest.mark.parametrize("content", [b"", b"words", saved("GIF"), saved("JPEG")[:-150], saved()[:-60]])
def test_what_is_not_a_whole_picture_is_refused(gm, content):
    assert "My Realm.jpg cannot be read" in refused(add(gm, content), 422, "invalid_file")


def test_a_photograph_is_turned_upright_and_what_is_transparent_is_paper():
    exif = Image.Exif()
    exif[0x0112] = 6
    photo = PictureFile("photo.jpg", saved("JPEG", exif=exif))
    assert photo.size() == photo.opened().size == (70, 120)
    assert min(PictureFile("a.png", saved(colour="#00000000", mode="RGBA")).opened().getpixel((0, 0))) > 230
    assert PictureFile("a.png", saved(colour=257 * 90, mode="I;16")).opened().getpixel((0, 0)) == (90, 90, 90)


def test_a_map_cannot_name_a_file_elsewhere_and_one_that_is_missing_is_told(gm):
    outside = OVER_A_PICTURE.replace("Valley.PNG", "../Valley.png")
    assert "in the map's folder" in upload(gm, outside.encode()).json()["detail"]
    ok(edit(gm, "valley", lambda file: file.update(picture={"file": "lost.jpg"})))
    assert any("lost.jpg is missing" in it for it in ok(gm.get("/v1/maps/valley/check"))["warnings"])
    assert "lost.jpg is missing" in ok(gm.get("/v1/campaign/check"))["warnings"][0]


def test_the_picture_beside_a_map_file_outlives_an_edit_and_travels_in_the_campaign(gm, tmp_path):
    path = written(tmp_path, OVER_A_PICTURE, "dale.toml")
    (tmp_path / "Valley.PNG").write_bytes(saved(colour="red"))
    with client_for(tmp_path, path) as first:
        assert picture_of(first, "dale") == saved(colour="red")
        (tmp_path / "Valley.PNG").write_bytes(saved())
        ok(edit(first, "dale", lambda file: file.update(name="Dale")))
        (tmp_path / "Valley.PNG").unlink()
        campaign = first.get("/v1/campaign").json()
    damaged = {**campaign, "pictures": {name: text[8:] for name, text in campaign["pictures"].items()}}
    assert "is damaged" in refused(gm.post("/v1/campaign", content=json.dumps(damaged)), 422, "invalid_file")
    assert ok(gm.post("/v1/campaign", content=json.dumps(campaign)))["added"] == 1
    assert picture_of(gm, "dale") == saved()


def test_players_get_only_the_known_part_and_the_gm_gets_all_and_can_take_it_away(gm):
    def over_a_picture(file):
        file.update(picture={"file": ok(add(gm, saved(colour="red")))["file"]})
        file["layers"]["known"] = "xxxxxxxxxxxx\n" * 4 + "............\n" * 3

    def colours(path):
        image = Image.open(io.BytesIO(gm.get(f"{path}/own-picture", params={"size": 4096}).content))
        return ["red" if image.getpixel((60, y))[1] < 40 else "blank" for y in (15, 60)]

    assert "no picture" in refused(gm.get("/v1/maps/valley/own-picture"), 404, "not_found")
    link = players(offer(gm))
    ok(edit(gm, "valley", over_a_picture))
    assert (colours("/v1/maps/valley"), colours(link)) == (["red", "red"], ["red", "blank"])
    assert "realm" not in gm.get(f"{link}/map").text
    archive = ZipFile(io.BytesIO(gm.get("/v1/maps/valley/export", params={"format": "zip"}).content))
    assert archive.read(tomllib.loads(archive.read("valley.toml").decode())["picture"]["file"]) == saved(
        colour="red"
    )
    for reply, name in (
        (gm.get("/v1/maps/valley/tabletop", params={"size": 240}), "valley-12x7.jpg"),
        (gm.post("/v1/maps/valley/prep?format=zip", json={**TRIP, "seed": 7}), "vault-to-town-7-map.jpg"),
        (gm.post("/v1/maps/valley/handout?format=zip", json=TRIP), "vault-to-town-handout-map.jpg"),
    ):
        assert name in ZipFile(io.BytesIO(reply.content)).namelist()
    ok(edit(gm, "valley", lambda file: file["picture"].update(hidden=True)))
    refused(gm.get(f"{link}/own-picture"), 404, "not_found")


def test_players_on_a_journey_still_get_the_picture_once_they_have_found_something(gm):
    def with_a_secret(file):
        file.update(picture={"file": ok(add(gm, saved()))["file"]})
        file["places"].append({"name": "Lair", "at": [5, 0], "hidden": True})

    ok(edit(gm, "valley", with_a_secret))
    journey = ok(gm.post("/v1/maps/valley/journeys", json={**TRIP, "seed": 1}))
    ok(gm.post(f"/v1/journeys/{journey['id']}/change", json={"reveal": ["Lair"]}))
    reply = gm.get(f"{players(journey)}/own-picture", params={"size": 4096})
    assert Image.open(io.BytesIO(reply.content)).size == (120, 70)
