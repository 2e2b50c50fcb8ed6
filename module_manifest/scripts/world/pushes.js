/** Moves a thrown or shoved token, once, with those who follow it. */
import { planDrags } from "./followers.js";
import { ownChange } from "./ids.js";
import { centreOf, displace, farthestTowards, isSamePoint, positionOf, snapped } from "./positions.js";

const PUSHES_KEPT = 20;

/** @typedef {import("./positions.js").Point} Point */

/** @param {TokenDocument} token */
function pushesOf(token) {
  return token.getFlag("tussle", "pushes") ?? [];
}

/**
 * @param {TokenDocument} token
 * @param {Tussle.Push[]} pushes
 */
function storePushes(token, pushes) {
  return token.update({ flags: { tussle: { pushes: pushes.slice(-PUSHES_KEPT) } } }, ownChange());
}

/**
 * @param {Scene} scene
 * @param {TokenDocument} token
 * @param {TokenDocument} thrower
 * @param {string} id The action's id.
 * @param {number} feet
 * @param {import("./followers.js").Follower[]} fighters As the action has left them.
 */
export async function push(scene, token, thrower, id, feet, fighters) {
  if (hasPush(token, id)) return;
  const from = positionOf(token);
  const to = { ...from, ...farthestTowards(token, from, landing(scene, token, thrower, feet)) };
  for (const move of [{ token, to }, ...planDrags(token, [from, to], fighters)]) {
    if (!hasPush(move.token, id)) await moveOnce(move.token, id, { x: move.to.x, y: move.to.y });
  }
}

/**
 * @param {TokenDocument} token
 * @param {string} id
 */
function hasPush(token, id) {
  return pushesOf(token).some((push) => push.id === id);
}

/**
 * The move is recorded before it is made, so that a reload cannot repeat it, and corrected if something stops it short.
 * @param {TokenDocument} token
 * @param {string} id
 * @param {Point} to
 */
async function moveOnce(token, id, to) {
  const earlier = pushesOf(token);
  const from = cornerOf(token);
  await storePushes(token, [...earlier, { id, from, to }]);
  if (!isSamePoint(from, to)) await displace(token, to);
  if (!isSamePoint(cornerOf(token), to)) await storePushes(token, [...earlier, { id, from, to: cornerOf(token) }]);
}

/** @param {TokenDocument} token */
function cornerOf(token) {
  const { x, y } = positionOf(token);
  return { x, y };
}

/**
 * Moves a thrown token back, unless it has moved since it landed.
 * @param {TokenDocument} token
 * @param {string} id
 */
export async function undoPush(token, id) {
  const push = pushesOf(token).find((push) => push.id === id);
  if (!push) return;
  if (isSamePoint(cornerOf(token), push.to) && !isSamePoint(push.from, push.to)) await displace(token, push.from);
  const others = pushesOf(token).filter((other) => other.id !== id);
  await storePushes(token, others);
}

/**
 * The space that lies that far straight away from the thrower.
 * @param {Scene} scene
 * @param {TokenDocument} token
 * @param {TokenDocument} thrower
 * @param {number} feet
 */
function landing(scene, token, thrower, feet) {
  const start = positionOf(token);
  const [near, far] = [centreOf(thrower, positionOf(thrower)), centreOf(token, start)];
  const angle = Math.atan2(far.y - near.y, far.x - near.x);
  const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
  const stride = scene.grid.size / (scene.grid.isSquare ? Math.max(Math.abs(dx), Math.abs(dy)) : 1);
  const reach = (stride * feet) / (scene.grid.distance * feetPerUnit(scene.grid.units));
  return snapped(token, { x: start.x + dx * reach, y: start.y + dy * reach });
}

/**
 * Metric tables count 1.5 m as 5 feet.
 * @param {string} units
 */
function feetPerUnit(units) {
  if (/^(m\.?|m[eè]t\w+)$/i.test(units.trim())) return 10 / 3;
  return /^(yd|yard)/i.test(units.trim()) ? 3 : 1;
}
