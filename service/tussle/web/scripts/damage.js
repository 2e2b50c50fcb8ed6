/** Hit points belong to the game table. The page only keeps a tally, in this browser, of the damage that was applied. */
import { recall, remember } from "./memory.js";

/** @typedef {{action: string, who: string, amount: number}} Wound */

/**
 * @param {string} encounter
 * @returns {Wound[]}
 */
export function wounds(encounter) {
  return recall(`damage.${encounter}`, []);
}

/**
 * @param {string} encounter
 * @param {(wound: Wound) => boolean} goes
 * @param {Wound[]} added
 */
function change(encounter, goes, ...added) {
  const left = [...wounds(encounter).filter((wound) => !goes(wound)), ...added];
  remember(`damage.${encounter}`, left.length ? left : null);
}

/**
 * Applies the damage, or takes it back if it has been applied.
 * @param {string} encounter
 * @param {Wound} wound
 */
export function toggleWound(encounter, wound) {
  const same = (/** @type {Wound} */ each) => each.action === wound.action && each.who === wound.who;
  change(encounter, same, ...(wounds(encounter).some(same) ? [] : [wound]));
}

/**
 * @param {string} encounter
 * @param {string} action
 */
export function giveBack(encounter, action) {
  change(encounter, (wound) => wound.action === action);
}

/**
 * @param {string} encounter
 * @param {string} [who] Everyone, if nobody is named.
 */
export function heal(encounter, who) {
  change(encounter, (wound) => who === undefined || wound.who === who);
}

/**
 * @param {string} encounter
 * @param {string} who
 */
export function damageTo(encounter, who) {
  return wounds(encounter).reduce((sum, wound) => sum + (wound.who === who ? wound.amount : 0), 0);
}
