/** Stops a token that cannot move, and says why. A referee is asked whether to move it anyway. */
import { reporting } from "../refusal.js";
import { t, warn } from "../text.js";
import { confirm } from "../ui/questions.js";
import { isMovedByRideable } from "../world/followers.js";
import { isOwnChange } from "../world/ids.js";
import { positionIn } from "../world/positions.js";
import { whyStuck } from "../world/sheets.js";
import { isSelectedWithLeader } from "./dragging.js";

/** Long enough to gather the tokens of one drag into one question. */
const BATCH_DELAY = 100;

/** @type {Map<TokenDocument, {reason: string, movement: TokenDocument.MovementOperation}>} */
const stopped = new Map();

export function watchMovement() {
  Hooks.on("preMoveToken", (token, movement, operation) => {
    if (isOwnChange(operation) || !changesPosition(movement)) return true;
    if (isByHand(movement) && isSelectedWithLeader(token)) return false;
    if (!isByHand(movement) && isMovedByRideable(token)) return true;
    const reason = isRestricted(movement) && whyStuck(token);
    if (!reason) return true;
    if (game.user.isGM) {
      if (!stopped.size) setTimeout(() => reporting(offerOverride), BATCH_DELAY);
      stopped.set(token, { reason, movement });
    } else warn(reason);
    return false;
  });
}

/**
 * Foundry also reports a change of size or elevation as a movement.
 * @param {TokenDocument.MovementOperation} movement
 */
function changesPosition({ origin, destination }) {
  return origin.x !== destination.x || origin.y !== destination.y;
}

/** @param {TokenDocument.MovementOperation} movement */
function isByHand({ method }) {
  return ["dragging", "keyboard"].includes(method);
}

/** @param {TokenDocument.MovementOperation} movement */
function isRestricted(movement) {
  const whom = game.settings.get("tussle", "movement");
  if (!game.user.isGM) return whom !== "off";
  return whom === "everyone" && isByHand(movement);
}

async function offerOverride() {
  const reasons = [...stopped.values()].map(({ reason }) => reason);
  const yes = await confirm(t("Movement.title"), reasons, t("Movement.anyway"));
  const moves = [...stopped];
  stopped.clear();
  if (yes) await Promise.all(moves.map(([token, { movement }]) => token.move(waypointsOf(movement))));
}

/** @param {TokenDocument.MovementOperation} movement */
function waypointsOf({ passed, pending }) {
  const waypoints = [...passed.waypoints, ...pending.waypoints].filter((waypoint) => !waypoint.intermediate);
  return waypoints.map((waypoint) => ({ ...positionIn(waypoint), action: waypoint.action }));
}
