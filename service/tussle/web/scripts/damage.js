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
 * @param {(wound: Wound) => boolean} [isCleared] Leave it out to clear all the damage.
 */
export function clearDamage(encounter, isCleared = () => true) {
  const left = wounds(encounter).filter((wound) => !isCleared(wound));
  remember(`damage.${encounter}`, left.length ? left : null);
}

/**
 * Applies the damage, or takes it back if it has been applied.
 * @param {string} encounter
 * @param {Wound} wound
 */
export function toggleWound(encounter, wound) {
  const same = (/** @type {Wound} */ each) => each.action === wound.action && each.who === wound.who;
  if (wounds(encounter).some(same)) clearDamage(encounter, same);
  else remember(`damage.${encounter}`, [...wounds(encounter), wound]);
}

/**
 * @param {string} encounter
 * @param {string} who
 */
export function damageTo(encounter, who) {
  return wounds(encounter).reduce((sum, wound) => sum + (wound.who === who ? wound.amount : 0), 0);
}
