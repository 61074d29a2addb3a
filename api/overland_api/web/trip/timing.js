// When the party sets out, the hours that it keeps, and the weather ahead.

import { button, checkField, iconButton, numberField, select, timeField } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { figure, label } from "../lib/words.js";
import { namesOf } from "./options.js";

export function departureFields(model, usual = {}) {
  const { trip, rules } = model;
  const set = (key) => (value) => model.set(["depart", key], value, { rebuild: false });
  return h(
    ".pair",
    numberField("Leave on day", trip.depart?.day, set("day"), { min: 1, placeholder: usual.day ?? 1 }),
    timeField(
      "At",
      trip.depart?.time ?? usual.time ?? trip.window?.start ?? rules.schedule.start,
      set("time"),
    ),
  );
}

export const timing = {
  title: "When",
  summary({ trip: { depart, window, clock }, rules: { schedule } }) {
    if (clock === false) return "Moving hours only";
    return `Day ${depart?.day ?? 1}, ${depart?.time ?? window?.start ?? schedule.start} · ${figure(Number(window?.hours ?? schedule.hours))} h a day`;
  },
  body(desk) {
    const { trip, rules } = desk;
    const setStart = (time) => {
      desk.set(["window", "start"], time, { rebuild: false });
      if (!desk.trip.depart?.time)
        departure.querySelector("[type=time]").value = time ?? rules.schedule.start;
    };
    const departure = departureFields(desk);
    const setHours = (hours) => desk.set(["window", "hours"], hours, { rebuild: false });
    return [
      departure,
      h(
        ".pair",
        timeField("Break camp at", trip.window?.start ?? rules.schedule.start, setStart),
        numberField("Hours a day", trip.window?.hours, setHours, {
          min: 0.25,
          max: 24,
          step: "any",
          placeholder: rules.schedule.hours,
        }),
      ),
      checkField(
        "Count moving hours only",
        trip.clock === false,
        (on) => desk.set(["clock"], on ? false : undefined),
        "Always clear daylight, and no camps.",
      ),
    ];
  },
};

/** A row of choices for each day. `set` is given the whole forecast. */
export function forecastFields(rules, days, set) {
  const kinds = namesOf(rules.weather);
  const changes = rules.schedule.weather_changes;
  const row = (day, index) => {
    const spells = changes.map((_, part) => [day].flat()[part] ?? [day].flat().at(-1));
    const spell = (time, part) => {
      const name = `Weather on day ${index + 1}${changes.length > 1 ? ` from ${time}` : ""}`;
      const change = (kind) => set(days.with(index, changes.length > 1 ? spells.with(part, kind) : kind));
      return select(spells[part], kinds, change, { "aria-label": name, title: name, "data-key": name });
    };
    return h(
      "li.forecast",
      h("span", `Day ${index + 1}`),
      changes.map(spell),
      iconButton("close", `Remove day ${index + 1}`, () => set(days.toSpliced(index, 1))),
    );
  };
  return [
    days.length > 0 && h("ol.stack.tight", days.map(row)),
    h(
      ".row.apart",
      button("Add a day", () => set([...days, kinds[0]]), { symbol: "plus", kind: "link" }),
      h("small", `${days.length ? "Then" : "Always"} ${label(kinds[0]).toLowerCase()}`),
    ),
  ];
}

export const forecast = {
  title: "Forecast",
  applies: ({ rules }) => rules.weather.length > 1,
  summary: ({ trip, rules }) =>
    (trip.weather ?? [rules.weather[0].name]).map((day) => [day].flat().map(label).join("/")).join(", "),
  body: (desk) => forecastFields(desk.rules, desk.trip.weather ?? [], (days) => desk.set(["weather"], days)),
};
