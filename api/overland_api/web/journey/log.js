// What has just happened, and all that came before it, newest first.

import { button, checkField, iconButton } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { confirmed } from "../lib/notices.js";
import { dayHeading, label } from "../lib/words.js";
import { linkedLine } from "../plan/itinerary.js";
import { chatButton } from "../share/chat.js";

const SYMBOLS = {
  start: "stop",
  day: "sun",
  step: "leg",
  halt: "wait",
  check: "encounter",
  test: "encounter",
  found: "eye",
  lost: "ask",
  change: "edit",
};
const NEWS = ["test", "found", "lost", "arrive"];
const LINES_AT_FIRST = 150;
let showsQuiet = false;

const isQuiet = (check) => Boolean(check) && !check.encounter && !check.entry;

export function news({ log, latest }) {
  const fresh = log.filter(
    ({ moment, kind, check }) => moment >= latest && (check ? !isQuiet(check) : NEWS.includes(kind)),
  );
  const item = ({ day, date, time, place, text, check }) =>
    h(
      check?.hostile ? "li.news.hostile" : "li.news",
      h(
        ".row.apart",
        check && h("b", label(check.label)),
        h("small", `${date ?? `Day ${day}`}, ${time} · ${place}`),
      ),
      h("p", text),
    );
  return h("ol.stack.tight", { "aria-label": "Just now" }, fresh.slice(-5).reverse().map(item));
}

export function journeyLog(play) {
  const {
    journey,
    desk: { view },
  } = play;
  const days = h("div");
  const line = (entry) => {
    const { moment, kind, day, time, text, check } = entry;
    const look = { time, symbol: SYMBOLS[kind] ?? kind, hostile: check?.hostile };
    const item = linkedLine(
      view,
      () => [view.scene.pointOf(entry.at)].filter(Boolean),
      look,
      kind === "step" || isQuiet(check) ? h("small", text) : text,
    );
    const back = () =>
      confirmed(
        `Go back to before day ${day}, ${time}?`,
        "This, and all that came after it, is undone.",
        "Go back",
        () => play.act("undo", { moment }),
      );
    if (moment > 0 && journey.can_undo)
      item.append(iconButton("undo", `Go back to before day ${day}, ${time}`, back));
    return item;
  };
  const show = (most) => {
    const entries = journey.log.filter(({ check }) => showsQuiet || !isQuiet(check)).reverse();
    const byDay = Map.groupBy(entries.slice(0, most), ({ day }) => day);
    fill(
      days,
      [...byDay].map(([day, lines]) =>
        h(
          "section.day.log",
          h(
            ".row.apart",
            h("h2", dayHeading(day, lines[0].date)),
            chatButton(play.path, { day }, { kind: "link", "data-key": `chat ${day}` }),
          ),
          h("ol", lines.map(line)),
        ),
      ),
      entries.length > most && button("Show earlier days", () => show(most * 3), { kind: "link" }),
    );
  };
  const toggle = (on) => {
    showsQuiet = on;
    show(LINES_AT_FIRST);
  };
  show(LINES_AT_FIRST);
  return [
    h(".when-wide", news(journey)),
    days,
    checkField("Show the checks that brought nothing", showsQuiet, toggle),
  ];
}
