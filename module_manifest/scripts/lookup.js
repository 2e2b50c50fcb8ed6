/** Finds entries in the service's catalogue. */
import { ACTIONS } from "./catalogue.js";

/** @typedef {{name: string, label: string}} Named */

/**
 * @template {{name: string}} Entry
 * @param {Entry[]} list
 * @param {unknown} name
 */
export function entryIn(list, name) {
  return list.find((entry) => entry.name === name);
}

/**
 * A name that the list lacks, such as that of a campaign's own maneuver, is its own label.
 * @param {Named[]} list
 * @param {unknown} name
 */
export function labelIn(list, name) {
  return entryIn(list, name)?.label ?? String(name).replaceAll("_", " ");
}

/**
 * @param {Named[]} list
 * @returns {[string, string][]} The options of a drop-down list.
 */
export function optionsOf(list) {
  return list.map(({ name, label }) => [name, label]);
}

/** @param {string | undefined} type */
export function actionKind(type) {
  return ACTIONS.find((kind) => kind.type === type);
}
