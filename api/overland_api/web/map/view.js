// The map on the page. The ground is drawn to a backdrop, which is only slid and stretched while the map moves.

import { button, iconButton } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { ICONS } from "../lib/icons.js";
import { CanvasPen } from "./canvas-pen.js";
import { listen } from "./gestures.js";
import { legend } from "./legend.js";
import { PictureLoader } from "./own-picture.js";
import {
  boxOf,
  Camera,
  clamp,
  distance,
  drawBackdrop,
  drawOverlay,
  INK,
  Room,
  spread,
  trailNear,
} from "./painter.js";

const SETTLE_MILLISECONDS = 120;
const BACKDROP_MARGIN = 200;
const PIN_ROOM = 14;
const KEYS = "Arrow keys move, plus and minus zoom, 0 shows everything, Enter picks what is at the centre.";

export class MapView {
  camera = new Camera();
  scene = null;
  /** The question's `stops` and `barred` areas; the answer's `areas`, `trails`, `chosen`, `pins` and `glow`. */
  layers = {};
  /** What clicks and drags do: see gestures.js. */
  tool = {};
  /** Whether the terrain and the grid show over the GM's own picture. */
  showsTiles = false;
  #backdrop = { canvas: document.createElement("canvas"), camera: null };
  #pictures = new PictureLoader(() => this.repaint());
  /** Where the names stood when the map was last drawn. */
  #room = null;
  #frame = 0;
  #settling = 0;
  #root;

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
    this.tilesButton = iconButton("tiles", "Show the tiles over the picture", () =>
      this.showTiles(!this.showsTiles),
    );
    this.tilesButton.hidden = true;
    this.showTiles(false);
    const controls = h(
      ".map-controls",
      iconButton("plus", "Zoom in", zoom(1.5)),
      iconButton("minus", "Zoom out", zoom(1 / 1.5)),
      iconButton("fit", "Show the whole map", () => this.showAll()),
      this.tilesButton,
    );
    /** What lies over the map, so that no name is written under it. */
    this.furniture = [
      controls,
      h("details.map-key", { ontoggle: () => this.redraw() }, h("summary", "Legend"), this.legend),
    ];
    fill(root, this.canvas, this.readout, this.furniture, this.menu);
    // Until there is a map, nothing here can be pointed at, pressed or typed into.
    this.#root = Object.assign(root, { inert: true });
    listen(this);
    this.#measure();
    new ResizeObserver(() => this.#measure()).observe(this.canvas);
  }

  get pins() {
    return [...(this.layers.pins ?? []), ...(this.layers.stops ?? [])];
  }

  setScene(scene, { refit = false } = {}) {
    this.scene = scene;
    this.#root.inert = false;
    this.camera.bounds = scene.bounds;
    this.camera.closest = scene.grid ? 160 : 900 / scene.spacing;
    this.hovered = null;
    this.#room = null;
    this.tilesButton.hidden = !(scene.picture && scene.grid);
    this.#showLegend();
    if (refit) this.showAll();
    this.repaint();
  }

  /** Clear the layers and the tool, for another use of the map. */
  reset(tool = {}) {
    this.layers = {};
    this.#showLegend();
    this.tool = tool;
    this.closeMenu();
    this.repaint();
  }

  show(layers) {
    Object.assign(this.layers, layers, layers.trails && { trails: spread(layers.trails) });
    if (layers.trails) this.#showLegend();
    this.redraw();
  }

