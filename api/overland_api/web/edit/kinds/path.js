import { h } from "../../lib/dom.js";
import { fold } from "../../lib/words.js";
import { dryOut } from "../painting/paths.js";
import { defineKind } from "../things.js";

export const PATH_WORDS = { road: "road", river: "river", rail: "railway" };

function course({ tiles }, scene) {
  const spot = (tile) => scene.nameOf(tile);
  return `from ${spot(tiles[0])} to ${spot(tiles.at(-1))}`;
}

export const path = defineKind({
  one: "path",
  title: "Rivers, rail and named roads",
  section: "paths",
  nameKind: "way",
  hasOwnName: false,
  needsGrid: true,
  isDrawn: true,
  nameOf: (thing, scene) => thing.name ?? `the ${PATH_WORDS[thing.kind]} ${course(thing, scene)}`,
  identity: ({ kind, name, tiles }) => `${kind} ${name ? fold(name) : tiles[0]}`,
  beside: ({ thing }) => thing.name && h("small", PATH_WORDS[thing.kind]),
  finished: (draft) => ({ ...draft, current: draft.current ?? 0 }),
  fields: ({ draft, text, number, closed, hidden }, { desk }) => [
    text("Name", "name"),
    h("p.hint", `It ${draft.kind === "river" ? "flows" : "runs"} ${course(draft, desk.scene)}.`),
    draft.kind === "river" &&
      number(`Its current, in ${desk.rules.units.distance} an hour`, "current", {
        step: "any",
        max: 1000,
        placeholder: 0,
      }),
    closed(),
    hidden(),
  ],
  actions: (held) => [
    held.thing.kind === "river" && [
      "Reverse its flow",
      () =>
        held.change(`Reverse ${held.name}`, (_, scene, { index }) => ({
          tiles: scene.paths[index].tiles.toReversed(),
        })),
    ],
  ],
  /** The pieces of a way that was cut share its name, and are renamed together. */
  put(file, { index, thing, before }) {
    for (const piece of file.paths)
      if (piece !== before && before.name && piece.name === before.name && piece.kind === before.kind)
        piece.name = thing.name;
    file.paths[index] = thing;
  },
  remove(file, { index, before, scene }) {
    file.paths.splice(index, 1);
    if (before.kind !== "river") return;
    const others = scene.paths.filter(({ kind }, at) => kind === "river" && at !== index);
    const stillWet = new Set(others.flatMap(({ tiles }) => tiles.map(String)));
    dryOut(
      file,
      scene,
      scene.paths[index].tiles.filter((tile) => !stillWet.has(String(tile))),
    );
  },
});
