// The chosen route played thousands of times with the dice, and all the routes raced in the same weather.

import { warnings } from "../lib/answers.js";
import { post } from "../lib/api.js";
import { button, checkField, facts, folding, numberField, table } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { keyed } from "../lib/faults.js";
import { only, withValue } from "../lib/nested.js";
import { count, figure, label, percent } from "../lib/words.js";
import { routeLook } from "../map/painter.js";
import { answersTo } from "../trip/answers.js";
import { diceWeather, weatherChoice, weatherNote } from "../trip/weather.js";
import { histogram } from "./charts.js";
import { letter } from "./marks.js";
import { pickedNames } from "./picks.js";

const HEADLINES = ["days", "fights"];

const CHANCES = {
  surprised: "Surprised",
  hungry: "Runs out of supplies",
  disadvantage: "Worn out",
  collapse: "Collapses",
};

export function chance({ chance: share, stderr }) {
  return [percent(share), stderr >= 0.0005 && h("small", ` ± ${(stderr * 100).toFixed(1)}`)];
}

function distribution({ label: name, mean, stderr, p50, p90, histogram: bins }, trials) {
  const bars = bins.map(({ low, high, trials: inBin }) => ({ value: low, high, share: inBin / trials }));
  const words = `mean ${figure(mean)} ± ${stderr ? Number(stderr.toPrecision(1)) : 0} · half ≤ ${figure(p50)} · 9 in 10 ≤ ${figure(p90)}`;
  return h("figure", h("figcaption", h("b", label(name)), h("small", words)), histogram(name, bars, p90));
}

function packing({ items, enough, weight, carry_capacity: capacity, can_carry: fits }) {
  if (!items.length) return null;
  return [
    h("h2.minor", "What to bring"),
    facts(
      items.map(({ name, amount, stderr }) => [
        label(name),
        [figure(amount), stderr >= 0.05 && h("small", ` ± ${figure(stderr)}`)],
      ]),
    ),
    h(
      "p.hint",
      `Enough in ${percent(enough.chance)} of trips.`,
      fits && ` It weighs ${figure(weight)}, of the ${figure(capacity)} that the party can carry.`,
    ),
    fits === false &&
      h("p.warning", `It weighs ${figure(weight)}, and the party can carry only ${figure(capacity)}.`),
  ];
}

function outcome(desk, reply) {
  const { arrival, metrics, trials } = reply;
  const others = Object.keys(metrics).filter((key) => !HEADLINES.includes(key) && metrics[key].mean > 0);
  const verdict = arrival.p50
    ? `Half of all trips arrive by ${arrival.p50}${arrival.p90 ? `, and nine in ten by ${arrival.p90}` : ""}.`
    : "Most trips never arrive.";
  return [
    h("p.verdict", verdict),
    h(
      "p.hint",
      weatherNote(desk),
      "Unlike Odds, this also plays out delays and whatever else befalls the party.",
    ),
    facts([
      ["Planned", label(arrival.planned)],
      ["On time", chance(arrival.on_plan)],
      arrival.by_deadline && ["By the deadline", chance(arrival.by_deadline)],
      arrival.arrives.chance < 1 && ["Arrives at all", chance(arrival.arrives)],
      ...Object.entries(reply.chances).map(
        ([key, odds]) => odds.chance > 0 && [CHANCES[key] ?? label(key), chance(odds)],
      ),
    ]),
    HEADLINES.map((key) => distribution(metrics[key], trials)),
    packing(reply.supplies),
    warnings(reply.warnings),
    folding(
      "More distributions",
      String(others.length),
      others.map((key) => distribution(metrics[key], trials)),
    ),
    h("p.hint", `${count(trials, "trip")}, seed ${reply.seed}. Pale bars are the worst tenth.`),
  ];
}

function comparison({ verdict, routes: compared, warnings: notes }, routes) {
  const row = ({ id, name, first, arrival, metrics }) => {
    const look = routeLook(routes.findIndex((route) => route.id === id));
    return [
      h("span.row", { title: name }, letter(look)),
      chance(first),
      arrival.p50 ?? "never",
      arrival.p90 ?? "never",
      figure(metrics.fights.mean),
    ];
  };
  return [
    h("p.verdict", verdict),
    table(
      "The routes in the same weather",
      ["Route", "First", "Half by", "9 in 10 by", "Fights"],
      compared.map(row),
    ),
    warnings(notes),
  ];
}

/** The trip with the GM's dice: the same request gives the same figures wherever they are shown. */
export function diceRequest(desk) {
  const settings = only(desk.kept.dice ?? {}, ["trials", "deadline_hours", "replan"]);
  return { ...desk.request, ...diceWeather(desk), seed: desk.seed, ...settings };
}

export function simulation(desk, { routes, chosen }, life) {
  const [form, result, race, rates] = [h("div"), h(".stack"), h(".stack"), h(".stack")];
  const settings = () => desk.kept.dice ?? {};
  const run = answersTo(form, result, life, async (signal) => {
    const supplies = only(settings(), ["per_fight", "weights", "carry_capacity"]);
    const request = { ...diceRequest(desk), route: chosen.id, ...supplies };
    const reply = await post(desk.path("simulate"), request, { signal });
    if (!rates.hasChildNodes()) fill(rates, reply.supplies.items.map(rateFields));
    return outcome(desk, reply);
  });
  let compare;
  const startRace = () => {
    compare ??= answersTo(form, race, life, async (signal) => {
      const request = { ...diceRequest(desk), only: routes.map(({ id }) => id), names: pickedNames(routes) };
      return comparison(await post(desk.path("compare"), request, { signal }), routes);
    });
    compare();
  };
  const set =
    (...path) =>
    (value) => {
      desk.keep({ dice: withValue(settings(), path, value) });
      run();
      compare?.();
    };
  const number = (name, path, rest) => {
    const value = path.reduce((part, key) => part?.[key], settings());
    return keyed(path, numberField(name, value, set(...path), { step: "any", ...rest }));
  };
  const rateFields = ({ name }) => {
    const isForFights = ![...desk.rules.units.supplies, "fuel"].includes(name);
    const usual = { placeholder: "as in the rules" };
    return h(
      ".pair",
      number(`${label(name)}: weight of one`, ["weights", name], usual),
      isForFights && number(`${label(name)} a fight`, ["per_fight", name], usual),
    );
  };
  fill(
    form,
    folding(
      "Deadline and supplies",
      "",
      h(
        ".pair",
        number("Deadline, in hours", ["deadline_hours"], { placeholder: "none" }),
        number("Trips to play", ["trials"], { min: 2, max: 1_000_000, step: 1, placeholder: 10000 }),
        number("The party can carry", ["carry_capacity"], { placeholder: "as in the rules" }),
      ),
      checkField("Plan again if the way is closed or the tank runs dry", settings().replan, (on) =>
        set("replan")(on || undefined),
      ),
      rates,
    ),
  );
  run();
  return [
    weatherChoice(desk),
    result,
    routes.length > 1 && button("Compare the routes in the same weather", startRace),
    race,
    form,
  ];
}
