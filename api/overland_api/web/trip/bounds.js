// What routes must keep within, and keep away from.

import { checkField, iconButton, numberField, removable, selectField, someOf } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { keyed } from "../lib/faults.js";
import { drafting } from "../lib/nested.js";
import { fold, label, OBJECTIVES, STANCES } from "../lib/words.js";
import { wayName } from "../map/scene.js";
import { namesOf, tripNumber } from "./options.js";
import { knownPlaceField } from "./stops.js";

const MOST_CHIPS = 40;
const LIMIT_NAMES = {
  hours: "Most hours",
  fuel: "Most fuel",
  risk: "Most surprises",
  exposure: "Most rolls in hostile land",
};

export const limits = {
  title: "Limits",
  summary: ({ trip }) =>
    Object.entries(trip.limits ?? {})
      .map(([key, most]) => `${LIMIT_NAMES[key] ?? `Most ${key}`}: ${most}`)
      .join(", ") || "None",
  body: (desk) =>
    h(
      ".pair",
      desk.rules.objectives.map((key) =>
        tripNumber(desk, LIMIT_NAMES[key], ["limits", key], { step: "any", placeholder: "any" }),
      ),
      tripNumber(desk, "Routes to show", ["routes"], { min: 1, placeholder: 5 }),
      tripNumber(desk, "Longest, × fastest", ["stretch"], { min: 1, max: 10, step: "any", placeholder: 1.5 }),
      desk.mode === "plan" &&
        selectField(
          "Advice favours",
          desk.trip.prefer,
          [[undefined, "A balance"], ...desk.rules.objectives.map((key) => [key, OBJECTIVES[key].best])],
          (key) => desk.set(["prefer"], key),
        ),
    ),
};

/** Names that a request can give for a link or a path. */
export function wayNames({ links, paths }) {
  return [...new Set([...links, ...paths].map(wayName).filter(Boolean))].sort();
}

function addAvoided(desk, key, entry) {
  const others = (desk.trip.avoid?.[key] ?? []).filter(
    (one) => JSON.stringify(one) !== JSON.stringify(entry),
  );
  desk.set(["avoid", key], [...others, entry]);
}

export const avoidSpot = (desk, spot, tiles) =>
  tiles ? addAvoided(desk, "near", { place: spot, tiles }) : addAvoided(desk, "tiles", spot);

export const avoidWay = (desk, name) => addAvoided(desk, "links", name);

function avoided({ trip, scene }, key) {
  const say = (entry) => {
    if (key === "near") return `Within ${entry.tiles ?? 0} of ${scene.nameOf(entry.place)}`;
    if (key === "factions") return scene.factions.find((faction) => faction.key === entry)?.name ?? entry;
    return key === "tiles" || key === "links" ? scene.nameOf(entry) : label(entry);
  };
  return (trip.avoid?.[key] ?? []).map(say);
}

/** The spots and ways that are avoided, each with a button to take it off. */
export function avoidedList(desk) {
  const lines = (key) =>
    avoided(desk, key).map((text, index) => {
      const remove = () => desk.set(["avoid", key], desk.trip.avoid[key].toSpliced(index, 1));
      return removable(`Avoid: ${text}`, remove);
    });
  const listed = ["tiles", "near", "links"].flatMap(lines);
  return listed.length > 0 && h("ul.stack.tight", listed);
}

export const avoid = {
  title: "Avoid",
  summary: (desk) =>
    Object.keys(desk.trip.avoid ?? {})
      .flatMap((key) => avoided(desk, key))
      .join(", ") || "Nothing",
  body(desk, withList = true) {
    const { trip, scene, rules } = desk;
    const chips = (name, key, choices) =>
      keyed(
        ["avoid", key],
        someOf(name, trip.avoid?.[key], choices.slice(0, MOST_CHIPS), (names) =>
          desk.set(["avoid", key], names, { rebuild: false }),
        ),
      );
    const ways = wayNames(scene).filter((name) => !trip.avoid?.links?.includes(name));
    const [berth, set] = drafting({});
    const keepAway = (event) => {
      event.preventDefault();
      if (!event.target.querySelector(":invalid") && berth.spot) avoidSpot(desk, berth.spot, berth.tiles);
    };
    return [
      withList && avoidedList(desk),
      h(
        "form.row.lopsided.top.adding",
        { onsubmit: keepAway, novalidate: true },
        keyed(["avoid"], knownPlaceField(scene, "Keep away from", undefined, set("spot"))),
        scene.grid && numberField("By tiles", undefined, set("tiles"), { placeholder: 0 }),
        iconButton("plus", "Keep away from it", null, { type: "submit" }),
      ),
      ways.length > 0 &&
        selectField(
          "Keep off",
          undefined,
          [[undefined, "A road or path…"], ...ways.map((name) => [name, name])],
          (name) => avoidWay(desk, name),
        ),
      chips("Terrain", "terrain", [
        ...new Set(
          scene.terrains.filter((one) => fold(one.counts_as) !== "impassable").map(({ name }) => name),
        ),
      ]),
      chips(
        "Land of",
        "factions",
        scene.factions.map(({ key, name }) => [key, name]),
      ),
      chips("Sit out", "weather", namesOf(rules.weather).slice(1)),
    ];
  },
};

export const stances = {
  title: "Factions",
  applies: ({ scene }) => scene.factions.length > 0,
  summary: ({ trip }) =>
    Object.entries(trip.stances ?? {})
      .map(([key, stance]) => `${label(key)} ${stance}`)
      .join(", ") || "As on the map",
  body: (desk) =>
    h(
      ".pair",
      desk.scene.factions.map(({ key, name, stance }) =>
        selectField(name, desk.trip.stances?.[key] ?? stance, STANCES, (chosen) =>
          desk.set(["stances", key], chosen === stance ? undefined : chosen, { rebuild: false }),
        ),
      ),
    ),
};

export function secretsField(desk) {
  const { places, links, paths } = desk.scene;
  const hasSecrets = [...places, ...links, ...paths].some(({ hidden }) => hidden);
  return (
    hasSecrets &&
    keyed(
      ["secrets"],
      checkField("Use hidden places and paths", desk.trip.secrets, (on) =>
        desk.set(["secrets"], on || undefined, { rebuild: false }),
      ),
    )
  );
}
