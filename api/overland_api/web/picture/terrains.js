// The terrains that were found in a picture, each with some of its tiles, to be given their right names.

import { select } from "../lib/controls.js";
import { h, uniqueId } from "../lib/dom.js";
import { fold } from "../lib/words.js";

const USUAL = [
  "Plains",
  "Forest",
  "Jungle",
  "Hills",
  "Mountains",
  "Swamp",
  "Desert",
  "Snow",
  "Water",
  "Town",
];
const [SHOWN, SIDE] = [3, 72];

function sampler({ image, size }, lattice, { found, tiles }) {
  const attributes = { width: SHOWN * SIDE, height: SIDE, role: "img", "aria-label": `Tiles of ${found}` };
  const canvas = h("canvas.sampler", attributes);
  const scale = image.width / size[0];
  const side = Math.min(...lattice.step) * scale;
  for (let index = 0; index < SHOWN; index++) {
    const centre = lattice.centre(tiles[Math.floor(((index + 0.5) / SHOWN) * tiles.length)]);
    const [left, top] = centre.map((pixel) => pixel * scale - side / 2);
    canvas.getContext("2d").drawImage(image, left, top, side, side, index * SIDE, 0, SIDE - 2, SIDE);
  }
  return canvas;
}

/** `changed()` is called after a group's name or ground has been set. */
export function terrainList(reading, board, parts, changed) {
  const { groups, lattice } = reading;
  const names = uniqueId();
  const light = (tiles) => {
    board.lit = tiles.length ? new Path2D() : null;
    for (const tile of tiles) lattice.trace(board.lit, tile);
    board.redraw();
  };
  const line = (group) => {
    const rename = ({ target }) => {
      target.value = target.value.trim() || group.found;
      Object.assign(group, { name: target.value, countsAs: undefined });
      changed();
    };
    const choose = (countsAs) => {
      for (const other of groups) if (fold(other.name) === fold(group.name)) other.countsAs = countsAs;
      changed();
    };
    const label = (words) => ({ "aria-label": words, "data-key": words });
    const ground = () => [reading.terrainOf(group)?.counts_as, reading.ruled];
    const point = () => light(group.tiles);
    return h(
      "li",
      {
        onpointerenter: point,
        onfocusin: point,
        onpointerleave: () => light([]),
        onfocusout: () => light([]),
      },
      sampler(board.scene, lattice, group),
      h("input", {
        type: "text",
        list: names,
        value: group.name,
        onchange: rename,
        ...label(`Name of ${group.found}`),
      }),
      parts.add(
        ground,
        ([ruled, all]) => select(ruled, all, choose, label(`${group.found} counts as`)),
        h("span"),
      ),
    );
  };
  return [
    h("h3", "Name the terrains"),
    h(
      "p.hint",
      "Point at one to see where it lies. Two with the same name become one. Beside each is what it counts as in the rules.",
    ),
    h("ul.list.found", groups.map(line)),
    h(
      "datalist",
      { id: names },
      USUAL.map((value) => h("option", { value })),
    ),
  ];
}
