// The painter belongs to the library, which prints maps with it. The server has it at the path that it has in
// the source tree, so these imports hold both there and in a browser, where no path climbs above the root.

export * from "../../../../planner/overland/present/drawing/painter/camera.js";
export * from "../../../../planner/overland/present/drawing/painter/drawn-map.js";
export * from "../../../../planner/overland/present/drawing/painter/geometry.js";
export * from "../../../../planner/overland/present/drawing/painter/ink.js";
export * from "../../../../planner/overland/present/drawing/painter/keys.js";
export * from "../../../../planner/overland/present/drawing/painter/layers.js";
export * from "../../../../planner/overland/present/drawing/painter/outlines.js";
export * from "../../../../planner/overland/present/drawing/painter/room.js";
export * from "../../../../planner/overland/present/drawing/painter/trails.js";
export * from "../../../../planner/overland/present/drawing/painter/transport.js";
