// What if somewhere is closed for some days, or lies under a storm or a faction?

import { faultAt } from "../lib/api.js";
import { button, checkField, numberField, removable, selectField } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { keyed } from "../lib/faults.js";
import { withValue } from "../lib/nested.js";
import { dialog } from "../lib/notices.js";
import { label } from "../lib/words.js";
import { outline } from "../map/painter.js";
import { wayName } from "../map/scene.js";
import { wayNames } from "./bounds.js";
import { knownPlaceField } from "./stops.js";

const DAYS = { min: 1, max: 366 };

function describe(
  scene,
  { place, tiles, area, link, first_day: first = 1, last_day: last, weather, faction, hidden },
) {
  const where =
    link ??
    (area
      ? [area]
          .flat()
          .map((corner) => scene.nameOf(corner))
          .join(" to ")
      : scene.nameOf(place));
  const holder = scene.factions.find(({ key }) => key === faction)?.name ?? faction;
  const what =
    [weather && `under ${label(weather).toLowerCase()}`, faction && `held by ${holder}`]
      .filter(Boolean)
      .join(", ") || "closed";
  const when =
    last === undefined
      ? `from day ${first}`
      : last === first
        ? `on day ${first}`
        : `days ${first} to ${last}`;
  return `${where}${tiles ? ` and ${tiles} around` : ""}: ${what}, ${when}${hidden ? ", in secret" : ""}`;
}

export function closureDialog(desk, start = {}) {
  const { scene, rules } = desk;
  let [closure, change] = [start, {}];
  const set = (key) => (value) => {
    closure = withValue(closure, [key], value);
  };
  const changes = [
    [change, "Closed"],
    ...rules.weather.slice(1).map(({ name }) => [{ weather: name }, `Under ${label(name).toLowerCase()}`]),
    ...scene.factions.map(({ key, name }) => [{ faction: key }, `Held by ${name}`]),
  ];
  const ways = wayNames(scene).map((name) => [name, name]);
  const body = [
    h(
      ".row.lopsided",
      keyed(
        ["place"],
        knownPlaceField(scene, scene.grid ? "Place or tile" : "Place", closure.place, set("place")),
      ),
      scene.grid && numberField("Tiles around", undefined, set("tiles"), { placeholder: 0 }),
    ),
    ways.length > 0 &&
      selectField("Or a road or path", closure.link, [[undefined, "None"], ...ways], set("link")),
    selectField("It is", change, changes, (chosen) => {
      change = chosen;
    }),
    h(
      ".pair",
      numberField("From day", undefined, set("first_day"), { ...DAYS, placeholder: 1 }),
      keyed(
        ["last_day"],
        numberField("To day", undefined, set("last_day"), { ...DAYS, placeholder: "for good" }),
      ),
    ),
    checkField("The party has not heard of it", false, (on) => set("hidden")(on || undefined)),
  ];
  const submit = () => {
    if ((closure.place === undefined) === (closure.link === undefined))
      throw faultAt(["place"], "Name either a place or a path.");
    if (closure.last_day < closure.first_day)
      throw faultAt(["last_day"], "The last day comes before the first.");
    desk.set(["closures"], [...(desk.trip.closures ?? []), { ...closure, ...change }]);
  };
  dialog("What if…", body, { confirm: "Plan with it", submit });
}

/** What is closed or avoided, as the map's layers show it. */
export function barredLayers({ scene, trip }) {
  const spots = [
    ...(trip.avoid?.tiles ?? []).map((place) => ({ place })),
    ...(trip.avoid?.near ?? []),
    ...(trip.closures ?? []),
  ];
  const { grid } = scene;
  const inside = new Set();
  for (const { place, tiles = 0 } of grid ? spots : []) {
    const centre = scene.pointOf(place) && grid.tileAt(scene.pointOf(place));
    for (const tile of centre ? grid.stepsAround(centre, tiles) : []) inside.add(grid.index(...tile));
  }
  const links = [...(trip.avoid?.links ?? []), ...spots.map(({ link }) => link)];
  const closedLinks = scene.links.filter((link) => links.includes(wayName(link)));
  const points = [
    ...spots.map(({ place }) => scene.pointOf(place)),
    ...closedLinks.map(({ index }) => scene.pointOf({ index, along: 0.5 })),
  ];
  return {
    areas: inside.size
      ? [{ path: outline(grid, (index) => inside.has(index)), fill: "#26221d40", edge: "#26221d" }]
      : [],
    pins: points
      .filter(Boolean)
      .slice(0, 60)
      .map((point) => ({ point, symbol: "close", radius: 8, hollow: true })),
  };
}

export const closures = {
  title: "What if",
  summary: ({ trip, scene }) =>
    trip.closures?.map((closure) => describe(scene, closure)).join("; ") ?? "Nothing is closed",
  body(desk) {
    const line = (closure, index) =>
      removable(describe(desk.scene, closure), () =>
        desk.set(["closures"], desk.trip.closures.toSpliced(index, 1)),
      );
    return [
      desk.trip.closures
        ? keyed(["closures"], h("ul.stack.tight", desk.trip.closures.map(line)))
        : h(
            "p.hint",
            "Close a bridge, a pass or an area for some days, or put it under a storm or a faction. Routes wait or go round.",
          ),
      button("Close something", () => closureDialog(desk), { symbol: "plus", kind: "link" }),
    ];
  },
};
