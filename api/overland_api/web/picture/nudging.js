// Buttons that do what dragging does, a little at a time.

import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";

export const DRAG_HINT =
  "Drag the grid to move it, or drag its two rings to the middles of the corner tiles. Scroll to zoom, and hold Shift to look around.";
/** Of a tile, for each press. */
const NUDGE = 0.04;

function line(name, buttons) {
  return h("fieldset.nudges", h("legend", name), h(".row", buttons));
}

/** `change(how)` is given a function from the lattice as it is to the lattice as it should be. */
export function nudgeButtons(change) {
  const by = ({ step }, way) => way.map((share, axis) => share * NUDGE * step[axis]);
  const move = (text, way) => button(text, () => change((old) => old.moved(by(old, way))));
  const stretch = (text, way) => {
    const how = (old) => old.stretched(old.lastTile, old.moved(by(old, way)).centre(old.lastTile), [0, 0]);
    return button(text, () => change(how));
  };
  return [
    line("Move the grid", [
      move("Left", [-1, 0]),
      move("Right", [1, 0]),
      move("Up", [0, -1]),
      move("Down", [0, 1]),
    ]),
    line("Make it", [
      stretch("Narrower", [-2, 0]),
      stretch("Wider", [2, 0]),
      stretch("Shorter", [0, -2]),
      stretch("Taller", [0, 2]),
    ]),
  ];
}

export function edgeButtons(change) {
  const edges = { Left: [0, true], Right: [0, false], Top: [1, true], Bottom: [1, false] };
  const row = (verb, by) =>
    line(
      `${verb} a line of tiles at the`,
      Object.entries(edges).map(([text, edge]) => {
        const name = `${text}: ${verb.toLowerCase()} a line`;
        return button(text, () => change((old) => old.grown(...edge, by)), {
          "aria-label": name,
          "data-key": name,
        });
      }),
    );
  return [row("Add", 1), row("Remove", -1)];
}
