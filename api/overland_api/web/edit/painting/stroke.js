// A stroke on the map: it shows at once, and is saved as one change when it ends.

import { telling } from "../../lib/notices.js";
import { between, distance } from "../../map/painter.js";

const DABS_TO_A_TILE = 4;
const NEAR_THE_CENTRE = 0.48;

/** Every tile under the brush. */
function area(grid, radius) {
  const tiles = new Map();
  const dab = (centre) => {
    for (const tile of grid.around(centre, radius)) tiles.set(String(tile), tile);
  };
  return { dab, tiles: () => [...tiles.values()] };
}

/** Tiles in the order drawn, without those whose corner was only clipped. Going back takes the last away. */
function line(grid) {
  const tiles = [];
  const dab = (tile, point, isEnd) => {
    if (!isEnd && distance(point, grid.centre(...tile)) > NEAR_THE_CENTRE) return;
    if (String(tile) === String(tiles.at(-2))) tiles.pop();
    else if (String(tile) !== String(tiles.at(-1))) tiles.push(tile);
  };
  return { dab, tiles: () => [...tiles] };
}

/**
 * The map's tool for a brush. `begin()` is asked at the start of each stroke, and gives its `title`, `colour`,
 * `paint(file, scene, tiles)`, and either `isLine` or a `radius`.
 */
export function strokeTool(editor, begin) {
  const { view } = editor.desk;
  const start = (first) => {
    const { title, colour, paint, isLine, radius = 0 } = begin();
    const { grid } = view.scene;
    const brush = isLine ? line(grid) : area(grid, radius);
    const wet = { fill: colour, isStroke: true };
    const others = () => (view.layers.areas ?? []).filter((other) => other !== wet);
    const dab = (point, isEnd) => grid.tileAt(point) && brush.dab(grid.tileAt(point), point, isEnd);
    let last = first.point;
    dab(last, true);
    const move = ({ point }, isEnd = false) => {
      const dabs = Math.ceil(distance(last, point) * DABS_TO_A_TILE) || 1;
      for (let at = 1; at <= dabs; at++) dab(between(last, point, at / dabs), isEnd && at === dabs);
      last = point;
      wet.path = new Path2D();
      for (const tile of brush.tiles()) grid.trace(wet.path, ...tile);
      view.show({ areas: [...others(), wet] });
    };
    const cancel = () => view.show({ areas: others() });
    const drop = telling(async (end) => {
      move(end, true);
      const tiles = brush.tiles();
      try {
        if (tiles.length) await editor.apply(title, (file, scene) => paint(file, scene, tiles));
      } finally {
        cancel();
      }
    });
    return { move: (spot) => move(spot), drop, cancel };
  };
  const radius = () => begin().radius ?? 0;
  return { crisp: true, cursor: "crosshair", radius, grab: start, click: (spot) => start(spot).drop(spot) };
}
