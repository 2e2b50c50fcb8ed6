/** Requests to the service. Only a referee's paired browser makes them. */
import { Refusal, refusal, refused } from "../refusal.js";

export const API_VERSION = 1;
const TIMEOUT = 15_000;

/** @typedef {{url: string, key: string}} Pairing */

/**
 * Finds the address and key in pasted text, which may hold more of the terminal than the pairing line.
 * @param {string} text
 * @returns {Pairing | null}
 */
export function parsePairing(text) {
  const [, address, key] = text.match(/(https?:\/\/[^\s#]+)#key=([^\s"'<>]+)/i) ?? [];
  try {
    const { origin, pathname } = new URL(address);
    return { url: origin + pathname.replace(/\/+$/, ""), key: decodeURIComponent(key) };
  } catch {
    return null;
  }
}

/** @param {Pairing} to */
export function pairingText({ url, key }) {
  return `${url}/#key=${encodeURIComponent(key)}`;
}

/** This browser's pairing. A player who joins from the referee's browser does not use it. */
export function pairing() {
  return game.user.isGM ? parsePairing(game.settings.get("tussle", "pairing")) : null;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {{headers?: Record<string, string>, keepalive?: boolean, to?: Pairing | null, timeout?: number}} [options]
 * @returns {Promise<any>}
 */
export async function call(method, path, body, { headers, keepalive, to = pairing(), timeout = TIMEOUT } = {}) {
  if (!to) throw refusal("unpaired");
  const request = {
    method,
    keepalive,
    headers: { Authorization: `Bearer ${to.key}`, ...(body ? { "Content-Type": "application/json" } : {}), ...headers },
    body: body ? JSON.stringify(body) : undefined,
    signal: AbortSignal.timeout(timeout),
  };
  const response = await fetch(to.url + path, request).catch(() => null);
  if (!response) throw refusal("unreachable");
  if (response.status === 204) return null;
  if (response.status === 401) throw refusal("wrong_key");
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  throw answer?.code ? new Refusal(answer) : refusal("not_tussle");
}

/**
 * Whether an error means that the service cannot be used at all for now.
 * @param {unknown} error
 */
export function isOutage(error) {
  return refused(error, "unreachable", "wrong_key", "not_tussle", "unpaired");
}
