// The weather ahead: the forecast, and the one choice of whether the dice decide the days after it.

import { button, iconButton, oneOf, select } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { label } from "../lib/words.js";
import { namesOf } from "./options.js";

const canRoll = ({ rules, trip }) => rules.weather.length > 1 && trip.clock !== false;
const fairWeather = ({ rules }) => label(rules.weather[0].name).toLowerCase();

/** Whether the odds, the simulation, the session sheet, a race and a journey roll the weather. */
export const rollsWeather = (desk) => canRoll(desk) && desk.kept.rollWeather === true;

/** That choice, as the keys of a request. */
export const diceWeather = (desk) => ({ weather: desk.trip.weather ?? [], roll_weather: rollsWeather(desk) });

export function weatherChoice(desk) {
  const set = (rolled) => {
    desk.keep({ rollWeather: rolled || undefined });
    desk.onTrip?.({ rebuild: true });
  };
  const choices = [
    [false, label(fairWeather(desk))],
    [true, "Rolled"],
  ];
  const name = desk.trip.weather ? "Weather after the forecast" : "Weather";
  return canRoll(desk) && oneOf(name, rollsWeather(desk), choices, set);
}

/** Such as "rain, overcast, then rolled". */
export function weatherWords(desk, rolled = rollsWeather(desk)) {
  const days = (desk.trip.weather ?? []).map((day) => [day].flat().map(label).join("/").toLowerCase());
  const rest = rolled ? "rolled" : fairWeather(desk);
  return days.length ? `${days.join(", ")}, then ${rest}` : `${rest} every day`;
}

/** What a result assumed, as a sentence. Rules without weather have nothing to say. */
export const weatherNote = (desk, rolled) => canRoll(desk) && `Weather: ${weatherWords(desk, rolled)}. `;

function forecastDay(desk, day, index) {
  const days = desk.trip.weather;
  const changes = desk.rules.schedule.weather_changes;
  const spells = changes.map((_, part) => [day].flat()[part] ?? [day].flat().at(-1));
  const spell = (time, part) => {
    const name = `Weather on day ${index + 1}${changes.length > 1 ? ` from ${time}` : ""}`;
    const change = (kind) =>
      desk.set(["weather"], days.with(index, changes.length > 1 ? spells.with(part, kind) : kind));
    const names = { "aria-label": name, title: name, "data-key": name };
    return select(spells[part], namesOf(desk.rules.weather), change, names);
  };
  return h(
    "li.forecast",
    h("span", `Day ${index + 1}`),
    changes.map(spell),
    iconButton("close", `Remove day ${index + 1}`, () => desk.set(["weather"], days.toSpliced(index, 1))),
  );
}

export const forecast = {
  title: "Forecast",
  applies: ({ rules }) => rules.weather.length > 1,
  summary: (desk) => label(weatherWords(desk)),
  body(desk) {
    const days = desk.trip.weather ?? [];
    const add = () => desk.set(["weather"], [...days, desk.rules.weather[0].name]);
    return [
      days.length > 0 &&
        h(
          "ol.stack.tight",
          days.map((day, index) => forecastDay(desk, day, index)),
        ),
      button("Add a day", add, { symbol: "plus", kind: "link" }),
      weatherChoice(desk),
      rollsWeather(desk) &&
        h(
          "small",
          `Routes are planned as if the rolled days were ${fairWeather(desk)}. The dice then decide.`,
        ),
    ];
  },
};
