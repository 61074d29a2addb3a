// When should they leave?

import { button, numberField, table, textField, timeField } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { keyed } from "../lib/faults.js";
import { only, pruned, withValue } from "../lib/nested.js";
import { figure, label } from "../lib/words.js";
import { requireClock } from "../trip/timing.js";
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
  fields({ desk, own, set }) {
    const number = (name, path, value, rest) =>
      keyed(
        path,
        numberField(name, value, (typed) => set(path, typed), { min: 1, ...rest }),
      );
    const hours = { min: 0.25, max: 24, step: "any", placeholder: "half again" };
    return h(
      ".pair",
      number("Days to try", ["days"], own.days, { max: 120, placeholder: 5 }),
      number("Push on, hours", ["push_hours"], own.push_hours, hours),
      desk.scene.calendar
        ? keyed(
            ["deadline", "date"],
            textField("Arrive by", own.deadline?.date, (date) => set(["deadline", "date"], date), {
              placeholder: "any date",
            }),
          )
        : number("Arrive by day", ["deadline", "day"], own.deadline?.day, { placeholder: "any" }),
      timeField("By", own.deadline?.time ?? "23:59", (value) => set(["deadline", "time"], value)),
    );
  },
  request({ desk, own }) {
    requireClock(desk, "This question");
    const day = desk.scene.calendar ? "date" : "day";
    return (
      desk.hasEnds && {
        ...desk.trip,
        ...only(own, ["days", "push_hours"]),
        deadline: own.deadline?.[day] && only(own.deadline, [day, "time"]),
        steps: true,
      }
    );
  },
  answer({ desk }, { departures: outings, tactics, latest, last_crossing: lastCrossing }) {
    const row = (outing) => {
      const { name, route, arrives, why_not: whyNot } = outing;
      const leave = button(label(name), () => planWith(desk, outing), {
        kind: "link",
        title: "Plan with this departure",
      });
      if (!route) return [leave, h("span", { title: whyNot }, "no route"), "–", "–"];
      return [
        leave,
        h(".breaks", arrives, h("div", lateness(outing))),
        route.takes,
        figure(route.totals.risk),
      ];
    };
    const way = (outing) => ({
      ...outing,
      details:
        outing.route &&
        h(
          ".row.apart",
          h("p", lateness(outing), `Arrives ${outing.arrives}, after ${outing.route.takes}`),
          button("Plan this", () => planWith(desk, outing), {
            kind: "link.above",
            "aria-label": `Plan this: ${outing.name}`,
          }),
        ),
    });
    return [
      table("Departures", ["Leave", "Arrive", "Takes", "Surprises"], outings.map(row)),
      waysCompared(desk.view, [...tactics, latest, lastCrossing].filter(Boolean).map(way)),
    ];
  },
};
