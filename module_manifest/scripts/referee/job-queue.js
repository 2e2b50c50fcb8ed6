/** Runs the jobs of the tab that holds the lease, one at a time. Foundry is synced with the service around each job. */
import { reporting } from "../refusal.js";
import { isOutage } from "../service/http.js";
import { adoptOriginalsFights } from "./copied-world.js";
import { catchUp, scenesWithFights } from "./feed.js";
import { skipWhatWasShown } from "./feed-position.js";
import { claimLease, hadLease } from "./lease.js";
import { scenesWithOfflineActions, sendOfflineActions } from "./offline-actions.js";
import { handleOrder } from "./orders.js";
import { reconcile } from "./reconcile.js";
import { withBlows } from "./results.js";
import { syncScene } from "./sync.js";

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let synced = false;

/** Makes the next job start by comparing every scene with the service. */
export function requestResync() {
  synced = false;
}

export function needsSync() {
  return !synced || scenesWithOfflineActions().length > 0;
}

/** Claims the lease, and returns whether this tab holds it. Rejects when the service cannot be used. */
export async function takeCharge() {
  let held = false;
  try {
    held = await claimLease();
    return held;
  } finally {
    if (!held) requestResync();
  }
}

/**
 * @template T
 * @param {() => T | Promise<T>} job
 * @returns {Promise<T>} Settles once the job's results are shown in Foundry.
 */
export function enqueue(job) {
  const done = queue.then(async () => {
    await adoptOriginalsFights();
    for (const scene of scenesWithOfflineActions()) await sendOfflineActions(scene);
    if (!synced) await resync();
    // A job that is refused may still have brought the fight up to date with the sheets.
    return Promise.resolve().then(job).finally(showResults);
  });
  queue = done.catch((error) => isOutage(error) && requestResync());
  return done;
}

async function showResults() {
  // A tab that took over during the job shows its results.
  if (!hadLease()) return;
  // The action stands even if the service goes away now; its result is shown when the service returns.
  await catchUp(runOrder).catch((error) => (isOutage(error) ? requestResync() : Promise.reject(error)));
}

/**
 * Read-only orders skip the queue, so that a slow odds calculation does not delay an action.
 * @param {Tussle.Order} order
 * @param {User} user
 */
export function runOrder(order, user = game.user) {
  const job = () => handleOrder(order, user);
  return ["odds", "snares"].includes(order.kind) ? job() : enqueue(job).then(withBlows);
}

async function resync() {
  await skipWhatWasShown();
  await catchUp(runOrder);
  for (const scene of await scenesWithFights()) {
    const encounter = await syncScene(scene);
    if (encounter) await reporting(() => reconcile(scene, encounter));
  }
  synced = true;
}
