import { faultAt } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { fold, STANCES } from "../../lib/words.js";
import { defineKind } from "../things.js";

const COLOURS = ["#b3262a", "#6b3fa0", "#1d6fa5", "#c2681a", "#1f7a5a", "#a8327d", "#5c5c1f", "#37474f"];

/** Factions with no colour are coloured by their order, which is about to change. */
function pinColours(file, scene) {
  for (const { key, colour } of scene.factions) file.factions[key].colour ??= colour;
}

export const faction = defineKind({
  one: "faction",
  title: "Factions",
  section: "factions",
  all: (file, scene) => scene.factions.map(({ key, name }) => ({ ...file.factions[key], key, name })),
  referredBy: ({ key, name }) => (fold(key ?? name) === fold(name) ? (key ?? name) : name),
  start: ({ desk }) => ({
    entrenchment: 2,
    stance: "hostile",
    colour: COLOURS.find((colour) => desk.scene.factions.every((other) => other.colour !== colour)),
  }),
  fields: ({ draft, name, colour, choice, number, table, hidden }, { desk }) => [
    h(".pair", name(), colour(desk.scene.factions.find(({ key }) => key === draft.key)?.colour)),
    h(
      ".pair",
      choice("Stance", "stance", STANCES),
      number("Entrenchment", "entrenchment", { min: -20, max: 40, required: true, hint: "Added to the DC." }),
    ),
    table(),
    hidden(),
  ],
  /** Requests may name a faction by its key or its name, so a new name is its key too. */
  put(file, { things, index, thing: { key, ...thing }, before, renames }) {
    if (thing.name === before?.name) {
      file.factions[key] = { ...thing, name: file.factions[key].name };
      return;
    }
    if (things.some((other, at) => at !== index && fold(other.key) === fold(thing.name)))
      throw faultAt(["factions", index, "name"], "The map's file has this name for another faction.");
    if (key && fold(key) !== fold(before.name))
      renames.unshift({ kind: "faction", before: key, after: thing.name });
    file.factions = Object.fromEntries(
      Object.entries(file.factions).toSpliced(index, 1, [thing.name, thing]),
    );
  },
  remove(file, { before, scene }) {
    pinColours(file, scene);
    delete file.factions[before.key];
  },
});
