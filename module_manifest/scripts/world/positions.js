/** Where a token is and can go. This works from the scene's documents, since the referee may be looking at another. */
import { ownChange } from "./ids.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {elevation: number, level?: string}} Position Only v14 has levels. */

/**
 * The stored position: while a token is animated, its own x and y are somewhere on the way.
 * @param {TokenDocument} token
 */
export function positionOf(token) {
  return positionIn(token._source);
}

/**
 * @param {Position} data A token's or a waypoint's.
 * @returns {Position}
 */
export function positionIn({ x, y, elevation, level }) {
  return level ? { x, y, elevation, level } : { x, y, elevation };
}

/**
 * @param {Point} one
 * @param {Point} other
 */
export function isSamePoint(one, other) {
  return one.x === other.x && one.y === other.y;
}

/**
 * @param {Position} one
 * @param {Position} other
 */
export function isSamePosition(one, other) {
  return isSamePoint(one, other) && one.elevation === other.elevation && one.level === other.level;
}

/**
 * @param {TokenDocument} token
 * @param {Point} corner
 */
export function centreOf(token, corner) {
  const { width, height } = token.getSize();
  return { x: corner.x + width / 2, y: corner.y + height / 2 };
}

/**
 * The last space on a straight line that a token reaches before a wall or the scene's edge.
 * @param {TokenDocument} token
 * @param {Position} from
 * @param {Point} to
 * @returns {Point}
 */
export function farthestTowards(token, from, to) {
  const scene = token.parent;
  const meets = (/** @type {Point} */ corner) =>
    !scene || isBlocked(scene, centreOf(token, from), centreOf(token, corner), from.level);
  if (!meets(to)) return { x: to.x, y: to.y };
  const steps = Math.ceil(Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y)) / (scene?.grid.size ?? 1));
  for (let step = steps - 1; step > 0; step--) {
    const share = step / steps;
    const corner = snapped(token, { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
    if (!meets(corner)) return corner;
  }
  return { x: from.x, y: from.y };
}

/**
 * @param {TokenDocument} token
 * @param {Point} corner
 */
export function snapped(token, corner) {
  const { x, y } = token.getSnappedPosition(corner);
  return { x: Math.round(x), y: Math.round(y) };
}

/**
 * @param {Scene} scene
 * @param {Point} from
 * @param {Point} to
 * @param {string | undefined} level
 */
function isBlocked(scene, from, to, level) {
  const { width, height } = scene.dimensions;
  if (to.x < 0 || to.y < 0 || to.x > width || to.y > height) return true;
  return scene.walls.some((wall) => isSolid(wall, level) && isCrossed(wall, from, to));
}

/**
 * A wall that names no levels is on all of them.
 * @param {WallDocument & {levels?: Set<string>}} wall
 * @param {string | undefined} level
 */
function isSolid({ move, door, ds, levels }, level) {
  if (!move || (door && ds === CONST.WALL_DOOR_STATES.OPEN)) return false;
  return !level || !levels?.size || levels.has(level);
}

/**
 * A one-way wall stops only what strikes the side that it names.
 * @param {WallDocument} wall
 * @param {Point} from
 * @param {Point} to
 */
function isCrossed({ c, dir }, from, to) {
  const a = { x: c[0], y: c[1] };
  const b = { x: c[2], y: c[3] };
  const side = foundry.utils.orient2dFast(a, b, from) > 0 ? CONST.WALL_DIRECTIONS.LEFT : CONST.WALL_DIRECTIONS.RIGHT;
  return (!dir || dir === side) && foundry.utils.lineSegmentIntersects(from, to, a, b);
}

/**
 * Puts a token somewhere at no cost to its movement. Updating x and y would be a walk, which Foundry measures and a
 * game system may stop: dnd5e does so at a foe, unless told to ignore tokens.
 * @param {TokenDocument} token
 * @param {Point | Position} place
 */
export function displace(token, place) {
  const constrainOptions = { ignoreWalls: true, ignoreCost: true, ignoreTokens: true };
  return token.move({ ...place, action: "displace" }, { constrainOptions, autoRotate: false, ...ownChange() });
}
