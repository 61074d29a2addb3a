// The tools that paint tiles. Each has a `name`, a `hint`, a `palette(editor)` for the panel,
// `begin(editor)` for a stroke (see stroke.js), and perhaps an `overlay(editor)` of areas to show meanwhile.

import { Refusal } from "../../lib/api.js";
import { button, checkField, oneOf, someOf, textField } from "../../lib/controls.js";
import { drafting } from "../../lib/nested.js";
import { fold, label } from "../../lib/words.js";
import { terrainSwatch } from "../../map/legend.js";
import { faction } from "../kinds/faction.js";
import { PATH_WORDS } from "../kinds/path.js";
import { lookOf, terrain } from "../kinds/terrain.js";
import { zone } from "../kinds/zone.js";
import { addThing } from "../things.js";
import { fogBrush, mistakeBrush } from "./fog.js";
import { paintFaction, paintLayer, paintZone, terrainSymbol } from "./layers.js";
import { setter, size, terrainsOnOffer } from "./palette.js";
import { cutPaths, drawPath, dryOut, isRiver } from "./paths.js";

const [INK, ERASING] = ["#26221d", "#a3201d77"];
const PATH_COLOURS = { road: "#6d5138aa", river: "#3f7fb5aa", rail: "#26221daa" };

export const adding = (editor, kind) =>
  button(`Add a ${kind.one}`, () => addThing(editor, kind), { symbol: "plus", kind: "link" });

function chosenTerrain(editor) {
  const names = terrainsOnOffer(editor);
  return names.find((name) => fold(name) === editor.choice.terrain) ?? names[0];
}

const terrainBrush = {
  name: "Terrain",
  hint: "Drag to paint. Hold Shift, or use two fingers, to move the map.",
  palette(editor) {
    const { scene } = editor.desk;
    const chip = (name) => [
      fold(name),
      [lookOf(scene, name) && terrainSwatch(lookOf(scene, name)), label(name)],
    ];
    return [
      oneOf(
        "Paint with",
        fold(chosenTerrain(editor)),
        terrainsOnOffer(editor).map(chip),
        setter(editor, "terrain"),
      ),
      adding(editor, terrain),
      size(editor),
      scene.paths.some(({ kind }) => kind === "river") &&
        checkField("Leave rivers where they are", editor.choice.keepRivers, setter(editor, "keepRivers")),
    ];
  },
  begin(editor) {
    const [name, { radius, keepRivers }] = [chosenTerrain(editor), editor.choice];
    const look = lookOf(editor.desk.scene, name) ?? { counts_as: name, colour: `${INK}66` };
    const paint = (file, scene, tiles) => {
      const isWet = (tile) => isRiver(scene.terrains[scene.terrain[scene.grid.index(...tile)]]);
      const land = keepRivers ? tiles.filter((tile) => !isWet(tile)) : tiles;
      paintLayer(file, scene, "terrain", land, terrainSymbol(file, name));
      if (!keepRivers && !isRiver(look)) cutPaths(file, scene, tiles, ["river"]);
    };
    return { title: "Paint terrain", colour: look.colour, radius, paint };
  },
};

/** Arrowheads along each river, pointing downstream. */
function currents({ desk: { scene } }) {
  const path = new Path2D();
  for (const { tiles } of scene.paths.filter(({ kind }) => kind === "river"))
    for (let at = 1; at < tiles.length; at += 2) {
      const [[x, y], [toX, toY]] = [scene.grid.centre(...tiles[at - 1]), scene.grid.centre(...tiles[at])];
      const turn = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
      const there = new DOMMatrix().translate((x + toX) / 2, (y + toY) / 2).rotate(turn);
      path.addPath(new Path2D("M.25 0L-.15 .2V-.2z"), there);
    }
  return [{ path, fill: "#123c66" }];
}

function pathBrush(kind, hint, overlay) {
  const key = `${kind} name`;
  return {
    name: label(PATH_WORDS[kind]),
    hint,
    overlay,
    palette: ({ choice }) =>
      textField("Its name", choice[key], drafting(choice)[1](key), {
        maxlength: 200,
        placeholder: "None",
        oninput: ({ target }) => drafting(choice)[1](key)(target.value.trim() || undefined),
      }),
    begin({ choice: { [key]: name } }) {
      // A road with no name needs no order, and the roads layer joins it to its neighbours.
      const isLine = kind !== "road" || Boolean(name);
      const paint = (file, scene, tiles) =>
        isLine ? drawPath(file, scene, tiles, { kind, name }) : paintLayer(file, scene, "roads", tiles, "=");
      return { title: `Draw ${name ?? `a ${PATH_WORDS[kind]}`}`, colour: PATH_COLOURS[kind], isLine, paint };
    },
  };
}

