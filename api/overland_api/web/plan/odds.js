// The exact odds of the chosen route, if it goes as planned.

import { warnings } from "../lib/answers.js";
import { post } from "../lib/api.js";
import { folding, table } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { figure, label, percent } from "../lib/words.js";
import { rollsWeather, weatherChoice, weatherNote } from "../trip/weather.js";
import { histogram } from "./charts.js";
import { chance, diceRequest } from "./simulation.js";

const HEADINGS = ["Expected", "At least one", "9 in 10: at most"];

function countsTable(caption, counts) {
  const row = ({ label: name, mean, at_least_one: any, p90 }) => [
    label(name),
    figure(mean),
    percent(any),
    String(p90),
  ];
  return table(
    caption,
    ["What", ...HEADINGS],
    counts.filter(({ mean }, index) => mean > 0 || index === 0).map(row),
  );
}

function breakdown(title, heading, parts, name) {
  const row = (part) => [
    name(part),
    figure(part.encounters.mean),
    figure(part.hostile.mean),
    percent(part.surprised.at_least_one),
  ];
  return (
    parts.length > 1 &&
    folding(title, "", table(title, [heading, "Encounters", "Hostile", "Chance of surprise"], parts.map(row)))
  );
}

function distribution({ label: name, chances, p90 }) {
  const isSeen = (share) => share >= 0.001;
  const bars = chances
    .map((share, value) => ({ value, share }))
    .slice(chances.findIndex(isSeen), chances.findLastIndex(isSeen) + 1);
  return h("figure", h("figcaption", h("b", label(name))), histogram(name, bars, p90));
}

/** No sum is exact under weather that is yet to be rolled, so the simulation's figure stands beside it. */
async function underRolledWeather(desk, { id: route }, signal) {
  const { chances } = await post(desk.path("simulate"), { ...diceRequest(desk), route }, { signal });
  return h(
    "p.warning",
    "Exact odds need known weather. With it rolled, the party is surprised in ",
    chance(chances.surprised),
    " of simulated trips.",
  );
}

export async function odds(desk, { chosen }, signal) {
  const reply = await post(desk.path("odds"), { ...desk.trip, route: chosen.id }, { signal });
  const { trip } = reply;
  return [
    weatherChoice(desk),
    h(
      "p.verdict",
      `The chance to meet hostiles is ${percent(trip.hostile.at_least_one)}, and to be surprised ${percent(trip.surprised.at_least_one)}.`,
    ),
    h("p.hint", weatherNote(desk, false), `Exact, for the ${trip.checks} checks of the route as planned.`),
    rollsWeather(desk) && (await underRolledWeather(desk, chosen, signal)),
    distribution(trip.hostile),
    countsTable("The whole trip", [
      trip.encounters,
      trip.hostile,
      trip.surprised,
      trip.discoveries_found,
      trip.discoveries_missed,
    ]),
    h(
      "div",
      folding(
        "By kind",
        "",
        distribution(trip.encounters),
        countsTable("By kind", Object.values(trip.by_kind)),
      ),
      folding(
        "Hostiles, by who sees whom",
        "",
        countsTable("Hostiles by detection", Object.values(trip.hostile_by_detection)),
      ),
      breakdown("By day", "Day", reply.by_day, ({ day }) => `Day ${day}`),
      breakdown("By faction", "Land of", reply.by_faction, ({ faction }) => faction ?? "No one"),
    ),
    warnings(reply.warnings),
  ];
}
