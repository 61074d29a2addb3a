// Keeping something that is on show up to date, and saying so when that fails.

import { newest } from "./api.js";
import { fill, h } from "./dom.js";

const PATIENCE_SECONDS = 10;

/**
 * Calls `refresh(signal)` every few seconds while the page is in sight, or `gone` once the thing is no more.
 * `status` is an element that tells of any other failure, and `now()` refreshes at once.
 */
export function watching(refresh, life, { seconds, gone }) {
  const [status, ended] = [h(".stale", { role: "status" }), new AbortController()];
  const whileWatched = { signal: AbortSignal.any([life, ended.signal]) };
  const run = newest(whileWatched.signal);
  let [timer, heard] = [0, new Date()];
  const warn = (problem = "There is no connection.") => {
    const time = heard.toLocaleTimeString([], { timeStyle: "short" });
    const text = `${problem} This is how things stood at ${time}.`;
    if (status.textContent !== text) fill(status, h("p.warning", text));
  };
  const later = () => {
    clearTimeout(timer);
    timer = setTimeout(() => (document.hidden ? later() : now()), seconds * 1000);
  };
  const now = () =>
    run(async (signal) => {
      clearTimeout(timer);
      try {
        signal.throwIfAborted();
        // A phone that has left the network may wait for minutes before it gives up.
        await refresh(AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_SECONDS * 1000)]));
        heard = new Date();
        fill(status);
      } catch (error) {
        signal.throwIfAborted();
        if (error.code === "not_found") {
          ended.abort();
          gone(error);
        } else if (error.code === "offline" || error.name === "TimeoutError") warn();
        else if (error.isRefusal) warn(error.message);
        else throw error;
      } finally {
        if (!signal.aborted) later();
      }
    });
  for (const change of ["online", "offline"]) addEventListener(change, now, whileWatched);
  document.addEventListener("visibilitychange", () => document.hidden || now(), whileWatched);
  later();
  return { status, now };
}