  #showLegend() {
    if (this.scene) fill(this.legend, legend(this.scene, this.layers.trails));
  }

  showTiles(shows) {
    this.showsTiles = shows;
    this.tilesButton.setAttribute("aria-pressed", shows);
    this.repaint();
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
    // On a phone the zoom buttons are wider than the margin, and would hide a pin.
    const [{ offsetLeft, offsetTop, offsetHeight }] = this.furniture;
    const [left, bottom] = [offsetLeft - PIN_ROOM, offsetTop + offsetHeight + PIN_ROOM];
    const isClear = (point) => {
      const [x, y] = camera.toScreen(point);
      return camera.sees([x, y], -20) && (x < left || y > bottom);
    };
    if (points.every(isClear) && camera.scale > scale * 0.6) return;
    camera.moveTo((box[0] + box[2]) / 2, (box[1] + box[3]) / 2, scale);
    if (!points.every(isClear)) camera.fit(box, camera.width - left);
    this.repaint();
  }

  frameTrails() {
    this.frame(this.layers.trails.flatMap(({ line }) => line));
  }

  /** Keep a moving point in sight, without changing the zoom. */
  follow(point) {
    if (!point || this.camera.sees(this.camera.toScreen(point), -40)) return;
    this.camera.moveTo(...point);
    this.repaint();
  }

  /**
   * What is at a point of the screen. `spot` is how a request would name it.
   * A place's name stands for the place, except to a brush or at the start of a drag.
   */
  spotAt(screen, byName = !this.tool.crisp) {
    const { scene, camera } = this;
    const point = camera.toMap(screen);
    const tile = scene.grid?.tileAt(point) ?? null;
    const gap = (thing) => distance(camera.toScreen(thing.point), screen);
    const nearest = (things, reach) =>
      things.filter((thing) => gap(thing) < reach).sort((one, other) => gap(one) - gap(other))[0];
    const onTile = ({ at }) => at && String(at) === String(tile);
    const place =
      (byName && this.#room?.ownerAt(screen)) ||
      (nearest(scene.places, scene.grid ? Math.max(7, camera.scale / 2) : 22) ?? scene.places.find(onTile));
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

  /** As `spotAt`, but on a place's name the tile is the place's too. */
  pickAt(screen) {
    const found = this.spotAt(screen);
    const isOnName = found.place && !this.tool.crisp && found.place === this.#room?.ownerAt(screen);
    return isOnName ? { ...found, tile: found.place.at } : found;
  }

  trailAt(screen) {
    return trailNear(this.layers.trails ?? [], this.scene, this.camera, screen);
  }

  hover(screen) {
    this.hovered = screen && this.pickAt(screen);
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
    this.#pictures.supply(this.scene, camera);
    const crisp = this.tool.crisp || (this.showsTiles && Boolean(this.scene.picture));
    drawBackdrop(CanvasPen.on(this.#backdrop.canvas, camera), this.scene, camera, crisp);
    this.#backdrop.camera = camera;
  }

  #drawOverlay(pen) {
    const { scene, camera, layers } = this;
    this.#room = new Room(camera);
    for (const { offsetLeft: x, offsetTop: y, offsetWidth: width, offsetHeight: height } of this.furniture)
      this.#room.take([x + width / 2, y + height / 2], width, height);
    const areas = [...(layers.areas ?? []), ...(layers.barred ?? [])];
    if (this.hovered?.tile && camera.scale >= 6) {
      const path = new Path2D();
      for (const tile of scene.grid.around(this.hovered.tile, this.tool.radius?.() ?? 0))
        scene.grid.trace(path, ...tile);
      areas.push({ path, fill: "#ffffff40", edge: "#26221d90" });
    }
    const pins = this.pins.map((pin) => ({ ...pin, icon: ICONS[pin.symbol] }));
    drawOverlay(pen, scene, camera, this.#room, { ...layers, areas, pins });
    if (!this.aiming) return;
    const cross = new Path2D(`M${camera.width / 2} ${camera.height / 2}m-16 0h11m10 0h11m-16-16v11m0 10v11`);
    pen.stroke(cross, "#fff", 5);
    pen.stroke(cross, INK, 2);
  }

  #draw() {
    this.#frame = 0;
    if (!this.scene) return;
    if (!this.#backdrop.camera) this.#drawBackdrop();
    const { camera } = this;
    const drawn = this.#backdrop.camera;
    const pen = CanvasPen.on(this.canvas, camera);
    const [left, top, right, bottom] = drawn.box;
    pen.image(this.#backdrop.canvas, [...camera.toScreen([left, top]), ...camera.toScreen([right, bottom])]);
    this.#drawOverlay(pen);
    clearTimeout(this.#settling);
    if (drawn.scale !== camera.scale || drawn.x !== camera.x || drawn.y !== camera.y) {
      this.#settling = setTimeout(() => this.repaint(), SETTLE_MILLISECONDS);
    }
  }
}
