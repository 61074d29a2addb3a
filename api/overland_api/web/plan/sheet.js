// The session sheet: pre-rolled weather and encounters, to look over here and to print.

import { warnings } from "../lib/answers.js";
import { blob, post, save } from "../lib/api.js";
import { button, numberField, someOf } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { keyed } from "../lib/faults.js";
import { dialog, telling } from "../lib/notices.js";
import { count, label, listed, NOTICING } from "../lib/words.js";
import { routeLook } from "../map/painter.js";
import { answersTo } from "../trip/answers.js";
import { requireClock } from "../trip/timing.js";
import { diceWeather, weatherChoice, weatherNote } from "../trip/weather.js";
import { linkedLine } from "./itinerary.js";
import { pickedNames, sheetRoutes, tickedForSheet, tickForSheet } from "./picks.js";

const FILES = [
  ["Web page", "html", "html"],
  ["Markdown", "markdown", "md"],
  ["For Obsidian", "zip", "zip"],
  ["CSV", "csv", "csv"],
];

async function printable(title, path, body) {
  const address = URL.createObjectURL(await blob(path, body, { query: { format: "html" } }));
  const frame = h("iframe.sheet.wide", { title, src: address, sandbox: "allow-same-origin allow-modals" });
  const print = button("Print", () => frame.contentWindow.print(), { symbol: "print", kind: "primary" });
  dialog(title, frame, { extra: print }).addEventListener("close", () => URL.revokeObjectURL(address));
}

function outputs(desk, request) {
  const printing = (title, path) => telling(() => printable(title, desk.path(path), request));
  const saving = ([text, format, suffix]) =>
    button(
      text,
      telling(() =>
        save(`session-${request.seed}.${suffix}`, desk.path("prep"), request, { query: { format } }),
      ),
      { symbol: "download", kind: "link" },
    );
  return [
    h(
      ".pair",
      button("Print the sheet", printing("Session sheet", "prep"), { symbol: "print", kind: "primary" }),
      button("Players' handout", printing("Players' handout", "handout"), { symbol: "players" }),
    ),
    h(".row.apart.wraps", FILES.map(saving)),
  ];
}

function rolledDays(view, { name: route, days, arrives }) {
  const pointsOf = ({ at }) => [at && view.scene.pointOf(at)].filter(Boolean);
  const line = (check) => {
    const details = [check.place, check.dc !== null && `DC ${check.dc}`, NOTICING[check.detection]];
    return linkedLine(
      view,
      () => pointsOf(check),
      { time: check.time, symbol: "encounter", hostile: check.hostile },
      h("b", `${label(check.label)}. `),
      check.entry,
      h("small", details.filter(Boolean).join(" · ")),
    );
  };
  const event = ({ time, text }) => linkedLine(view, () => [], { time, symbol: "ask" }, text);
  const day = ({ day: number, date, spare, weather, checks, events }) => {
    const met = checks.filter(({ encounter }) => encounter);
    const eventsAfter = (made) => events.filter(({ after }) => after === made).map(event);
    const lines = [
      eventsAfter(0),
      checks.map((check, index) => [check.encounter && line(check), eventsAfter(index + 1)]),
    ];
    const heading = h(
      "h2",
      `${spare ? "Spare day" : "Day"} ${number}${date ? `, ${date}` : ""}`,
      h("small", weather.map(({ name, zone }) => label(name) + (zone ? ` in ${zone}` : "")).join(", ")),
      h("small", met.length + events.length ? count(checks.length, "check") : "Quiet"),
    );
    return h("section.day", heading, h("ol", lines));
  };
  const hostiles = days
    .flatMap(({ checks }) => checks)
    .filter(({ hostile }) => hostile)
    .flatMap(pointsOf);
  view.show({
    pins: hostiles.map((point) => ({ point, symbol: "encounter", colour: "#a3201d", radius: 10 })),
  });
  return [h("p.hint", `${route}: in this weather the party arrives on ${arrives}.`), h("div", days.map(day))];
}

/** A journey that is started with the same request has the sheet's dice. */
export function sheetRequest(desk, routes, chosen) {
  return {
    ...desk.request,
    ...diceWeather(desk),
    only: sheetRoutes(desk, routes, chosen).map(({ id }) => id),
    names: pickedNames(routes),
    seed: desk.seed,
    more_days: desk.kept.moreDays,
  };
}

export function sheet(desk, { routes, chosen }, life) {
  requireClock(desk, "A session sheet");
  const [settings, result] = [h(".stack"), h(".stack")];
  const letterOf = (route) => routeLook(routes.indexOf(route)).letter;
  const request = () => sheetRequest(desk, routes, chosen);
  const roll = answersTo(settings, result, life, async (signal) => {
    const reply = await post(desk.path("prep"), request(), { signal });
    const onSheet = sheetRoutes(desk, routes, chosen);
    const names = onSheet.map((route) => `${letterOf(route)} (${route.name})`);
    return [
      h("p.hint", weatherNote(desk), `The sheet holds ${listed(names)}.`),
      outputs(desk, request()),
      rolledDays(desk.view, reply.routes[onSheet.indexOf(chosen)]),
      warnings(reply.warnings),
    ];
  });
  const keep = (key) => (value) => {
    desk.keep({ [key]: value });
    seed.querySelector("input").value = desk.seed;
    roll();
  };
  const seed = keyed(
    ["seed"],
    numberField("Seed", desk.seed, keep("seed"), { max: Number.MAX_SAFE_INTEGER }),
  );
  const include = (ids) => {
    tickForSheet(desk, ids);
    roll();
  };
  const others = routes.filter((route) => route !== chosen);
  fill(
    settings,
    weatherChoice(desk),
    someOf(
      `On the sheet beside ${letterOf(chosen)}`,
      tickedForSheet(desk, routes),
      others.map((route) => [route.id, letterOf(route), route.name]),
      include,
    ),
    h(
      ".row.bottom",
      seed,
      keyed(
        ["more_days"],
        numberField("More spare days", desk.kept.moreDays, keep("moreDays"), { placeholder: 0 }),
      ),
      button("Roll again", () => keep("seed")(undefined)),
    ),
  );
  roll();
  return [settings, result];
}
