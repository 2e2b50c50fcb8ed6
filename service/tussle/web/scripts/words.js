/** The names of things, as the page writes them. */

export const SIZES = ["tiny", "small", "medium", "large", "huge", "gigantic"];
export const LASTING_CONDITIONS = ["prone", "unconscious", "suffocating", "crippled", "disarmed", "dead"];

/**
 * "limb_pinned" as "Limb pinned".
 * @param {string} name
 */
export function title(name) {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/**
 * @param {string[]} names
 * @returns {[string, string][]}
 */
export function titled(names) {
  return names.map((name) => [name, title(name)]);
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {string} moment */
export function dated(moment) {
  return new Date(moment).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

/** @param {number} number */
export function signed(number) {
  return number < 0 ? `−${-number}` : `+${number}`;
}

/**
 * Only what is certain reads 0% or 100%.
 * @param {number} chance
 */
export function percent(chance) {
  const rounded = Math.round(chance * 100);
  if (rounded === 0 && chance > 1e-9) return "<1%";
  return rounded === 100 && chance < 1 - 1e-9 ? ">99%" : `${rounded}%`;
}

/**
 * Numbers where they may be known, and otherwise a word.
 * @param {Token} token
 */
export function reading(token) {
  return token.binding === undefined ? token.meter : `${token.binding} / ${token.strength}`;
}

/** @type {Record<string, number>} */
const FULLNESS = { free: 0, loose: 0.25, strained: 0.55, failing: 0.85, overwhelmed: 1 };

/**
 * How much of a meter to fill.
 * @param {Token} token
 */
export function fullness({ binding, strength, meter }) {
  return binding === undefined ? (FULLNESS[meter] ?? 0) : Math.min(1, binding / (strength || 1));
}
