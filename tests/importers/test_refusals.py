import contextlib
import gzip
import json
import random
import struct
import zlib

import numpy as np
import pytest

from importers.files import Result, ods, ods_cell, png, tmx, wxx, xlsx, zipped
from importers.test_programs import TEXT_MAPPER, azgaar, feature
from importers.test_spreadsheets import KEY, LINKS, MATRIX
from importers.test_tiled import TILES, TILESET, layer
from overland.errors import OverlandError
from overland.limits import LIMITS

ENTITY = '<?xml version="1.0"?><!DOCTYPE map [<!ENTITY a "b">]><map>&a;</map>'
PICTURE = png(np.arange(48, dtype=np.uint8).reshape(4, 4, 3))


def huge_png():
    header = b"IHDR" + struct.pack(">II", 50_000, 50_000) + PICTURE[24:29]
    return PICTURE[:12] + header + struct.pack(">I", zlib.crc32(header)) + PICTURE[33:]


TOO_LARGE = {
    "bomb.wxx": lambda: gzip.compress(bytes(LIMITS.file_bytes + 1), 1),
    "bomb.xlsx": lambda: zipped({"xl/a.xml": bytes(LIMITS.file_bytes + 1)}),
    "corner.xlsx": lambda: zipped({"s.xml": '<sheetData><c r="XFD1048576"><v>1</v></c></sheetData>'}),
    "shared.xlsx": lambda: xlsx_with_shared_text(),
    "repeats.ods": lambda: ods((1_000_000, ods_cell("Forest", 1_000))),
    "far.csv": lambda: "x,y,terrain\n0,0,Fen\n5000,5000,Fen\n",
    "far.txt": lambda: "0101 fen\n5000.5000 fen\n",
    "line.txt": lambda: "0101 fen\n01.01-01.9999999 road\n",
    "wide.tmx": lambda: tmx(layer(TILES), 'width="5000" height="5000"'),
    "huge.png": huge_png,
}


def xlsx_with_shared_text():
    cells = '<c t="s"><v>0</v></c>' * 1_000
    return zipped({"a.xml": f"<sst><si><t>{'x' * 100_000}</t></si></sst>", "b.xml": f"<row>{cells}</row>"})


@pytest.mark.parametrize("name", TOO_LARGE)
def test_past_a_limit(name):
    with pytest.raises(OverlandError, match="limit of") as refusal:
        Result(TOO_LARGE[name](), name)
    assert refusal.value.code == "too_large"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.tmx", ENTITY, "XML entities"),
        ("a.xlsx", zipped({"xl/workbook.xml": ENTITY}), "XML entities"),
        ("a.csv", " \n", "is empty"),
        ("a.wxx", wxx([[2]])[:-20], "cut short"),
        ("a.tmx", tmx(layer(TILES))[:-9], "not whole XML"),
        ("a.tmx", tmx(layer(TILES[1:])), "5 tiles, and should have 6"),
        ("a.tsx", TILESET, "is a Tiled tileset"),
        ("a.json", '{"a": ' + "[" * 100_000, "nest too deeply"),
        ("a.json", '{"a": 1}', "not a map from Tiled or Azgaar"),
        ("a.png", PICTURE[:50], "damaged PNG"),
        ("a.png", "hello", "does not begin as a .png"),
        ("a.docx", zipped({"word/document.xml": "<a/>"}), "no xlsx or ods"),
        ("a.jpg", b"\xff\xd8\xff\xe0", "not a PNG"),
        ("a.toml", 'format = 1\nname = "A"', "Overland file already"),
        ("a.txt", "Dear diary\n", "no columns"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_bad_file_gets_its_cause(name, content, cause):
    with pytest.raises(OverlandError, match=cause) as refusal:
        Result(content, name)
    assert refusal.value.code == "invalid_file"


SAMPLES = {
    "key.csv": KEY,
    "links.csv": LINKS,
    "matrix.csv": ",1,2,3\n" + MATRIX,
    "vale.txt": TEXT_MAPPER,
    "m.tmx": tmx(TILESET + layer(TILES)),
    "isle.json": json.dumps(azgaar()),
    "vale.wxx": gzip.decompress(wxx([[2, 7]], f"<features>{feature(150, 150, 'A')}</features>"))
    .decode("utf-16")
    .partition("?>")[2],
    "book.xlsx": xlsx(Map=[["Fen", "Fen"]]),
    "map.png": PICTURE,
}


@pytest.mark.parametrize("name", SAMPLES)
def test_damage_gives_a_map_or_a_refusal(name):
    sample = SAMPLES[name] if isinstance(SAMPLES[name], bytes) else SAMPLES[name].encode()
    dice, maps = random.Random(name), [Result(sample, name)]
    for _ in range(60):
        at = dice.randrange(len(sample))
        damage = dice.choice([b"", b"-", b"0", b"99999999999", b",", b"\n", b'"', b"nan", b"\x1b", b"e999"])
        with contextlib.suppress(OverlandError):
            maps.append(Result(sample[:at] + damage + sample[at + dice.randrange(4) :], name))
    assert all(each.imported.tiles or each.imported.places for each in maps)
    assert not any("\x1b" in each.imported.text + each.notes("left_out") for each in maps)
