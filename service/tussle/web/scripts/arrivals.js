/** Adds creatures that were read or saved to the open encounter, and saves creatures in the bestiary. */
import { sendCreatures } from "./acting.js";
import { confirmed } from "./dialogs/dialog.js";
import { freeName } from "./dialogs/encounters.js";
import { listed } from "./format.js";
import { call } from "./http.js";
import { withoutNumber } from "./several.js";
import { pair, state } from "./state.js";
import { open, pickPair } from "./sync.js";

/**
 * With no encounter open, it starts one.
 * @param {Creature[]} creatures
 * @param {{name: string, count?: number}[]} saved
 */
export async function addToEncounter(creatures, saved) {
  const encounter = state.fight?.encounter ?? freeName("Encounter");
  const reply = await sendCreatures(encounter, { creatures: creatures.map(withSnares), saved });
  await open(encounter);
  const tokens = Object.entries(state.fight?.tokens ?? {});
  const first = (/** @type {string} */ kind) => tokens.find(([, token]) => token.kind === kind)?.[0];
  const [actor, target] = [first("character"), first("monster")];
  if (actor && target && !pair().actor) await pickPair({ actor, target });
  return reply;
}

/**
 * A creature that names no snares has none, unless it updates somebody in the encounter who has some.
 * @param {Creature} creature
 * @returns {Creature}
 */
function withSnares(creature) {
  const here = state.fight?.combatants?.find(({ name }) => isSameName(String(name), creature.combatant.name));
  return { ...creature, combatant: { ...creature.combatant, snares: creature.combatant.snares ?? here?.snares ?? [] } };
}

/**
 * @param {string} one
 * @param {string} other
 */
function isSameName(one, other) {
  return one.toLowerCase() === other.toLowerCase();
}

/** @returns {Promise<SavedEntry[]>} */
export async function searchBestiary(search = "") {
  return (await call("GET", `bestiary?${new URLSearchParams({ search })}`)).entries;
}

/**
 * Asks before it replaces an entry.
 * @param {Creature[]} creatures
 * @param {string} [party] Saves them together under this name.
 * @returns {Promise<string | null>} A sentence on what was saved, or null if the referee drew back.
 */
export async function saveInBestiary(creatures, party) {
  const savedName = (/** @type {Creature} */ { combatant: { id, kind, name } }) =>
    id && kind === "monster" ? withoutNumber(name) : name;
  const names = party ? [party] : creatures.map(savedName);
  const taken = (await searchBestiary()).filter((entry) => names.some((name) => isSameName(name, entry.name)));
  const consequence = `The bestiary already has ${listed(taken.map(({ name }) => name))}.`;
  if (taken.length > 0 && !(await confirmed("Replace what is saved?", "Replace", consequence))) return null;
  /** @type {{entries: SavedEntry[]}} */
  const { entries } = await call("POST", "bestiary", { creatures: creatures.map(withSnares), party });
  return `Saved in the bestiary: ${listed(entries.map(({ name }) => name))}.`;
}
