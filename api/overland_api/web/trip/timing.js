// When the party sets out, and the hours that it keeps.

import { Refusal } from "../lib/api.js";
import { button, checkField, textField, timeField } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { keyed } from "../lib/faults.js";
import { pruned } from "../lib/nested.js";
import { figure } from "../lib/words.js";
import { tripNumber } from "./options.js";

const NO_CLOCK = "Count moving hours only";

/** `what` goes day by day, so it cannot be had while only moving hours are counted. */
export function requireClock({ trip }, what) {
  if (trip.clock === false) throw new Refusal(`${what} goes day by day. Under When, untick "${NO_CLOCK}".`);
}

/** The date of day 1, on a map with a calendar. */
function dateField(desk) {
  const set = (date) => desk.set(["depart", "date"], date, { rebuild: false });
  const today = desk.scene.calendar?.today;
  return (
    today &&
    keyed(["depart", "date"], textField("Date of day 1", desk.trip.depart?.date, set, { placeholder: today }))
  );
}

export function departureFields(model, usual = {}) {
  const { trip, rules } = model;
  const time = trip.depart?.time ?? usual.time ?? trip.window?.start ?? rules.schedule.start;
  const setTime = (value) => model.set(["depart", "time"], value, { rebuild: false });
  return h(
    ".pair",
    tripNumber(model, "Leave on day", ["depart", "day"], { min: 1, placeholder: usual.day ?? 1 }),
    keyed(["depart", "time"], timeField("At", time, setTime)),
  );
}

/** One click that makes `window` the group's own, where the server says that it would then not have to wait. */
export function leavingAtOnce(model, window, whose = "the") {
  const move = () => model.set(["window"], pruned(window));
  return window && button(`Start ${whose} day's travel at ${window.start}`, move, { symbol: "wait" });
}

export function startField(model, then) {
  const set = (time) => {
    model.set(["window", "start"], time, { rebuild: false });
    then?.(time);
  };
  const start = model.trip.window?.start ?? model.rules.schedule.start;
  return keyed(["window", "start"], timeField("Break camp at", start, set));
}

export function hoursField(model) {
  const bounds = { min: 0.25, max: 24, step: "any", placeholder: model.rules.schedule.hours };
  return tripNumber(model, "Hours a day", ["window", "hours"], bounds);
}

export const timing = {
  title: "When",
  summary({ trip: { depart, window, clock }, rules: { schedule }, scene }) {
    if (clock === false) return "Moving hours only";
    const [day, date] = [depart?.day ?? 1, depart?.date ?? scene.calendar?.today];
    const leaving = date && day === 1 ? date : `Day ${day}${date ? ` from ${date}` : ""}`;
    return `${leaving}, ${depart?.time ?? window?.start ?? schedule.start} · ${figure(Number(window?.hours ?? schedule.hours))} h a day${window?.daylight ? ", by daylight" : ""}`;
  },
  body(desk) {
    const { trip, rules } = desk;
    const followStart = (time) => {
      if (!desk.trip.depart?.time)
        departure.querySelector("[type=time]").value = time ?? rules.schedule.start;
    };
    const departure = departureFields(desk);
    const setClock = (isOff) => desk.set(["clock"], isOff ? false : undefined);
    return [
      dateField(desk),
      departure,
      h(".pair", startField(desk, followStart), hoursField(desk)),
      tripNumber(desk, "Rest one day in", ["rest_every"], {
        min: 0,
        max: 30,
        placeholder: rules.schedule.rest_every || "never",
      }),
      keyed(
        ["window", "daylight"],
        checkField(
          "Travel by daylight",
          trip.window?.daylight,
          (isOn) => desk.set(["window", "daylight"], isOn || undefined),
          "The party never sets out before dawn, and camps by nightfall.",
        ),
      ),
      keyed(
        ["clock"],
        checkField(NO_CLOCK, trip.clock === false, setClock, "Always clear daylight, and no camps."),
      ),
    ];
  },
};
