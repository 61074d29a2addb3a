// How far can they get?

import { button, numberField, selectField } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { keyed } from "../lib/faults.js";
import { without } from "../lib/nested.js";
import { label } from "../lib/words.js";
import { bandColour, shadedAreas } from "../map/painter.js";
import { letter } from "../plan/marks.js";
import { limits } from "../trip/bounds.js";
import { drives } from "../trip/pace.js";

const AMOUNTS = { days: 3, hours: 8 };
const MOST_PINS = 400;

function boundsOf(desk) {
  const tank = drives(desk) ? [["empty_tank", "On this tank"]] : [];
  return [["nightfall", "By nightfall"], ["days", "In some days"], ["hours", "In some hours"], ...tank];
}

function boundOf({ desk, own }) {
  return boundsOf(desk).some(([key]) => key === own.bound) ? own.bound : "nightfall";
}

function bandAreas(grid, tiles, looks, bandOf) {
  const bands = new Int8Array(grid.width * grid.height).fill(-1);
  for (const [x, y, hours] of tiles) bands[grid.index(x, y)] = bandOf(hours);
  return shadedAreas(
    grid,
    bands,
    looks.map(({ colour }) => colour),
  );
}

export const reach = {
  name: "How far",
  title: "How far can they get?",
  needs: "Say where they start, or click the map.",
  shape: { ends: ["from"], via: false, leaveOut: limits },
  fields(asking) {
    const { desk, own, set } = asking;
    const bound = boundOf(asking);
    const amount = {
      min: bound === "days" ? 1 : 0,
      step: bound === "days" ? 1 : "any",
      placeholder: AMOUNTS[bound],
    };
    return h(
      ".row.lopsided",
      selectField("How far", bound, boundsOf(desk), (value) => set(["bound"], value, { rebuild: true }), {
        "data-key": "bound",
      }),
      bound in AMOUNTS &&
        keyed(
          [bound],
          numberField(label(bound), own[bound], (value) => set([bound], value), amount),
        ),
    );
  },
  request(asking) {
    const { desk, own } = asking;
    const bound = boundOf(asking);
    const limit = bound in AMOUNTS ? { [bound]: own[bound] ?? AMOUNTS[bound] } : { until: bound };
    return desk.trip.from && { ...desk.travel, from: desk.trip.from, ...limit };
  },
  answer({ desk }, { bands, tiles, places, arrives, on_links: onLinks }) {
    const { scene, view } = desk;
    const looks = bands.map((_, index) => ({ colour: bandColour(index), letter: String(index + 1) }));
    const bandOf = (hours) =>
      Math.min(bands.length - 1, bands.filter((band) => band.hours < hours - 1e-9).length);
    const pin = ([at, hours]) => {
      const { colour, letter: text } = looks[bandOf(hours)];
      return {
        point: scene.pointOf(at),
        colour,
        ...(typeof at === "string" ? { text, radius: 9 } : { radius: 6 }),
      };
    };
    const pins = [...places, ...onLinks]
      .slice(0, MOST_PINS)
      .map(pin)
      .filter(({ point }) => point);
    const taken = new Set(scene.places.map(({ at }) => String(at)));
    const clear = tiles.filter(([x, y, hours]) => hours > 0 && !taken.has(`${x},${y}`));
    const tops = bands.map(({ name }, index) => {
      const [top] = clear
        .filter(([, , hours]) => bandOf(hours) === index)
        .sort((one, other) => one[1] - other[1]);
      return (
        top && {
          point: scene.grid.centre(top[0], top[1]),
          colour: looks[index].colour,
          radius: 3,
          caption: label(name),
        }
      );
    });
    view.show({
      pins: [...pins, ...tops.filter(Boolean)],
      areas: scene.grid ? bandAreas(scene.grid, tiles, looks, bandOf) : [],
    });
    view.frame([...pins.map(({ point }) => point), ...tiles.map(([x, y]) => scene.grid.centre(x, y))]);

    const planTo = (to) => desk.planTrip({ ...without(desk.trip, ["via"]), to });
    const line = ([name]) =>
      h(
        "li",
        button(name, () => planTo(name), { kind: "link", title: `Plan the way to ${name}` }),
        label(arrives[name]),
      );
    const band = ({ name }, index) => {
      const inside = places.filter(([, hours]) => hours > 0 && bandOf(hours) === index);
      return h(
        "section",
        h("h3.row", letter(looks[index]), label(name)),
        h("ul.list.indented", inside.map(line)),
      );
    };
    return bands.map(band);
  },
};
