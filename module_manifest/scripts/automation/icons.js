/** Ends a status in the service when a user removes its icon. */

import { syncScene } from "../referee/feed.js";
import { enqueue, runOrder } from "../referee/job-queue.js";
import { saveOfflineAction } from "../referee/offline-actions.js";
import { t, warn } from "../text.js";
import { fighterIn, publicFight, scenesWith } from "../world/fight.js";
import { idOfActor, isOwnChange } from "../world/ids.js";
import { HOLDS, hasStatusEffect, statusId, statusOf } from "../world/statuses.js";
import { whenInCharge } from "./in-charge.js";

export function watchIcons() {
  Hooks.on("preDeleteActiveEffect", guardHold);
  Hooks.on("deleteActiveEffect", onRemoval);
  Hooks.on("updateActiveEffect", (effect, changes, options, userId) => {
    if (changes.disabled) onRemoval(effect, options, userId);
  });
  // A duplicated scene, or a pasted or restored token, brings along the effects that it had.
  Hooks.on("createScene", (scene) => void (publicFight(scene) && resync(scene)));
  Hooks.on("createToken", (token) => {
    const scene = token.parent;
    if (scene && token.actor?.effects.some((effect) => Boolean(statusOf(effect)))) resync(scene);
  });
}

/** @param {Scene} scene */
function resync(scene) {
  whenInCharge(() => enqueue(() => syncScene(scene)));
}

/** @param {ActiveEffect} effect */
function guardHold(effect) {
  if (game.user.isGM || !HOLDS.includes(statusOf(effect))) return true;
  warn(t("Notice.referee_frees"));
  return false;
}

/**
 * Also handles other modules' effects, since Tussle adds no effect for a status that is already shown.
 * @param {ActiveEffect} effect
 * @param {object} options
 * @param {string} userId
 */
function onRemoval(effect, options, userId) {
  const actor = effect.parent;
  if (isOwnChange(options) || !(actor instanceof Actor) || !game.settings.get("tussle", "iconRemoval")) return;
  const id = idOfActor(actor);
  for (const scene of scenesWith(id)) {
    for (const status of fighterIn(publicFight(scene), id)?.statuses ?? []) {
      const gone =
        effect.statuses.has(statusId(status)) && !hasStatusEffect(actor, status, (other) => other.id !== effect.id);
      if (gone) endStatus(scene, id, status, game.users.get(userId) ?? game.user);
    }
  }
}

/**
 * A player can only recover as the rules allow. If the service refuses, the icon comes back.
 * @param {Scene} scene
 * @param {string} id
 * @param {string} status
 * @param {User} user
 */
function endStatus(scene, id, status, user) {
  const action = user.isGM ? { type: "clear", target: id, status } : { type: "recover", actor: id, condition: status };
  const restoreIcon = async (/** @type {unknown} */ error) => {
    await enqueue(() => syncScene(scene));
    throw error;
  };
  whenInCharge(
    () => runOrder({ kind: "act", scene: scene.id ?? "", action }, user).catch(restoreIcon),
    () => saveOfflineAction(scene, action),
  );
}
