// What the pointer does on the map while editing.

import { tell, telling } from "../lib/notices.js";
import { fold } from "../lib/words.js";
import { between, distance } from "../map/geometry.js";
import { INK } from "../map/ink.js";
import { cutRoads, paintFaction, paintRoad, paintTerrain, putPlace } from "./changes.js";
import { linkDialog, placeDialog } from "./dialogs.js";

/** A stroke shows at once, and is saved as one change when it ends. */
function brush(editor, name, { colour, radius = () => 0 }, change) {
  const { view } = editor.desk;
  const start = (first) => {
    const [tiles, path] = [new Map(), new Path2D()];
    const area = { path, fill: colour() };
    let last = first.point;
    const move = ({ point }) => {
      const { grid } = view.scene;
      const dabs = Math.ceil(distance(last, point) * 2) || 1;
      for (let dab = 0; dab <= dabs; dab++) {
        const centre = grid.tileAt(between(last, point, dab / dabs));
        for (const tile of centre ? grid.around(centre, radius()) : []) {
          if (!tiles.has(String(tile))) grid.trace(path, ...tile);
          tiles.set(String(tile), tile);
        }
      }
      last = point;
      view.show({ areas: [...(view.layers.areas ?? []).filter((other) => other !== area), area] });
    };
    const cancel = () => view.show({ areas: view.layers.areas?.filter((other) => other !== area) });
    const drop = telling(async (end) => {
      move(end);
      const paint = change([...tiles.values()]);
      await (tiles.size ? editor.apply(name, paint) : Promise.resolve()).finally(cancel);
    });
    return { move, drop, cancel };
  };
  return { crisp: true, cursor: "crosshair", radius, grab: start, click: (spot) => start(spot).drop(spot) };
}

function selecting(editor) {
  const { view } = editor.desk;
  const apply = telling((...edit) => editor.apply(...edit));
  const indexOf = (place) => editor.file.places.findIndex(({ name }) => name === place.name);
  const secrecy = (list, index, { hidden }, name) => [
    hidden ? "Reveal to the players" : "Hide from the players",
    () =>
      apply(`${hidden ? "Reveal" : "Hide"} ${name}`, (file) =>
        Object.assign(file[list][index], { hidden: !hidden }),
      ),
  ];
  const cutting = (tile) => {
    const { scene } = view;
    const [kinds, index] = [scene.pathsThrough(tile).map(({ kind }) => kind), scene.grid.index(...tile)];
    if (!scene.roads[index] && kinds.every((kind) => kind === "river")) return null;
    const isBridge = kinds.includes("river") || scene.terrains[scene.terrain[index]].counts_as === "river";
    const name = isBridge ? "Burn the bridge" : "Cut the road";
    return [name, () => apply(name, (file, now) => cutRoads(file, now, [tile]))];
  };
  const click = (at) => {
    const { place, link, tile } = at;
    const actions = [
      place && ["Edit this place", () => placeDialog(editor, indexOf(place))],
      place && secrecy("places", indexOf(place), place, place.name),
      place && ["Link it to another", () => linkDialog(editor, undefined, { from: place.name })],
      link && ["Edit this link", () => linkDialog(editor, link.index)],
      link && secrecy("links", link.index, link, link.name ?? "a link"),
      tile && cutting(tile),
      tile && !place && ["Add a place here", () => placeDialog(editor, undefined, at)],
    ];
    view.offer(at, actions);
  };
  const grab = ({ place }) =>
    place && {
      move: ({ point }) => view.show({ pins: [{ point, symbol: "stop" }] }),
      cancel: () => view.show({ pins: [] }),
      drop: async (where) => {
        if (where.tile || !place.at)
          await apply(`Move ${place.name}`, (file, scene) =>
            putPlace(file, scene, file.places[indexOf(place)], where),
          );
        view.show({ pins: [] });
      },
    };
  return { click, grab };
}

function linking(editor) {
  const { view } = editor.desk;
  let from = null;
  const click = ({ place }) => {
    if (!place) return tell("A link joins two places. Click one, then the other.");
    if (from) linkDialog(editor, undefined, { from: from.name, to: place.name });
    from = from ? null : place;
    view.show({ glow: from && [from.point] });
  };
  return { click };
}

/** `choice` holds the `terrain`, `faction` and `radius` picked in the panel. */
export function toolsOf(editor, choice) {
  const { desk } = editor;
  const radius = () => choice.radius;
  const terrainColour = () =>
    desk.scene.terrains.find(({ name }) => fold(name) === fold(choice.terrain))?.colour ?? `${INK}66`;
  const factionColour = () =>
    `${desk.scene.factions.find(({ key }) => key === choice.faction)?.colour ?? "#ffffff"}88`;
  const painting = (paint, key) => (tiles) => {
    const chosen = choice[key];
    return (file, scene) => paint(file, scene, tiles, chosen);
  };
  const tiled = {
    terrain: [
      "Terrain",
      "Drag to paint. Hold Shift, or use two fingers, to move the map.",
      brush(editor, "Paint terrain", { colour: terrainColour, radius }, painting(paintTerrain, "terrain")),
    ],
    road: [
      "Road",
      "Drag to lay a road. Across a river it makes a bridge.",
      brush(editor, "Lay a road", { colour: () => "#6d5138aa" }, painting(paintRoad)),
    ],
    cut: [
      "Cut road",
      "Drag over a road, bridge or railway to take it away.",
      brush(editor, "Cut a road", { colour: () => "#a3201d77" }, painting(cutRoads)),
    ],
    faction: [
      "Faction land",
      "Drag to paint whose land it is.",
      brush(
        editor,
        "Paint faction land",
        { colour: factionColour, radius },
        painting(paintFaction, "faction"),
      ),
    ],
  };
  return {
    select: [
      "Select",
      "Click a place, link or bridge to change it. Drag a place to move it.",
      selecting(editor),
    ],
    ...(desk.scene.grid && tiled),
    place: [
      "Place",
      "Click where the new place is.",
      { cursor: "crosshair", click: (at) => placeDialog(editor, undefined, at) },
    ],
    link: ["Link", "Click one place, then another.", linking(editor)],
  };
}
