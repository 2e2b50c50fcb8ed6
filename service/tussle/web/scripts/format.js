/** Formats names, numbers and dates. */

/**
 * Turns "hit_dice" into "Hit dice".
 * @param {string} name
 */
export function title(name) {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/**
 * @param {string[]} names
 * @returns {Choices}
 */
export function choicesOf(names, label = title) {
  return names.map((name) => [name, label(name)]);
}

/**
 * Turns one of the catalogue's lists into a select's choices.
 * @param {{name: string, label: string}[]} entries
 * @returns {Choices}
 */
export function labelled(entries) {
  return entries.map(({ name, label }) => [name, label]);
}

/**
 * Finds an entry in one of the catalogue's lists.
 * @template {{name: string}} Entry
 * @param {Entry[]} entries
 * @param {string | undefined} name
 */
export function named(entries, name) {
  return entries.find((entry) => entry.name === name);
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
 * Shows 0% or 100% only for a certainty.
 * @param {number} chance
 */
export function percent(chance) {
  const rounded = Math.round(chance * 100);
  if (rounded === 0 && chance > 1e-9) return "<1%";
  return rounded === 100 && chance < 1 - 1e-9 ? ">99%" : `${rounded}%`;
}

/**
 * Binding against Strength, or the meter's word if the numbers are secret.
 * @param {Tussle.Token} token
 */
export function bindingText(token) {
  return token.binding === undefined ? token.meter : `${token.binding} / ${token.strength}`;
}

/** @type {Record<string, number>} */
const METER_FRACTIONS = { free: 0, loose: 0.25, strained: 0.55, failing: 0.85, overwhelmed: 1 };

/**
 * How much of the Binding meter to fill, from 0 to 1.
 * @param {Tussle.Token} token
 */
export function meterFraction({ binding, strength, meter }) {
  return binding === undefined ? (METER_FRACTIONS[meter] ?? 0) : Math.min(1, binding / (strength || 1));
}

/** @param {string[]} words */
export function listed(words) {
  return new Intl.ListFormat("en-GB").format(words);
}

/** @param {unknown} value */
export function optionValue(value) {
  return typeof value === "boolean" ? (value ? "On" : "Off") : title(String(value));
}

/**
 * Foundry names an encounter by the ids of its world and scene, which tell a reader little.
 * @param {string} id
 */
export function encounterName(id) {
  return id.replace(/^([\w-]+)\.[A-Za-z0-9]{16}$/, "Foundry, $1");
}

/**
 * Names for new combatants. Copies, and a name that is taken, carry on from the highest number in use.
 * @param {string} name
 * @param {number} copies
 * @param {string[]} taken
 */
export function numbered(name, copies, taken) {
  const names = taken.map((each) => each.toLowerCase());
  const split = (/** @type {string} */ text) => /^(.*?)(?: (\d{1,6}))?$/s.exec(text) ?? [];
  const stem = names.includes(name.toLowerCase()) ? (split(name)[1] ?? name) : name;
  const namesakes = names.map(split).filter(([whole, start]) => [whole, start].includes(stem.toLowerCase()));
  const highest = Math.max(0, ...namesakes.map(([, , number]) => Number(number ?? 1)));
  if (copies === 1 && !highest) return [name];
  return Array.from({ length: copies }, (_, place) => `${stem} ${highest + place + 1}`);
}
