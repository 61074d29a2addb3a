// The question: the trip's form beside the map, and its pins on the map, kept in step.

import { parkedPin } from "../journey/whereabouts.js";
import { folding } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { wayName } from "../map/scene.js";
import { viewField } from "../plan/party.js";
import { avoid, avoidSpot, avoidWay, limits, secretsField, stances } from "./bounds.js";
import { barredLayers, closureDialog, closures } from "./closures.js";
import { paceFields } from "./pace.js";
import { party } from "./party.js";
import { addStop, dragPin, pinsOf, placeNames, stopsForm, stopsOf } from "./stops.js";
import { timing } from "./timing.js";
import { transportSection } from "./transport.js";
import { forecast } from "./weather.js";

/** Each has a `title`, and functions of the desk: `summary`, `body` and perhaps `applies`. */
const SECTIONS = [party, timing, forecast, limits, avoid, closures, stances];

function pointerTool(desk, shape, allStops, actions, bend) {
  const { view } = desk;
  const click = (at) => {
    const trail = !at.place && view.trailAt(at.screen);
    const empty = allStops().find(({ spot }) => spot === undefined);
    if (at.spot && empty) return empty.move(at.spot);
    const { spot, link } = at;
    const way = link && wayName(link);
    view.offer(at, [
      trail?.pick && [`Show route ${trail.letter}`, trail.pick],
      spot && shape.ends.includes("from") && ["Start here", () => desk.set(["from"], spot)],
      spot && shape.ends.includes("to") && ["Go here", () => desk.set(["to"], spot)],
      spot && shape.via && ["Stop here on the way", () => addStop(desk, spot)],
      ...(spot ? actions(spot) : []),
      spot && ["Avoid this", () => avoidSpot(desk, spot)],
      way && ["Keep off this path", () => avoidWay(desk, way)],
      (spot || way) && [
        "What if it is closed?",
        () => closureDialog(desk, way ? { link: way } : { place: spot }),
      ],
    ]);
  };
  const grab = ({ pin, screen }) => {
    if (pin?.move) return dragPin(view, pin);
    // With stops, it would not be clear between which of them the new one goes.
    const trail = bend && !desk.trip.via?.length && view.trailAt(screen);
    return trail && trail.id === view.layers.chosen && dragPin(view, { text: "1", hollow: true, move: bend });
  };
  return { click, grab };
}

/** Puts the trip's stops on the map, with what it avoids and what is closed. */
export function showQuestion(desk, stops) {
  const barred = barredLayers(desk);
  const parked = Object.entries(desk.trip.parked ?? {})
    .map(([name, spot]) => parkedPin(desk.scene, name, desk.scene.pointOf(spot)))
    .filter(({ point }) => point);
  desk.view.show({ barred: barred.areas, stops: [...barred.pins, ...parked, ...pinsOf(desk.scene, stops)] });
}

/**
 * Fills `panel` and calls `ask` now and after each change. `ends` and `via` say which stops the question has,
 * `own()` gives its own fields, `stops()` its own pins, and `actions(spot)` its own entries in the map's menu.
 * With `bend(spot)`, the chosen route can be dragged.
 */
export function tripForm(
  desk,
  panel,
  ask,
  {
    ends = ["from", "to"],
    via = true,
    leaveOut,
    own = () => [],
    stops = () => [],
    actions = () => [],
    bend,
  } = {},
) {
  const shape = { ends, via };
  const allStops = () => [...stopsOf(desk, shape), ...stops()];
  const sections = SECTIONS.filter((section) => section !== leaveOut && (section.applies?.(desk) ?? true));
  const summaries = sections.map(() => h("span"));
  const update = ({ rebuild }) => {
    for (const [index, section] of sections.entries()) fill(summaries[index], section.summary(desk));
    if (rebuild) {
      const folded = sections.map((section, index) =>
        folding(section.title, summaries[index], section.body(desk)),
      );
      fill(
        panel,
        ends.length > 0 && stopsForm(desk, shape),
        paceFields(desk, transportSection(desk)),
        own(),
        h("div", folded),
        secretsField(desk),
        desk.mode === "plan" && viewField(desk),
        placeNames(desk.scene),
      );
    }
    showQuestion(desk, allStops());
    ask();
  };
  desk.view.tool = pointerTool(desk, shape, allStops, actions, bend);
  desk.onTrip = update;
  update({ rebuild: true });
}
