/** Which host works out this world's fights: the engine built into the module, or the service. */
import { ENGINE_URL, importEngine } from "../built-in/writer.js";

/** @typedef {"built-in" | "service"} Host */

let engineInstalled = true;

/** @type {(value?: unknown) => void} */
let announceKnown;

/** Resolves when a referee's browser may make requests. The chat log is drawn, and asks for cards, before that. */
export const hostKnown = new Promise((resolve) => {
  announceKnown = resolve;
});

/**
 * A world with no host stored has used the service if it has followed the service's feed.
 * @returns {Host}
 */
export function hostInUse() {
  const stored = game.settings.get("tussle", "host");
  if (stored === "built-in" || stored === "service") return stored;
  return game.settings.get("tussle", "cursor") >= 0 || !engineInstalled ? "service" : "built-in";
}

export function isEngineInstalled() {
  return engineInstalled;
}

/** Only a definite "not found" means that the module was installed without its engine. */
export async function lookForEngine() {
  const [, probe] = await Promise.allSettled([importEngine(), fetch(ENGINE_URL, { method: "HEAD" })]);
  engineInstalled = probe.status === "rejected" || probe.value.status !== 404;
}

/** Stores the built-in engine as a new world's host, so that a later install without it cannot hide the fights. */
export async function settleHost() {
  if (hostInUse() === "built-in") await lookForEngine();
  const isNew = hostInUse() === "built-in" && !game.settings.get("tussle", "host");
  try {
    if (isNew) await game.settings.set("tussle", "host", "built-in");
  } finally {
    announceKnown();
  }
}
