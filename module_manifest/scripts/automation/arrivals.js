/** Notices that a linked character has gone to another scene. Merely looking at a scene moves nobody. */
import { enqueue } from "../referee/job-queue.js";
import { bringIn } from "../referee/travel.js";
import { fighterIn, holdsElsewhere, storedFight } from "../world/fight.js";
import { idOf, isOwnChange } from "../world/ids.js";
import { conditionsOf } from "../world/sheets.js";
import { statusOf } from "../world/statuses.js";
import { whenInCharge } from "./in-charge.js";

export function watchArrivals() {
  Hooks.on("createToken", (token) => onArrival(token.parent, [token]));
  Hooks.on("updateToken", (token, changes, options) => {
    if (("x" in changes || "y" in changes) && !isOwnChange(options)) onArrival(token.parent, [token]);
  });
  Hooks.on("updateScene", (scene, changes) => void (changes.active && onArrival(scene, scene.tokens.contents)));
}

/**
 * @param {Scene | null} scene
 * @param {TokenDocument[]} tokens
 */
function onArrival(scene, tokens) {
  if (!scene || !game.settings.get("tussle", "letGo") || storedFight(scene)?.paused) return;
  const ids = [...new Set(tokens.filter((token) => bringsSomething(scene, token)).map(idOf))];
  if (ids.length) whenInCharge(() => enqueue(() => bringIn(scene, ids, game.user)));
}

/**
 * Whether the token's character is in a hold on another scene, or got a condition there.
 * @param {Scene} scene
 * @param {TokenDocument} token
 */
function bringsSomething(scene, token) {
  if (!token.actorLink || !token.actor) return false;
  const id = idOf(token);
  const known = fighterIn(storedFight(scene), id)?.statuses ?? [];
  const isTussles = (/** @type {string} */ status) => token.actor?.effects.some((each) => statusOf(each) === status);
  const conditions = conditionsOf(id, token.actor).filter(isTussles);
  return holdsElsewhere(scene, id).length > 0 || conditions.some((status) => !known.includes(status));
}
