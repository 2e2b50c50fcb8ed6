/** What this browser remembers. Where storage is forbidden or full, it lasts until the page is closed. */

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(name, otherwise) {
  if (unsaved.has(name)) return /** @type {T} */ (unsaved.get(name)) ?? otherwise;
  try {
    return JSON.parse(localStorage.getItem(`tussle.${name}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} name
 * @param {unknown} value `null` forgets it.
 */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(`tussle.${name}`);
    else localStorage.setItem(`tussle.${name}`, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}
