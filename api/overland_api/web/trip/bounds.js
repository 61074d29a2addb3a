// What routes must keep within, and keep away from.

import { checkField, iconButton, numberField, removable, selectField, someOf } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { drafting } from "../lib/nested.js";
import { fold, label, OBJECTIVES } from "../lib/words.js";
import { wayName } from "../map/scene.js";
import { namesOf } from "./options.js";
import { placeField } from "./stops.js";

const MOST_CHIPS = 40;
const LIMIT_NAMES = {
  hours: "Most hours",
  fuel: "Most fuel",
  risk: "Most ambushes",
  exposure: "Most faction rolls",
};

export const limits = {
  title: "Limits",
  summary: ({ trip }) =>
    Object.entries(trip.limits ?? {})
      .map(([key, most]) => `${OBJECTIVES[key]?.name ?? key} ≤ ${most}`)
      .join(", ") || "None",
  body(desk) {
    const { trip, rules } = desk;
    const set =
      (...path) =>
      (value) =>
        desk.set(path, value, { rebuild: false });
    return h(
      ".pair",
      rules.objectives.map((key) =>
        numberField(LIMIT_NAMES[key], trip.limits?.[key], set("limits", key), {
          step: "any",
          placeholder: "any",
        }),
      ),
      numberField("Routes to show", trip.routes, set("routes"), { min: 1, placeholder: 5 }),
      numberField("Longest, × fastest", trip.stretch, set("stretch"), {
        min: 1,
        max: 10,
        step: "any",
        placeholder: 1.5,
      }),
    );
  },
};

/** Names that a request can give for a link or a path. */
export function wayNames({ links, paths }) {
  return [...new Set([...links, ...paths].map(wayName).filter(Boolean))].sort();
}

export function avoidSpot(desk, spot, tiles) {
  const [key, entry] = tiles ? ["near", { place: spot, tiles }] : ["tiles", spot];
  desk.set(["avoid", key], [...(desk.trip.avoid?.[key] ?? []), entry]);
}

function avoided({ trip, scene }, key) {
  const say = (entry) => {
    if (key === "near") return `Within ${entry.tiles ?? 0} of ${scene.nameOf(entry.place)}`;
    if (key === "factions") return scene.factions.find((faction) => faction.key === entry)?.name ?? entry;
    return key === "tiles" || key === "links" ? scene.nameOf(entry) : label(entry);
  };
  return (trip.avoid?.[key] ?? []).map(say);
}

export const avoid = {
  title: "Avoid",
  summary: (desk) =>
    Object.keys(desk.trip.avoid ?? {})
      .flatMap((key) => avoided(desk, key))
      .join(", ") || "Nothing",
  body(desk) {
    const { trip, scene, rules } = desk;
    const chips = (name, key, choices) =>
      someOf(name, trip.avoid?.[key], choices.slice(0, MOST_CHIPS), (names) =>
        desk.set(["avoid", key], names, { rebuild: false }),
      );
    const lines = (key) =>
      avoided(desk, key).map((text, index) =>
        removable(text, () => desk.set(["avoid", key], desk.trip.avoid[key].toSpliced(index, 1))),
      );
    const listed = ["tiles", "near", "links"].flatMap(lines);
    const ways = wayNames(scene).filter((name) => !trip.avoid?.links?.includes(name));
    const addWay = (name) => desk.set(["avoid", "links"], [...(desk.trip.avoid?.links ?? []), name]);
    const [berth, set] = drafting({});
    return [
      listed.length > 0 && h("ul.stack.tight", listed),
      h(
        ".row.lopsided.bottom",
        placeField(scene, "Keep away from", undefined, set("spot")),
        scene.grid && numberField("By tiles", undefined, set("tiles"), { placeholder: 0 }),
        iconButton("plus", "Keep away from it", () => berth.spot && avoidSpot(desk, berth.spot, berth.tiles)),
      ),
      ways.length > 0 &&
        selectField(
          "Keep off",
          undefined,
          [[undefined, "A road or path…"], ...ways.map((name) => [name, name])],
          addWay,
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
        selectField(name, desk.trip.stances?.[key] ?? stance, ["hostile", "neutral", "friendly"], (chosen) =>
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
    checkField("Use hidden places and paths", desk.trip.secrets, (on) =>
      desk.set(["secrets"], on || undefined, { rebuild: false }),
    )
  );
}
