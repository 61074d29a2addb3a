// Who gets there first?

import { tripOf } from "../gm/address.js";
import { folding, textField } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { keyed } from "../lib/faults.js";
import { only, withValue } from "../lib/nested.js";
import { count, percent } from "../lib/words.js";
import { routeLook } from "../map/painter.js";
import { meter } from "../plan/marks.js";
import { chance } from "../plan/simulation.js";
import { paceFields } from "../trip/pace.js";
import { partyFields } from "../trip/party.js";
import { placeField } from "../trip/stops.js";
import { departureFields, hoursField, leavingAtOnce, startField } from "../trip/timing.js";
import { transportSection } from "../trip/transport.js";
import { diceWeather, weatherNote } from "../trip/weather.js";
import { waysCompared } from "./ways.js";

const RIVALS = ["from", "to", "depart", "transport", "parked", "pace", "window", "party", "vehicle"];

/** The rivals' trip, in the form that the trip's own fields take. */
function rivalsOf(asking) {
  const rivals = {
    rules: asking.desk.rules,
    scene: asking.desk.scene,
    get trip() {
      return only(tripOf(asking.own.trip), RIVALS);
    },
    get kept() {
      return asking.own;
    },
    keep: (values) => asking.desk.keep({ race: { ...asking.own, ...values } }),
    setTrip: (trip, { rebuild = true } = {}) => asking.set(["trip"], trip, { rebuild }),
    set: (path, value, options) => rivals.setTrip(withValue(rivals.trip, path, value), options),
  };
  return rivals;
}

export const race = {
  name: "Who first",
  title: "Who gets there first?",
  needs: "Say where the party starts, where it is going, and where its rivals start.",
  fields(asking) {
    const { desk, own, set } = asking;
    const rivals = rivalsOf(asking);
    const quietly =
      (...path) =>
      (value) =>
        rivals.set(path, value, { rebuild: false });
    const fields = h(
      "section.box.stack",
      { "aria-label": "The rivals", "data-scope": "rivals" },
      keyed(["from"], placeField(desk.scene, "The rivals start at", rivals.trip.from, quietly("from"))),
      paceFields(rivals, transportSection(rivals, "Their transport")),
      folding(
        "More about them",
        "",
        keyed(
          ["name"],
          textField("They are called", own.name, (name) => set(["name"], name), {
            placeholder: "The rivals",
          }),
        ),
        keyed(
          ["to"],
          placeField(desk.scene, "They are going to", rivals.trip.to, quietly("to"), {
            placeholder: "The same place",
          }),
        ),
        departureFields(rivals, desk.trip.depart),
        h(".pair", startField(rivals), hoursField(rivals)),
        partyFields(rivals),
      ),
    );
    return keyed(["rival"], fields);
  },
  stops(asking) {
    const rivals = rivalsOf(asking);
    return [
      {
        spot: rivals.trip.from,
        mark: { symbol: "players", colour: routeLook(1).colour },
        move: (spot) => rivals.set(["from"], spot),
      },
    ];
  },
  actions: (asking, spot) => [["The rivals start here", () => rivalsOf(asking).set(["from"], spot)]],
  request(asking) {
    const { desk, own } = asking;
    const { trip } = rivalsOf(asking);
    const rival = { ...trip, name: own.name, depart: { ...desk.trip.depart, ...trip.depart } };
    return desk.hasEnds && trip.from && { ...desk.trip, ...diceWeather(desk), seed: desk.seed, rival };
  },
  answer(asking, { groups, tie, trials }) {
    const { desk } = asking;
    const way = (group, index) => {
      const { departs, arrives, first, cut_off: cut } = group;
      const details = [
        h("p", `Leaves ${departs}, arrives ${arrives}.`),
        h("p", "First in ", chance(first), " of races."),
        meter(first.chance, routeLook(index).colour),
        h("p", cut ? `Can cut the other off at ${cut.place}, ${cut.time}.` : "Cannot cut the other off."),
      ];
      return { ...group, details };
    };
    const ambush = ({ cut_off: cut }, index) =>
      cut && {
        point: desk.scene.pointOf(cut.at),
        symbol: "encounter",
        colour: routeLook(index).colour,
        caption: `Cut off, ${cut.time}`,
      };
    desk.view.show({ pins: groups.map(ambush).filter((pin) => pin?.point) });
    const [cards, days] = waysCompared(desk.view, groups.map(way));
    return [
      cards,
      leavingAtOnce(rivalsOf(asking), groups[1].window_at_departure, "the rivals'"),
      h(
        "p.hint",
        weatherNote(desk),
        `${count(trials, "race")} with the dice rolled.`,
        tie.chance > 0 && ` ${percent(tie.chance)} are dead heats.`,
      ),
      days,
    ];
  },
};
