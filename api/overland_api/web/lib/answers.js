// A panel that shows the answer to the newest question, and dims the old answer meanwhile.

import { newest } from "./api.js";
import { fill, h } from "./dom.js";
import { clearFaults } from "./faults.js";
import { refusal } from "./notices.js";

/**
 * Returns a function that takes `work(signal)` and fills the panel with what it gives.
 * A refusal's faults are shown at the `keyed` fields within `form`, until there is an answer.
 */
export function answering(panel, life, onRefusal = refusal, form = undefined) {
  const run = newest(life);
  return (work) =>
    run(async (signal) => {
      panel.setAttribute("aria-busy", "true");
      if (!panel.hasChildNodes()) fill(panel, h("p.hint", "Working it out…"));
      let content;
      try {
        content = await work(signal);
        if (form && !signal.aborted) clearFaults(form);
      } catch (error) {
        signal.throwIfAborted();
        content = onRefusal(error, form);
      }
      signal.throwIfAborted();
      panel.removeAttribute("aria-busy");
      fill(panel, content);
    });
}

export function warnings(texts = []) {
  return texts.map((text) => h("p.warning", text));
}
