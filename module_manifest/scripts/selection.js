/** Who acts, and on whom: this user's selected and targeted tokens. */
import { refusal } from "./refusal.js";
import { idOf } from "./world/ids.js";

/** @returns {Scene} */
export function viewedScene() {
  if (!canvas.scene) throw refusal("no_scene");
  return canvas.scene;
}

function selectedTokens() {
  return canvas.tokens?.controlled.map((token) => token.document) ?? [];
}

function targetedTokens() {
  return [...game.user.targets].map((token) => token.document).filter((token) => token.parent === canvas.scene);
}

/**
 * One token for each creature. Those with no actor are passed over, unless there are no others.
 * @param {TokenDocument[]} tokens
 */
function creatures(tokens) {
  const withActors = tokens.filter((token) => token.actor);
  if (tokens.length && !withActors.length) throw refusal("no_actor");
  return [...new Map(withActors.map((token) => [idOf(token), token])).values()];
}

/**
 * The selected tokens. For a player with none selected, it is their character's token, or the only token that they own.
 * @returns {TokenDocument[]}
 */
export function actingTokens() {
  const selected = creatures(selectedTokens());
  if (selected.length) return selected;
  const owned = game.user.isGM ? [] : viewedScene().tokens.filter((token) => token.isOwner);
  const character = owned.filter((token) => token.actorId === game.user.character?.id);
  const tokens = character.length ? character : owned;
  if (tokens.length !== 1) throw refusal("select_one");
  return creatures(tokens);
}

export function actingToken() {
  const [token, another] = actingTokens();
  if (another) throw refusal("select_one");
  return token;
}

/**
 * The targeted tokens other than those that act. With none, it is the token under the pointer, so that pointing at a
 * foe and pressing a key is enough.
 * @param {TokenDocument[]} actors
 * @returns {TokenDocument[]}
 */
export function aimedAt(actors) {
  const isOther = (/** @type {TokenDocument} */ token) => !actors.map(idOf).includes(idOf(token));
  const targeted = targetedTokens().filter(isOther);
  const pointedAt = canvas.tokens?.hover?.document;
  return creatures(!targeted.length && pointedAt && isOther(pointedAt) ? [pointedAt] : targeted);
}

/** The targeted tokens, or else the selected ones. */
export function trapVictims() {
  const targeted = targetedTokens();
  const victims = creatures(targeted.length ? targeted : selectedTokens());
  if (!victims.length) throw refusal("no_victim");
  return victims;
}

/** The ids of the selected and the targeted tokens. */
export function chosenTokens() {
  const aimed = game.user.targets.size ? game.user.targets : [canvas.tokens?.hover ?? []].flat();
  return [...(canvas.tokens?.controlled ?? []), ...aimed].map((token) => token.id);
}

export function shiftIsDown() {
  return ["ShiftLeft", "ShiftRight"].some((key) => game.keyboard.downKeys.has(key));
}
