// Drawing and erasing roads, rivers and railways. A path keeps the order in which it was drawn.

import { fold } from "../../lib/words.js";
import { distance } from "../../map/painter.js";
import { NONE, paintLayer, terrainSymbol } from "./layers.js";

const DIAGONAL = 1.5;
const FARTHEST_BANK = 4;

export const isRiver = (terrain) => fold(terrain.counts_as) === "river";

/** The two lines as one, if the second starts where the first ends. */
function joined(grid, first, second) {
  const gap = distance(grid.centre(...first.at(-1)), grid.centre(...second[0]));
  return gap < DIAGONAL ? [...first, ...second.slice(gap ? 0 : 1)] : null;
}

/** A stroke that meets the end of a path lengthens it, unless it has another name. A river cannot be turned. */
export function drawPath(file, scene, tiles, { kind, name }) {
  const strokes = kind === "river" ? [tiles] : [tiles, tiles.toReversed()];
  for (const [index, path] of file.paths.entries()) {
    if (path.kind !== kind || (name ? fold(path.name ?? "") !== fold(name) : path.hidden)) continue;
    const whole = scene.paths[index].tiles;
    const longer = strokes
      .flatMap((stroke) => [joined(scene.grid, whole, stroke), joined(scene.grid, stroke, whole)])
      .find(Boolean);
    if (longer) {
      path.tiles = longer;
      return;
    }
  }
  file.paths.push({ kind, name, tiles });
}

/** Takes paths of some kinds off some tiles. A named one keeps its name on each side of the gap. */
export function cutPaths(file, scene, tiles, kinds) {
  const cut = new Set(tiles.map(String));
  if (kinds.includes("road")) paintLayer(file, scene, "roads", tiles, NONE);
  file.paths = file.paths.flatMap((path, index) => {
    const whole = scene.paths[index].tiles;
    if (!kinds.includes(path.kind) || !whole.some((tile) => cut.has(String(tile)))) return [path];
    const pieces = [[]];
    for (const tile of whole) {
      if (cut.has(String(tile))) pieces.push([]);
      else pieces.at(-1).push(tile);
    }
    return pieces.filter((piece) => piece.length).map((piece) => ({ ...path, tiles: piece }));
  });
}

/** Where the river is the tile's own terrain, the tile becomes what is commonest on its banks. */
export function dryOut(file, scene, tiles) {
  const terrainAt = (tile) => scene.terrains[scene.terrain[scene.grid.index(...tile)]];
  const bank = (tile, symbol) => {
    for (let radius = 1; radius <= FARTHEST_BANK; radius++) {
      const land = scene.grid
        .around(tile, radius)
        .map(terrainAt)
        .filter((terrain) => !isRiver(terrain));
      const [commonest] = [...Map.groupBy(land, ({ name }) => name).values()].sort(
        (a, b) => b.length - a.length,
      );
      if (commonest) return terrainSymbol(file, commonest[0].name);
    }
    return symbol;
  };
  const wet = tiles.filter((tile) => isRiver(terrainAt(tile)));
  paintLayer(file, scene, "terrain", wet, bank);
}
