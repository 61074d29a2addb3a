import { someOf, textField } from "../../lib/controls.js";
import { keyed } from "../../lib/faults.js";
import { placeOf } from "../../trip/stops.js";
import { defineKind } from "../things.js";

const MOST_WAYS = 60;

function fields({ draft, set, name, ends, rumour, hidden }, { desk: { scene }, file }) {
  const stops = (words = "") =>
    set("via")(
      words
        .split(";")
        .map((part) => part.trim())
        .filter(Boolean)
        .map((part) => scene.read(part)),
    );
  const via = draft.via.map((spot) => scene.nameOf(spot)).join("; ");
  const named = [...file.paths.filter(({ kind }) => kind !== "river"), ...file.links].filter(
    (way) => way.name,
  );
  const ways = [...new Set([...draft.follow, ...named.map((way) => way.name)])].slice(0, MOST_WAYS);
  const choices = ways.map((way) => [way, way]);
  return [
    name(),
    ends(),
    keyed(["via"], textField("By way of", via, stops, { hint: "Places or tiles, with semicolons between." })),
    keyed(["follow"], someOf("Keep to", draft.follow, choices, set("follow"))),
    rumour(),
    hidden(),
  ];
}

export const route = defineKind({
  one: "named route",
  title: "Named routes",
  section: "routes",
  nameKind: "route",
  start: ({ desk: { trip } }) => ({
    from: trip.from,
    to: trip.to,
    via: (trip.via ?? []).map(placeOf),
    follow: [],
  }),
  fields,
});
