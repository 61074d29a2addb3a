// The weather ahead: the forecast, and the one choice of whether the dice decide the days after it.

import { button, iconButton, oneOf, select, selectField } from "../lib/controls.js";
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
function weatherWords(desk, rolled = rollsWeather(desk)) {
  const days = (desk.trip.weather ?? []).map((day) => [day].flat().map(label).join("/").toLowerCase());
  const rest = rolled ? "rolled" : fairWeather(desk);
  const zones = Object.keys(desk.trip.zone_weather ?? {});
  const words = days.length ? `${days.join(", ")}, then ${rest}` : `${rest} every day`;
  return zones.length ? `${words}, with a forecast for ${zones.join(", ")}` : words;
}

/** What a result assumed, as a sentence. Rules without weather have nothing to say. */
export const weatherNote = (desk, rolled) => canRoll(desk) && `Weather: ${weatherWords(desk, rolled)}. `;

/** Where the trip keeps the forecast of a zone, or of the whole map. */
const keysOf = (zone) => (zone ? ["zone_weather", zone] : ["weather"]);
const daysOf = ({ trip }, zone) => (zone ? trip.zone_weather?.[zone] : trip.weather) ?? [];

function forecastDay(desk, zone, day, index) {
  const [days, keys, where] = [daysOf(desk, zone), keysOf(zone), zone ? ` in ${zone}` : ""];
  const changes = desk.rules.schedule.weather_changes;
  const spells = changes.map((_, part) => [day].flat()[part] ?? [day].flat().at(-1));
  const spell = (time, part) => {
    const name = `Weather${where} on day ${index + 1}${changes.length > 1 ? ` from ${time}` : ""}`;
    const change = (kind) =>
      desk.set(keys, days.with(index, changes.length > 1 ? spells.with(part, kind) : kind));
    const names = { "aria-label": name, title: name, "data-key": name };
    return select(spells[part], namesOf(desk.rules.weather), change, names);
  };
  return h(
    "li.forecast",
    h("span", `Day ${index + 1}`),
    changes.map(spell),
    iconButton("close", `Remove day ${index + 1}${where}`, () => desk.set(keys, days.toSpliced(index, 1))),
  );
}

function addDay(desk, zone) {
  desk.set(keysOf(zone), [...daysOf(desk, zone), desk.rules.weather[0].name]);
}

function forecastOf(desk, zone) {
  const days = daysOf(desk, zone).map((day, index) => forecastDay(desk, zone, day, index));
  const text = zone ? `Add a day in ${zone}` : "Add a day";
  return [
    days.length > 0 && h("ol.stack.tight", days),
    button(text, () => addDay(desk, zone), { symbol: "plus", kind: "link" }),
  ];
}

export const forecast = {
  title: "Forecast",
  applies: ({ rules }) => rules.weather.length > 1,
  summary: (desk) => label(weatherWords(desk)),
  body(desk) {
    const own = Object.keys(desk.trip.zone_weather ?? {});
    const others = new Set(desk.scene.zones.flatMap(({ name }) => (name && !own.includes(name) ? name : [])));
    const choices = [[null, "Choose a zone"], ...[...others].map((name) => [name, name])];
    return [
      forecastOf(desk),
      own.map((zone) => h("fieldset.stack.tight", h("legend", `In ${zone}`), forecastOf(desk, zone))),
      others.size > 0 && selectField("Other weather in", null, choices, (zone) => addDay(desk, zone)),
      weatherChoice(desk),
      rollsWeather(desk) &&
        h(
          "small",
          `Routes are planned as if the rolled days were ${fairWeather(desk)}. The dice then decide.`,
        ),
    ];
  },
};
