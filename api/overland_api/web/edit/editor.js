// Changes to the open map. Each is saved at once, one after another, and the server keeps them to undo.

import { post, put, Refusal } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { agreed } from "../lib/notices.js";

const MOST_TRIES = 3;

export class Editor {
  /** The map file, at the revision of the desk's scene. */
  file = null;
  /** `undo` and `redo`: lists of `{title, renames}`, with the next to take at the end. */
  history = null;
  /** What is picked in the panel of tools. */
  choice = { tool: "select", radius: 0, erase: ["road", "rail", "river"] };
  onChange = null;

  constructor(desk) {
    Object.assign(this, { desk, id: desk.summary.id });
  }

  /** A task that was still waiting when another map was opened must not run on that one. */
  #inTurn(task) {
    return this.desk.inTurn(() => {
      if (this.desk.summary.id !== this.id)
        throw new Refusal("That was not saved, since another map was opened.");
      return task();
    });
  }

  get #revision() {
    return this.history.revision;
  }

  async read() {
    const [{ file }, history] = await this.desk.load(this.desk.summary.id, undefined, ["file", "history"]);
    Object.assign(this, { file, history });
    this.onChange?.();
  }

  /**
   * `change(file, scene, renames)` alters a copy of the file, and adds any `{kind, before, after}` to `renames`.
   * If the map was changed elsewhere it runs again on the new file, so it must find things by what they are,
   * never by where they stood in a list. Gives false if the GM, told what a deletion would take, says no.
   */
  apply(title, change) {
    return this.#inTurn(async () => {
      for (let tries = 1; ; tries++) {
        const [file, renames, revision] = [structuredClone(this.file), [], this.#revision];
        change(file, this.desk.scene, renames);
        const isIdle = JSON.stringify(file) === JSON.stringify(this.file);
        try {
          if (!isIdle && !(await this.#write({ revision, file, title, renames }))) return false;
        } catch (error) {
          if (error.code !== "conflict" || tries === MOST_TRIES) throw error;
          await this.read();
          continue;
        }
        this.desk.follow(renames);
        await this.read();
        if (!isIdle || revision === this.#revision) return true;
      }
    });
  }

  async #write(edit) {
    const send = (onDelete) => put(this.desk.path("file"), { ...edit, on_delete: onDelete });
    try {
      return await send("refuse");
    } catch (error) {
      if (error.code !== "in_use") throw error;
      const losses = error.faults.map(({ text }) => h("li", text));
      const body = [h("ul.losses", losses), h("p.hint", "Undo brings it all back.")];
      return (await agreed(`${edit.title}?`, body, "Go ahead")) && send("cascade");
    }
  }

  /** `direction` is "undo" or "redo". A step that was made elsewhere is shown first, not taken unseen. */
  step(direction) {
    return this.#inTurn(async () => {
      const next = this.history[direction].at(-1);
      if (!next) return;
      try {
        await post(this.desk.path(direction), { revision: this.#revision });
        this.desk.follow(next.renames);
      } catch (error) {
        if (error.code !== "conflict") throw error;
        throw new Refusal(`The map was changed in another window. Look at it, then ${direction} again.`);
      } finally {
        await this.read();
      }
    });
  }
}
