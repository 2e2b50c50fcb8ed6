/** The tally of damage that the first release kept in the browser. It is shown until hit points take its place. */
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
 * @param {string} encounter
 * @param {string} who
 */
export function damageTo(encounter, who) {
  return wounds(encounter).reduce((sum, wound) => sum + (wound.who === who ? wound.amount : 0), 0);
}
