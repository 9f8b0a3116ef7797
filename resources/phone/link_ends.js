// Works out where a link between two areas of the map is drawn.

/** @import { Area, Box, Point } from "./parts.js" */

/** @param {Box} box @returns {Point} */
export const middle = ([x, y, width, height]) => [x + width / 2, y + height / 2];

/** Gives the point on an area's walls that is nearest to another point. @type {(area: Area, to: Point) => Point} */
function nearestWall({ rings }, [x, y]) {
  const points = rings.flatMap((ring) =>
    ring.map(([left, top], n) => {
      const next = ring[(n + 1) % ring.length];
      const [across, down] = [next[0] - left, next[1] - top];
      const along = ((x - left) * across + (y - top) * down) / (across ** 2 + down ** 2 || 1);
      const share = Math.min(1, Math.max(0, along));
      return /** @type {Point} */ ([left + share * across, top + share * down]);
    }),
  );
  const distance = (/** @type {Point} */ point) => Math.hypot(point[0] - x, point[1] - y);
  return points.reduce((nearest, point) => (distance(point) < distance(nearest) ? point : nearest));
}

/**
 * Gives a link's line, the spot of its door, and its heading in degrees. It goes straight across where two areas face.
 * @param {Area} a
 * @param {Area} b
 * @param {Point | null} at the link's own spot, if it has one
 */
export function linkEnds(a, b, at) {
  let [from, to] = [middle(a.box), middle(b.box)];
  const low = [0, 1].map((axis) => Math.max(a.box[axis], b.box[axis]));
  const high = [0, 1].map((axis) => Math.min(a.box[axis] + a.box[axis + 2], b.box[axis] + b.box[axis + 2]));
  const facing = [0, 1].filter((axis) => high[axis] - low[axis] > 0.5);
  /** @type {Point} */
  let gap = [(low[0] + high[0]) / 2, (low[1] + high[1]) / 2];
  if (facing.length === 2 && !at) {
    // The boxes overlap, so only the walls tell where the areas face.
    const [small, large] = a.box[2] * a.box[3] < b.box[2] * b.box[3] ? [a, b] : [b, a];
    const inner = middle(small.box);
    const start = nearestWall(large, inner);
    const end = nearestWall(small, start);
    gap = [(start[0] + end[0]) / 2, (start[1] + end[1]) / 2];
    [from, to] = small === a ? [inner, start] : [start, inner];
  } else for (const axis of facing) from[axis] = to[axis] = gap[axis];
  return { from, to, at: at ?? gap, heading: (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI };
}
