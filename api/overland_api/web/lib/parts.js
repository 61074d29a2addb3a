// A panel in parts, each redrawn only when what it shows has changed. So a save that ends while the GM is
// typing in the next field, or is half-way through a click, takes nothing from under them.

import { fill, h } from "./dom.js";

const TYPED = "input[type=text], input[type=number], input[type=time], textarea";

export class Parts {
  #updates = new Set();

  /** An element that holds `draw(data())`. */
  add(data, draw, element = h("div")) {
    let shown = null;
    const redraw = () => {
      const now = data();
      const text = JSON.stringify([now]);
      if (text === shown) return;
      const isInUse = element.contains(document.activeElement) && document.activeElement.matches(TYPED);
      shown = isInUse ? null : text;
      if (!isInUse) fill(element, draw(now));
    };
    const update = () => (element.isConnected ? redraw() : this.#updates.delete(update));
    redraw();
    this.#updates.add(update);
    return element;
  }

  /** Calls `update` now and with the rest, for a control that is changed where it stands. */
  watch(update) {
    update();
    this.#updates.add(update);
  }

  update() {
    for (const update of [...this.#updates]) update();
  }
}
