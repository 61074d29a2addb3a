// What each terrain of an upload counts as. Each has its own picture, or a small map of where it lies.

import { select, selectField } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { keyed } from "../../lib/faults.js";
import { fold } from "../../lib/words.js";

export const ALL_THE_REST = "*";
const DOUBTS = { guessed: "Guessed", nearest: "Nearest", assumed: "Assumed", unfilled: "Choose one" };
const MOST_LISTED = 200;
const SIDE = 96;

/** Its tiles, as a shape in the map's own units. */
function landOf(scene, name) {
  const [path, isIt] = [new Path2D(), scene.terrains.map((terrain) => fold(terrain.name) === fold(name))];
  for (let index = 0; index < scene.terrain.length; index++)
    if (isIt[scene.terrain[index]]) scene.grid.trace(path, ...scene.grid.tileOfIndex(index));
  return path;
}

function thumbnail({ scene, pictures }, { name, picture }) {
  const image = pictures.get(picture?.file);
  if (!image && !scene.grid) return null;
  const words = image ? `The picture of ${name}` : `Where ${name} lies`;
  const canvas = h("canvas.thumbnail", { width: SIDE, height: SIDE, role: "img", "aria-label": words });
  const context = canvas.getContext("2d");
  if (image) {
    context.imageSmoothingEnabled = false;
    context.drawImage(image, ...(picture.box ?? [0, 0, image.width, image.height]), 0, 0, SIDE, SIDE);
    return canvas;
  }
  const scale = SIDE / Math.max(...scene.grid.extent);
  context.scale(scale, scale);
  context.fillStyle = "#e4dcc8";
  context.fillRect(0, 0, ...scene.grid.extent);
  // The outline keeps a single tile of a large map in sight.
  const land = landOf(scene, name);
  Object.assign(context, { fillStyle: "#a3201d", strokeStyle: "#a3201d", lineWidth: 3 / scale });
  context.fill(land);
  context.stroke(land);
  return canvas;
}

function line(state, parts, first, set, show) {
  const { name } = first;
  const now = () => state.report.terrains.find((terrain) => terrain.name === name) ?? first;
  const point = () =>
    state.scene.grid && show([{ path: landOf(state.scene, name), fill: "#ffd43bcc", edge: "#26221d" }]);
  const choosing = ({ counts_as: ruled, how }) => [
    DOUBTS[how] && h(how === "unfilled" ? "span.tag.hostile" : "span.tag.plain", DOUBTS[how]),
    select(
      ruled,
      ruled ? state.ruled : [["", "…"], ...state.ruled],
      (value) => set(["terrain", name], value),
      {
        "aria-label": `${name} counts as`,
        "data-key": `terrain ${name}`,
      },
    ),
  ];
  return h(
    "li",
    { onpointerenter: point, onfocusin: point, onpointerleave: () => show([]) },
    h("span.row", thumbnail(state, first), h("span", name, " ", h("small", `× ${first.count}`))),
    parts.add(now, choosing, h("span.row")),
  );
}

/** `show(areas)` lights up part of the preview. */
export function terrainTable(state, parts, set, show) {
  const shape = () => {
    const rows = state.report?.terrains.map(({ name, count }) => [name, count]);
    return rows && [rows, state.ruled, state.report.grid, [...state.pictures.keys()]];
  };
  const draw = () => {
    const { terrains } = state.report;
    const rest = state.options.terrain?.[ALL_THE_REST];
    const choices = [[undefined, "Choose one by one"], ...state.ruled];
    const needsRest = rest || terrains.some(({ how }) => how === "unfilled" || how === "assumed");
    const setRest = (value) => set(["terrain", ALL_THE_REST], value);
    const hint = "For every terrain that has no guess, and that you leave alone.";
    return [
      h("h3", "What each terrain counts as"),
      needsRest &&
        keyed(["terrain", ALL_THE_REST], selectField("All the rest", rest, choices, setRest, { hint })),
      h(
        "ul.list.columns",
        terrains.slice(0, MOST_LISTED).map((terrain) => line(state, parts, terrain, set, show)),
      ),
      terrains.length > MOST_LISTED &&
        h("p.hint", `The ${terrains.length - MOST_LISTED} rarest are not listed.`),
    ];
  };
  return parts.add(shape, (data) => data && draw(), h(".stack"));
}
