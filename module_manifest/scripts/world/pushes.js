/** Moves a thrown token, once. It works from the scene's documents, since the referee may be looking at another. */
import { ownChange } from "./ids.js";

const PUSHES_KEPT = 20;

/** @typedef {{x: number, y: number}} Point */

/** @param {TokenDocument} token */
function pushesOf(token) {
  return token.getFlag("tussle", "pushes") ?? [];
}

/**
 * The stored position: while a token is animated, its own x and y are somewhere on the way.
 * @param {TokenDocument} token
 * @returns {Point}
 */
function cornerOf(token) {
  return { x: token._source.x, y: token._source.y };
}

/**
 * @param {TokenDocument} token
 * @param {Point} corner
 */
function centreOf(token, corner) {
  const { width, height } = token.getSize();
  return { x: corner.x + width / 2, y: corner.y + height / 2 };
}

/**
 * @param {Scene} scene
 * @param {TokenDocument} token
 * @param {TokenDocument} thrower
 * @param {string} id The action's id.
 * @param {number} feet
 */
export async function push(scene, token, thrower, id, feet) {
  if (pushesOf(token).some((push) => push.id === id)) return;
  const from = cornerOf(token);
  let to = from;
  for (const corner of path(scene, token, thrower, feet)) {
    if (isBlocked(scene, centreOf(token, to), centreOf(token, corner))) break;
    to = corner;
  }
  const pushes = [...pushesOf(token), { id, from, to }].slice(-PUSHES_KEPT);
  await token.update({ ...to, flags: { tussle: { pushes } } }, ownChange());
}

/**
 * Moves a thrown token back, unless it has moved since it landed.
 * @param {TokenDocument} token
 * @param {string} id
 */
export async function undoPush(token, id) {
  const push = pushesOf(token).find((push) => push.id === id);
  if (!push) return;
  const { x, y } = cornerOf(token);
  const back = x === push.to.x && y === push.to.y ? push.from : {};
  const pushes = pushesOf(token).filter((other) => other !== push);
  await token.update({ ...back, flags: { tussle: { pushes } } }, ownChange());
}

/**
 * The corners of each space on the way, straight away from the thrower.
 * @param {Scene} scene
 * @param {TokenDocument} token
 * @param {TokenDocument} thrower
 * @param {number} feet
 */
function path(scene, token, thrower, feet) {
  const start = cornerOf(token);
  const [near, far] = [centreOf(thrower, cornerOf(thrower)), centreOf(token, start)];
  const angle = Math.atan2(far.y - near.y, far.x - near.x);
  const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
  const stride = scene.grid.size / (scene.grid.isSquare ? Math.max(Math.abs(dx), Math.abs(dy)) : 1);
  const spaces = feet / (scene.grid.distance * feetPerUnit(scene.grid.units));
  return Array.from({ length: Math.ceil(spaces) }, (_, step) => {
    const reach = Math.min(step + 1, spaces) * stride;
    const { x, y } = token.getSnappedPosition({ x: start.x + dx * reach, y: start.y + dy * reach });
    return { x: Math.round(x), y: Math.round(y) };
  });
}

/**
 * Metric tables count 1.5 m as 5 feet.
 * @param {string} units
 */
function feetPerUnit(units) {
  if (/^(m\.?|m[eè]t\w+)$/i.test(units.trim())) return 10 / 3;
  return /^(yd|yard)/i.test(units.trim()) ? 3 : 1;
}

/**
 * @param {Scene} scene
 * @param {Point} from
 * @param {Point} to
 */
function isBlocked(scene, from, to) {
  const { width, height } = scene.dimensions;
  if (to.x < 0 || to.y < 0 || to.x > width || to.y > height) return true;
  return scene.walls.some((wall) => {
    if (!wall.move || (wall.door && wall.ds === CONST.WALL_DOOR_STATES.OPEN)) return false;
    const [x0, y0, x1, y1] = wall.c;
    return foundry.utils.lineSegmentIntersects(from, to, { x: x0, y: y0 }, { x: x1, y: y1 });
  });
}
