/** Follows changes to sheets and tokens as they happen. Changes missed in an outage are found by the next resync. */
import { enqueue, runOrder } from "../referee/job-queue.js";
import { reconcile } from "../referee/reconcile.js";
import { ignoring } from "../refusal.js";
import { fetchEncounter, scenePath } from "../service/encounters.js";
import { call } from "../service/http.js";
import { scenesWith, storedFight } from "../world/fight.js";
import { idOf, idOfActor, isOwnChange, tokenOf } from "../world/ids.js";
import { removeHolds } from "../world/statuses.js";
import { visibility } from "../world/versions.js";
import { whenInCharge } from "./in-charge.js";

export function watchTokens() {
  Hooks.on("updateActor", (actor, changes) => void (changes.system && reconcileCombatants(idOfActor(actor))));
  Hooks.on("createActiveEffect", onEffect);
  Hooks.on("deleteActiveEffect", onEffect);
  Hooks.on(
    "updateActiveEffect",
    (effect, changes, options) => void ("disabled" in changes && onEffect(effect, options)),
  );
  Hooks.on("updateToken", (token, changes) => void ("hidden" in changes && reconcileCombatants(idOf(token))));
  Hooks.on("deleteToken", (token) => reconcileCombatants(token.actorLink ? `Actor.${token.actorId}` : token.uuid));
  Hooks.on("updateCombatant", (combatant, changes) => void ("defeated" in changes && onSkulls([combatant])));
  Hooks.on("deleteCombatant", (combatant) => void (combatant.defeated && onSkulls([combatant])));
  Hooks.on("deleteCombat", (combat) => onSkulls(combat.combatants.filter(({ defeated }) => defeated)));
  Hooks.on("deleteCombatant", onLeavingCombat);
  Hooks.on("deleteScene", onDeleteScene);
}

/** @param {Combatant[]} combatants */
function onSkulls(combatants) {
  reconcileCombatants(...combatants.flatMap(({ token }) => (token ? [idOf(token)] : [])));
}

/**
 * @param {ActiveEffect} effect
 * @param {object} options
 */
function onEffect(effect, options) {
  if (!isOwnChange(options) && effect.statuses.size && effect.parent instanceof Actor)
    reconcileCombatants(idOfActor(effect.parent));
}

/** @param {...string} ids */
function reconcileCombatants(...ids) {
  for (const scene of new Set(ids.flatMap(scenesWith))) {
    whenInCharge(() => enqueue(async () => reconcile(scene, await fetchEncounter(scene), ids)));
  }
}

/**
 * A combatant removed from the tracker releases their holds. Holds on them stay, since referees remove captives from
 * the tracker too.
 * @param {Combatant} combatant
 */
function onLeavingCombat({ token }) {
  const scene = token?.parent;
  if (!token || !scene || !game.settings.get("tussle", "letGo")) return;
  const actor = idOf(token);
  if (!tokenOf(scene, actor) || !storedFight(scene)?.links.some((link) => link.from === actor)) return;
  const order = /** @type {const} */ ({ kind: "act", scene: scene.id ?? "", action: { type: "release", actor } });
  const release = () => runOrder({ ...order, visibility: visibility() });
  whenInCharge(() => release().catch(ignoring("nothing_to_release", "cannot_act", "unknown_combatant")));
}

/**
 * The characters keep their lasting conditions.
 * @param {Scene} scene
 */
function onDeleteScene(scene) {
  if (!storedFight(scene)) return;
  const removeIcons = () => removeHolds(scene, game.actors.contents);
  whenInCharge(
    () => call("DELETE", scenePath(scene)).catch(ignoring("unknown_encounter")).then(removeIcons),
    removeIcons,
  );
}
