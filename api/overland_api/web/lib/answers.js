// A panel that shows the answer to the newest question, and dims the old answer meanwhile.

import { newest } from "./api.js";
import { fill, h } from "./dom.js";
import { refusal } from "./notices.js";

/** Returns a function that takes `work(signal)` and fills the panel with what it gives. */
export function answering(panel, life, onRefusal = refusal) {
  const run = newest(life);
  return (work) =>
    run(async (signal) => {
      panel.setAttribute("aria-busy", "true");
      if (!panel.hasChildNodes()) fill(panel, h("p.hint", "Working it out…"));
      let content;
      try {
        content = await work(signal);
      } catch (error) {
        signal.throwIfAborted();
        content = onRefusal(error);
      }
      signal.throwIfAborted();
      panel.removeAttribute("aria-busy");
      fill(panel, content);
    });
}

export function warnings(texts = []) {
  return texts.map((text) => h("p.warning", text));
}
