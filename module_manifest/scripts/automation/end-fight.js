/** Ends a scene's fight, and offers to when a combat ends. */
import { reporting } from "../refusal.js";
import { send } from "../send.js";
import { askEndFight } from "../ui/questions.js";
import { hasWrestlers, scenesOf } from "../world/combat-rounds.js";
import { storedFight, visibleFight } from "../world/fight.js";
import { finishPausedRound } from "./rounds.js";

/** The combats that this very tab is ending. @type {WeakSet<Combat>} */
const ending = new WeakSet();

export function watchCombatEnds() {
  Hooks.on("preDeleteCombat", (combat) => void ending.add(combat));
  Hooks.on("deleteCombat", (combat) => {
    if (!ending.has(combat) || !game.settings.get("tussle", "endFight")) return;
    for (const scene of scenesOf(combat).filter(hasUnfinishedFight)) {
      const goesOn = !hasWrestlers(combat, scene) && game.combats.some((other) => hasWrestlers(other, scene));
      if (!goesOn) reporting(() => offerEndFight(scene));
    }
  });
}

/**
 * End Fight leaves only captives and combatants with a lasting condition, so one with no status is still in a fight.
 * @param {Scene} scene
 */
function hasUnfinishedFight(scene) {
  const fight = storedFight(scene);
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
 * @param {Partial<Tussle.Order>} [extra]
 */
export async function endFight(scene, keep = [], extra = {}) {
  return (await finishPausedRound(scene)) && send(scene, { type: "end_fight", keep }, extra);
}
