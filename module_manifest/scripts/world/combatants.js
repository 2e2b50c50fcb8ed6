/** Gathers what the service needs to read a token as a combatant, and keeps the referee's corrections. */
import { call } from "../service/http.js";
import { saveRolledHitPoints } from "./hit-points.js";
import { idOf } from "./ids.js";
import { conditionsOf, isMarkedDown } from "./sheets.js";
import { numberUnknown } from "./unknown.js";

/** Corrections that belong to one creature. The rest go on its base actor, and so to every token of its kind. */
export const PERSONAL = ["strength", "counters", "public_name"];

export function systemPath() {
  return `/v1/systems/${encodeURIComponent(game.system.id)}`;
}

/** @returns {Promise<Tussle.GameSystem>} */
export function fetchSystem() {
  return call("GET", systemPath());
}

/**
 * @param {TokenDocument[]} tokens Those with no actor are passed over.
 * @returns {Promise<Tussle.Values[]>}
 */
export async function readCombatants(tokens) {
  const scene = tokens[0]?.parent;
  if (!scene) return [];
  const system = await fetchSystem();
  await saveRolledHitPoints(scene, system);
  const pairs = tokens.flatMap((token) => (token.actor ? [{ token, actor: token.actor }] : []));
  const combatants = await Promise.all(pairs.map(({ token, actor }) => readCombatant(token, actor, system)));
  const unknown = combatants.filter(
    ({ public_name }, at) => public_name && !correctionsOf(pairs[at].actor).public_name,
  );
  await numberUnknown(scene, unknown);
  return combatants;
}

/**
 * @param {TokenDocument} token
 * @param {Actor} actor
 * @param {Tussle.GameSystem} system
 */
async function readCombatant(token, actor, system) {
  const combatant = await readSheet(token, actor, system);
  const defeated = game.settings.get("tussle", "letGo") && (combatant.defeated || isMarkedDown(token, actor));
  const id = idOf(token);
  return { ...combatant, id, defeated, hidden: token.hidden, conditions: conditionsOf(id, actor) };
}

/**
 * What the service makes of an actor, with the referee's corrections.
 * @param {Pick<TokenDocument, "name" | "width" | "height" | "disposition" | "displayName"> & {hidden?: boolean}} token
 * @param {Actor} actor
 * @param {Tussle.GameSystem} system
 */
export async function readSheet(token, actor, system) {
  const { name, width, height, disposition, hidden } = token;
  const displayName =
    game.settings.get("tussle", "names") === "always" ? CONST.TOKEN_DISPLAY_MODES.ALWAYS : token.displayName;
  const tussle = {
    live: Object.fromEntries(system.live_paths.map((path) => [path, liveValue(actor, path)])),
    settings: Object.fromEntries(system.settings.map((setting) => [setting, systemSetting(setting)])),
    token: { name, width, height, disposition, displayName, hidden, player_owned: actor.hasPlayerOwner },
    corrections: correctionsOf(actor),
  };
  const { combatant } = await call("POST", `${systemPath()}/combatant`, { ...actor.toObject(), tussle });
  // Foundry keeps the hit points, whatever another tool has told the service.
  return { ...combatant, hit_points: null };
}

/**
 * @param {Actor} actor
 * @param {string} path
 */
function liveValue(actor, path) {
  const value = foundry.utils.getProperty(actor, path);
  return value instanceof Set ? [...value] : value;
}

/**
 * Another release of the system may lack the setting, and Foundry throws for one that is not registered.
 * @param {string} name
 */
function systemSetting(name) {
  try {
    return game.settings.get(/** @type {any} */ (game.system.id), /** @type {any} */ (name));
  } catch {
    return undefined;
  }
}

/** @param {Actor} actor */
export function correctionsOf(actor) {
  const corrections = Object.entries(actor.getFlag("tussle", "corrections") ?? {});
  return Object.fromEntries(corrections.flatMap(([field, [value]]) => (value === undefined ? [] : [[field, value]])));
}

/**
 * The fields whose corrections have been taken back, each as a null that makes the service forget the corrected value.
 * @param {Actor} actor
 */
export function withdrawnCorrections(actor) {
  const corrections = Object.entries(actor.getFlag("tussle", "corrections") ?? {});
  return Object.fromEntries(corrections.flatMap(([field, values]) => (values.length ? [] : [[field, null]])));
}

/**
 * Wraps each value in a list, because Foundry replaces lists but merges objects, which would mix two weapons' fields.
 * @param {TokenDocument} token
 * @param {Tussle.Values} corrections Null takes a correction back.
 */
export async function storeCorrections(token, corrections) {
  for (const [field, value] of Object.entries(corrections)) {
    const actor = PERSONAL.includes(field) ? token.actor : token.baseActor;
    await actor?.setFlag("tussle", "corrections", { [field]: value === null ? [] : [value] });
  }
}
