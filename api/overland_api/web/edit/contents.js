// What the map holds, as lists from which each thing can be changed.

import { button, folding } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { telling } from "../lib/notices.js";
import { KINDS } from "./kinds/index.js";
import { adding } from "./painting/brushes.js";
import { Held } from "./things.js";

const MOST_LISTED = 300;

const capital = (name) => name.charAt(0).toUpperCase() + name.slice(1);

function listing(editor, kind, things) {
  const line = (held) =>
    h(
      "li",
      button(capital(held.name), () => held.open(), { kind: "link" }),
      held.thing.hidden && h("span.tag.plain", "Hidden"),
      kind.beside?.(held),
    );
  const held = things.map((thing) => new Held(editor, kind, thing, things));
  const order = ({ thing, name }) => `${thing.name ? 0 : 1}${name}`;
  held.sort((one, other) => order(one).localeCompare(order(other)));
  return folding(
    kind.title,
    String(things.length),
    kind.hint && h("p.hint", kind.hint),
    kind.isDrawn
      ? !things.length && h("p.hint", "Add them on the map, with the tools.")
      : adding(editor, kind),
    h("ul.list", held.slice(0, MOST_LISTED).map(line)),
    things.length > MOST_LISTED && h("p.hint", "Click the others on the map."),
  );
}

function secrets(editor, hidden) {
  const line = (held) => {
    // The list closes up when one is revealed, and the second half of a double click would reveal the next.
    const reveal = telling(({ detail }) => detail < 2 && held.setHidden(false));
    return h(
      "li",
      h("span", capital(held.name), " ", h("small", held.kind.one)),
      button("Reveal", reveal, { "aria-label": `Reveal ${held.name}`, "data-key": `reveal ${held.name}` }),
    );
  };
  const lines = KINDS.flatMap((kind, at) =>
    hidden[at].map((thing) => line(new Held(editor, kind, thing, hidden[at]))),
  );
  return folding(
    "Secrets",
    String(lines.length),
    lines.length ? h("ul.list", lines) : h("p.hint", "The players know all of this map."),
  );
}

export function contents(editor, parts) {
  const { desk } = editor;
  const all = (kind) => kind.all(editor.file, desk.scene);
  const hidden = () => KINDS.map((kind) => all(kind).filter((thing) => thing.hidden));
  const list = (kind) =>
    parts.add(
      () => [all(kind), kind.beside && [desk.scene.terrains, desk.rules.terrain, editor.file.places]],
      ([things]) => listing(editor, kind, things),
    );
  return [
    parts.add(hidden, (things) => secrets(editor, things)),
    KINDS.filter((kind) => desk.scene.grid || !kind.needsGrid).map(list),
  ];
}
