// Painting the layers of a map file.

import { Refusal } from "../../lib/api.js";
import { fold } from "../../lib/words.js";

export const NONE = ".";
const SYMBOLS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!$%&*+-/:;<=>?@^_~";

function freeSymbol(name, taken) {
  const symbol = [...name.replace(/[^a-z]/gi, ""), ...SYMBOLS].find((one) => !taken.includes(one));
  if (symbol) return symbol;
  // Past the keyboard's characters come the accented letters.
  for (let code = 0xc0; code < 0x2af; code++)
    if (!taken.includes(String.fromCodePoint(code))) return String.fromCodePoint(code);
  throw new Refusal("The map has no room for another of these. Delete one first.");
}

/** `symbol` may be a function of the tile and its present symbol. */
export function paintLayer(file, { grid }, layer, tiles, symbol) {
  const lines = (file.layers[layer] ?? "").split("\n").map((line) => [...line.replace(/\s/g, "")]);
  const given = lines.filter((row) => row.length);
  const rows = given.length ? given : Array.from({ length: grid.height }, () => Array(grid.width).fill(NONE));
  let isChanged = false;
  for (const [x, y] of tiles) {
    const painted = typeof symbol === "function" ? symbol([x, y], rows[y][x]) : symbol;
    isChanged ||= painted !== rows[y][x];
    rows[y][x] = painted;
  }
  if (isChanged) file.layers[layer] = rows.map((row) => row.join("")).join("\n");
}

/** Its character in the legend, to which it is added if need be. */
export function terrainSymbol(file, name) {
  const known = Object.keys(file.legend).find((key) => fold(file.legend[key]) === fold(name));
  const symbol = known ?? freeSymbol(name, Object.keys(file.legend));
  file.legend[symbol] ??= name;
  return symbol;
}

function ownSymbol(owner, name, owners) {
  const taken = owners.map(({ symbol }) => symbol);
  owner.symbol ??= freeSymbol(name.toUpperCase(), taken);
  return owner.symbol;
}

/** With no key, the land is cleared. */
export function paintFaction(file, scene, tiles, key) {
  const symbol = key ? ownSymbol(file.factions[key], key, Object.values(file.factions)) : NONE;
  paintLayer(file, scene, "factions", tiles, symbol);
}

/** The tiles that a zone lists, or holds as a rectangle. */
function listedTiles({ tiles, area }, scene) {
  const listed = tiles.map((spot) => scene.listedTile(spot));
  if (!area) return listed;
  const [across, down] = [0, 1].map((axis) => area.map((corner) => corner[axis]).sort((a, b) => a - b));
  for (let y = down[0]; y <= down[1]; y++) for (let x = across[0]; x <= across[1]; x++) listed.push([x, y]);
  return listed;
}

/**
 * With no zone, the tiles are cleared. A hidden zone is listed on top of the open ones,
 * since a hole in them would show the players where it is.
 */
export function paintZone(file, scene, tiles, zone) {
  const painted = new Set(tiles.map(String));
  for (const other of file.zones.filter((one) => one.hidden || !zone?.hidden)) {
    const listed = listedTiles(other, scene);
    const left = listed.filter((tile) => !painted.has(String(tile)));
    if (left.length < listed.length) Object.assign(other, { tiles: left, area: null });
  }
  if (zone?.hidden) {
    zone.tiles.push(...tiles);
    file.zones = [...file.zones.filter((other) => other !== zone), zone];
  } else paintLayer(file, scene, "zones", tiles, zone ? ownSymbol(zone, zone.name ?? "", file.zones) : NONE);
}
