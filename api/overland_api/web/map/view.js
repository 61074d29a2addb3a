// The map on the page. The ground is drawn to a backdrop, which is only slid and stretched while the map moves.

import { button, iconButton } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { Camera } from "./camera.js";
import { boxOf, distance } from "./geometry.js";
import { listen } from "./gestures.js";
import { drawGround } from "./ground.js";
import { clamp } from "./ink.js";
import { legend } from "./legend.js";
import { drawOverlay } from "./overlay.js";
import { spread, trailNear } from "./trails.js";
import { drawCountry, drawLinks, drawPaths } from "./ways.js";

const SETTLE_MILLISECONDS = 120;
const BACKDROP_MARGIN = 200;
const KEYS = "Arrow keys move, plus and minus zoom, 0 shows everything, Enter picks what is at the centre.";

export class MapView {
  camera = new Camera();
  scene = null;
  /** The question's `stops` and `barred` areas; the answer's `areas`, `trails`, `chosen`, `pins` and `glow`. */
  layers = {};
  /** What clicks and drags do: see gestures.js. */
  tool = {};
  #backdrop = { canvas: document.createElement("canvas"), camera: null };
  #frame = 0;
  #settling = 0;

  constructor(root) {
    this.canvas = h("canvas", { tabindex: 0, role: "application", "aria-label": `Map. ${KEYS}` });
    this.readout = h("p.readout");
    this.legend = h(".legend");
    this.menu = h(".spot-menu", {
      hidden: true,
      onkeydown: ({ key }) => key === "Escape" && this.closeMenu(),
    });
    const zoom = (factor) => () => {
      this.camera.zoom(factor);
      this.redraw();
    };
    const controls = h(
      ".map-controls",
      iconButton("plus", "Zoom in", zoom(1.5)),
      iconButton("minus", "Zoom out", zoom(1 / 1.5)),
      iconButton("fit", "Show the whole map", () => this.showAll()),
    );
    /** What lies over the map, so that no name is written under it. */
    this.furniture = [
      controls,
      h("details.map-key", { ontoggle: () => this.redraw() }, h("summary", "Legend"), this.legend),
    ];
    fill(root, this.canvas, this.readout, this.furniture, this.menu);
    listen(this);
    this.#measure();
    new ResizeObserver(() => this.#measure()).observe(this.canvas);
  }

  get pins() {
    return [...(this.layers.pins ?? []), ...(this.layers.stops ?? [])];
  }

  setScene(scene, { refit = false } = {}) {
    this.scene = scene;
    this.camera.bounds = scene.bounds;
    this.camera.closest = scene.grid ? 160 : 900 / scene.spacing;
    this.hovered = null;
    fill(this.legend, legend(scene));
    if (refit) this.showAll();
    this.repaint();
  }

  /** Clear the layers and the tool, for another use of the map. */
  reset(tool = {}) {
    this.layers = {};
    this.tool = tool;
    this.closeMenu();
    this.repaint();
  }

  show(layers) {
    Object.assign(this.layers, layers, layers.trails && { trails: spread(layers.trails) });
    this.redraw();
  }

  showAll() {
    this.camera.fit(this.scene.bounds, this.scene.grid ? 16 : 30);
    this.repaint();
  }

  /** Bring points into view, unless they are already there at a useful size. */
  frame(points) {
    if (!points.length) return;
    const { camera, scene } = this;
    const box = boxOf(points);
    const margin = Math.min(80, camera.width / 9);
    const scale = Math.min(
      camera.scaleToFit(box, margin),
      Math.max(camera.scaleToFit(scene.bounds, 16), scene.grid ? 26 : 0),
    );
    if (points.every((point) => camera.sees(camera.toScreen(point), -20)) && camera.scale > scale * 0.6)
      return;
    camera.moveTo((box[0] + box[2]) / 2, (box[1] + box[3]) / 2, scale);
    this.repaint();
  }

  /** Keep a moving point in sight, without changing the zoom. */
  follow(point) {
    if (!point || this.camera.sees(this.camera.toScreen(point), -40)) return;
    this.camera.moveTo(...point);
    this.repaint();
  }

  /** What is at a point of the screen. `spot` is how a request would name it. */
  spotAt(screen) {
    const { scene, camera } = this;
    const point = camera.toMap(screen);
    const tile = scene.grid?.tileAt(point) ?? null;
    const gap = (thing) => distance(camera.toScreen(thing.point), screen);
    const nearest = (things, reach) =>
      things.filter((thing) => gap(thing) < reach).sort((one, other) => gap(one) - gap(other))[0];
    const onTile = ({ at }) => at && String(at) === String(tile);
    const place =
      nearest(scene.places, scene.grid ? Math.max(7, camera.scale / 2) : 22) ?? scene.places.find(onTile);
    const link = place ? undefined : scene.linkNear(point, 8 / camera.scale);
    return {
      screen,
      point,
      tile,
      place,
      link,
      pin: nearest(
        this.pins.filter(({ move }) => move),
        16,
      ),
      spot: place?.name ?? tile,
    };
  }

  trailAt(screen) {
    return trailNear(this.layers.trails ?? [], this.scene, this.camera, screen);
  }

  hover(screen) {
    if (!this.scene) return;
    this.hovered = screen && this.spotAt(screen);
    this.readout.setAttribute("aria-live", this.aiming ? "polite" : "off");
    this.readout.textContent = this.hovered ? this.scene.describe(this.hovered).join(" · ") : "";
    this.canvas.dataset.cursor =
      this.tool.cursor ?? (this.hovered?.pin ? "move" : this.hovered?.place ? "pointer" : "");
    this.redraw();
  }

  /** A small menu at a spot. Each action is a pair of words and a function. */
  offer(at, actions) {
    const [title, ...details] = this.scene.describe(at);
    if (!title) return;
    const act = (action) => () => {
      this.closeMenu();
      action();
    };
    const buttons = actions.filter(Boolean).map(([text, action]) => button(text, act(action)));
    fill(
      this.menu,
      h("b", title),
      h("small", details.join(" · ")),
      at.place?.note && h("p", at.place.note),
      buttons,
    );
    this.menu.hidden = false;
    this.menu.style.left = `${clamp(at.screen[0] + 12, 4, this.camera.width - this.menu.offsetWidth - 4)}px`;
    this.menu.style.top = `${clamp(at.screen[1] + 12, 4, this.camera.height - this.menu.offsetHeight - 4)}px`;
    buttons[0]?.focus({ preventScroll: true });
  }

  closeMenu() {
    if (this.menu.contains(document.activeElement)) this.canvas.focus({ preventScroll: true });
    this.menu.hidden = true;
  }

  repaint() {
    this.#backdrop.camera = null;
    this.redraw();
  }

  redraw() {
    this.#frame ||= requestAnimationFrame(() => this.#draw());
  }

  #measure() {
    this.camera.width = this.canvas.clientWidth || 1;
    this.camera.height = this.canvas.clientHeight || 1;
    this.repaint();
  }

