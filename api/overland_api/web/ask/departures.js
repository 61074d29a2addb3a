// When should they leave?

import { button, numberField, table, timeField } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { only, pruned, withValue } from "../lib/nested.js";
import { count, duration, figure, label } from "../lib/words.js";
import { waysCompared } from "./ways.js";

function planWith(desk, outing) {
  desk.planTrip(
    ["depart", "window", "avoid"].reduce(
      (trip, key) => withValue(trip, [key], pruned(outing[key])),
      desk.trip,
    ),
  );
}

const lateness = ({ in_time: inTime }) => inTime === false && h("span.tag.hostile", "Too late");

export const departures = {
  name: "When",
  title: "When should they leave?",
  needs:
    "Say where they start and where they are going. Give a forecast to see what the weather does to each day.",
  fields: ({ own, set }) =>
    h(
      ".pair",
      numberField("Days to try", own.days, (value) => set(["days"], value), { min: 1, placeholder: 5 }),
      numberField("Push on, hours", own.push_hours, (value) => set(["push_hours"], value), {
        min: 0.25,
        max: 24,
        step: "any",
        placeholder: "half again",
      }),
      numberField("Arrive by day", own.deadline?.day, (value) => set(["deadline", "day"], value), {
        min: 1,
        placeholder: "any",
      }),
      timeField("By", own.deadline?.time ?? "23:59", (value) => set(["deadline", "time"], value)),
    ),
  request: ({ desk, own }) =>
    desk.hasEnds && {
      ...desk.trip,
      ...only(own, ["days", "push_hours", own.deadline?.day && "deadline"]),
      steps: true,
    },
  answer({ desk }, { departures: outings, tactics, latest }) {
    const row = (outing) => {
      const { name, route, arrives, why_not: whyNot } = outing;
      const leave = button(label(name), () => planWith(desk, outing), {
        kind: "link",
        title: "Plan with this departure",
      });
      if (!route) return [leave, h("span", { title: whyNot }, "no route"), "–", "–"];
      return [
        leave,
        [arrives, h("div", lateness(outing))],
        duration(route.totals.hours),
        figure(route.totals.risk),
      ];
    };
    const way = (outing) => ({
      ...outing,
      details:
        outing.route &&
        h(
          ".row.apart",
          h(
            "p",
            lateness(outing),
            `Arrives ${outing.arrives}, after ${count(outing.route.totals.days, "day")}`,
          ),
          button("Plan this", () => planWith(desk, outing), {
            kind: "link.above",
            "aria-label": `Plan this: ${outing.name}`,
          }),
        ),
    });
    return [
      table("Departures", ["Leave", "Arrive", "Takes", "Ambushes"], outings.map(row)),
      waysCompared(desk.view, [...tactics, ...(latest ? [latest] : [])].map(way)),
    ];
  },
};
