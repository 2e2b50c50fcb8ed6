/** Makes a scene's icons and summary agree with the service. */
import { reporting } from "../refusal.js";
import { fetchEncounter } from "../service/encounters.js";
import { noteStarts } from "../world/combat-rounds.js";
import { fetchSystem } from "../world/combatants.js";
import { publishFight, storedFight } from "../world/fight.js";
import { iconsTakenOff } from "../world/sheets.js";
import { syncStatuses } from "../world/statuses.js";

/**
 * An icon that someone has taken off is left off, for `reconcile` to find, until that lists it among the `settled`.
 * @param {Scene} scene
 * @param {{replies?: Tussle.Reply[], settled?: {id: string, status: string}[]}} [news] `replies` are the results that
 *   the feed has just brought, of any scene.
 */
export async function syncScene(scene, { replies = [], settled = [] } = {}) {
  const encounter = await fetchEncounter(scene);
  const anyDefeated = encounter?.combatants?.some(({ defeated }) => defeated);
  const hitPointsPath = anyDefeated ? (await fetchSystem()).hit_points?.path : undefined;
  const before = storedFight(scene);
  const fresh = replies.filter((reply) => reply.encounter === encounter?.encounter && isNewer(reply, before));
  const fighters = new Map(before?.fighters.map((fighter) => [fighter.id, fighter]));
  const takenOff = (/** @type {string} */ id) => {
    const fighter = fighters.get(id);
    const isSettled = (/** @type {string} */ status) =>
      settled.some((each) => each.id === id && each.status === status);
    return fighter ? iconsTakenOff(scene, fighter).filter((status) => !isSettled(status)) : [];
  };
  await reporting(() => syncStatuses(scene, encounter?.tokens ?? {}, { takenOff, lastStatuses: lastStatuses(fresh) }));
  await publishFight(scene, encounter, { takenOff, hitPointsPath });
  await noteStarts(scene, before, fresh);
  return encounter;
}

/**
 * The feed repeats results after a crash.
 * @param {Tussle.Reply} reply
 * @param {Tussle.Fight | null} fight
 */
function isNewer(reply, fight) {
  return reply.revision > (fight?.revision ?? 0);
}

/**
 * Maps each combatant in these results to the statuses that they had when they were last in the fight.
 * @param {Tussle.Reply[]} replies
 */
function lastStatuses(replies) {
  const present = replies.flatMap(({ tokens }) => Object.entries(tokens)).filter(([, token]) => !token.left);
  return new Map(present.map(([id, token]) => [id, token.statuses]));
}
