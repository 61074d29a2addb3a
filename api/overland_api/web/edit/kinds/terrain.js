import { Refusal } from "../../lib/api.js";
import { select } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { telling } from "../../lib/notices.js";
import { count, fold, label } from "../../lib/words.js";
import { terrainSwatch } from "../../map/legend.js";
import { terrainSymbol } from "../painting/layers.js";
import { defineKind } from "../things.js";

export function ruledTerrains(rules) {
  return [...new Set([...rules.terrain.map(({ name }) => name), "impassable"])];
}

const entryOf = (table, name) => Object.entries(table).find(([own]) => fold(own) === fold(name))?.[1];
export const lookOf = (scene, name) => scene.terrains.find((one) => fold(one.name) === fold(name));

function withEntry(table, oldName, name, value) {
  const others = Object.entries(table).filter(([own]) => fold(own) !== fold(oldName));
  return Object.fromEntries(value ? [...others, [name, value]] : others);
}

function all(file, scene) {
  const names = [...scene.terrains.map(({ name }) => name), ...Object.keys(file.terrains)].filter(Boolean);
  return names
    .filter((name, index) => names.findIndex((other) => fold(other) === fold(name)) === index)
    .map((name) => ({
      name,
      ruled: entryOf(file.terrains, name) || name,
      colour: entryOf(file.colours, name),
    }));
}

function put(file, { thing: { name, ruled, colour }, before = { name }, scene }) {
  for (const [symbol, own] of Object.entries(file.legend))
    if (fold(own) === fold(before.name)) file.legend[symbol] = name;
  if (scene.grid) terrainSymbol(file, name);
  file.terrains = withEntry(file.terrains, before.name, name, fold(ruled) !== fold(name) && ruled);
  file.colours = withEntry(file.colours, before.name, name, colour);
}

function remove(file, { before: { name }, scene }) {
  const isIt = (other) => fold(other) === fold(name);
  const indexes = scene.terrains.map((one) => isIt(one.name));
  const tiles = scene.terrain.filter((index) => indexes[index]).length;
  const links = scene.links.filter(({ segments }) => segments.some(isIt)).length;
  if (tiles) throw new Refusal(`${label(name)} is on ${count(tiles, "tile")}. Paint over it first.`);
  if (links) throw new Refusal(`${label(name)} is on ${count(links, "link")}. Change that first.`);
  file.legend = Object.fromEntries(Object.entries(file.legend).filter(([, own]) => !isIt(own)));
  file.terrains = withEntry(file.terrains, name);
  file.colours = withEntry(file.colours, name);
}

const asRuled = ({ ruled }, rules) => ruledTerrains(rules).find((name) => fold(name) === fold(ruled));

function beside(held) {
  const { thing, editor } = held;
  const set = telling((ruled) => held.change(`Count ${thing.name} as ${ruled}`, { ruled }));
  const look = lookOf(editor.desk.scene, thing.name);
  return [
    look && terrainSwatch(look),
    select(asRuled(thing, editor.desk.rules), ruledTerrains(editor.desk.rules), set, {
      "aria-label": `${thing.name} counts as`,
      "data-key": `terrain ${thing.name}`,
    }),
  ];
}

export const terrain = defineKind({
  one: "terrain",
  title: "Terrains",
  section: "terrains",
  hint: "Each with what it counts as in the rules.",
  all,
  put,
  remove,
  beside,
  start: ({ desk }) => ({ ruled: desk.rules.terrain[0].name }),
  draftOf: (thing, { desk }) => ({ ...thing, ruled: asRuled(thing, desk.rules) }),
  fields: ({ draft, name, choice, colour }, { desk }) => [
    name(),
    h(
      ".pair",
      choice("Counts as", "ruled", ruledTerrains(desk.rules)),
      colour(lookOf(desk.scene, draft.name ?? draft.ruled)?.colour ?? "#d9cfa8"),
    ),
  ],
});
