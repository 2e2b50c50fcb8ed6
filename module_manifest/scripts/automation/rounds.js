/** The combat tracker: a new round resolves the wrestling of the last, and the end of a combat offers End Fight. */
import { ignoring, reporting } from "../refusal.js";
import { send } from "../send.js";
import { t, warn } from "../text.js";
import { askEndFight } from "../ui/questions.js";
import { publicFight, visibleFight } from "../world/fight.js";
import { whenInCharge } from "./in-charge.js";

/** Each combat's round before its latest update. @type {Map<Combat, number>} */
const lastRound = new Map();

/** Rounds that ended before anyone wrestled, which a rewind must not resolve afterwards. @type {Set<string>} */
const quiet = new Set();

/** The combats that this very tab is ending. @type {WeakSet<Combat>} */
const ending = new WeakSet();

export function watchRounds() {
  for (const combat of game.combats) lastRound.set(combat, combat.round);
  Hooks.on("createCombat", (combat) => void lastRound.set(combat, combat.round));
  Hooks.on("updateCombat", onUpdate);
  Hooks.on("preDeleteCombat", (combat) => void ending.add(combat));
  Hooks.on("deleteCombat", onDelete);
}

/**
 * A combat need not be tied to a scene, so its combatants' scenes count too.
 * @param {Combat} combat
 * @returns {Scene[]}
 */
function scenesOf(combat) {
  const ids = new Set([combat.scene?.id, ...combat.combatants.map((combatant) => combatant.sceneId)]);
  return game.scenes.filter((scene) => ids.has(scene.id));
}

/**
 * @param {Combat} combat
 * @param {number} round
 */
function mark(combat, round) {
  return `combat:${combat.id}:${round}`;
}

/**
 * The mark of the combat round in play, which End Round shares with the tracker so that only one of them resolves it.
 * @param {Scene} scene
 */
export function currentMark(scene) {
  if (game.settings.get("tussle", "rounds") === "off") return undefined;
  const combats = game.combats.filter((combat) => combat.started && scenesOf(combat).includes(scene));
  const combat = combats.find((combat) => combat.active) ?? combats[0];
  return combat && mark(combat, combat.round);
}

/** @param {Combat} combat */
function onUpdate(combat) {
  const ended = lastRound.get(combat) ?? 0;
  lastRound.set(combat, combat.round);
  if (ended < 1 || combat.round <= ended || game.settings.get("tussle", "rounds") === "off") return;
  for (const scene of scenesOf(combat)) {
    const once = mark(combat, ended);
    if (!publicFight(scene)?.fighters.length) quiet.add(`${scene.id}:${once}`);
    if (quiet.has(`${scene.id}:${once}`)) continue;
    const missed = () => publicFight(scene)?.links.length && warn(t("Notice.round_missed"));
    whenInCharge(() => resolveRound(scene, once), missed);
  }
}

/**
 * @param {Scene} scene
 * @param {string} once
 */
async function resolveRound(scene, once) {
  if (publicFight(scene)?.paused) await send(scene, { type: "end_round" });
  await send(scene, { type: "end_round" }, { once }).catch(ignoring("already_done", "no_fight"));
}

/** @param {Combat} combat */
function onDelete(combat) {
  lastRound.delete(combat);
  if (!ending.has(combat) || !game.settings.get("tussle", "endFight")) return;
  for (const scene of scenesOf(combat).filter(hasLooseEnds)) reporting(() => offerEndFight(scene));
}

/**
 * After End Fight, only those with a lasting condition or kept as captives are left.
 * @param {Scene} scene
 */
function hasLooseEnds(scene) {
  const fight = publicFight(scene);
  return Boolean(fight?.links.length || fight?.fighters.some((fighter) => !fighter.statuses.length));
}

/** @param {Scene} scene */
export async function offerEndFight(scene) {
  const keep = await askEndFight(await visibleFight(scene));
  return keep ? endFight(scene, keep) : false;
}

/**
 * The service ends no fight in the middle of a round, so a paused one is finished first.
 * @param {Scene} scene
 * @param {string[]} keep
 */
export async function endFight(scene, keep = []) {
  if (publicFight(scene)?.paused) await send(scene, { type: "end_round" });
  return send(scene, { type: "end_fight", keep });
}
