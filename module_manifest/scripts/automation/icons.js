/** Guards the icons of holds, and notes who takes an icon off. `reconcile` then ends its status or puts it back. */

import { STATUSES } from "../catalogue.js";
import { enqueue } from "../referee/job-queue.js";
import { syncScene } from "../referee/sync.js";
import { reporting } from "../refusal.js";
import { t, warn } from "../text.js";
import { scenesWith, storedFight } from "../world/fight.js";
import { idOfActor, isOwnChange } from "../world/ids.js";
import { noteRemover } from "../world/removers.js";
import { HOLDS, statusId, statusOf } from "../world/statuses.js";
import { whenInCharge } from "./in-charge.js";

export function watchIcons() {
  Hooks.on("preDeleteActiveEffect", guardHold);
  Hooks.on("deleteActiveEffect", onRemoval);
  Hooks.on("updateActiveEffect", (effect, changes, options, userId) => {
    if (changes.disabled) onRemoval(effect, options, userId);
  });
  // A duplicated scene, or a pasted or restored token, brings along the effects that it had.
  Hooks.on("createScene", (scene) => void (storedFight(scene) && resync(scene)));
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
  const user = game.users.get(userId);
  if (isOwnChange(options) || !(actor instanceof Actor) || !user || !scenesWith(idOfActor(actor)).length) return;
  for (const { name } of STATUSES.filter(({ name }) => effect.statuses.has(statusId(name)))) {
    reporting(() => noteRemover(actor, name, user));
  }
}