  #drawBackdrop() {
    const margin = this.tool.crisp ? 0 : 2 * BACKDROP_MARGIN;
    const camera = Object.assign(new Camera(), this.camera, {
      width: this.camera.width + margin,
      height: this.camera.height + margin,
    });
    const context = prepared(this.#backdrop.canvas, camera);
    if (this.scene.grid) {
      drawGround(context, this.scene, camera, this.tool.crisp);
      drawPaths(context, this.scene, camera);
    } else drawCountry(context, this.scene, camera);
    drawLinks(context, this.scene, camera);
    this.#backdrop.camera = camera;
  }

  #draw() {
    this.#frame = 0;
    if (!this.scene) return;
    if (!this.#backdrop.camera) this.#drawBackdrop();
    const { camera } = this;
    const drawn = this.#backdrop.camera;
    const context = prepared(this.canvas, camera);
    const stretch = camera.scale / drawn.scale;
    context.drawImage(
      this.#backdrop.canvas,
      ...camera.toScreen(drawn.toMap([0, 0])),
      drawn.width * stretch,
      drawn.height * stretch,
    );
    drawOverlay(context, this);
    clearTimeout(this.#settling);
    if (stretch !== 1 || drawn.x !== camera.x || drawn.y !== camera.y) {
      this.#settling = setTimeout(() => this.repaint(), SETTLE_MILLISECONDS);
    }
  }
}

/** A cleared context that draws in CSS pixels, sharp on any screen. */
function prepared(canvas, { width, height }) {
  const ratio = Math.min(devicePixelRatio, 2);
  const size = [Math.round(width * ratio), Math.round(height * ratio)];
  if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
  const context = canvas.getContext("2d");
  context.setTransform(ratio, 0, 0, ratio, 0, 0);
  context.clearRect(0, 0, width, height);
  return context;
}
