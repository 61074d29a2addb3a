// The little mountains, trees and reeds that tell terrains apart without their colour.

// On a field from -10 to 10: a lit shape, a shaded shape and lines.
const SHAPES = {
  peak: { lit: "M-9 6L-1-8L9 6z", shade: "M-1-8L9 6H2L0 1L1-2z", lines: "M-9 6L-1-8L9 6" },
  hill: { shade: "M0-3Q4-3 8 4H3Q3 0 0-3z", lines: "M-8 4Q0-10 8 4" },
  tree: { shade: "M0-8L4-1H2L6 5H-6L-2-1H-4z", lines: "M0 5V8" },
  reeds: { lines: "M-7 5H7M0 4V-5M-2 4L-5-2M2 4L5-2" },
  wave: { lines: "M-8 0q2 3 4 0t4 0t4 0t4 0" },
  block: { shade: "M-7 6V-1H-3V6zM-2 6V-7H3V6zM4 6V1H8V6z" },
  dune: { lines: "M-6 1q3-2 6 0M1 4q2-1.5 5 0" },
  cross: { lines: "M-7 1L1-7M-5 5L5-5M-1 7L7-1" },
};
const SPARSE = { dune: 0.3, wave: 0.5 };

export function drawSymbol(pen, symbol, point, size) {
  const draw = (own, pixel) => {
    const { lit, shade, lines } = SHAPES[symbol];
    if (lit) own.fill(new Path2D(lit), "#ffffff55");
    if (shade) own.fill(new Path2D(shade), symbol === "tree" ? "#1d47206b" : "#2b1d0f45");
    const colour = symbol === "wave" ? "#ffffffaa" : symbol === "dune" ? "#6b4e1f55" : "#2b1d0f80";
    if (lines) own.stroke(new Path2D(lines), colour, Math.max(0.8, pixel));
  };
  pen.stamp(symbol, draw, point, size);
}

/** From 0 to 1, always the same for one tile, so that symbols do not jump as the map moves. */
function scatter(x, y, salt) {
  const wave = Math.sin(x * 127.1 + y * 311.7 + salt * 74.7) * 43758.5453;
  return wave - Math.floor(wave);
}

export function drawSymbols(pen, scene, camera) {
  const { grid } = scene;
  const stride = Math.ceil((camera.scale < 6 ? 18 : 12) / camera.scale);
  const size = Math.min(
    Math.max(46, camera.scale * 0.4),
    camera.scale * stride * (grid.square ? 0.92 : 0.56),
  );
  const [x0, y0, x1, y1] = grid.within(camera.box);
  for (let y = y0 - (y0 % stride); y <= y1; y += stride) {
    const stagger = (y / stride) % 2 ? Math.floor(stride / 2) : 0;
    for (let x = x0 - (x0 % stride) + stagger; x <= x1; x += stride) {
      const { symbol } = scene.terrains[scene.terrain[grid.index(x, y)]];
      if (!symbol || (grid.square && scatter(x, y, 0) > (SPARSE[symbol] ?? 1))) continue;
      const [cx, cy] = grid.centre(x, y);
      const stray = (salt) => (grid.square ? (scatter(x, y, salt) - 0.5) * 0.35 : 0);
      drawSymbol(pen, symbol, camera.toScreen([cx + stray(1), cy + stray(2)]), size);
    }
  }
}
