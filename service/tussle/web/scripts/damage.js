/** A tally of the damage applied from cards, kept in this browser. Tussle does not track hit points. */
import { recall, remember } from "./storage.js";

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
 * @param {(wound: Wound) => boolean} isRemoved
 * @param {Wound[]} added
 */
function change(encounter, isRemoved, ...added) {
  const left = [...wounds(encounter).filter((wound) => !isRemoved(wound)), ...added];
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
export function undoDamage(encounter, action) {
  change(encounter, (wound) => wound.action === action);
}

/**
 * @param {string} encounter
 * @param {string} [who] Leave it out to clear everyone's damage.
 */
export function clearDamage(encounter, who) {
  change(encounter, (wound) => who === undefined || wound.who === who);
}

/**
 * @param {string} encounter
 * @param {string} who
 */
export function damageTo(encounter, who) {
  return wounds(encounter).reduce((sum, wound) => sum + (wound.who === who ? wound.amount : 0), 0);
}
