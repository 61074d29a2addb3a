// What the pointer does on the map while editing. Each tool has a `name`, a `hint` and the map's `pointer`.

import { tell, telling } from "../lib/notices.js";
import { lengthByPicture } from "../picture/lengths.js";
import { link } from "./kinds/link.js";
import { PATH_WORDS, path } from "./kinds/path.js";
import { place, standingAt } from "./kinds/place.js";
import { zone } from "./kinds/zone.js";
import { BRUSHES } from "./painting/brushes.js";
import { cutPaths, isRiver } from "./painting/paths.js";
import { strokeTool } from "./painting/stroke.js";
import { addThing, Held } from "./things.js";

const addPlace = (editor, at) => addThing(editor, place, {}, standingAt(at));

function heldPlace(editor, { name }) {
  return new Held(
    editor,
    place,
    editor.file.places.find((one) => one.name === name),
  );
}

function menuFor(held, word = held.kind.one) {
  const { hidden } = held.thing;
  const secrecy = hidden ? `Reveal this ${word}` : `Hide this ${word}`;
  return [
    [`Edit this ${word}`, () => held.open()],
    [secrecy, telling(() => held.setHidden(!hidden))],
  ];
}

function tileMenu(editor, tile) {
  const { file, desk } = editor;
  const { scene } = desk;
  const [paths, index] = [scene.pathsThrough(tile), scene.grid.index(...tile)];
  const isBridge =
    paths.some(({ kind }) => kind === "river") || isRiver(scene.terrains[scene.terrain[index]]);
  const title = isBridge ? "Burn the bridge" : "Cut the road";
  const cut = telling(() =>
    editor.apply(title, (changed, now) => cutPaths(changed, now, [tile], ["road", "rail"])),
  );
  const editing = (kind, thing, words) => {
    const held = new Held(editor, kind, thing);
    return [`Edit ${thing.name ?? `this ${words}`}`, () => held.open()];
  };
  return [
    ...paths.map((one) => editing(path, file.paths[scene.paths.indexOf(one)], PATH_WORDS[one.kind])),
    scene.zone[index] >= 0 && editing(zone, file.zones[scene.zone[index]], "zone"),
    (scene.roads[index] > 0 || paths.some(({ kind }) => kind !== "river")) && [title, cut],
  ];
}

/** A drag that carries a pin from a place, and calls `drop` with the spot where it ends. */
function carrying(view, drop) {
  const cancel = () => view.show({ pins: [] });
  return {
    move: ({ point }) => view.show({ pins: [{ point, symbol: "stop" }] }),
    drop: (where) => telling(drop)(where).finally(cancel),
    cancel,
  };
}

function selecting(editor) {
  const { view } = editor.desk;
  const click = (at) =>
    view.offer(at, [
      ...(at.place ? menuFor(heldPlace(editor, at.place)) : []),
      at.place && ["Link it to another", () => addThing(editor, link, { from: at.place.name })],
      ...(at.link ? menuFor(new Held(editor, link, editor.file.links[at.link.index])) : []),
      ...(at.tile ? tileMenu(editor, at.tile) : []),
      at.tile && !at.place && ["Add a place here", () => addPlace(editor, at)],
    ]);
  const grab = (at) => {
    const held = at.place && heldPlace(editor, at.place);
    const move = (where) =>
      (where.tile || !at.place.at) && held.change(`Move ${held.name}`, standingAt(where));
    return held && carrying(view, move);
  };
  return { click, grab };
}

function linking(editor) {
  const { view } = editor.desk;
  let first = null;
  const join = (from, to) => {
    first = null;
    view.show({ glow: null });
    if (!to) tell("A link joins two places. Drag from one to the other, or click them in turn.");
    else if (from.name !== to.name) {
      const ends = { from: from.name, to: to.name };
      addThing(editor, link, { ...ends, ...lengthByPicture(editor.file, ends) });
    }
  };
  const click = (at) => {
    if (first || !at.place) return join(first, at.place);
    first = at.place;
    view.show({ glow: [first.point] });
  };
  const grab = ({ place: from }) =>
    from && {
      move: ({ point }) => view.show({ glow: [from.point, point] }),
      drop: (at) => join(from, at.place),
      cancel: () => view.show({ glow: null }),
    };
  return { click, grab };
}

export function toolsOf(editor) {
  const { grid } = editor.desk.scene;
  const brushes = Object.entries(grid ? BRUSHES : {}).map(([key, brush]) => [
    key,
    { ...brush, pointer: () => strokeTool(editor, () => brush.begin(editor)) },
  ]);
  return {
    select: {
      name: "Select",
      hint: `Click ${grid ? "a place, link, river or bridge" : "a place or link"} to change it. Drag a place to move it.`,
      pointer: () => selecting(editor),
    },
    place: {
      name: "Place",
      hint: "Click where the new place is.",
      pointer: () => ({ cursor: "crosshair", click: (at) => addPlace(editor, at) }),
    },
    link: {
      name: "Link",
      hint: "Drag from one place to another, or click them in turn.",
      pointer: () => linking(editor),
    },
    ...Object.fromEntries(brushes),
  };
}
