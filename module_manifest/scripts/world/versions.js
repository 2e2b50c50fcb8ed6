/** Everything that differs between Foundry v13 and v14. The type definitions know only v13, hence the casts. */

const SHOW_ICON_ALWAYS = 2;

/** @type {Record<string, Tussle.Visibility>} */
const VISIBILITY = {
  gmroll: "whisper",
  selfroll: "whisper",
  blindroll: "referee",
  gm: "whisper",
  self: "whisper",
  blind: "referee",
};

/** This user's roll mode, in the service's words. */
export function visibility() {
  const setting = game.release.generation >= 14 ? "messageMode" : "rollMode";
  return VISIBILITY[String(game.settings.get("core", /** @type {"rollMode"} */ (setting)))] ?? "public";
}

/** @param {string} id */
export function isStatus(id) {
  return Object.values(CONFIG.statusEffects).some((status) => status.id === id);
}

/**
 * The list is an array in v13, and in v14 either an array that also answers to ids or a plain object.
 * @param {{id: string, name: string, img: string}} status
 */
export function addStatus(status) {
  if (Array.isArray(CONFIG.statusEffects)) CONFIG.statusEffects.push(status);
  else Object.assign(CONFIG.statusEffects, { [status.id]: status });
}

/** Without this, v14 draws an effect's icon only if it has a duration. */
export function alwaysShown() {
  return game.release.generation >= 14 ? { showIcon: SHOW_ICON_ALWAYS } : {};
}
