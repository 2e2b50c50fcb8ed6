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

function rollModeSetting() {
  return /** @type {"rollMode"} */ (game.release.generation >= 14 ? "messageMode" : "rollMode");
}

/** This user's roll mode, in the service's words. */
export function visibility() {
  return VISIBILITY[String(game.settings.get("core", rollModeSetting()))] ?? "public";
}

/**
 * Chooses a roll mode for just long enough to read it back.
 * @param {string} mode As v14 names it.
 */
export async function visibilityIn(mode) {
  const before = game.settings.get("core", rollModeSetting());
  const chosen = /** @type {typeof before} */ (game.release.generation >= 14 ? mode : `${mode}roll`);
  try {
    await game.settings.set("core", rollModeSetting(), chosen);
    return visibility();
  } finally {
    await game.settings.set("core", rollModeSetting(), before);
  }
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

/** @param {string} id */
export function removeStatus(id) {
  if (!isStatus(id)) return;
  const list = CONFIG.statusEffects;
  if (!Array.isArray(list)) return void Reflect.deleteProperty(list, id);
  const index = list.findIndex((status) => status.id === id);
  list.splice(index, 1);
}

/**
 * The statuses that dnd5e adds, as effects of their own, to any effect with this one.
 * @param {string} id
 * @returns {string[]}
 */
export function ridersOf(id) {
  /** @type {{id: string, riders?: string[]}[]} */
  const statuses = Object.values(CONFIG.statusEffects);
  return statuses.find((status) => status.id === id)?.riders ?? [];
}

/** Without this, v14 draws an effect's icon only if it has a duration. */
export function alwaysShown() {
  return game.release.generation >= 14 ? { showIcon: SHOW_ICON_ALWAYS } : {};
}