const eraser = {
  name: "Erase",
  hint: "Drag over a road, bridge, river or railway to take it away.",
  palette(editor) {
    const kinds = Object.entries(PATH_WORDS).map(([kind, word]) => [kind, `${label(word)}s`]);
    return [someOf("What to erase", editor.choice.erase, kinds, setter(editor, "erase")), size(editor)];
  },
  begin({ choice: { erase: kinds, radius } }) {
    const paint = (file, scene, tiles) => {
      cutPaths(file, scene, tiles, kinds);
      if (kinds.includes("river")) dryOut(file, scene, tiles);
    };
    return { title: "Erase", colour: ERASING, radius, paint };
  },
};

/** A brush that gives tiles to one thing of a kind, or to none. `paint` is given that thing. */
function landBrush(kind, { name, hint, question, none, colourOf, paint, overlay }) {
  const owners = ({ file, desk }) => kind.all(file, desk.scene);
  const chosen = (editor) => {
    const [all, wanted] = [owners(editor).map(kind.identity), editor.choice[kind.one]];
    return wanted === null || all.includes(wanted) ? wanted : (all[0] ?? null);
  };
  return {
    name,
    hint,
    overlay: overlay && ((editor) => overlay(editor, chosen(editor))),
    palette(editor) {
      const choices = [...owners(editor).map((one) => [kind.identity(one), kind.nameOf(one)]), [null, none]];
      return [
        oneOf(question, chosen(editor), choices, setter(editor, kind.one)),
        adding(editor, kind),
        size(editor),
      ];
    },
    begin(editor) {
      const identity = chosen(editor);
      const ownerIn = (things) => things.find((one) => kind.identity(one) === identity);
      const painting = (file, scene, tiles) => {
        const things = kind.all(file, scene);
        const owner = ownerIn(things);
        if (!things.length) throw new Refusal(`Add a ${kind.one} first, then paint its land.`);
        if (identity && !owner)
          throw new Refusal(`That ${kind.one} has been deleted or renamed in another window.`);
        paint(file, scene, tiles, owner);
        if (owner && editor.choice[kind.one] === identity) editor.choice[kind.one] = kind.identity(owner);
      };
      const colour = identity ? `${colourOf(editor, ownerIn(owners(editor)))}88` : "#ffffff88";
      return { title: `Paint ${name.toLowerCase()}`, colour, radius: editor.choice.radius, paint: painting };
    },
  };
}

/** The chosen zone stands out, and the others are greyed. */
function zoneAreas({ file, desk: { scene } }, identity) {
  const areas = file.zones.map((one) => ({
    path: new Path2D(),
    fill: zone.identity(one) === identity ? "#c2681a77" : `${INK}33`,
  }));
  for (const [index, owner] of scene.zone.entries())
    if (owner >= 0) scene.grid.trace(areas[owner].path, ...scene.grid.tileOfIndex(index));
  return areas;
}

export const BRUSHES = {
  terrain: terrainBrush,
  road: pathBrush(
    "road",
    "Drag to lay a road. Across a river it makes a bridge. Routes can keep to one with a name.",
  ),
  river: pathBrush(
    "river",
    "Drag from the source to the mouth: it flows the way that you draw it.",
    currents,
  ),
  rail: pathBrush("rail", "Drag from end to end, through the places where trains stop."),
  erase: eraser,
  faction: landBrush(faction, {
    name: "Faction land",
    hint: "Drag to paint whose land it is.",
    question: "Whose land",
    none: "No one",
    colourOf: ({ desk }, { key }) => desk.scene.factions.find((one) => one.key === key).colour,
    paint: (file, scene, tiles, owner) => paintFaction(file, scene, tiles, owner?.key),
  }),
  zone: landBrush(zone, {
    name: "Zone",
    hint: "Drag to paint an area with its own encounter rate or table.",
    question: "Which zone",
    none: "No zone",
    colourOf: () => "#c2681a",
    paint: paintZone,
    overlay: zoneAreas,
  }),
  fog: fogBrush,
  mistake: mistakeBrush,
};
