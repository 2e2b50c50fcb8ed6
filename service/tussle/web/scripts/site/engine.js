/** Starts the built-in engine on this browser's storage, and keeps the reason if that fails. */
import { Problem } from "../http.js";
import { fetchIdentity } from "../session.js";
import { update } from "../state.js";
import { recall } from "../storage.js";
import { SITE } from "./address.js";
import { chunks } from "./chunks.js";
import { keepOffline, watchForUpdates } from "./offline.js";

/** @typedef {import("../../../browser/scripts/engine.js").Engine} Engine */

/** @type {Engine} */
let engine;
/** @type {Problem | null} */
let failure = null;
let hasStorage = true;
let hasAskedToPersist = false;
let onStarted = () => {};

export const startFailure = () => failure;
export const isSaving = () => hasStorage;

/** @returns {Promise<boolean>} It stays pending after a failure, until the user has put that right. */
export function start() {
  return new Promise((resolve) => {
    onStarted = () => resolve(true);
    // The offline copy waits for the engine's files, so that they are downloaded once.
    signInAfter(() => watchForUpdates().then(launch)).then(keepOffline);
  });
}

export function startWithoutSaving() {
  hasStorage = false;
  addEventListener("beforeunload", (event) => event.preventDefault());
  engine.close();
  return signInAfter(launch);
}

async function launch() {
  /** @type {typeof import("../../../browser/scripts/engine.js")} */
  const { startEngine } = await import(new URL("engine/engine.js", SITE).href).catch(() => {
    throw new Error("The files in the site’s folder “engine” could not be loaded.");
  });
  engine = startEngine({ storage: hasStorage ? chunks : undefined });
  await engine.ready;
}

/** @param {() => Promise<void>} [prepare] */
async function signInAfter(prepare) {
  failure = null;
  update();
  try {
    await prepare?.();
    update({ ...(await fetchIdentity()), wanted: recall("encounter", null) });
    onStarted();
  } catch (error) {
    failure = asProblem(error);
    update();
  }
}

/**
 * @param {string} path
 * @param {RequestInit} init
 */
export function askEngine(path, init) {
  if (init.method !== "GET") askToPersist();
  return engine.fetch(path, init);
}

/** Asks the browser not to clear the storage when space runs short. It need not agree. */
function askToPersist() {
  if (hasStorage && !hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
}

export function backUp() {
  return engine.backup().catch(throwProblem);
}

/** @param {Blob | null} backup With `null`, everything is deleted. */
export async function restore(backup) {
  askToPersist();
  await engine.restore(backup).catch(throwProblem);
  if (failure) await signInAfter();
}

/** @param {any} error */
function asProblem(error) {
  return error instanceof Problem ? error : new Problem({ code: String(error.code), detail: error.message });
}

/**
 * @param {unknown} error
 * @returns {never}
 */
function throwProblem(error) {
  throw asProblem(error);
}
