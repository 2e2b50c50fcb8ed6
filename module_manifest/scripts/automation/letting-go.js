/** The defeated and the deleted let go. What is missed in an outage is made up by the comparison that follows it. */
import { atDesk, fulfil } from "../referee/job-queue.js";
import { reconcile } from "../referee/reconcile.js";
import { ignoring } from "../refusal.js";
import { fetchEncounter, scenePath } from "../service/encounters.js";
import { call } from "../service/http.js";
import { publicFight, scenesWith } from "../world/fight.js";
import { encounterOf, idOf, idOfActor, isOurs, tokenOf } from "../world/ids.js";
import { removeAll } from "../world/statuses.js";
import { whenInCharge } from "./in-charge.js";

export function watchTokens() {
  Hooks.on("updateActor", (actor, changes) => void (changes.system && check(idOfActor(actor))));
  Hooks.on("createActiveEffect", onEffect);
  Hooks.on("deleteActiveEffect", onEffect);
  Hooks.on("updateCombatant", ({ token }, changes) => void (token && "defeated" in changes && check(idOf(token))));
  Hooks.on("deleteToken", (token) => check(token.actorLink ? `Actor.${token.actorId}` : token.uuid));
  Hooks.on("deleteCombatant", onLeavingCombat);
  Hooks.on("deleteScene", onDeleteScene);
}

/**
 * @param {ActiveEffect} effect
 * @param {object} options
 */
function onEffect(effect, options) {
  if (!isOurs(options) && effect.statuses.size && effect.parent instanceof Actor) check(idOfActor(effect.parent));
}

/** @param {string} id */
function check(id) {
  for (const scene of scenesWith(id)) {
    whenInCharge(() =>
      atDesk(async () => {
        const encounter = await fetchEncounter(scene);
        if (encounter) await reconcile(scene, encounter, [id]);
      }),
    );
  }
}

/**
 * Someone taken off the tracker drops what he holds. Holds on him stay: that is how referees put a captive aside.
 * @param {Combatant} combatant
 */
function onLeavingCombat({ token }) {
  const scene = token?.parent;
  if (!token || !scene || !game.settings.get("tussle", "letGo")) return;
  const actor = idOf(token);
  if (!tokenOf(scene, actor) || !publicFight(scene)?.links.some((link) => link.from === actor)) return;
  const order = /** @type {const} */ ({ kind: "act", scene: scene.id ?? "", action: { type: "release", actor } });
  whenInCharge(() => fulfil(order).catch(ignoring("nothing_to_release", "cannot_act", "unknown_combatant")));
}

/** @param {Scene} scene */
function onDeleteScene(scene) {
  if (!publicFight(scene)) return;
  const strip = () => removeAll(encounterOf(scene));
  whenInCharge(() => call("DELETE", scenePath(scene)).catch(ignoring("unknown_encounter")).then(strip), strip);
}
