/** Which tokens go along with one that moves, and where they end up. The rules say who follows whom. */
import { idOf, tokenOf } from "./ids.js";
import { farthestTowards, isSamePoint, positionOf } from "./positions.js";

/** @typedef {import("./positions.js").Position} Position */
/** @typedef {Position & {throughWalls?: boolean}} Step */
/** @typedef {{id: string, follows?: string | null}} Follower */
/** @typedef {{token: TokenDocument, to: Position, stopped: boolean}} Drag */

/**
 * @param {TokenDocument} leader
 * @param {Follower[]} fighters
 * @returns {TokenDocument[]}
 */
export function followersOf(leader, fighters) {
  const scene = leader.parent;
  if (!scene || !game.settings.get("tussle", "drag") || tokenOf(scene, idOf(leader)) !== leader) return [];
  const tokens = fighters.flatMap(({ id, follows }) => (follows === idOf(leader) && tokenOf(scene, id)) || []);
  return tokens.filter((token) => !isMovedByRideable(token) && !rideableFlags(token).RidersFlag?.includes(leader.id));
}

/**
 * Whether the Rideable module has this token riding, grappled by or following another.
 * @param {TokenDocument} token
 */
export function isMovedByRideable(token) {
  const { RidingFlag, followedTokenFlag } = rideableFlags(token);
  return Boolean(RidingFlag || followedTokenFlag);
}

/**
 * @param {TokenDocument} token
 * @returns {{RidingFlag?: boolean, RidersFlag?: (string | null)[], followedTokenFlag?: string}}
 */
function rideableFlags(token) {
  return (game.modules.get("Rideable")?.active && foundry.utils.getProperty(token, "flags.Rideable")) || {};
}

/**
 * Each follower takes the same steps as their leader, and so keeps their place, until a wall stops them. Their own
 * followers go as far as they do.
 * @param {TokenDocument} leader
 * @param {Step[]} path The leader's, from where they started.
 * @param {Follower[]} fighters
 * @param {(token: TokenDocument) => Position} [startOf]
 * @returns {Drag[]}
 */
export function planDrags(leader, path, fighters, startOf = positionOf) {
  const others = fighters.filter(({ id }) => id !== idOf(leader));
  return followersOf(leader, others).flatMap((token) => {
    const { steps, stopped } = follow(token, startOf(token), path);
    const { throughWalls: _, ...to } = steps[steps.length - 1];
    return [{ token, to, stopped }, ...planDrags(token, steps, others, startOf)];
  });
}

/**
 * @param {TokenDocument} token
 * @param {Position} start
 * @param {Step[]} path
 */
function follow(token, start, [origin, ...path]) {
  /** @type {Step[]} */
  const steps = [start];
  for (const { x, y, elevation, ...rest } of path) {
    const last = steps[steps.length - 1];
    const corner = { x: start.x + x - origin.x, y: start.y + y - origin.y };
    const reached = rest.throughWalls ? corner : farthestTowards(token, last, corner);
    if (!isSamePoint(reached, corner)) return { steps: [...steps, { ...last, ...reached }], stopped: true };
    steps.push({ ...rest, ...corner, elevation: start.elevation + elevation - origin.elevation });
  }
  return { steps, stopped: false };
}
