// A plan's routes, as the painter takes them.

import { routeLook, styleOf } from "./painter.js";

/** The line of some steps, and its stages. A trip that names no transport, and never changes it, is plain. */
export function stagedLine(scene, { start, steps }, isNamed) {
  const stages = (steps ?? []).flatMap(({ transport }, index) =>
    transport === steps[index - 1]?.transport
      ? []
      : {
          transport,
          style: styleOf(scene, transport) ?? "foot",
          first: Math.max(0, scene.lineOf(start, steps.slice(0, index)).length - 1),
        },
  );
  return { line: scene.lineOf(start, steps ?? []), stages: isNamed || stages.length > 1 ? stages : [] };
}

/** What the map needs to draw a route: its line, and its camps and refuels. */
export function trailOf(scene, route, index) {
  const days = route.itinerary ?? [];
  const marks = days.flatMap(({ entries }) =>
    entries.filter(({ kind }) => kind === "camp" || kind === "refuel"),
  );
  return {
    ...routeLook(index),
    id: route.id,
    ...stagedLine(scene, route, route.stages.length > 0),
    marks: marks.map(({ kind, at }) => ({ symbol: kind, point: scene.pointOf(at) })),
  };
}

export function showRoutes(view, routes, chosen, choose, isDrawn = () => true) {
  const trail = (route, index) => ({
    ...trailOf(view.scene, route, index),
    pick: choose && (() => choose(route)),
  });
  const trails = routes.flatMap((route, index) => (isDrawn(route, chosen) ? [trail(route, index)] : []));
  view.show({ trails, chosen: chosen?.id, glow: null });
}
