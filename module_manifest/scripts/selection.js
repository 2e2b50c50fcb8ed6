/** Who acts, and on whom: this user's selected and targeted tokens. */
import { refusal } from "./refusal.js";
import { idOf } from "./world/ids.js";

/** @returns {Scene} */
export function viewedScene() {
  if (!canvas.scene) throw refusal("no_scene");
  return canvas.scene;
}

/**
 * The selected token. For a player with none selected, it is their character's token, or the only token that they own.
 * @returns {TokenDocument}
 */
export function actingToken() {
  const selected = canvas.tokens?.controlled.map((token) => token.document) ?? [];
  const owned = game.user.isGM ? [] : viewedScene().tokens.filter((token) => token.isOwner);
  const character = owned.filter((token) => token.actorId === game.user.character?.id);
  const [token, another] = [selected, character, owned].find((tokens) => tokens.length) ?? [];
  if (!token || another) throw refusal("select_one");
  if (!token.actor) throw refusal("no_actor");
  return token;
}

/**
 * @param {TokenDocument} actor
 * @returns {TokenDocument[]}
 */
export function targetsOf(actor) {
  const targets = [...game.user.targets].map((token) => token.document);
  return targets.filter((token) => token.parent === actor.parent && idOf(token) !== idOf(actor));
}

/** @param {TokenDocument} actor */
export function targetOf(actor) {
  const [target, another] = targetsOf(actor);
  if (!target || another) throw refusal("target_one");
  if (!target.actor) throw refusal("no_actor");
  return target;
}

/** The ids of the selected and the targeted tokens. */
export function chosenTokens() {
  return [...(canvas.tokens?.controlled ?? []), ...game.user.targets].map((token) => token.id);
}

export function shiftIsDown() {
  return ["ShiftLeft", "ShiftRight"].some((key) => game.keyboard.downKeys.has(key));
}
