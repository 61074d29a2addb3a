// Moving the grid over a map's picture later on, and saying who may see the picture.

import { blob } from "../lib/api.js";
import { button, checkField } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { dialog, telling } from "../lib/notices.js";
import { Board } from "./board.js";
import { Lattice } from "./lattice.js";
import { DRAG_HINT, nudgeButtons } from "./nudging.js";

export const hidingField = (isOn, set) =>
  checkField(
    "Keep the picture from players",
    isOn,
    set,
    "If secrets are written on it. They get a drawn map instead.",
  );

const rounded = (pair) => pair.map((pixels) => Number(pixels.toFixed(4)));

async function refitDialog(editor) {
  const { desk, file } = editor;
  const { picture, grid } = desk.scene;
  let { hidden } = file.picture;
  const hiding = hidingField(hidden, (isOn) => {
    hidden = isOn;
  });
  const save = (placing) =>
    editor.apply("Change how the picture is shown", (edited) =>
      Object.assign(edited.picture, placing, { hidden }),
    );
  if (!grid) return dialog("The picture", hiding, { submit: () => save({}) });

  const image = await createImageBitmap(
    await blob(desk.path("own-picture"), undefined, { query: { size: 4096 } }),
  );
  const life = new AbortController();
  const board = new Board({ onFit: () => {} }, life.signal);
  board.lattice = new Lattice({ ...picture, grid: file.grid, counts: [grid.width, grid.height] });
  const change = (how) => {
    board.lattice = how(board.lattice);
    board.redraw();
  };
  const kept = h("p.hint", "Each tile keeps its terrain, roads and places.");
  const body = h(
    ".wide.fitting",
    board.element,
    h(".stack", h("p.hint", DRAG_HINT), nudgeButtons(change), kept, hiding),
  );
  const submit = () => save({ origin: rounded(board.lattice.origin), step: rounded(board.lattice.step) });
  dialog("Fit the grid to the picture", body, { submit }).addEventListener("close", () => life.abort());
  board.show(image, [picture.width, picture.height]);
}

export function refitButton(editor) {
  const { picture, grid } = editor.desk.scene;
  const open = telling(() => refitDialog(editor));
  return (
    picture &&
    button(grid ? "Fit the grid to the picture" : "The picture", open, { symbol: "fit", kind: "link" })
  );
}
