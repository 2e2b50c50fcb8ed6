/** Compares what Foundry's sheets and tokens show with the fights' stored summaries. None of this needs the service. */
import { STATUSES } from "../catalogue.js";
import { fighterIn, isInHold, publicFight, scenesWith, storedFight } from "./fight.js";
import { numberAt } from "./hit-points.js";
import { actorOf, idOf, tokenOf } from "./ids.js";
import { DOWN, hasStatusEffect, isShown, LASTING, lastingOnSheet, statusOf } from "./statuses.js";

const STOPPING = STATUSES.filter(({ stops }) => stops).map(({ name }) => name);

/**
 * Whether the token is out of the fight for a reason other than hit points, such as the tracker's skull or a sleep
 * spell.
 * @param {TokenDocument} token
 * @param {Actor} actor
 */
export function isMarkedDown(token, actor) {
  if (DOWN.some((status) => hasStatusEffect(actor, status, (effect) => !statusOf(effect)))) return true;
  const skulls = game.combats.contents.flatMap((combat) => combat.combatants.filter((entry) => entry.defeated));
  return skulls.some((entry) => entry.token?.parent === token.parent && idOf(entry.token) === idOf(token));
}

/**
 * The lasting conditions that a creature has, in the fight of any scene or only on its sheet.
 * @param {string} id
 * @param {Actor} actor
 */
export function conditionsOf(id, actor) {
  const inFights = scenesWith(id).flatMap((scene) => fighterIn(storedFight(scene), id)?.statuses ?? []);
  const onSheet = lastingOnSheet(actor);
  return LASTING.filter((status) => inFights.includes(status) || onSheet.includes(status));
}

/**
 * The statuses whose icons were on this fighter, and which someone has since taken off.
 * @param {Scene} scene
 * @param {Tussle.Fighter} fighter
 */
export function iconsTakenOff(scene, { id, shown }) {
  const actor = shown.length > 0 && iconsCount() && actorOf(scene, id);
  return actor ? shown.filter((status) => !isShown(actor, status)) : [];
}

/**
 * The lasting conditions whose icons someone has put on this fighter. Those of the fallen are left alone, since game
 * systems add them with the killing blow, and a ruling would stand in the way of that blow's Undo.
 * @param {Scene} scene
 * @param {Tussle.Fighter} fighter
 */
export function iconsPutOn(scene, { id, defeated }) {
  const token = defeated || !iconsCount() ? undefined : tokenOf(scene, id);
  if (!token?.actor) return [];
  const known = scenesWith(id).flatMap((each) => fighterIn(storedFight(each), id)?.statuses ?? []);
  const added = lastingOnSheet(token.actor, scene).filter((status) => !known.includes(status));
  return added.length && isMarkedDown(token, token.actor) ? [] : added;
}

function iconsCount() {
  return game.settings.get("tussle", "icons") && game.settings.get("tussle", "iconRemoval");
}

/**
 * The combatants whose tokens have been hidden or revealed since the service was last told.
 * @param {Scene} scene
 */
export function hiddenOrRevealed(scene) {
  const fighters = storedFight(scene)?.fighters ?? [];
  return fighters.filter(({ id, hidden }) => (tokenOf(scene, id)?.hidden ?? hidden) !== hidden).map(({ id }) => id);
}

/**
 * Whether a combatant's token has been deleted, so that they should leave the fight. Those added by another tool have
 * no token, and stay. A linked character stays too, unless they are part of a hold.
 * @param {Scene} scene
 * @param {string} id
 */
export function isGone(scene, id) {
  if (!game.settings.get("tussle", "letGo") || tokenOf(scene, id)) return false;
  if (/^Scene\.\w{16}\.Token\.\w{16}$/.test(id)) return id.startsWith(`${scene.uuid}.`);
  return /^Actor\.\w{16}$/.test(id) && isInHold(storedFight(scene), id);
}

/**
 * Whether a token or an icon on the scene contradicts its fight.
 * @param {Scene} scene
 */
export function hasDrifted(scene) {
  const fighters = storedFight(scene)?.fighters ?? [];
  const differs = (/** @type {Tussle.Fighter} */ fighter) =>
    isGone(scene, fighter.id) || iconsTakenOff(scene, fighter).length || iconsPutOn(scene, fighter).length;
  return hiddenOrRevealed(scene).length > 0 || fighters.some(differs);
}

/**
 * Why a token cannot move, in the fight of any scene. The cause has to show, so healing a creature or taking its icon
 * off frees it at once, even while no referee is online.
 * @param {TokenDocument} token
 * @returns {string | null}
 */
export function whyStuck(token) {
  const { actor } = token;
  for (const scene of actor ? scenesWith(idOf(token)) : []) {
    const fight = publicFight(scene);
    const fighter = fighterIn(fight, idOf(token));
    if (!fighter?.stuck || !actor) continue;
    const causes = fighter.statuses.filter((status) => STOPPING.includes(status));
    const shown = !game.settings.get("tussle", "icons") || causes.every((status) => isShown(actor, status));
    const spent = numberAt(actor, fight?.hitPointsPath) <= 0;
    if ((causes.length && shown) || (fighter.defeated && (spent || isMarkedDown(token, actor)))) return fighter.stuck;
  }
  return null;
}
