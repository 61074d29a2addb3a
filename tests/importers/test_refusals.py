import gzip
import struct
import zlib

import numpy as np
import pytest

from importers.files import Result, ods, ods_cell, png, tmx, wxx, zipped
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
    "tags.tmx": lambda: "<map>" + "<a/>" * 2_600_000,
    "brackets.json": lambda: '{"a": [' + "[]," * LIMITS.file_items,
    "lines.csv": lambda: "a,b\r" * (LIMITS.file_lines + 1),
    "words.txt": lambda: "0101" + " fen" * (LIMITS.file_items + 1),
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
        ("a.png", PICTURE[:50], "whole JPG, PNG"),
        ("a.png", "hello", "does not begin as a .png"),
        ("a.docx", zipped({"word/document.xml": "<a/>"}), "no xlsx or ods"),
        ("a.jpg", b"\xff\xd8\xff\xe0", "whole JPG"),
        ("a.webp", b"RIFF\0\0\0\0WEBPVP8 ", "whole JPG, PNG or WebP"),
        ("a.gif", b"GIF89a", "not a JPG, PNG or WebP"),
        ("a.toml", 'format = 1\nname = "A"', "Overland file already"),
        ("a.txt", 'grass attributes fill="green"\n', "drawings, but no cells"),
        ("a.txt", "0101 An inn stands in a wood\n0102 Goblins camp by the lake\n", "no columns"),
        ("a.txt", "Notes\nMore notes\n1200 gold\nBuy rope\n", "no columns"),
        ("a.sav", '[map]\nname="x"\nunits={"x","y","who"\n1,0,"Reds"\n2,1,"Blues"\n}', "saved game"),
        ("a.dot", 'graph G {\nA -- B [label="2 days", color=red];\n}', "diagram"),
        ("a.md", "We rode\nfar\nand long\nover hills, over plains\nand woods, and fens", "not make a table"),
        ("a.txt", "Dear diary\n", "no columns"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_bad_file_gets_its_cause(name, content, cause):
    with pytest.raises(OverlandError, match=cause) as refusal:
        Result(content, name)
    assert refusal.value.code == "invalid_file"
