// Line icons on a 24 by 24 field, for both the page and the canvas.

import { MARKS } from "../map/painter.js";
import { svg } from "./dom.js";

export const ICONS = {
  ...MARKS,
  plan: "M6 21a2 2 0 1 0 0-4 2 2 0 0 0 0 4zM18 7a2 2 0 1 0 0-4 2 2 0 0 0 0 4zM8 19h8a3.5 3.5 0 0 0 0-7H8a3.5 3.5 0 0 1 0-7h8",
  ask: "M12 21a9 9 0 1 0 0-18 9 9 0 0 0 0 18zM15.5 8.5l-2 5-5 2 2-5z",
  journey: "M6 21V4M6 5h12l-3 4 3 4H6",
  players:
    "M9 11a3 3 0 1 0 0-6 3 3 0 0 0 0 6zM3 19c0-7 12-7 12 0M16 5.5c3 1 3 4.5 0 5.5M18 14.5c2 .8 3 2.3 3 4.5",
  edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  tiles: "M4 4h16v16H4zM4 12h16M12 4v16",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  close: "M6 6l12 12M18 6L6 18",
  swap: "M8 19V5L4 9M16 5v14l4-4",
  up: "M12 19V5M6 11l6-6 6 6",
  undo: "M9 5L4 10l5 5M4 10h10c8 0 8 9 0 9h-3",
  redo: "M15 5l5 5-5 5M20 10H10c-8 0-8 9 0 9h3",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
  leg: "M4 12h15M14 7l5 5-5 5",
  transfer: "M4 8h15l-4-4M20 16H5l4 4",
  stay: "M3 19V6M3 15h18v4M21 15v-2a3 3 0 0 0-3-3h-7v5M7 12.5a1.5 1.5 0 1 0 0-3 1.5 1.5 0 0 0 0 3z",
  wait: "M7 4h10v3l-5 5 5 5v3H7v-3l5-5-5-5z",
  encounter: "M12 3l8 4.5v9L12 21l-8-4.5v-9zM12 8v5M12 16v.1",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 15a3 3 0 1 0 0-6 3 3 0 0 0 0 6z",
  sun: "M12 16a4 4 0 1 0 0-8 4 4 0 0 0 0 8zM12 3v2M12 19v2M3 12h2M19 12h2M5.6 5.6L7 7M17 17l1.4 1.4M5.6 18.4L7 17M17 7l1.4-1.4",
  tick: "M5 13l5 5 9-12",
  print: "M7 9V4h10v5M7 16H4V9h16v7h-3M7 13h10v7H7z",
};

export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: ICONS[name] }),
  );
}
