/**
 * A timer in each referee's tab that claims or renews the lease, polls for other tools' actions, and detects outages.
 */
import { explain, refused } from "../refusal.js";
import { canCall, isOutage } from "../service/http.js";
import { inform, t, warn } from "../text.js";
import { hasChanges } from "./feed.js";
import { enqueue, needsSync, requestResync, takeCharge } from "./job-queue.js";
import { hadLease, releaseServiceLease } from "./lease.js";

const BEAT = 600;
const RENEWAL = 2500;

/** The service locks out those who keep trying a wrong key. */
const AFTER_WRONG_KEY = 30_000;

let nextClaim = 0;
let claiming = false;
let polling = false;
let down = false;
let lastFailure = "";
let onReturn = () => {};

/** @param {() => void} whenBack Called when the host may have more to show: after an outage, a pairing or a resync. */
export function startHeartbeat(whenBack) {
  onReturn = whenBack;
  addEventListener("pagehide", releaseServiceLease);
  everyBeat(beat);
  beat();
}

/** Resets the connection's state after a new pairing, or a move to the other host. */
export function reconnect() {
  requestResync();
  nextClaim = 0;
  down = false;
  onReturn();
}

/**
 * Uses a worker's timer, because browsers slow a hidden tab's own timers to one a minute, which would lose the lease.
 * @param {() => void} callback
 */
function everyBeat(callback) {
  const source = new Blob([`setInterval(() => postMessage(0), ${BEAT});`], { type: "text/javascript" });
  const worker = new Worker(URL.createObjectURL(source));
  worker.onmessage = callback;
  worker.onerror = () => setInterval(callback, BEAT);
}

function beat() {
  if (!canCall()) return;
  if (Date.now() >= nextClaim) renew();
  else poll();
}

/** Runs separately from polling, so that the lease does not expire during a long job. */
async function renew() {
  if (claiming) return;
  claiming = true;
  nextClaim = Date.now() + RENEWAL;
  await takeCharge().then(noteAnswer, noteFailure);
  claiming = false;
  poll();
}

async function poll() {
  if (polling || down || !hadLease()) return;
  polling = true;
  try {
    const resyncing = needsSync();
    if ((resyncing || (await hasChanges())) && (await takeCharge())) await enqueue(() => {});
    if (resyncing) onReturn();
  } catch (error) {
    noteFailure(error);
  }
  polling = false;
}

function noteAnswer() {
  if (!down) return;
  down = false;
  lastFailure = "";
  inform(t("Connection.back"));
  onReturn();
}

/**
 * The same failure recurs at every beat, and is reported once.
 * @param {unknown} error
 */
function noteFailure(error) {
  requestResync();
  if (refused(error, "wrong_key")) nextClaim = Date.now() + AFTER_WRONG_KEY;
  if (String(error) !== lastFailure) warn(explain(error));
  lastFailure = String(error);
  down = isOutage(error);
}
