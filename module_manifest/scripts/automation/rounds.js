/** Resolves the wrestling when the combat tracker advances a round, and offers End Fight when a combat ends. */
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
function roundKey(combat, round) {
  return `combat:${combat.id}:${round}`;
}

/**
 * The key of the current combat round. End Round and the tracker both send it, so the round is resolved only once.
 * @param {Scene} scene
 */
export function currentRoundKey(scene) {
  if (game.settings.get("tussle", "rounds") === "off") return undefined;
  const combats = game.combats.filter((combat) => combat.started && scenesOf(combat).includes(scene));
  const combat = combats.find((combat) => combat.active) ?? combats[0];
  return combat && roundKey(combat, combat.round);
}

/** @param {Combat} combat */
function onUpdate(combat) {
  const ended = lastRound.get(combat) ?? 0;
  lastRound.set(combat, combat.round);
  if (ended < 1 || combat.round <= ended || game.settings.get("tussle", "rounds") === "off") return;
  for (const scene of scenesOf(combat)) {
    const once = roundKey(combat, ended);
    if (!publicFight(scene)?.fighters.length) quiet.add(`${scene.id}:${once}`);
    if (quiet.has(`${scene.id}:${once}`)) continue;
    const missed = () => publicFight(scene)?.links.length && warn(t("Notice.round_missed"));
    whenInCharge(async () => {
      if (publicFight(scene)?.paused) await send(scene, { type: "end_round" });
      await send(scene, { type: "end_round" }, { once }).catch(ignoring("already_done", "no_fight"));
    }, missed);
  }
}

/** @param {Combat} combat */
function onDelete(combat) {
  lastRound.delete(combat);
  if (!ending.has(combat) || !game.settings.get("tussle", "endFight")) return;
  for (const scene of scenesOf(combat).filter(hasUnfinishedFight)) reporting(() => offerEndFight(scene));
}

/**
 * End Fight leaves only captives and combatants with a lasting condition, so one with no status is still in a fight.
 * @param {Scene} scene
 */
function hasUnfinishedFight(scene) {
  const fight = publicFight(scene);
  return Boolean(fight?.links.length || fight?.fighters.some((fighter) => !fighter.statuses.length));
}

/** @param {Scene} scene */
export async function offerEndFight(scene) {
  const keep = await askEndFight(await visibleFight(scene));
  return keep ? endFight(scene, keep) : false;
}

/**
 * Finishes a paused round first, because the service refuses to end a fight during one.
 * @param {Scene} scene
 * @param {string[]} keep
 */
export async function endFight(scene, keep = []) {
  if (publicFight(scene)?.paused) await send(scene, { type: "end_round" });
  return send(scene, { type: "end_fight", keep });
}
