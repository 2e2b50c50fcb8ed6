/** Ends the holds of defeated and deleted tokens. Changes missed in an outage are found by the next resync. */
import { enqueue, runOrder } from "../referee/job-queue.js";
import { reconcile } from "../referee/reconcile.js";
import { ignoring } from "../refusal.js";
import { fetchEncounter, scenePath } from "../service/encounters.js";
import { call } from "../service/http.js";
import { publicFight, scenesWith } from "../world/fight.js";
import { encounterOf, idOf, idOfActor, isOwnChange, tokenOf } from "../world/ids.js";
import { removeAll } from "../world/statuses.js";
import { whenInCharge } from "./in-charge.js";

export function watchTokens() {
  Hooks.on("updateActor", (actor, changes) => void (changes.system && reconcileCombatant(idOfActor(actor))));
  Hooks.on("createActiveEffect", onEffect);
  Hooks.on("deleteActiveEffect", onEffect);
  Hooks.on(
    "updateCombatant",
    ({ token }, changes) => void (token && "defeated" in changes && reconcileCombatant(idOf(token))),
  );
  Hooks.on("deleteToken", (token) => reconcileCombatant(token.actorLink ? `Actor.${token.actorId}` : token.uuid));
  Hooks.on("deleteCombatant", onLeavingCombat);
  Hooks.on("deleteScene", onDeleteScene);
}

/**
 * @param {ActiveEffect} effect
 * @param {object} options
 */
function onEffect(effect, options) {
  if (!isOwnChange(options) && effect.statuses.size && effect.parent instanceof Actor)
    reconcileCombatant(idOfActor(effect.parent));
}

/** @param {string} id */
function reconcileCombatant(id) {
  for (const scene of scenesWith(id)) {
    whenInCharge(() =>
      enqueue(async () => {
        const encounter = await fetchEncounter(scene);
        if (encounter) await reconcile(scene, encounter, [id]);
      }),
    );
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
  if (!tokenOf(scene, actor) || !publicFight(scene)?.links.some((link) => link.from === actor)) return;
  const order = /** @type {const} */ ({ kind: "act", scene: scene.id ?? "", action: { type: "release", actor } });
  whenInCharge(() => runOrder(order).catch(ignoring("nothing_to_release", "cannot_act", "unknown_combatant")));
}

/** @param {Scene} scene */
function onDeleteScene(scene) {
  if (!publicFight(scene)) return;
  const removeIcons = () => removeAll(encounterOf(scene));
  whenInCharge(
    () => call("DELETE", scenePath(scene)).catch(ignoring("unknown_encounter")).then(removeIcons),
    removeIcons,
  );
}
