// What the palettes of all brushes share.

import { oneOf } from "../../lib/controls.js";
import { fold } from "../../lib/words.js";
import { ruledTerrains, terrain } from "../kinds/terrain.js";

const SIZES = [
  [0, "One tile"],
  [1, "Small"],
  [3, "Large"],
];

export const setter = (editor, key) => (value) => {
  editor.choice[key] = value;
  editor.onChange();
};

export const size = (editor) => oneOf("Brush", editor.choice.radius, SIZES, setter(editor, "radius"));

export function terrainsOnOffer({ file, desk }) {
  const own = terrain.all(file, desk.scene).map(({ name }) => name);
  return [...own, ...ruledTerrains(desk.rules).filter((name) => !own.map(fold).includes(fold(name)))];
}
