/**
 * Moves a linked character from one scene's fight to another's. Their lasting conditions go with them, and any hold
 * that they leave behind ends.
 */
import { ignoring, refusal } from "../refusal.js";
import { postAction, SETUP } from "../service/encounters.js";
import { readCombatants } from "../world/combatants.js";
import { fighterIn, holdsElsewhere, otherScenesWith, storedFight } from "../world/fight.js";
import { tokenOf } from "../world/ids.js";
import { conditionsOf } from "../world/sheets.js";
import { visibility } from "../world/versions.js";
import { syncScene } from "./sync.js";

/**
 * Brings these combatants' conditions into this scene's fight, and then takes them out of every other. In that order,
 * an interruption loses nothing.
 * @param {Scene} scene
 * @param {string[]} ids
 * @param {User} user
 */
export async function bringIn(scene, ids, user) {
  const here = ids.filter((id) => tokenOf(scene, id));
  if (storedFight(scene)?.paused) return;
  for (const held of here.flatMap((id) => holdsElsewhere(scene, id))) {
    if (storedFight(held)?.paused) throw refusal("paused_elsewhere");
    if (held.active && !user.isGM) throw refusal("held_elsewhere");
  }
  await bringConditions(scene, here);
  for (const id of here) {
    for (const other of otherScenesWith(scene, id)) {
      const seenBy = holdsElsewhere(scene, id).includes(other) ? visibility() : "referee";
      const request = { action: { type: "remove", target: id }, visibility: seenBy };
      await postAction(other, request).catch(ignoring("unknown_combatant", "round_paused"));
    }
  }
}

/**
 * Newcomers enter with their conditions, which leaves no step for Undo to take back.
 * @param {Scene} scene
 * @param {string[]} ids
 */
async function bringConditions(scene, ids) {
  let changed = false;
  for (const id of ids) {
    const [token, fighter] = [tokenOf(scene, id), fighterIn(storedFight(scene), id)];
    if (!token?.actor || (fighter && !otherScenesWith(scene, id).length)) continue;
    const add = conditionsOf(id, token.actor).filter((status) => !fighter?.statuses.includes(status));
    if (!add.length) continue;
    const action = fighter ? { type: "adjust", target: id, add } : SETUP.action;
    await postAction(scene, { ...SETUP, action, combatants: await readCombatants([token]) });
    changed = true;
  }
  if (changed) await syncScene(scene);
}
