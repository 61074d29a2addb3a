// The session sheet: pre-rolled weather and encounters, to look over here and to print.

import { answering, warnings } from "../lib/answers.js";
import { blob, post, save } from "../lib/api.js";
import { button, numberField, someOf } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { dialog, telling } from "../lib/notices.js";
import { count, label } from "../lib/words.js";
import { routeLook } from "../map/ink.js";
import { linkedLine } from "./itinerary.js";

const FILES = [
  ["Web page", "html", "html"],
  ["Markdown", "markdown", "md"],
  ["CSV", "csv", "csv"],
];

async function printable(title, path, body) {
  const address = URL.createObjectURL(await blob(path, body, { query: { format: "html" } }));
  const frame = h("iframe.sheet.wide", { title, src: address, sandbox: "allow-same-origin allow-modals" });
  const print = button("Print", () => frame.contentWindow.print(), { symbol: "print", kind: "primary" });
  dialog(title, frame, { extra: print }).addEventListener("close", () => URL.revokeObjectURL(address));
}

function rolledDays(view, { name: route, days, arrives }) {
  const pointsOf = ({ at }) => [at && view.scene.pointOf(at)].filter(Boolean);
  const line = (check) => {
    const details = [
      check.place,
      check.dc !== null && `DC ${check.dc}`,
      check.detection.replaceAll("_", " "),
    ];
    return linkedLine(
      view,
      () => pointsOf(check),
      { time: check.time, symbol: "encounter", hostile: check.hostile },
      h("b", `${label(check.label)}. `),
      check.entry,
      h("small", details.filter(Boolean).join(" · ")),
    );
  };
  const day = ({ day: number, spare, weather, checks }) => {
    const met = checks.filter(({ encounter }) => encounter);
    const heading = h(
      "h2",
      `${spare ? "Spare day" : "Day"} ${number}`,
      h("small", weather.map(({ name }) => label(name)).join(", ")),
      h("small", met.length ? count(checks.length, "check") : "Quiet"),
    );
    return h("section.day", heading, h("ol", met.map(line)));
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

/** The ids of the routes on the sheet: those ticked, or else the GM's own and the chosen one. */
export function sheetRoutes(desk, routes, chosen) {
  const ticked = routes.filter(({ name }) => [desk.kept.onSheet].flat().includes(name));
  return (ticked.length ? ticked : routes.filter((route) => route.named || route === chosen)).map(
    ({ id }) => id,
  );
}

export function sheet(desk, { routes, chosen }, life) {
  const preview = h(".stack");
  const show = answering(preview, life);
  const request = () => ({
    ...desk.trip,
    only: sheetRoutes(desk, routes, chosen),
    seed: desk.seed,
    more_days: desk.kept.moreDays,
  });
  const roll = () =>
    show(async (signal) => {
      const reply = await post(desk.path("prep"), request(), { signal });
      return [
        rolledDays(desk.view, reply.routes.find(({ id }) => id === chosen.id) ?? reply.routes[0]),
        warnings(reply.warnings),
      ];
    });
  const keep = (key) => (value) => {
    desk.keep({ [key]: value });
    seed.querySelector("input").value = desk.seed;
    roll();
  };
  const seed = numberField("Seed", desk.seed, keep("seed"));
  const include = (ids) =>
    keep("onSheet")(routes.filter(({ id }) => ids.includes(id)).map(({ name }) => name));
  const saving = ([text, format, suffix]) =>
    button(
      text,
      telling(() =>
        save(`session-${desk.seed}.${suffix}`, desk.path("prep"), request(), { query: { format } }),
      ),
      { symbol: "download", kind: "link" },
    );
  roll();
  return [
    routes.length > 1 &&
      someOf(
        "Routes on the sheet",
        request().only,
        routes.map(({ id, name }, index) => [id, routeLook(index).letter, name]),
        include,
      ),
    h(
      ".row.bottom",
      seed,
      numberField("More spare days", desk.kept.moreDays, keep("moreDays"), { placeholder: 0 }),
      button("Roll again", () => keep("seed")(undefined)),
    ),
    h(
      ".pair",
      button(
        "Print the sheet",
        telling(() => printable("Session sheet", desk.path("prep"), request())),
        { symbol: "print", kind: "primary" },
      ),
      button(
        "Players' handout",
        telling(() => printable("Players' handout", desk.path("handout"), request())),
        { symbol: "players" },
      ),
    ),
    h(".row.apart", FILES.map(saving)),
    preview,
  ];
}
