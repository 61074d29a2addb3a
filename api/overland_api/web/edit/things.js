// Finding, changing and deleting one thing of any kind, and its dialog. kinds/index.js says what a kind is.

import { faultAt, Refusal } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { keyed } from "../lib/faults.js";
import { dialog } from "../lib/notices.js";
import { fold } from "../lib/words.js";
import { formFor } from "./form.js";

const same = (one, other) => JSON.stringify(one ?? null) === JSON.stringify(other ?? null);

/** Fills in what is usual for a kind whose things are a list of the file, each with a name of its own. */
export function defineKind(kind) {
  return {
    all: (file) => file[kind.section],
    put: (file, { index, thing }) => file[kind.section].splice(index, 1, thing),
    remove: (file, { index }) => file[kind.section].splice(index, 1),
    nameOf: ({ name }) => name,
    identity: ({ name }) => fold(name),
    draftOf: (thing) => thing,
    finished: (draft) => draft,
    hasOwnName: true,
    ...kind,
  };
}

/** One thing as the GM saw it, which can be found again whatever has happened to its list meanwhile. */
export class Held {
  #others;

  constructor(editor, kind, thing, among = kind.all(editor.file, editor.desk.scene)) {
    Object.assign(this, { editor, kind, thing, name: kind.nameOf(thing, editor.desk.scene) });
    this.#others = among;
  }

  /** It, unchanged; or else the one changed thing that has its identity. */
  #find(file, scene) {
    const { kind, thing } = this;
    const things = kind.all(file, scene);
    const isAlike = (other) => kind.identity(other) === kind.identity(thing);
    const [alike, seen] = [things.filter(isAlike), this.#others.filter(isAlike)];
    const changed = alike.filter((other) => !seen.some((one) => same(one, other)));
    const found = alike.find((other) => same(other, thing)) ?? (changed.length === 1 && changed[0]);
    if (!found)
      throw new Refusal(`${this.name} has been deleted or renamed in another window. Nothing was changed.`);
    return { things, index: things.indexOf(found), before: found };
  }

  /** `values` may be a function of the file and the scene. Keys that it leaves out keep their newest values. */
  change(title, values) {
    return this.editor.apply(title, (file, scene, renames) => {
      const found = this.#find(file, scene);
      const given = typeof values === "function" ? values(file, scene, found) : values;
      store(this.kind, file, { ...found, thing: { ...found.before, ...given }, scene, renames });
    });
  }

  setHidden(hidden) {
    return this.change(`${hidden ? "Hide" : "Reveal"} ${this.name}`, { hidden });
  }

  remove() {
    return this.editor.apply(`Delete ${this.name}`, (file, scene) =>
      this.kind.remove(file, { ...this.#find(file, scene), scene }),
    );
  }

  open() {
    const { editor, kind, thing, name } = this;
    const start = kind.draftOf(structuredClone(thing), editor);
    const untouched = kind.finished(structuredClone(start), editor);
    const save = async (after) => {
      const values = Object.entries(after).filter(([key, value]) => !same(value, untouched[key]));
      const wasChosen = editor.choice[kind.one] === kind.identity(thing);
      const isSaved = await this.change(`Edit ${name}`, Object.fromEntries(values));
      if (isSaved && wasChosen) choose(editor, kind, after);
      return isSaved;
    };
    const others = [["Delete", () => this.remove(), "danger"], ...(kind.actions?.(this) ?? [])];
    showDialog(editor, kind, name, start, save, others);
  }
}

function store(kind, file, change) {
  const { things, index, thing, before, renames } = change;
  const isTaken = (other, at) => at !== index && other.name && fold(other.name) === fold(thing.name);
  const isRenamed = thing.name && thing.name !== before?.name;
  if (kind.hasOwnName && isRenamed && things.some(isTaken))
    throw faultAt([kind.section, index, "name"], `There is already a ${kind.one} called ${thing.name}.`);
  const [was, is] = [before, thing].map((one) => one && (kind.referredBy?.(one) ?? one.name));
  // Where only the ends of a nameless link change, it is another way, and nothing should follow it.
  if (was && is && (thing.name ?? null) !== (before.name ?? null))
    renames.push({ kind: kind.nameKind ?? kind.one, before: was, after: is });
  kind.put(file, change);
}

function choose(editor, kind, thing) {
  editor.choice[kind.one] = kind.identity(thing);
  editor.onChange?.();
}

function showDialog(editor, kind, title, draft, save, others) {
  const body = keyed([kind.section, "*"], h(".stack", kind.fields(formFor(draft, editor), editor)));
  dialog(title, body, { submit: () => save(kind.finished(draft, editor)), others });
}

/** The dialog for a new thing. `more(file, scene)` gives keys that depend on the file when it is saved. */
export function addThing(editor, kind, start = {}, more = () => ({})) {
  const save = async (made) => {
    const isSaved = await editor.apply(
      `Add ${kind.nameOf(made, editor.desk.scene)}`,
      (file, scene, renames) => {
        const [things, thing] = [kind.all(file, scene), { ...made, ...more(file, scene) }];
        store(kind, file, { things, index: things.length, thing, scene, renames });
      },
    );
    if (isSaved) choose(editor, kind, made);
    return isSaved;
  };
  showDialog(
    editor,
    kind,
    `New ${kind.one}`,
    kind.draftOf({ ...kind.start?.(editor), ...start }, editor),
    save,
  );
}
