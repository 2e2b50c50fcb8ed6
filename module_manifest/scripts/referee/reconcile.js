/**
 * Tells the service what has changed on the sheets: who is hidden, defeated, healed or deleted, and which icons were
 * put on or taken off. It compares states, so it makes no difference whether anyone saw the change happen.
 */
import { STATUSES } from "../catalogue.js";
import { labelIn } from "../lookup.js";
import { ignoring, Refusal } from "../refusal.js";
import { fetchEncounter, postAction } from "../service/encounters.js";
import { isOutage } from "../service/http.js";
import { t } from "../text.js";
import { readCombatants } from "../world/combatants.js";
import { storedFight } from "../world/fight.js";
import { actorOf, tokenOf } from "../world/ids.js";
import { notify } from "../world/messages.js";
import { removerOf } from "../world/removers.js";
import { iconsPutOn, iconsTakenOff, isGone } from "../world/sheets.js";
import { LASTING } from "../world/statuses.js";
import { visibility } from "../world/versions.js";
import { syncScene } from "./sync.js";

/** @typedef {{id: string, status: string, user: User}} Removal */

/**
 * A paused round refuses every change but hiding and revealing, so the scene is reconciled again when that round is finished.
 * @param {Scene} scene
 * @param {Tussle.Encounter | null} encounter
 * @param {string[]} [ids] Those whose sheets may have changed, if that is known.
 */
export async function reconcile(scene, encounter, ids) {
  if (!encounter) return;
  const suspects = (ids ?? worthReading(scene, encounter)).filter((id) => id in encounter.tokens);
  const removals = removalsIn(scene, encounter);
  const defeated = await updateSheets(scene, encounter, suspects);
  for (const target of encounter.paused ? [] : suspects.filter((id) => isGone(scene, id))) {
    await rule(scene, { type: "remove", target }).catch(ignoring("unknown_combatant"));
  }
  for (const removal of removals) await endStatus(scene, removal);
  const added = !encounter.paused && (await addConditions(scene, encounter, defeated));
  if (removals.length || added) await syncScene(scene, { settled: removals });
}

/**
 * Other combatants are skipped: nothing in the fight depends on them, and each is read again at their next action.
 * @param {Scene} scene
 * @param {Tussle.Encounter} encounter
 */
function worthReading(scene, { tokens, links }) {
  const linked = new Set(links.flatMap(({ from, to }) => [from, to]));
  return Object.keys(tokens).filter((id) => linked.has(id) || !tokens[id].can_move || !tokenOf(scene, id));
}

/**
 * Sends the sheets of those who have been defeated or healed, and of anyone who has been hidden or revealed.
 * @param {Scene} scene
 * @param {Tussle.Encounter} encounter
 * @param {string[]} ids
 * @returns {Promise<Set<string>>} The defeated.
 */
export async function updateSheets(scene, { tokens, combatants = [], paused }, ids) {
  const defeated = new Set(combatants.filter((each) => each.defeated).map(({ id }) => id));
  const toggled = Object.keys(tokens).filter((id) => (tokenOf(scene, id) ?? tokens[id]).hidden !== tokens[id].hidden);
  if (paused) {
    const changes = toggled.map((id) => ({ id, hidden: !tokens[id].hidden }));
    if (changes.length) await rule(scene, { type: "setup" }, changes).catch(ignoring("round_paused"));
    return defeated;
  }
  const read = await readCombatants([...new Set([...ids, ...toggled])].flatMap((id) => tokenOf(scene, id) ?? []));
  const changed = read.filter(({ id, defeated: now }) => now !== defeated.has(`${id}`) || toggled.includes(`${id}`));
  if (changed.length) await rule(scene, { type: "setup" }, changed);
  for (const { id, defeated: now } of changed) defeated[now ? "add" : "delete"](`${id}`);
  return defeated;
}

/**
 * Takes an action that follows from a change on a sheet, in the referee's roll mode.
 * @param {Scene} scene
 * @param {Tussle.Action} action
 * @param {Tussle.Values[]} [combatants]
 */
function rule(scene, action, combatants) {
  return postAction(scene, { action, combatants, visibility: visibility() });
}

/**
 * The referee's come first, since waking a character decides what their player may end.
 * @param {Scene} scene
 * @param {Tussle.Encounter} encounter
 * @returns {Removal[]}
 */
function removalsIn(scene, { tokens }) {
  const removals = (storedFight(scene)?.fighters ?? []).flatMap((fighter) => {
    const { id } = fighter;
    const statuses = iconsTakenOff(scene, fighter).filter((status) => tokens[id]?.statuses.includes(status));
    return statuses.map((status) => ({ id, status, user: removerOf(actorOf(scene, id), status) }));
  });
  return removals.sort((a, b) => Number(b.user.isGM) - Number(a.user.isGM));
}

/**
 * A player can only recover as the rules allow. Whoever is refused is told why, and the icon comes back.
 * @param {Scene} scene
 * @param {Removal} removal
 */
async function endStatus(scene, { id, status, user }) {
  if (!(await fetchEncounter(scene))?.tokens[id]?.statuses.includes(status)) return;
  const name = tokenOf(scene, id)?.name ?? actorOf(scene, id)?.name;
  const refuse = (/** @type {string} */ reason) =>
    notify(user, t("Notice.icon_back", { status: labelIn(STATUSES, status), name, reason }));
  if (!user.isGM && !LASTING.includes(status)) return refuse(t("Notice.referee_frees"));
  try {
    if (user.isGM) await rule(scene, { type: "clear", target: id, status });
    else await postAction(scene, { action: { type: "recover", actor: id, condition: status } });
  } catch (error) {
    if (isOutage(error) || !(error instanceof Refusal)) throw error;
    await refuse(error.problem.public_detail ?? t("Notice.referee_ends"));
  }
}

/**
 * @param {Scene} scene
 * @param {Tussle.Encounter} encounter
 * @param {Set<string>} defeated
 * @returns {Promise<boolean>} Whether anyone gained a condition.
 */
async function addConditions(scene, { tokens }, defeated) {
  let any = false;
  for (const fighter of storedFight(scene)?.fighters.filter(({ id }) => id in tokens) ?? []) {
    const { id } = fighter;
    const icons = iconsPutOn(scene, { ...fighter, defeated: defeated.has(id) });
    const add = icons.filter((status) => !tokens[id].statuses.includes(status));
    if (add.length) await rule(scene, { type: "adjust", target: id, add });
    any ||= add.length > 0;
  }
  return any;
}
