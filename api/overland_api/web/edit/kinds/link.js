import { faultAt } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { keyed } from "../../lib/faults.js";
import { without } from "../../lib/nested.js";
import { fold, label } from "../../lib/words.js";
import { wayName } from "../../map/scene.js";
import { listingField } from "../rules/transport.js";
import { defineKind } from "../things.js";

const UNITS = ["segments", "days", "miles", "km"];
const unitOf = (link) => UNITS.find((key) => link?.[key]);

/** The form has one length, one unit and one line of terrain, however the file measures the link. */
function draftOf(link, { file, desk }) {
  const ruled = UNITS.find((unit) => unit === desk.rules.units.distance);
  const unit = unitOf(link) ?? unitOf(file.links[0]) ?? ruled ?? "segments";
  const terrains = new Set(link.segments).size === 1 ? link.segments[0] : link.segments?.join(", ");
  return { ...link, unit, length: link.segments?.length ?? link[unit], terrain: terrains ?? link.terrain };
}

function finished(draft, { desk }) {
  const { unit, length, terrain } = draft;
  const link = {
    ...without(draft, ["unit", "length"]),
    ...Object.fromEntries(UNITS.map((key) => [key, null])),
  };
  if (unit !== "segments") return { ...link, [unit]: length };
  const kinds = (terrain ?? desk.rules.terrain[0].name)
    .split(",")
    .map((name) => name.trim())
    .filter(Boolean);
  if (!Number.isInteger(length) || length < 1)
    throw faultAt(["links", 0, "length"], "Enter a whole number of segments, 1 or more.");
  if (kinds.length !== 1 && kinds.length !== length)
    throw faultAt(
      ["links", 0, "terrain"],
      `Give one terrain for all the segments, or ${length}: one for each.`,
    );
  return { ...link, terrain: null, segments: kinds.length === 1 ? Array(length).fill(kinds[0]) : kinds };
}

function fields(
  { draft, set, text, check, number, choice, ends, activity, table, closed, hidden, rumour, note },
  { desk, file },
) {
  const length = number("Length", "length", { step: "any", max: 100_000, required: true });
  for (const unit of UNITS.slice(1)) keyed([unit], length);
  const terrains = new Set([...desk.rules.terrain.map(({ name }) => name), ...Object.keys(file.terrains)]);
  const hint = `${label([...terrains].slice(0, 20).join(", "))}. Segments can each have their own, with commas between.`;
  const factions = [[null, "No one"], ...desk.scene.factions.map(({ key, name }) => [key, name])];
  const zones = file.zones.flatMap(({ name }) => (name ? [[name, name]] : []));
  return [
    ends(),
    text("Name", "name"),
    h(".pair", length, choice("In", "unit", UNITS)),
    keyed(["segments"], text("Terrain", "terrain", { hint })),
    h(".pair", choice("Held by", "faction", factions), activity(), table()),
    h(
      ".pair",
      check("Road", "road"),
      check("One way", "one_way"),
      check("The party can get lost", "off_road"),
      hidden(),
    ),
    desk.rules.transport.length > 1 && listingField("Kept for these alone", { draft, set }, desk.rules),
    (draft.current != null || desk.rules.transport.some(({ style }) => style === "water")) &&
      number("As a river, its current", "current", { step: "any", max: 1000, placeholder: "not a river" }),
    zones.length > 0 && choice("In the zone", "zone", [[null, "None"], ...zones]),
    closed(),
    rumour(),
    note(),
  ];
}

export const link = defineKind({
  one: "link",
  title: "Links",
  section: "links",
  nameKind: "way",
  hasOwnName: false,
  nameOf: ({ name, from, to }) => name ?? `${from} to ${to}`,
  identity: (thing) => fold(wayName(thing)),
  referredBy: wayName,
  draftOf,
  finished,
  fields,
});
