// What if this is closed?

import { h } from "../lib/dom.js";
import { duration, label } from "../lib/words.js";
import { outline } from "../map/painter.js";
import { closures } from "../trip/closures.js";
import { waysCompared } from "./ways.js";

export const whatIf = {
  name: "What if",
  title: "What if this is closed?",
  needs:
    "Say where they start and where they are going. Then click a bridge, a pass or a path on the map, and close it.",
  shape: { leaveOut: closures },
  fields: ({ desk }) => closures.body(desk),
  request: ({ desk }) => desk.hasEnds && desk.trip.closures && desk.trip,
  answer({ desk: { view, scene } }, { before, after, same_way: same, way_round: round, tiles }) {
    const covered = new Set(tiles.map((tile) => scene.grid.index(...tile)));
    if (covered.size)
      view.show({
        areas: [
          { path: outline(scene.grid, (index) => covered.has(index)), fill: "#a3201d40", edge: "#a3201d" },
        ],
      });
    const way = (recourse) => {
      const { name, route, arrives, delay_hours: delay } = recourse;
      const change = delay ? `, ${duration(Math.abs(delay))} ${delay > 0 ? "later" : "sooner"}` : "";
      return { ...recourse, name: label(name), details: route && h("p", `Arrives ${arrives}${change}.`) };
    };
    const ways = [before, after, same, round].map(way);
    return waysCompared(view, ways, after.route ? ways[1] : ways[0]);
  },
};
