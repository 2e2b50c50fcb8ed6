/** An icon taken off by hand tells the service. */
import { atDesk, fulfil } from "../referee/job-queue.js";
import { syncScene } from "../referee/feed.js";
import { owe } from "../referee/offline-actions.js";
import { t, warn } from "../text.js";
import { fighterIn, publicFight, scenesWith } from "../world/fight.js";
import { idOfActor, isOurs } from "../world/ids.js";
import { HOLDS, shows, statusId, statusOf } from "../world/statuses.js";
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
  whenInCharge(() => atDesk(() => syncScene(scene)));
}

/** @param {ActiveEffect} effect */
function guardHold(effect) {
  if (game.user.isGM || !HOLDS.includes(statusOf(effect))) return true;
  warn(t("Notice.referee_frees"));
  return false;
}

/**
 * The effect need not be the module's own: it makes none where another already shows the status.
 * @param {ActiveEffect} effect
 * @param {object} options
 * @param {string} userId
 */
function onRemoval(effect, options, userId) {
  const actor = effect.parent;
  if (isOurs(options) || !(actor instanceof Actor) || !game.settings.get("tussle", "iconRemoval")) return;
  const id = idOfActor(actor);
  for (const scene of scenesWith(id)) {
    for (const status of fighterIn(publicFight(scene), id)?.statuses ?? []) {
      const gone = effect.statuses.has(statusId(status)) && !shows(actor, status, (other) => other.id !== effect.id);
      if (gone) tell(scene, id, status, game.users.get(userId) ?? game.user);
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
function tell(scene, id, status, user) {
  const action = user.isGM ? { type: "clear", target: id, status } : { type: "recover", actor: id, condition: status };
  const putBack = async (/** @type {unknown} */ error) => {
    await atDesk(() => syncScene(scene));
    throw error;
  };
  whenInCharge(
    () => fulfil({ kind: "act", scene: scene.id ?? "", action }, user).catch(putBack),
    () => owe(scene, action),
  );
}
