// The party's transport, pace, vehicle, weather and supplies from now on.

import { checkField, folding, numberField, selectField } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { keyed } from "../lib/faults.js";
import { pruned, without, withValue } from "../lib/nested.js";
import { dialog } from "../lib/notices.js";
import { label } from "../lib/words.js";
import { byTransport } from "../map/painter.js";
import { namesOf, optionField } from "../trip/options.js";
import { FOOT, VEHICLE } from "../trip/pace.js";
import { transportChoices } from "../trip/transport.js";

/** Only what the GM has touched is sent, so that the log tells of nothing else. */
export function termsDialog(play) {
  const { journey } = play;
  const { rules } = play.desk;
  const { party, window } = pruned(journey.travel);
  let change = {};
  const set =
    (...path) =>
    (value) => {
      change = withValue(change, path, value);
    };
  const number = (name, path, value, rest) => keyed(path, numberField(name, value, set(...path), rest));
  const isDriven = (pace) => rules.paces.some(({ name, vehicle }) => vehicle && name === pace);
  const burnsFuel = (transport) => rules.transport.some((one) => one.name === transport && one.burns_fuel);
  const now = journey.transport ?? (journey.travel.vehicle || isDriven(journey.pace) ? VEHICLE : FOOT);
  const isDriving = burnsFuel(now);
  const paceName = (pace) => {
    if (isDriven(pace) === isDriving) return label(pace);
    return `${label(pace)}, ${isDriving ? "leaving the vehicle" : "by vehicle"}`;
  };
  const vehicle = h(".pair", { hidden: true });
  const setWay = (key) => (value) => {
    set(key)(value);
    const isNew =
      burnsFuel(change.transport) && !journey.parked.some((left) => left.transport === change.transport);
    vehicle.hidden = isDriving || !(change.transport ? isNew : isDriven(change.pace));
  };
  const ways = transportChoices(rules, undefined, [now]).map(([name]) => [
    name === now ? undefined : name,
    label(byTransport(name)),
  ]);
  fill(
    vehicle,
    rules.vehicles.length > 0 &&
      keyed(
        ["vehicle", "name"],
        selectField(
          "Vehicle",
          undefined,
          [[undefined, "Any"], ...namesOf(rules.vehicles)],
          set("vehicle", "name"),
        ),
      ),
    number("Tank", ["vehicle", "tank"], undefined, { placeholder: "the vehicle's" }),
    number("Fuel in it", ["vehicle", "fuel"], undefined, { placeholder: "full" }),
  );
  const paces = [[undefined, "As planned"], ...namesOf(rules.paces).map((pace) => [pace, paceName(pace)])];
  const option = (one) =>
    keyed(
      ["party", one.name],
      optionField(one, party?.[one.name], (value) => {
        change.party = { ...change.party, [one.name]: value ?? one.default };
      }),
    );
  const setToday = (today) => set("weather")([today]);
  const body = [
    ways.length > 1 && keyed(["transport"], selectField("Transport", undefined, ways, setWay("transport"))),
    rules.paces.length > 1 && keyed(["pace"], selectField("Pace", undefined, paces, setWay("pace"))),
    vehicle,
    h(
      ".pair",
      rules.weather.length > 1 &&
        keyed(["weather"], selectField("Weather today", journey.weather, namesOf(rules.weather), setToday)),
      journey.fuel !== null && number("Fuel", ["fuel"], journey.fuel, { max: journey.tank }),
      number("Rations", ["rations"], journey.rations, { step: "any", placeholder: "not counted" }),
      (rules.supplies.length > 1 ? namesOf(rules.supplies) : []).map((name) =>
        number(label(name), ["party", "supplies", name], journey.supplies[name], {
          step: "any",
          placeholder: "as before",
        }),
      ),
      number("Hours a day", ["window", "hours"], window?.hours ?? rules.schedule.hours, {
        min: 0.25,
        max: 24,
        step: "any",
      }),
      !party?.members &&
        number("Travellers", ["party", "size"], party?.size, { min: 1, placeholder: "as before" }),
    ),
    checkField("Travel by daylight", window?.daylight, set("window", "daylight")),
    folding("The party's abilities", "", rules.party.map(option)),
  ];
  const submit = async () => {
    const leaves = isDriving && (change.transport || (change.pace && !isDriven(change.pace)));
    const asked = without(change, [vehicle.hidden && "vehicle", leaves && "fuel"]);
    if (Object.keys(asked).length) await play.act("change", asked);
  };
  dialog("From now on", body, { confirm: "Change", submit });
}
