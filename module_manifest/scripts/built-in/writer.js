/**
 * Runs the built-in engine in exactly one of the referees' tabs, and passes the other tabs' requests to that one.
 * Messages between tabs settle who it should be. The claims in compendium.js make a wrong decision harmless.
 */
import { Refusal, refusal } from "../refusal.js";
import { t } from "../text.js";
import { latestClaim, readPages, WorldStorage } from "./compendium.js";
import { OtherWriter } from "./other-writer.js";
import { listenToTabs, tellTabs, thisTab } from "./tabs.js";

export const ENGINE_URL = new URL("../../engine/engine.js", import.meta.url).href;

/** Names the tab that last closed in this browser, so that the next one need not wait for it to answer. */
const CLOSED_TAB = "tussle.closedTab";

const ATTEMPTS = 4;
const AFTER_FAILED_START = 30_000;

/** @typedef {import("./tabs.js").EngineRequest} EngineRequest */
/** @typedef {import("./tabs.js").EngineAnswer} EngineAnswer */

/** @type {Tussle.Engine | null} */
let engine = null;
let starting = false;

/** @type {OtherWriter | null} */
let other = null;

/** @type {Promise<boolean> | null} */
let electing = null;

/** @type {{error: Refusal, retryAt: number} | null} */
let failure = null;

let onStart = () => {};

/** @type {Promise<{startEngine: (options: {storage: WorldStorage}) => Tussle.Engine}> | undefined} */
let imported;

/** Fetches only the engine's few scripts. Python itself is fetched by the tab that starts it. */
export function importEngine() {
  imported ??= import(ENGINE_URL);
  return imported;
}

/** @param {() => void} whenStarting Called whenever this tab starts an engine, whose fights may be new to it. */
export function joinReferees(whenStarting) {
  onStart = whenStarting;
  listenToTabs(onMessage);
  addEventListener("pagehide", () => {
    if (engine) localStorage.setItem(CLOSED_TAB, thisTab().tab);
    stopEngine();
  });
}

/** @param {import("./tabs.js").TabMessage} message */
async function onMessage({ kind, from, id, request }) {
  if (kind === "ping" && (engine || !electing)) tellTabs({ kind: engine ? "running" : "stopped", to: from.tab });
  if (kind === "stopped" && from.tab === other?.tab) other.markGone();
  if (kind === "claimed") {
    stopEngine();
    other?.markGone();
    other = new OtherWriter(from);
  }
  if (request) tellTabs({ kind: "answer", to: from.tab, id, answer: await askOwnEngine(request) });
}

/** Starts this tab's engine again from what the world holds, as a reload would. */
export async function restartEngine() {
  stopEngine();
  if (await claimEngine()) await engine?.ready;
}

export function runsEngine() {
  return engine !== null;
}

export function isEngineStarting() {
  return engine !== null && starting;
}

/** Lets another tab take over at once. */
export function stopEngine() {
  if (!engine) return;
  engine.close();
  engine = null;
  tellTabs({ kind: "stopped" });
}

/**
 * Starts the engine here unless another tab runs it. Rejects if it cannot be started.
 * @returns {Promise<boolean>} Whether this tab runs it. It may still be starting, and then queues requests.
 */
export async function claimEngine() {
  if (!electing && engine) return true;
  electing ??= elect().finally(() => {
    electing = null;
  });
  return electing;
}

async function elect() {
  for (let attempt = 1; ; attempt++) {
    const asked = other;
    if (await asked?.isRunning()) return false;
    if (other !== asked) continue;
    if (failure && Date.now() < failure.retryAt) throw failure.error;
    try {
      if (await takeOver()) return true;
    } catch (error) {
      if (error instanceof Refusal) throw error;
      if (attempt >= ATTEMPTS) throw refusal("world_storage", { detail: messageOf(error) });
    }
  }
}

/** Returns false, having claimed nothing, if the world names a writer that has not been asked yet. */
async function takeOver() {
  const pages = await readPages();
  const claim = latestClaim(pages);
  if (claim && ![thisTab().tab, other?.tab, localStorage.getItem(CLOSED_TAB)].includes(claim.tab)) {
    other = new OtherWriter(claim);
    return false;
  }
  const { startEngine } = await importEngine().catch((error) => {
    throw noteFailure({ detail: t("Engine.not_loaded", { detail: messageOf(error) }) }, AFTER_FAILED_START);
  });
  const storage = new WorldStorage(pages, thisTab(), () => engine === started && stopEngine());
  await storage.storeClaim();
  /** @type {Tussle.Engine} */
  const started = startEngine({ storage });
  engine = started;
  other = null;
  tellTabs({ kind: "claimed" });
  onStart();
  const ready = watchStart(started);
  // After a failure, only a finished start shows that the engine is back.
  if (failure) await ready;
  return engine === started;
}

/** @param {Tussle.Engine} started */
async function watchStart(started) {
  starting = true;
  try {
    await started.ready;
    failure = null;
  } catch (error) {
    if (engine !== started) return;
    noteFailure({ code: Object(error).code, detail: messageOf(error) }, AFTER_FAILED_START);
    stopEngine();
  }
  starting = false;
}

/**
 * @param {{code?: string, detail: string}} problem
 * @param {number} pause The milliseconds before this tab starts an engine again.
 */
function noteFailure({ code, detail }, pause) {
  const known = { storage_damaged: "fights_damaged", storage_newer: "fights_newer" }[String(code)];
  const error = refusal(known ?? "engine_failed", { detail });
  failure = { error, retryAt: Date.now() + pause };
  return error;
}

/** @param {unknown} error */
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * A request that meets a change of writer is sent again. An action's idempotency key keeps it from being taken twice.
 * @param {EngineRequest} request
 */
export async function fetchFromEngine(request) {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const here = !other?.isKnownToRun && (await claimEngine());
    const answer = await (here ? askOwnEngine(request) : other?.forward(request));
    if (answer) return new Response(answer.text || null, { status: answer.status });
  }
  throw failure?.error ?? refusal("engine_unsettled");
}

/**
 * @param {EngineRequest} request
 * @returns {Promise<EngineAnswer | null>} Null if this tab does not run the engine, or stopped meanwhile.
 */
async function askOwnEngine({ path, ...init }) {
  const asked = engine;
  if (!asked) return null;
  const response = await asked.fetch(path, init);
  const answer = { status: response.status, text: await response.text() };
  if (response.status !== 503) return answer;
  if (engine !== asked) return null;
  // The engine or its storage has failed. Another referee's browser may do better, and otherwise this one tries again.
  const { problem } = noteFailure(JSON.parse(answer.text), 0);
  stopEngine();
  return { status: 503, text: JSON.stringify(problem) };
}
