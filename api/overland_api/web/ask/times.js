// How far is everything?

import { save } from "../lib/api.js";
import { button, removable, selectField, table } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { without } from "../lib/nested.js";
import { dialog, tell, telling } from "../lib/notices.js";
import { limits } from "../trip/bounds.js";
import { differentStops, knownPlaceField } from "../trip/stops.js";

const placesOf = ({ desk, own }) => differentStops(desk.scene, Array.isArray(own.places) ? own.places : []);

function add(asking, spot) {
  if (!spot) return;
  const { scene } = asking.desk;
  const places = differentStops(scene, [...placesOf(asking), spot]);
  if (places.length === placesOf(asking).length) tell(`${scene.nameOf(spot)} is in the table already.`);
  asking.set(["places"], places, { rebuild: true });
}

function wholeTable({ places, hours, takes }) {
  const most = Math.max(...hours.flat()) || 1;
  const cell = (from) => (time, to) => {
    if (time === null || from === to) return from === to ? "" : "–";
    return h("span.heat", { "--share": `${(time / most) * 60}%` }, takes[from][to]);
  };
  const rows = places.map((name, from) => [name, ...hours[from].map(cell(from))]);
  dialog(
    "Days and hours, from each row to each column",
    h(".wide.matrix", table("Travel times", ["From", ...places], rows)),
  );
}

export const times = {
  name: "Distances",
  title: "How far is everything?",
  needs: "Add a second place, or remove this one to have them all.",
  shape: { ends: [], via: false, leaveOut: limits },
  fields(asking) {
    const { desk, set } = asking;
    const places = placesOf(asking);
    const line = (spot, index) =>
      removable(desk.scene.nameOf(spot), () =>
        set(["places"], places.toSpliced(index, 1), { rebuild: true }),
      );
    return [
      places.length > 0 && h("ul.stack.tight", places.map(line)),
      knownPlaceField(desk.scene, "Add a place to the table", undefined, (spot) => add(asking, spot), {
        placeholder: places.length ? "" : "With none, it has them all",
      }),
    ];
  },
  actions: (asking, spot) => [["Add to the table", () => add(asking, spot)]],
  request: (asking) => placesOf(asking).length !== 1 && { ...asking.desk.travel, places: placesOf(asking) },
  answer({ desk }, reply, request) {
    const { scene, view } = desk;
    const { places, hours, days, takes } = reply;
    const list = h("div");
    const showFrom = (from) => {
      const others = [...places.keys()]
        .filter((to) => to !== from)
        .sort((one, other) => (hours[from][one] ?? 1e9) - (hours[from][other] ?? 1e9));
      const plan = (to) =>
        desk.planTrip({
          ...without(desk.trip, ["via"]),
          from: scene.read(places[from]),
          to: scene.read(places[to]),
        });
      const row = (to) => [
        button(places[to], () => plan(to), { kind: "link", title: "Plan this trip" }),
        takes[from][to] ?? "no route",
      ];
      const pin = (to) => {
        const point = scene.pointOf(scene.read(places[to]));
        return to === from
          ? { point, symbol: "stop", place: places[to] }
          : { point, text: String(days[from][to] ?? "–"), radius: 9, hollow: true };
      };
      const pins = [...others, from].map(pin).filter(({ point }) => point);
      view.show({ pins });
      view.frame(pins.map(({ point }) => point));
      fill(list, table(`Times from ${places[from]}`, ["To", "Takes"], others.map(row)));
    };
    const first = Math.max(0, places.indexOf(scene.nameOf(desk.trip.from)));
    if (places.length) showFrom(first);
    const saving = telling(() =>
      save(`${desk.summary.id}-times.csv`, desk.path("times"), request, { query: { format: "csv" } }),
    );
    return [
      h(
        ".pair",
        button("The whole table", () => wholeTable(reply)),
        button("Download as CSV", saving, { symbol: "download" }),
      ),
      selectField(
        "Times from",
        first,
        places.map((name, index) => [index, name]),
        showFrom,
        { hint: "The map shows the days to each place." },
      ),
      list,
    ];
  },
};
