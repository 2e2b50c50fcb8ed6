/** Chooses who leaves when a fight ends. */
import { fetchEncounter } from "../service/encounters.js";
import { joins } from "../world/fight.js";
import { actorOf } from "../world/ids.js";
import { updateSheets } from "./reconcile.js";

/**
 * Lets fallen monsters leave, so that a scene's encounter does not fill up with them. They keep their icons. Those who
 * are tied or carried, or are part of a hold that is kept, stay.
 * @param {Scene} scene
 * @param {Tussle.Action} action
 */
export async function withFallenLeaving(scene, action) {
  const encounter = action.leave ? null : await fetchEncounter(scene);
  if (!encounter) return action;
  const { tokens, links, combatants = [] } = encounter;
  const monsters = combatants.filter(({ id, kind }) => kind === "monster" && !actorOf(scene, id)?.hasPlayerOwner);
  const injured = monsters.map(({ id }) => id).filter((id) => tokens[id].statuses.length);
  const defeated = await updateSheets(scene, encounter, injured);
  const kept = /** @type {string[]} */ ([action.keep ?? [], action.stay ?? []].flat());
  const lasting = links.filter((link) => link.kind === "carry" || kept.includes(link.to));
  const fallen = injured.filter((id) => defeated.has(id) || tokens[id].statuses.includes("dead"));
  const isCaptive = (/** @type {string} */ id) =>
    kept.includes(id) || tokens[id].statuses.includes("tied") || lasting.some((link) => joins(link, id));
  const leave = fallen.filter((id) => !isCaptive(id));
  return leave.length ? { ...action, leave } : action;
}
