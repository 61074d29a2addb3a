// A route day by day. Pointing at a line lights up its stretch of the map.

import { checkField, facts, table } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { count, dayHeading, duration, effectWords, figure, label, percent } from "../lib/words.js";

const SLACK = 1e-6;
let showsTests = false;

function stretchOf(scene, route, entry) {
  const first = route.steps.findIndex((step) => step.end > entry.start + SLACK);
  const steps = route.steps.filter(
    (step) => step.end > entry.start + SLACK && step.start < entry.end - SLACK,
  );
  if (entry.kind !== "leg" || !steps.length) return [scene.pointOf(entry.at)];
  return scene.lineOf(route.steps[first - 1]?.to ?? route.start, steps);
}

/** A line that is tied to some points of the map. */
export function linkedLine(view, points, { time, symbol, hostile }, ...text) {
  const light = () => view.show({ glow: points() });
  const dim = () => view.show({ glow: null });
  const events = {
    onmouseenter: light,
    onfocus: light,
    onmouseleave: dim,
    onblur: dim,
    onclick: () => view.frame(points()),
  };
  return h(
    "li",
    h(
      hostile ? "button.entry.hostile" : "button.entry",
      { type: "button", ...events },
      h("span", time),
      icon(symbol),
      h("span", text),
    ),
  );
}

/** The days of a long wait make one run. Any other day stands alone. */
function runsOf(days) {
  const alike = ({ day, entries: [first, ...others], weather, encounters }) =>
    others.length || first.kind === "leg" ? day : `${first.text} ${weather} ${encounters}`;
  const runs = [];
  for (const day of days) {
    if (runs.length && alike(runs.at(-1)[0]) === alike(day)) runs.at(-1).push(day);
    else runs.push([day]);
  }
  return runs;
}

export function itineraryDays(view, route) {
  const line = (entry) =>
    linkedLine(
      view,
      () => stretchOf(view.scene, route, entry),
      { time: entry.time.slice(0, 5), symbol: entry.kind },
      entry.text,
      showsTests && entry.detection.map((test) => h("small", test)),
    );
  return runsOf(route.itinerary).map(([{ day, date, weather, entries, encounters, hostile }, ...repeats]) => {
    const last = repeats.at(-1);
    const expected = `${count(encounters, "encounter")}, ${figure(hostile)} hostile`;
    return h(
      "section.day",
      h("h2", dayHeading(day, date), h("small", label(weather)), h("small", expected)),
      h("ol", entries.map(line)),
      last && h("p", `The same each day, up to ${dayHeading(last.day, last.date)}.`),
    );
  });
}

function legsOf({ legs }, unit) {
  const row = (leg) => [`${leg.from} to ${leg.to}`, figure(leg.distance), leg.arrives];
  return legs.length > 1 && table("Legs", ["Leg", label(unit), "Arrives"], legs.map(row));
}

/** `unit` is that of the plan's distances. */
export function itinerary(view, route, unit) {
  const days = h("div", itineraryDays(view, route));
  const entries = route.itinerary.flatMap((day) => day.entries);
  const supplies = Object.entries(route.supplies).map(
    ([name, amount]) => `${figure(amount)} ${name.replaceAll("_", " ")}`,
  );
  const toggle = (on) => {
    showsTests = on;
    fill(days, itineraryDays(view, route));
  };
  return [
    facts([
      ["Distance", `${figure(route.totals.distance)} ${unit}`],
      route.expected.days_lost > 0 && ["Getting lost may add", count(route.expected.days_lost, "day")],
      ["Camps", String(entries.filter(({ kind }) => kind === "camp").length)],
      ["Encounters", figure(route.expected.encounters)],
      ["Chance of surprise", percent(route.expected.chance_of_surprise)],
      supplies.length > 0 && ["Bring", supplies.join(", ")],
      ...Object.entries(route.faction_hours).map(([name, hours]) => [
        `Land of ${label(name)}`,
        duration(hours),
      ]),
    ]),
    route.effects.map((effect) => h("p.warning", effectWords(effect))),
    legsOf(route, unit),
    days,
    entries.some(({ detection }) => detection.length) &&
      checkField("Show how each test adds up", showsTests, toggle),
  ];
}
