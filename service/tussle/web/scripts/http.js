/** Calls the service. Addresses are relative, so the page also works behind a proxy's prefix. */
import { host } from "./host.js";
import { state } from "./state.js";

const TIMEOUT_MS = 20_000;
export const PAUSED = "The round is paused. Press Finish round first, or Undo.";

export class Problem extends Error {
  /** @param {Omit<Tussle.Problem, "type" | "title" | "status">} document */
  constructor(document) {
    super(document.detail);
    this.document = document;
  }
}

/**
 * @param {unknown} error
 * @param {string[]} codes
 */
export function hasCode(error, ...codes) {
  return error instanceof Problem && codes.includes(error.document.code);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {Record<string, string>} [headers]
 * @returns {Promise<any>}
 */
export async function call(method, path, body, headers = {}) {
  const response = await (host.site?.fetch ?? fetch)(`v1/${path}`, {
    method,
    headers: { Authorization: `Bearer ${state.key}`, "Content-Type": "application/json", ...headers },
    body: body === undefined ? null : JSON.stringify(body),
    cache: "no-store",
    signal: host.site ? null : AbortSignal.timeout(TIMEOUT_MS), // The built-in engine has its own time limits.
  }).catch(unreachable);
  const reply = response.status === 204 ? null : await response.json().catch(unreachable);
  if (response.ok) return reply;
  if (!reply?.code) unreachable();
  throw new Problem({ ...reply, detail: wordingOf(reply) ?? reply.detail });
}

/**
 * The page's own words, where the service's would name an id, a revision or another client's button.
 * A player is not given the advice on the service's faults, which is for whoever runs it.
 * @param {Tussle.Problem} problem
 */
function wordingOf({ code, status }) {
  if (status >= 500 && state.isPlayersLink) return "Tussle has a problem. Tell your referee.";
  return {
    round_paused: state.isPlayersLink ? "The round is paused until the referee finishes it." : PAUSED,
    stale: "Something else has just happened, so nothing was done. Look at the cards, and press again.",
    unknown_combatant: "That combatant is no longer in this encounter.",
  }[code];
}

export function notAnswering() {
  if (host.site) return "Tussle is taking longer than usual.";
  const advice = state.isPlayersLink
    ? "Check your connection, or ask your referee."
    : "Check that the window with “tussle serve” is still open.";
  return `Tussle is not answering. ${advice}`;
}

/** @returns {never} */
function unreachable() {
  throw new Problem({ code: "unreachable", detail: notAnswering() });
}

/** @param {string} encounter */
export function encounterPath(encounter) {
  return `encounters/${encodeURIComponent(encounter)}`;
}

/** `crypto.randomUUID` is not available over plain HTTP on a home network. */
export function randomId(bytes = 16) {
  return Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, "0")).join(
    "",
  );
}

/** @param {number} milliseconds */
export function wait(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
