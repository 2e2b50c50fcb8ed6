/** Tells the service which tokens have been defeated, revived or deleted. */
import { ignoring } from "../refusal.js";
import { postAction } from "../service/encounters.js";
import { readCombatants } from "../world/combatants.js";
import { tokenOf } from "../world/ids.js";

/**
 * A paused round refuses every change. The scene is reconciled when that round is finished.
 * @param {Scene} scene
 * @param {Tussle.Encounter} encounter
 * @param {string[]} [ids]
 */
export async function reconcile(scene, encounter, ids = linkedOrTokenless(scene, encounter)) {
  if (encounter.paused) return;
  const present = ids.filter((id) => id in encounter.tokens);
  for (const target of present.filter((id) => isGone(scene, encounter, id))) {
    await postAction(scene, { action: { type: "remove", target } }).catch(ignoring("unknown_combatant"));
  }
  const combatants = await readCombatants(present.flatMap((id) => tokenOf(scene, id) ?? []));
  const down = new Set(encounter.combatants?.filter(({ defeated }) => defeated).map(({ id }) => id));
  const changed = combatants.filter(({ id, defeated }) => defeated !== down.has(String(id)));
  if (changed.length) await postAction(scene, { action: { type: "setup" }, combatants: changed });
}

/**
 * Other combatants are skipped: a long campaign has hundreds, and each is read again at their next action.
 * @param {Scene} scene
 * @param {Tussle.Encounter} encounter
 */
function linkedOrTokenless(scene, { tokens, links }) {
  const linked = new Set(links.flatMap(({ from, to }) => [from, to]));
  return Object.keys(tokens).filter((id) => linked.has(id) || !tokenOf(scene, id));
}

/**
 * Whether to remove a combatant from the encounter. Those added by another tool have no token, and are kept. A linked
 * character whose token left the scene is kept with their injuries, unless they are part of a hold.
 * @param {Scene} scene
 * @param {Tussle.Encounter} encounter
 * @param {string} id
 */
function isGone(scene, encounter, id) {
  if (!game.settings.get("tussle", "letGo") || encounter.tokens[id].stand_in || tokenOf(scene, id)) return false;
  if (id.startsWith(`${scene.uuid}.Token.`)) return true;
  return /^Actor\.\w{16}$/.test(id) && encounter.links.some(({ from, to }) => from === id || to === id);
}
