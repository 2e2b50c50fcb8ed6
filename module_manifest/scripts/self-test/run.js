/** Runs the self-test's checks in order, and removes what they made however they end. */
import { takeCharge } from "../referee/job-queue.js";
import { errorListeners, refusal } from "../refusal.js";
import { call } from "../service/http.js";
import { fetchSystem } from "../world/combatants.js";
import { cards, rollModes } from "./checks/chat.js";
import { damage, lethalDamage } from "./checks/damage.js";
import { engine, relay, storage } from "./checks/engine.js";
import { actors, files, keys, versions } from "./checks/installation.js";
import { dragging, held, throwAtCreature, throwAtWall, throwInTheOpen } from "./checks/movement.js";
import { rounds } from "./checks/rounds.js";
import { icons, statuses } from "./checks/statuses.js";
import { windows } from "./checks/windows.js";
import { ensure, Finding, pause } from "./findings.js";
import { describeError } from "./report.js";
import { createScratch, hasLeftovers, isTestedElsewhere, removeScratch } from "./scratch.js";
import { Stage } from "./stage.js";

/** @typedef {{name: string, status: import("./findings.js").Status, details: string[], onScreen?: string}} Result */

/** Long enough for the built-in engine to start on a slow computer. */
const TIME_LIMIT = 120_000;

/** A check may return a sentence about what it saw. @type {Record<string, () => unknown>} */
const WORLD_CHECKS = { versions, keys, files, actors };

/** The first throw comes before any check looks at the scratch scene. @type {Record<string, (stage: Stage) => unknown>} */
const STAGE_CHECKS = {
  ...{ engine, throwInTheOpen, statuses, icons, cards, rollModes, damage, lethalDamage, throwAtWall, throwAtCreature },
  ...{ held, dragging, rounds, windows, relay, storage },
};

export const CHECKS = [...Object.keys(WORLD_CHECKS), "scratch", ...Object.keys(STAGE_CHECKS), "cleanUp"];

let running = false;

export function isSelfTestRunning() {
  return running;
}

/**
 * @param {AbortController} stop Once it aborts, the remaining checks are skipped.
 * @param {(result: Result) => void} onResult
 * @param {string[]} [only] The scratch scene is made and removed in any case.
 */
export async function runSelfTest(stop, onResult, only = CHECKS) {
  if (running || isTestedElsewhere()) throw refusal("self_test_running");
  running = true;
  const viewed = canvas.scene;
  /** @type {Stage | undefined} */
  let stage;
  let began = false;
  const perform = async (/** @type {string} */ name, /** @type {() => unknown} */ check) => {
    if (name === "scratch" || only.includes(name)) onResult(await resultOf(name, check, stop));
  };
  try {
    for (const [name, check] of Object.entries(WORLD_CHECKS)) await perform(name, check);
    await perform("scratch", async () => {
      ensure(await takeCharge(), "not_in_charge");
      began = true;
      stage = await setStage(stop.signal);
    });
    for (const [name, check] of Object.entries(STAGE_CHECKS)) await perform(name, () => onStage(stage, check));
  } finally {
    stop.abort();
    const cleaned = await resultOf("cleanUp", () => began && cleanUp(stage, viewed), new AbortController());
    running = false;
    onResult(cleaned);
  }
}

/** @param {AbortSignal} signal */
async function setStage(signal) {
  if (hasLeftovers()) await removeScratch();
  /** @type {{catalogue: Tussle.Option[]}} */
  const { catalogue } = await call("GET", "/v1/options");
  const rulings = Object.fromEntries(catalogue.map((option) => [option.name, option.default]));
  const system = await fetchSystem();
  const scene = await createScratch(system);
  ensure(scene, "no_scratch");
  return new Stage(scene, system, rulings, signal);
}

/**
 * @param {Stage | undefined} stage
 * @param {(stage: Stage) => unknown} check
 */
async function onStage(stage, check) {
  if (!stage) throw new Finding("skipped", "needs_scratch");
  await stage.reset();
  return check(stage);
}

/**
 * @param {Stage | undefined} stage
 * @param {Scene | null | undefined} viewed
 */
async function cleanUp(stage, viewed) {
  try {
    await stage?.closeWindows();
    if (viewed && canvas.scene !== viewed) await viewed.view();
  } finally {
    const errors = await removeScratch();
    ensure(!errors.length, "leftovers", { reason: errors.map(describeError).join(" ") });
  }
}

/**
 * An error that the module only showed as a notification fails the check too, and often explains it.
 * @param {string} name
 * @param {() => unknown} check
 * @param {AbortController} stop
 * @returns {Promise<Result>}
 */
async function resultOf(name, check, stop) {
  /** @type {Set<string>} */
  const errors = new Set();
  const listener = (/** @type {unknown} */ error) => errors.add(describeError(error));
  errorListeners.add(listener);
  try {
    stop.signal.throwIfAborted();
    const seen = await Promise.race([check(), outOfTime()]);
    const details = typeof seen === "string" ? [seen, ...errors] : [...errors];
    return { name, status: errors.size ? "failed" : "passed", details };
  } catch (error) {
    const finding = stop.signal.aborted ? new Finding("skipped", "stopped") : error;
    if (finding instanceof OutOfTime) stop.abort();
    if (!(finding instanceof Finding)) return { name, status: "failed", details: [describeError(error), ...errors] };
    return { name, status: finding.status, details: [finding.message, ...errors], onScreen: finding.onScreen };
  } finally {
    errorListeners.delete(listener);
  }
}

/** A check that is still running would disturb the next ones, so this ends the self-test. */
class OutOfTime extends Finding {}

async function outOfTime() {
  await pause(TIME_LIMIT);
  throw new OutOfTime("failed", "out_of_time");
}

/** Removes what a self-test left when it was cut short. A failure is not reported, since the next visit tries again. */
export async function removeLeftovers() {
  if (!running && hasLeftovers()) await removeScratch();
}
