// Changes to the open map. Each is saved at once, one after another, and can be undone.

import { get, put } from "../lib/api.js";

const MOST_UNDOS = 100;
const editors = new Map();

class Editor {
  file = null;
  /** Each `{name, file}`: what was done, and the file on the other side of it. */
  undos = [];
  redos = [];
  onChange = null;
  revision = null;
  #queue = Promise.resolve();

  constructor(desk) {
    this.desk = desk;
    this.id = desk.summary.id;
    this.path = desk.path("file");
  }

  /** Undoing past an edit made elsewhere would silently wipe it out, so such an edit ends the history. */
  async read() {
    const { revision, file } = await get(this.path);
    if (revision !== this.revision) Object.assign(this, { undos: [], redos: [] });
    this.file = file;
    this.revision = revision;
  }

  /** `change(file, scene)` alters a copy of the file. */
  apply(name, change) {
    return this.#inTurn(async () => {
      const file = structuredClone(this.file);
      change(file, this.desk.scene);
      this.undos = [...this.undos.slice(1 - MOST_UNDOS), { name, file: await this.#write(file) }];
      this.redos = [];
    });
  }

  undo() {
    return this.#inTurn(() => this.#step(this.undos, this.redos));
  }

  redo() {
    return this.#inTurn(() => this.#step(this.redos, this.undos));
  }

  async #step(from, to) {
    if (!from.length) return;
    const before = await this.#write(from.at(-1).file);
    to.push({ name: from.pop().name, file: before });
  }

  /** Returns the file as it was. */
  async #write(file) {
    const before = this.file;
    this.revision = (await put(this.path, { revision: this.revision, file })).revision;
    this.file = file;
    return before;
  }

  #inTurn(task) {
    const done = this.#queue.then(async () => {
      try {
        await task();
      } catch (error) {
        if (error.code === "conflict") await this.read();
        throw error;
      } finally {
        // Also after a refusal, which must take a painted stroke off the screen.
        if (this.desk.summary.id === this.id) await this.desk.load(this.id);
        this.onChange?.();
      }
    });
    this.#queue = done.catch(() => {});
    return done;
  }
}

export async function editorOf(desk) {
  if (!editors.has(desk.summary.id)) editors.set(desk.summary.id, new Editor(desk));
  const editor = editors.get(desk.summary.id);
  await editor.read();
  return editor;
}
