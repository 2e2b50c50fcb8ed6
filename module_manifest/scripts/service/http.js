/** Requests to Tussle's HTTP API, at whichever host the world uses. Only a referee's browser makes them. */
import { fetchFromEngine } from "../built-in/writer.js";
import { Refusal, refusal, refused } from "../refusal.js";
import { hostInUse, hostKnown, isEngineInstalled } from "./host.js";
import { pairing } from "./pairing.js";

export const API_VERSION = 1;
const TIMEOUT = 15_000;

const SERVICE_OUTAGES = ["unreachable", "wrong_key", "not_tussle", "unpaired"];
const ENGINE_OUTAGES = ["no_engine", "engine_failed", "engine_unsettled", "fights_damaged", "fights_newer"];
const STORAGE_OUTAGES = ["world_storage", "storage_unavailable", "storage_full"];

/** @typedef {import("./pairing.js").Pairing | "built-in"} Destination */

/**
 * Where this browser's requests go. Null for a player, and for a referee who has yet to pair with the service.
 * @returns {Destination | null}
 */
export function destination() {
  return game.user.isGM && hostInUse() === "built-in" ? "built-in" : pairing();
}

/** Whether this browser makes requests itself, and so may know the referee's secrets. */
export function canCall() {
  return destination() !== null;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {{headers?: Record<string, string>, keepalive?: boolean, to?: Destination, timeout?: number}} [options]
 *   The built-in engine has time limits of its own, and ignores `timeout`.
 * @returns {Promise<any>}
 */
export async function call(method, path, body, { headers, keepalive, to, timeout = TIMEOUT } = {}) {
  if (game.user.isGM) await hostKnown;
  to ??= destination() ?? undefined;
  if (!to) throw refusal(isEngineInstalled() ? "unpaired" : "no_engine");
  const request = {
    method,
    headers: { ...(body ? { "Content-Type": "application/json" } : {}), ...headers },
    body: body ? JSON.stringify(body) : undefined,
  };
  if (to === "built-in") {
    requireEngine();
    return readAnswer(await fetchFromEngine({ path, ...request }));
  }
  const keyed = { ...request, headers: { Authorization: `Bearer ${to.key}`, ...request.headers } };
  const signal = AbortSignal.timeout(timeout);
  const response = await fetch(to.url + path, { ...keyed, keepalive, signal }).catch(() => null);
  if (!response) throw refusal("unreachable");
  return readAnswer(response);
}

export function requireEngine() {
  if (!isEngineInstalled()) throw refusal("no_engine");
}

/** @param {Response} response */
async function readAnswer(response) {
  if (response.status === 204) return null;
  if (response.status === 401) throw refusal("wrong_key");
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  throw answer?.code ? new Refusal(answer) : refusal("not_tussle");
}

/**
 * Whether an error means that the host cannot be used at all for now.
 * @param {unknown} error
 */
export function isOutage(error) {
  return refused(error, ...SERVICE_OUTAGES, ...ENGINE_OUTAGES, ...STORAGE_OUTAGES);
}
