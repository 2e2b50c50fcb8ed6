/** Values kept in `localStorage`. If that is blocked or full, they are kept in memory until the page closes. */

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/**
 * @template T
 * @param {string} name
 * @param {T} fallback
 * @returns {T}
 */
export function recall(name, fallback) {
  if (unsaved.has(name)) return /** @type {T} */ (unsaved.get(name)) ?? fallback;
  try {
    return JSON.parse(localStorage.getItem(`tussle.${name}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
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
