// Brushes for the party's own map: what it knows, and where it is wrong.

import { Refusal, remove } from "../../lib/api.js";
import { button, oneOf, textField } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { confirmed, telling } from "../../lib/notices.js";
import { label } from "../../lib/words.js";
import { lookOf } from "../kinds/terrain.js";
import { NONE, paintLayer } from "./layers.js";
import { setter, size, terrainsOnOffer } from "./palette.js";

const KNOWN = "x";
const [FOG, CLEAR, WRONG] = ["#3a3f4a88", "#ffffff88", "#b0337f66"];
const OTHER_MISTAKES = {
  "+road": ["A road", { road: true }],
  "+no road": ["No road", { road: false }],
  "+place": ["A place", {}],
  "+truth": ["The truth", null],
};

const everywhere = ({ width, height }, symbol) => Array(height).fill(symbol.repeat(width)).join("\n");

const wholeMapButton = (editor, title, layer) =>
  button(
    title,
    telling(() =>
      editor.apply(title, (file, { grid }) => {
        file.layers.known = layer(grid);
      }),
    ),
  );

const forget = ({ desk }) =>
  confirmed(
    "Forget the deleted journeys?",
    "What the party saw and found only on those is secret again.",
    "Forget",
    () => remove(desk.path("knowledge")).then(() => desk.relearn()),
  );

export const fogBrush = {
  name: "Fog",
  hint: "Drag to paint what the party knows. Players see nothing of the rest, and journeys uncover more.",
  palette: (editor) => [
    oneOf(
      "The party",
      editor.choice.fog ?? KNOWN,
      [
        [KNOWN, "Knows this"],
        [NONE, "Does not know this"],
      ],
      setter(editor, "fog"),
    ),
    size(editor),
    h(
      ".pair",
      wholeMapButton(editor, "Cover the whole map", (grid) => everywhere(grid, NONE)),
      wholeMapButton(editor, "Take all fog away", () => null),
    ),
    h("p.hint", "What the party has seen on a journey stays uncovered."),
    button("Forget the deleted journeys", () => forget(editor), { kind: "link" }),
  ],
  overlay({ desk: { scene } }) {
    const path = new Path2D();
    for (const [index, mark] of (scene.fog ?? []).entries())
      if (mark === 0) scene.grid.trace(path, ...scene.grid.tileOfIndex(index));
    return [{ path, fill: FOG }];
  },
  begin({ choice: { fog: symbol = KNOWN, radius } }) {
    const paint = (file, scene, tiles) => {
      // The first stroke on a map without fog makes the rest of it the opposite.
      file.layers.known ||= everywhere(scene.grid, symbol === KNOWN ? NONE : KNOWN);
      paintLayer(file, scene, "known", tiles, symbol);
    };
    const [title, colour] = symbol === KNOWN ? ["Lift fog", CLEAR] : ["Paint fog", FOG];
    return { title, colour, radius, paint };
  },
};

/** A mistake replaces the others of its sort on those tiles. The truth replaces them all. */
function paintMistake(file, scene, tiles, shown) {
  const painted = new Set(tiles.map(String));
  const sort = shown && Object.keys(shown)[0];
  for (const other of file.mistakes.filter((one) => !sort || (one[sort] ?? null) !== null))
    other.tiles = other.tiles.filter((spot) => !painted.has(String(scene.listedTile(spot))));
  file.mistakes = file.mistakes.filter(
    (one) => one.tiles.length && !(one.place && one.place === shown?.place),
  );
  if (!shown) return;
  const same = file.mistakes.find((one) => one[sort] === shown[sort]);
  if (same) same.tiles.push(...tiles);
  else file.mistakes.push({ ...shown, tiles: shown.place ? tiles.slice(0, 1) : tiles });
}

const chosenMistake = (editor) => editor.choice.mistake ?? terrainsOnOffer(editor)[0];

export const mistakeBrush = {
  name: "Wrong map",
  hint: "Drag where the party's map is wrong. It stays wrong until they see those tiles for themselves.",
  palette(editor) {
    const terrains = terrainsOnOffer(editor).map((name) => [name, label(name)]);
    const others = Object.entries(OTHER_MISTAKES).map(([key, [words]]) => [key, words]);
    const naming = ({ target }) => Object.assign(editor.choice, { falsePlace: target.value.trim() });
    return [
      oneOf("Their map shows", chosenMistake(editor), [...terrains, ...others], setter(editor, "mistake")),
      chosenMistake(editor) === "+place" &&
        textField("The name of the place", editor.choice.falsePlace, () => {}, {
          maxlength: 200,
          hint: "One that is elsewhere, or that does not exist.",
          oninput: naming,
        }),
      size(editor),
    ];
  },
  overlay: ({ file, desk: { scene } }) =>
    file.mistakes.flatMap(({ tiles, terrain }) => {
      const path = new Path2D();
      for (const spot of tiles) scene.grid.trace(path, ...scene.listedTile(spot));
      const fills = [terrain && lookOf(scene, terrain)?.colour, WRONG];
      return fills.filter(Boolean).map((fill) => ({ path, fill }));
    }),
  begin(editor) {
    const [key, { radius, falsePlace: place }] = [chosenMistake(editor), editor.choice];
    const paint = (file, scene, tiles) => {
      if (key === "+place" && !place) throw new Refusal("Type the name of the place first.");
      const shown = key === "+place" ? { place } : (OTHER_MISTAKES[key] ?? [key, { terrain: key }])[1];
      paintMistake(file, scene, tiles, shown);
    };
    return { title: "Change the party's map", colour: WRONG, radius: key === "+place" ? 0 : radius, paint };
  },
};
