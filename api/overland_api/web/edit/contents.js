// What the map holds, as lists from which each thing can be changed.

import { button, folding, select } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { withValue } from "../lib/nested.js";
import { telling } from "../lib/notices.js";
import { count, fold, label } from "../lib/words.js";
import { terrainSwatch } from "../map/legend.js";
import { optionField } from "../trip/options.js";
import { placeOf } from "../trip/stops.js";
import { factionDialog, linkDialog, placeDialog, routeDialog } from "./dialogs.js";

const MOST_LISTED = 300;
const SECRETS = {
  places: "place",
  links: "link",
  routes: "route",
  paths: "path",
  zones: "zone",
  factions: "faction",
};

const nameOf = (thing, otherwise) =>
  thing.name ?? (thing.from ? `${thing.from} to ${thing.to}` : label(otherwise));

function listing(title, things, edit, add) {
  const line = ([key, thing]) =>
    h(
      "li",
      button(nameOf(thing, key), () => edit(key), { kind: "link" }),
      thing.hidden && h("span.tag.plain", "Hidden"),
    );
  const rest = things.length > MOST_LISTED && h("p.hint", "Click the others on the map.");
  return folding(
    title,
    String(things.length),
    add,
    h("ul.list", things.slice(0, MOST_LISTED).map(line)),
    rest,
  );
}

function secrets(editor, apply) {
  const lines = Object.entries(SECRETS).flatMap(([list, kind]) =>
    Object.entries(editor.file[list])
      .filter(([, thing]) => thing.hidden)
      .map(([key, thing]) => {
        const name = nameOf(thing, list === "factions" ? key : kind);
        const reveal = () =>
          apply(`Reveal ${name}`, (file) => Object.assign(file[list][key], { hidden: false }));
        return h(
          "li",
          h("span", name, " ", h("small", kind)),
          button("Reveal", reveal, { "aria-label": `Reveal ${name}` }),
        );
      }),
  );
  return folding(
    "Secrets",
    String(lines.length),
    lines.length ? h("ul.list", lines) : h("p.hint", "The players know all of this map."),
  );
}

export function ruledTerrains(rules) {
  return [...new Set([...rules.terrain.map(({ name }) => name), "impassable"])];
}

function terrainTable({ desk }, apply) {
  const line = (terrain) => {
    const { name, counts_as: ruled } = terrain;
    const set = (value) =>
      apply(`Count ${name} as ${value}`, (file) => {
        const others = Object.entries(file.terrains).filter(([own]) => fold(own) !== fold(name));
        file.terrains = Object.fromEntries(fold(value) === fold(name) ? others : [...others, [name, value]]);
      });
    return h(
      "li",
      h("span.row", terrainSwatch(terrain), label(name)),
      select(fold(ruled), ruledTerrains(desk.rules), set, {
        "aria-label": `${name} counts as`,
        "data-key": `terrain ${name}`,
      }),
    );
  };
  const { terrains } = desk.scene;
  return (
    terrains.length > 0 &&
    folding(
      "Terrain table",
      count(terrains.length, "terrain"),
      h("p.hint", "What each of your terrains counts as in the rules."),
      h("ul.list", terrains.map(line)),
    )
  );
}

function houseRules({ desk, file }, apply) {
  const set = (name) => (value) =>
    apply(`House rule: ${label(name)}`, (changed) => {
      changed.rules = withValue(changed.rules, ["settings", name], value);
    });
  const changed = Object.keys(file.rules.settings ?? {}).length;
  const fields = desk.rules.rulings.map((option) => optionField(option, option.value, set(option.name)));
  return folding("House rules", changed ? `${changed} changed` : "As written", fields);
}

export function contents(editor) {
  const { desk, file } = editor;
  const apply = telling((...edit) => editor.apply(...edit));
  const adding = (text, action) => button(text, action, { symbol: "plus", kind: "link" });
  const fromTrip = () =>
    routeDialog(editor, undefined, {
      from: desk.trip.from,
      to: desk.trip.to,
      via: (desk.trip.via ?? []).map(placeOf),
    });
  return h(
    "div",
    secrets(editor, apply),
    listing(
      "Places",
      [...file.places.entries()].sort(([, one], [, other]) => one.name.localeCompare(other.name)),
      (index) => placeDialog(editor, index),
    ),
    listing(
      "Links",
      [...file.links.entries()],
      (index) => linkDialog(editor, index),
      adding("Add a link", () => linkDialog(editor)),
    ),
    listing(
      "Named routes",
      [...file.routes.entries()],
      (index) => routeDialog(editor, index),
      adding("Add a named route", fromTrip),
    ),
    listing(
      "Factions",
      desk.scene.factions.map((faction) => [faction.key, faction]),
      (key) => factionDialog(editor, key),
      adding("Add a faction", () => factionDialog(editor)),
    ),
    terrainTable(editor, apply),
    houseRules(editor, apply),
  );
}
