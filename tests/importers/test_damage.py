"""Every reader answers a damaged file with a map that loads, or with an OverlandError."""

import copy
import gzip
import io
import json
import os
import random
import re
import tomllib
import zipfile

import numpy as np
import pytest
import tomlkit

from importers.files import ods, ods_cell, png, tmx, wxx, xlsx, zipped
from importers.test_exports import AWKWARD
from importers.test_programs import TEXT_MAPPER, azgaar, feature
from importers.test_spreadsheets import KEY, LINKS, MATRIX
from importers.test_tiled import TILES, TILESET, layer
from overland.costs.world import parse_map
from overland.errors import OverlandError
from overland.importers import import_map
from overland.present.exports.files import export_map
from overland.rules.loading import parse_ruleset
from overland_data import RULESETS

ROUNDS = int(os.environ.get("DAMAGE_ROUNDS", "25"))
WORDS = ["", "\n", "\x1b", "-", "0", "-1", "9" * 11, ",", '"', "nan", "inf", "1e999", "0.5", "é", "[", "="]
VALUES = [None, True, -1, 0, 2**70, 0.5, 1e300, "", "x", "\x1b", "-", [], [[]], [0], ["x"], {}, {"x": 1}]
ROAD = """<shapes><shape tags="road"><p x="150" y="150"/><p type="c" x="9" y="450" cx1="1" cy1="2"/>
</shape></shapes>"""
TILED = {
    **{"width": 3, "height": 2, "tilewidth": 8, "tileheight": 8, "orientation": "hexagonal"},
    "tilesets": [{"firstgid": 1, "name": "a", "tiles": [{"id": 0, "type": "Fen"}, {"id": 1, "type": "Fir"}]}],
    "layers": [
        {"type": "tilelayer", "name": "Ground", "width": 3, "height": 2, "data": [1, 2, 1, 1, 2, 2]},
        {"type": "objectgroup", "name": "Roads", "objects": [{"name": "Inn", "x": 4, "y": 4}]},
    ],
}
SAMPLES = {
    "key.csv": lambda: KEY,
    "links.csv": lambda: LINKS,
    "matrix.csv": lambda: ",1,2,3\n" + MATRIX,
    "exported.csv": lambda: export_map(parse_map(AWKWARD, "a"), "csv"),
    "vale.txt": lambda: TEXT_MAPPER,
    "m.tmx": lambda: tmx(TILESET + layer(TILES)),
    "m.tmj": lambda: json.dumps(TILED),
    "isle.json": lambda: json.dumps(azgaar()),
    "vale.wxx": lambda: wxx([[2, 7]], f"<features>{feature(150, 150, 'A')}</features>{ROAD}"),
    "book.xlsx": lambda: xlsx(Map=[["Fen", "Fen"]], Places=[["Name", "x", "y"], ["A", 1, 0]]),
    "book.ods": lambda: ods((2, ods_cell("Fen", 2) + ods_cell("Hills"))),
    "map.png": lambda: png(np.arange(48, dtype=np.uint8).reshape(4, 4, 3)),
    "map.toml": lambda: AWKWARD,
    "rules.toml": lambda: (RULESETS / "march.toml").read_bytes(),
}


def read(content, name):
    if name == "rules.toml":
        return parse_ruleset(content.decode(errors="replace"))
    if name == "map.toml":
        return parse_map(content.decode(errors="replace"), name).graph(secrets=True)
    imported = import_map(content, name)
    assert "\x1b" not in imported.text + "".join(note.text for note in imported.notes)
    if all(terrain.counts_as for terrain in imported.terrains):
        parse_map(imported.text, name).graph(secrets=True)
    return imported


def truncated(content, name, dice):
    return content[: dice.randrange(len(content))]


def flipped(content, name, dice):
    damaged = bytearray(content)
    for _ in range(dice.randint(1, 3)):
        damaged[dice.randrange(len(damaged))] ^= 1 << dice.randrange(8)
    return bytes(damaged)


def reworded(content, name, dice):
    """One word or number is replaced, inside any archive."""
    if name.endswith((".xlsx", ".ods")):
        archive = zipfile.ZipFile(io.BytesIO(content))
        members = {member: archive.read(member) for member in archive.namelist()}
        member = dice.choice([each for each in members if re.search("sheet|Strings|content|workbook", each)])
        return zipped({**members, member: reworded(members[member], member, dice)})
    if name.endswith(".wxx"):
        content = gzip.decompress(content).decode("utf-16").partition("?>")[2].encode()
    word = dice.choice(list(re.finditer(rb"[\w.]+", content)))
    return content[: word.start()] + dice.choice(WORDS).encode() + content[word.end() :]


def retyped(content, name, dice):
    """One value of the tree becomes another kind of value."""
    is_toml = name.endswith(".toml")
    holder = tree = tomllib.loads(content.decode()) if is_toml else json.loads(content)
    while True:
        key = dice.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (isinstance(holder[key], dict | list) and holder[key] and dice.random() < 0.85):
            break
        holder = holder[key]
    holder[key] = copy.deepcopy(dice.choice(VALUES[is_toml:]))
    return (tomlkit.dumps(tree) if is_toml else json.dumps(tree)).encode()


CASES = [(name, damage) for name in SAMPLES for damage in (truncated, flipped, reworded)]
CASES += [(name, retyped) for name in SAMPLES if name.endswith((".json", ".tmj", ".toml"))]


@pytest.mark.parametrize(("name", "damage"), CASES)
def test_damage_gives_a_map_or_a_refusal(name, damage):
    sample = SAMPLES[name]()
    sample = sample.encode() if isinstance(sample, str) else sample
    assert read(sample, name)
    for seed in range(ROUNDS):
        try:
            read(damage(sample, name, random.Random(f"{name} {seed}")), name)
        except OverlandError as refusal:
            assert len(refusal.detail) > 10, seed
            assert "\x1b" not in refusal.detail, seed
            # A map that the import wrote must load.
            assert refusal.code != "invalid_map" or name in ("map.toml", "exported.csv"), seed
