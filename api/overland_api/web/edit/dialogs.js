// The forms for a place, a link, a named route and a faction. With no index or key, they add one.

import { Refusal } from "../lib/api.js";
import { button, checkField, field, numberField, selectField, someOf, textField } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { drafting } from "../lib/nested.js";
import { dialog, telling } from "../lib/notices.js";
import { fold, label } from "../lib/words.js";
import { placeField } from "../trip/stops.js";
import { putPlace, removePlace, renamePlace } from "./changes.js";

const LENGTHS = ["segments", "days", "miles", "km"];
const HIDDEN = "Hidden from the players";

function fieldsFor(draft) {
  const [, set] = drafting(draft);
  return {
    set,
    text: (name, key, options) => textField(name, draft[key], set(key), options),
    check: (name, key) => checkField(name, draft[key], set(key)),
  };
}

function open(editor, title, body, save, remove) {
  const erase = telling(async () => {
    await editor.apply(`Delete ${title}`, remove);
    box.close();
  });
  const extra = remove && button("Delete", erase, { kind: "danger" });
  const box = dialog(title, body, { submit: () => editor.apply(title, save), extra });
}

function openListed(editor, list, index, title, body, finished) {
  const save = (file) => file[list].splice(index ?? file[list].length, 1, finished());
  open(editor, title, body, save, index !== undefined && ((file) => file[list].splice(index, 1)));
}

export function placeDialog(editor, index, where) {
  const before = editor.file.places[index];
  const draft = { ...before };
  const { text, check } = fieldsFor(draft);
  const body = [
    text("Name", "name", { required: true }),
    h(
      ".pair",
      check("Fuel", "fuel"),
      check("Lodging", "lodging"),
      check("Hostile", "hostile"),
      check("Railway station", "station"),
    ),
    check(HIDDEN, "hidden"),
    text("Note", "note", { hint: "For you alone." }),
  ];
  const save = (file, scene) => {
    if (before) renamePlace(file, before.name, draft.name);
    else putPlace(file, scene, draft, where);
    file.places[index ?? file.places.length] = draft;
  };
  open(editor, before?.name ?? "New place", body, save, before && ((file) => removePlace(file, before.name)));
}

export function linkDialog(editor, index, ends) {
  const { scene, rules } = editor.desk;
  const draft = { ...editor.file.links[index], ...ends };
  const { set, text, check } = fieldsFor(draft);
  const unitOf = (link) => LENGTHS.find((key) => link?.[key]);
  const measure = { unit: unitOf(draft) ?? unitOf(editor.file.links[0]) ?? "segments" };
  measure.length = draft.segments?.length ?? draft[measure.unit];
  measure.terrain = draft.segments ? draft.segments.join(", ") : draft.terrain;
  const measured = fieldsFor(measure);
  const factions = [[null, "None"], ...scene.factions.map(({ key, name }) => [key, name])];
  const body = [
    h(
      ".pair",
      placeField(scene, "From", draft.from, set("from")),
      placeField(scene, "To", draft.to, set("to")),
    ),
    text("Name", "name"),
    h(
      ".pair",
      numberField("Length", measure.length, measured.set("length"), {
        step: "any",
        max: 10000,
        required: true,
      }),
      selectField("In", measure.unit, LENGTHS, measured.set("unit")),
    ),
    measured.text("Terrain", "terrain", {
      hint: `${label(rules.terrain.map(({ name }) => name).join(", "))}. Segments can each have their own, with commas between.`,
    }),
    h(
      ".pair",
      selectField("Held by", draft.faction ?? null, factions, set("faction")),
      numberField("Activity rating", draft.activity, set("activity"), { max: 100 }),
    ),
    h(
      ".pair",
      check("Road", "road"),
      check("One way", "one_way"),
      check("The party can get lost", "off_road"),
      check(HIDDEN, "hidden"),
    ),
    text("Rumour", "rumour", { hint: "What the players are told." }),
  ];
  const finished = () => {
    const link = { ...draft, ...Object.fromEntries(LENGTHS.map((key) => [key, null])) };
    if (measure.unit !== "segments")
      return { ...link, [measure.unit]: measure.length, terrain: measure.terrain };
    const kinds = (measure.terrain ?? rules.terrain[0].name)
      .split(",")
      .map((name) => name.trim())
      .filter(Boolean);
    if (!Number.isInteger(measure.length) || (kinds.length !== 1 && kinds.length !== measure.length)) {
      throw new Refusal("Give a whole number of segments, with one terrain for them all or one for each.");
    }
    return {
      ...link,
      terrain: null,
      segments: kinds.length === 1 ? Array(measure.length).fill(kinds[0]) : kinds,
    };
  };
  openListed(
    editor,
    "links",
    index,
    index === undefined ? "New link" : (draft.name ?? `${draft.from} to ${draft.to}`),
    body,
    finished,
  );
}

export function routeDialog(editor, index, start) {
  const { scene } = editor.desk;
  const draft = { via: [], ...editor.file.routes[index], ...start };
  const { set, text, check } = fieldsFor(draft);
  const stops = (words) =>
    set("via")(
      (words ?? "")
        .split(";")
        .map((part) => part.trim())
        .filter(Boolean)
        .map((part) => scene.read(part)),
    );
  const ways = [
    ...new Set(
      [...scene.paths.filter(({ kind }) => kind !== "river"), ...scene.links]
        .map(({ name }) => name)
        .filter(Boolean),
    ),
  ];
  const body = [
    text("Name", "name", { required: true }),
    h(
      ".pair",
      placeField(scene, "From", draft.from, set("from")),
      placeField(scene, "To", draft.to, set("to")),
    ),
    textField("By way of", draft.via.map((spot) => scene.nameOf(spot)).join("; "), stops, {
      hint: "Places or tiles, with semicolons between.",
    }),
    someOf(
      "Keep to",
      draft.follow,
      ways.slice(0, 60).map((name) => [name, name]),
      set("follow"),
    ),
    text("Rumour", "rumour", { hint: "What the players are told." }),
    check(HIDDEN, "hidden"),
  ];
  openListed(editor, "routes", index, draft.name ?? "New route", body, () => draft);
}

export function factionDialog(editor, key) {
  const drawn = editor.desk.scene.factions.find((faction) => faction.key === key);
  const draft = { entrenchment: 2, stance: "hostile", ...editor.file.factions[key], name: drawn?.name };
  const { set, text, check } = fieldsFor(draft);
  const colour = h("input", {
    type: "color",
    value: drawn?.colour ?? "#b3262a",
    onchange: ({ target }) => set("colour")(target.value),
  });
  const body = [
    h(".pair", text("Name", "name", { required: true }), field("Colour", colour)),
    h(
      ".pair",
      selectField("Stance", draft.stance, ["hostile", "neutral", "friendly"], set("stance")),
      numberField("Entrenchment", draft.entrenchment, set("entrenchment"), {
        min: -20,
        max: 40,
        hint: "Added to the DC.",
      }),
    ),
    check(HIDDEN, "hidden"),
  ];
  const save = (file, scene) => {
    const isTaken = scene.factions.some(
      (other) => other.key !== key && [other.key, other.name].map(fold).includes(fold(draft.name)),
    );
    if (isTaken) throw new Refusal(`There is already a faction called ${draft.name}.`);
    file.factions = { ...file.factions, [key ?? draft.name]: draft };
  };
  open(editor, drawn?.name ?? "New faction", body, save);
}
