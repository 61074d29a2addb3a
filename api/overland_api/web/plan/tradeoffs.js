// Every route that no other beats, on two objectives at a time. Any of them can be picked.

import { post } from "../lib/api.js";
import { selectField } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { refusal } from "../lib/notices.js";
import { count, figure, OBJECTIVES } from "../lib/words.js";
import { routeLook } from "../map/painter.js";
import { scatter } from "./charts.js";

// The whole front is costly, and finer steps than this could not be told apart on the plot.
const TOLERANCE = 0.1;
const fronts = new WeakMap();
const axes = ["hours", "risk"];

async function frontOf(desk, plan, signal) {
  if (!fronts.has(plan)) {
    const longest = Math.max(
      plan.routes[0].totals.hours * (desk.trip.stretch ?? 1.5),
      ...plan.routes.map(({ totals }) => totals.hours),
    );
    const limits = { hours: longest, ...desk.trip.limits };
    fronts.set(
      plan,
      await post(
        desk.path("plan"),
        { ...desk.trip, limits, routes: "all", steps: false, tolerance: TOLERANCE },
        { signal },
      ),
    );
  }
  return fronts.get(plan);
}

export function tradeoffs(desk, { plan, routes, chosen, choose, adopt }, signal) {
  const { objectives } = plan;
  if (objectives.length < 2)
    return h("p.hint", "Only time counts on this trip, so there is nothing to trade.");
  if (!axes.every((axis) => objectives.includes(axis))) axes.splice(0, 2, ...objectives.slice(0, 2));
  const [plot, note] = [h("div"), h("div", h("p.hint", "Looking for every other route worth taking…"))];
  let others = fronts.get(plan)?.routes ?? [];

  const point = (route, name) => {
    const [x, y] = axes.map((axis) => route.totals[axis]);
    const words = objectives.map(
      (key) => `${OBJECTIVES[key].name} ${key === "hours" ? route.takes : figure(route.totals[key])}`,
    );
    return { x, y, name: `${name}: ${words.join(", ")}` };
  };
  const draw = () => {
    const lettered = routes.map((route, index) => ({
      ...point(route, `${routeLook(index).letter} ${route.name}`),
      look: routeLook(index),
      chosen: route === chosen,
      pick: () => choose(route),
    }));
    const isNew = (other) =>
      !routes.some(({ totals }) => objectives.every((key) => totals[key] === other.totals[key]));
    const plain = others
      .filter(isNew)
      .map((route) => ({ ...point(route, "Another route"), pick: () => adopt(route.id) }));
    fill(
      plot,
      scatter(
        [...lettered, ...plain],
        axes.map((axis) => OBJECTIVES[axis].axis),
      ),
    );
    return plain.length;
  };
  const axisField = (name, index) =>
    selectField(
      name,
      axes[index],
      objectives.map((key) => [key, OBJECTIVES[key].name]),
      (key) => {
        axes[index] = key;
        draw();
      },
    );

  draw();
  frontOf(desk, plan, signal).then(
    (front) => {
      others = front.routes;
      const dots = draw();
      const words = dots
        ? `Lower left is better. Pick any of the ${count(dots, "dot")} to see that route.`
        : "Lower left is better. No other route is worth showing.";
      fill(
        note,
        h("p.hint", [words, ...front.warnings.filter((text) => !plan.warnings.includes(text))].join(" ")),
      );
    },
    (error) => signal.aborted || fill(note, refusal(error)),
  );
  return [plot, note, h(".pair", axisField("Across", 0), axisField("Up", 1))];
}
