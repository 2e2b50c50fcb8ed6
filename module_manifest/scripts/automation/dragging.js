/** Takes tokens along with the one that they follow. It needs only the scene's summary, and so works in an outage too. */
import { reporting } from "../refusal.js";
import { t, warn } from "../text.js";
import { fighterIn, publicFight } from "../world/fight.js";
import { followersOf, planDrags } from "../world/followers.js";
import { idOf, isOwnChange } from "../world/ids.js";
import { displace, isSamePosition, positionIn, positionOf } from "../world/positions.js";
import { iconsTakenOff } from "../world/sheets.js";
import { HOLDS } from "../world/statuses.js";

/**
 * Where each follower will be once this tab's moves have arrived. A held-down key moves a leader faster than that.
 * @type {Map<TokenDocument, import("../world/positions.js").Position>}
 */
const heading = new Map();

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

export function watchDragging() {
  Hooks.on("moveToken", (token, movement, operation, user) => {
    // A referee's Ctrl+Z has taken back the followers' own moves first.
    const undoneAlready = movement.method === "undo" && user === game.users.activeGM;
    if (!isOwnChange(operation) && !undoneAlready) dragFollowers(token, movement, user);
  });
}

/**
 * Leaves out anyone whose icon has been taken off, which frees them before the rules have heard of it.
 * @param {TokenDocument} token
 */
function fightersAround({ parent: scene }) {
  if (!scene) return [];
  return publicFight(scene)?.fighters.filter((fighter) => !iconsTakenOff(scene, fighter).some(isHold)) ?? [];
}

/** @param {string} status */
function isHold(status) {
  return HOLDS.includes(status);
}

/**
 * Whether a token is selected together with its leader, whose move will take it along.
 * @param {TokenDocument} token
 */
export function isSelectedWithLeader(token) {
  const selected = canvas.tokens?.controlled.map(({ document }) => document) ?? [];
  return selected.includes(token) && selected.some((each) => followersOf(each, fightersAround(token)).includes(token));
}

/**
 * The active referee's browser moves the followers, since a player seldom owns them. With no referee online, whoever
 * moved takes along the tokens that they own.
 * @param {TokenDocument} leader
 * @param {TokenDocument.MovementOperation} movement
 * @param {User} user
 */
function dragFollowers(leader, movement, user) {
  const isMine = (game.users.activeGM ?? user).isSelf;
  if (!isMine && !user.isSelf) return;
  const startOf = (/** @type {TokenDocument} */ token) => heading.get(token) ?? positionOf(token);
  for (const { token, to, stopped } of planDrags(leader, pathOf(movement), fightersAround(leader), startOf)) {
    const name = game.user.isGM
      ? token.name
      : fighterIn(leader.parent && publicFight(leader.parent), idOf(token))?.name;
    if (isMine && !token.isOwner) warn(t("Movement.no_referee", { name }));
    else if (stopped && user.isSelf) warn(t("Movement.left_behind", { name }));
    if (isMine && token.isOwner) moveInTurn(token, to);
  }
}

/**
 * A teleport, or a referee's unconstrained move, takes the followers through walls too.
 * @param {TokenDocument.MovementOperation} movement
 */
function pathOf({ origin, passed, constrainOptions }) {
  const steps = passed.waypoints.map((waypoint) => {
    const throughWalls = constrainOptions?.ignoreWalls || !CONFIG.Token.movement.actions[waypoint.action]?.walls;
    return { ...positionIn(waypoint), throughWalls };
  });
  return [positionIn(origin), ...steps];
}

/**
 * The place is absolute, so a referee's second tab that does the same moves nobody twice.
 * @param {TokenDocument} token
 * @param {import("../world/positions.js").Position} to
 */
function moveInTurn(token, to) {
  heading.set(token, to);
  queue = queue.then(async () => {
    if (heading.get(token) !== to) return;
    if (!isSamePosition(positionOf(token), to)) await reporting(() => displace(token, to));
    if (heading.get(token) === to) heading.delete(token);
  });
}
