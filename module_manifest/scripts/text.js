/** Translates the interface's text, and escapes users' text. */

/**
 * @param {string} key A key of lang/en.json, below TUSSLE.
 * @param {Record<string, unknown>} [values]
 */
export function t(key, values = {}) {
  return game.i18n.localize(`TUSSLE.${key}`).replace(/\{(\w+)\}/g, (_, name) => String(values[name] ?? ""));
}

/**
 * Translates one of the service's identifiers. Returns the identifier itself if the language file lacks it.
 * @param {string} group
 * @param {unknown} name
 */
export function translateName(group, name) {
  return game.i18n.has(`TUSSLE.${group}.${name}`) ? t(`${group}.${name}`) : String(name).replaceAll("_", " ");
}

/**
 * Text for an HTML field that Foundry enriches, where square brackets would make rolls and links. Quotes are left
 * unescaped, as the server's sanitiser would leave them.
 * @param {string} text
 */
export function escapeForEnrichment(text) {
  const textContent = text.replaceAll("[", "(").replaceAll("]", ")");
  return Object.assign(document.createElement("p"), { textContent }).innerHTML;
}

/** @param {string} text */
export function inform(text) {
  ui.notifications?.info(foundry.utils.escapeHTML(text));
}

/** @param {string} text */
export function warn(text) {
  ui.notifications?.warn(foundry.utils.escapeHTML(text));
}
