/** A scene's encounter in the service. */
import { ignoring, refused } from "../refusal.js";
import { encounterOf } from "../world/ids.js";
import { call } from "./http.js";

/** Brings stats up to date, with no card for the players. */
export const SETUP = /** @type {const} */ ({ action: { type: "setup" }, visibility: "referee" });

/** @param {string} id */
export function encounterPath(id) {
  return `/v1/encounters/${encodeURIComponent(id)}`;
}

/** @param {Scene} scene */
export function scenePath(scene) {
  return encounterPath(encounterOf(scene));
}

/**
 * @param {Scene} scene
 * @returns {Promise<Tussle.Encounter | null>}
 */
export function fetchEncounter(scene) {
  return call("GET", scenePath(scene)).catch(ignoring("unknown_encounter"));
}

/**
 * @param {Scene} scene
 * @param {number} revision
 * @returns {Promise<Tussle.LogEntry>}
 */
export function fetchLogEntry(scene, revision) {
  return call("GET", `${scenePath(scene)}/log/${Number(revision)}`);
}

/**
 * Sends an action, and once more if the connection drops: the idempotency key keeps it from rolling twice.
 * @param {Scene} scene
 * @param {Tussle.Values} request
 * @returns {Promise<Tussle.Reply>}
 */
export async function postAction(scene, request) {
  const headers = { "Idempotency-Key": foundry.utils.randomID(32) };
  const post = () => call("POST", `${scenePath(scene)}/actions`, request, { headers });
  return post().catch((error) => (refused(error, "unreachable") ? post() : Promise.reject(error)));
}

/**
 * The ids of a host's encounters, the least lately played first.
 * @param {import("./http.js").Destination} [to]
 */
export async function listEncounters(to) {
  /** @type {{id: string, updated: string}[]} */
  const encounters = [];
  let query = "";
  do {
    const page = await call("GET", `/v1/encounters${query}`, undefined, { to });
    encounters.push(...page.encounters);
    query = page.next ? `?after=${encodeURIComponent(page.next)}` : "";
  } while (query);
  return encounters.sort((a, b) => a.updated.localeCompare(b.updated)).map(({ id }) => id);
}
