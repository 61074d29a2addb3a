// Routes on the map. Where they share ground they run side by side, like lines on a metro map.

import { along, between, distance, distanceToLine, eased, lengthOf, traceLine } from "./geometry.js";
import { arrowhead, badge, routeLook, stroke } from "./ink.js";

const LANE = 6;

/** What the map needs to draw a route: its line, and its camps and refuels. */
export function trailOf(scene, route, index) {
  const days = route.itinerary ?? [];
  const marks = days.flatMap(({ entries }) =>
    entries.filter(({ kind }) => kind === "camp" || kind === "refuel"),
  );
  return {
    ...routeLook(index),
    id: route.id,
    line: scene.lineOf(route.start, route.steps ?? []),
    marks: marks.map(({ kind, at }) => ({ symbol: kind, point: scene.pointOf(at) })),
  };
}

export function showRoutes(view, routes, chosen, choose) {
  const trail = (route, index) => ({
    ...trailOf(view.scene, route, index),
    pick: choose && (() => choose(route)),
  });
  view.show({ trails: routes.map(trail), chosen: chosen?.id, glow: null });
}

function edgeOf(from, to) {
  const forward = from[0] < to[0] || (from[0] === to[0] && from[1] < to[1]);
  const ends = forward ? [...from, ...to] : [...to, ...from];
  return { key: ends.map((value) => value.toPrecision(7)).join(), forward };
}

/** For each trail, how far each of its points is pushed aside, in lanes. */
export function spread(trails) {
  const sharing = new Map();
  const edges = trails.map(({ line }, number) =>
    line.slice(1).map((to, index) => {
      const edge = edgeOf(line[index], to);
      if (!sharing.has(edge.key)) sharing.set(edge.key, { users: [], forward: edge.forward });
      const shared = sharing.get(edge.key);
      if (!shared.users.includes(number)) shared.users.push(number);
      return { users: shared.users, sign: edge.forward === shared.forward ? 1 : -1, from: line[index], to };
    }),
  );
  return trails.map((trail, number) => {
    const pushes = edges[number].map(({ users, sign, from, to }) => {
      const lane = (sign * (users.indexOf(number) - (users.length - 1) / 2)) / (distance(from, to) || 1);
      return [(from[1] - to[1]) * lane, (to[0] - from[0]) * lane];
    });
    const mean = (_, index) => {
      const [before, after] = [pushes[index - 1] ?? pushes[index], pushes[index] ?? pushes[index - 1]];
      return before ? [(before[0] + after[0]) / 2, (before[1] + after[1]) / 2] : [0, 0];
    };
    const others = trails
      .toSpliced(number, 1)
      .map(({ line }) => line)
      .filter((line) => line.length);
    return {
      ...trail,
      pushes: trail.line.map(mean),
      shares: trail.line.length > 1 ? letterShares(trail.line, others) : [],
    };
  });
}

/** Rounding a corner between two long links would take the route far from the place where they meet. */
function withTightCorners(line, reach) {
  return line.flatMap((point, index) => {
    const share = index ? reach / distance(line[index - 1], point) : 1;
    return share > 0.4
      ? [point]
      : [between(line[index - 1], point, share), between(point, line[index - 1], share), point];
  });
}

function onScreen({ line, pushes }, scene, camera) {
  const pushed = line.map((point, index) =>
    camera.toScreen(point).map((value, axis) => value + pushes[index][axis] * LANE),
  );
  const pinned = withTightCorners(pushed, scene.grid ? Math.max(3 * LANE, camera.scale) : 2 * LANE);
  if (!scene.grid?.square) return pinned;
  return camera.scale < 10 ? eased(eased(pinned)) : eased(pinned);
}

export function trailNear(trails, scene, camera, point) {
  const gaps = trails.map((trail) =>
    trail.line.length ? distanceToLine(point, onScreen(trail, scene, camera)) : Infinity,
  );
  const least = Math.min(...gaps);
  return least < 9 ? trails[gaps.indexOf(least)] : null;
}

function drawLine(context, camera, trail, line, strong) {
  const path = traceLine(new Path2D(), line);
  stroke(context, path, strong ? "#fff" : "#ffffffb0", strong ? 9.5 : 5);
  stroke(context, path, `${trail.colour}40`, strong ? 5.5 : 2.6);
  stroke(context, path, trail.colour, strong ? 5.5 : 2.6, trail.dash);
  const arrows = Math.min(200, Math.ceil(lengthOf(line) / (strong ? 110 : 220)));
  for (let index = 0; index < arrows; index++) {
    const { point, angle } = along(line, (index + 0.6) / arrows);
    if (camera.sees(point, 10)) arrowhead(context, point, angle, strong ? 8 : 6, trail.colour);
  }
}

/** Shares of a line's length at which its letter could go: first those where it is farthest from the others. */
function letterShares(line, others) {
  const enough = lengthOf(line) / 15;
  const apart = (share) =>
    Math.min(enough, ...others.map((other) => distanceToLine(along(line, share).point, other)));
  const shares = Array.from({ length: 15 }, (_, index) => 0.5 + (index % 2 ? -1 : 1) * index * 0.028);
  return shares
    .map((share) => [share, apart(share)])
    .sort((one, other) => other[1] - one[1])
    .map(([share]) => share);
}

/** Draws the lines, and returns a function that draws what lies above the places. */
export function drawTrails(context, scene, camera, room, trails, chosen) {
  const isStrong = (trail) => trail.id === chosen || trails.length === 1;
  const ordered = trails
    .filter(({ line }) => line.length)
    .sort((one, other) => isStrong(one) - isStrong(other));
  const lines = ordered.map((trail) => onScreen(trail, scene, camera));
  for (const [index, trail] of ordered.entries())
    drawLine(context, camera, trail, lines[index], isStrong(trail));
  for (const line of lines) room.cross(line);
  return () => {
    for (const trail of ordered.filter(isStrong)) {
      for (const { symbol, point } of trail.marks) {
        const spot = camera.toScreen(point);
        if (!camera.sees(spot, 10) || !room.isFree(spot, 1)) spot[1] -= symbol === "camp" ? 14 : -14;
        badge(context, spot, { colour: trail.colour, symbol, radius: 9, hollow: true });
        room.take(spot, 18);
      }
    }
    for (const [index, trail] of ordered.entries()) {
      if (!trail.letter || !trail.shares.length) continue;
      const spotAt = (share) => along(lines[index], share).point;
      const fits = (share) => camera.sees(spotAt(share), -12) && room.isFree(spotAt(share), 22);
      const spot = spotAt(trail.shares.find(fits) ?? 0.5);
      badge(context, spot, { colour: trail.colour, text: trail.letter, radius: 11 });
      room.take(spot, 24);
    }
  };
}
