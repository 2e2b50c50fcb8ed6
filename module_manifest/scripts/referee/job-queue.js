/** The work of the browser that holds the lease, one job at a time, each on a table that agrees with the service. */
import { reporting } from "../refusal.js";
import { listEncounters } from "../service/encounters.js";
import { isOutage } from "../service/http.js";
import { publicFight } from "../world/fight.js";
import { encounterOf } from "../world/ids.js";
import { catchUp, syncScene } from "./feed.js";
import { claim } from "./lease.js";
import { carryOut } from "./orders.js";
import { pay, scenesOwing } from "./offline-actions.js";
import { reconcile } from "./reconcile.js";

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let inStep = false;

/** Has the next job begin by comparing every scene with the service. */
export function fallOutOfStep() {
  inStep = false;
}

export function isBehind() {
  return !inStep || scenesOwing().length > 0;
}

/** Whether this tab is the one to do the work. Rejects when the service cannot be used. */
export async function takeCharge() {
  let held = false;
  try {
    held = await claim();
    return held;
  } finally {
    if (!held) fallOutOfStep();
  }
}

/**
 * @template T
 * @param {() => T | Promise<T>} job
 * @returns {Promise<T>} Settles once the job's results are on the table.
 */
export function atDesk(job) {
  const done = queue.then(() => perform(job));
  queue = done.catch((error) => isOutage(error) && fallOutOfStep());
  return done;
}

/**
 * Questions that change nothing skip the queue, so that slow odds hold up nobody's grab.
 * @param {Tussle.Order} order
 * @param {User} user
 */
export function fulfil(order, user = game.user) {
  const job = () => carryOut(order, user);
  return ["odds", "snares"].includes(order.kind) ? job() : atDesk(job);
}

/**
 * @template T
 * @param {() => T | Promise<T>} job
 */
async function perform(job) {
  for (const scene of scenesOwing()) await pay(scene);
  if (!inStep) await resync();
  const result = await job();
  // The action stands even if the service goes away now; its result is shown when the service returns.
  await catchUp(fulfil).catch((error) => (isOutage(error) ? fallOutOfStep() : Promise.reject(error)));
  return result;
}

async function resync() {
  await catchUp(fulfil);
  const known = new Set(await listEncounters());
  for (const scene of game.scenes.filter((scene) => known.has(encounterOf(scene)) || Boolean(publicFight(scene)))) {
    const encounter = await syncScene(scene);
    if (encounter) await reporting(() => reconcile(scene, encounter));
  }
  inStep = true;
}
