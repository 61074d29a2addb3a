// Mouse, fingers and keys on the map.

import { between, distance } from "./painter.js";

const SLOP = 5;
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const ZOOMS = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 };

/**
 * The view's `tool` may have `click(spot)` and `grab(spot)`. A grab that returns
 * `{move(spot), drop(spot), cancel()}` takes the drag; otherwise the drag pans.
 */
export function listen(view) {
  const { canvas, camera } = view;
  const pointers = new Map();
  let press = null;

  const where = (event) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };

  const abandon = () => {
    if (press?.moved) press.drag?.cancel?.();
    press = null;
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (!view.scene || event.button === 2) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, where(event));
    view.closeMenu();
    view.aiming = false;
    if (pointers.size > 1) return abandon();
    const usesTool = event.button === 0 && !event.shiftKey;
    press = { at: where(event), drag: usesTool ? view.tool.grab?.(view.spotAt(where(event), false)) : null };
  });

  canvas.addEventListener("pointermove", (event) => {
    const [before, now] = [pointers.get(event.pointerId), where(event)];
    if (!before) return view.hover(now);
    if (press && !press.moved && distance(press.at, now) < SLOP) return;
    pointers.set(event.pointerId, now);
    if (press) press.moved = true;
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      camera.pan((now[0] - before[0]) / 2, (now[1] - before[1]) / 2);
      camera.zoom(distance(now, other) / (distance(before, other) || 1), between(now, other));
    } else if (press?.drag) press.drag.move(view.spotAt(now));
    else camera.pan(now[0] - before[0], now[1] - before[1]);
    view.redraw();
  });

  canvas.addEventListener("pointerup", (event) => {
    const ended = pointers.delete(event.pointerId) && press;
    press = null;
    if (ended && !ended.moved) view.tool.click?.(view.pickAt(where(event)));
    else if (ended) ended.drag?.drop(view.spotAt(where(event)));
  });

  canvas.addEventListener("pointercancel", (event) => {
    pointers.delete(event.pointerId);
    abandon();
  });

  // A browser follows a tap with a click, which would land on whatever the tap has just opened.
  canvas.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());

  canvas.addEventListener("pointerleave", () => view.hover(null));

  const onWheel = (event) => {
    event.preventDefault();
    // A touchpad's pinch arrives as a wheel with Ctrl, in much smaller steps.
    const rate = event.ctrlKey ? 0.01 : event.deltaMode ? 0.05 : 0.002;
    camera.zoom(Math.exp(-event.deltaY * rate), where(event));
    view.closeMenu();
    view.redraw();
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });

  canvas.addEventListener("keydown", (event) => {
    if (!view.scene || event.ctrlKey || event.metaKey || event.altKey) return;
    const middle = [camera.width / 2, camera.height / 2];
    const stride = event.shiftKey ? 120 : view.scene.grid ? camera.scale : 16;
    if (event.key in ARROWS) camera.pan(...ARROWS[event.key].map((way) => way * stride));
    else if (event.key in ZOOMS) camera.zoom(ZOOMS[event.key]);
    else if (event.key === "0") view.showAll();
    else if (event.key === "Enter" || event.key === " ") view.tool.click?.(view.spotAt(middle));
    else return;
    event.preventDefault();
    view.aiming = true;
    view.hover(middle);
  });

  canvas.addEventListener("blur", () => {
    view.aiming = false;
    view.redraw();
  });
}
