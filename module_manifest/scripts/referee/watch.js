/** A referee's heartbeat: keeps or awaits the lease, picks up other tools' actions, and notices outages. */
import { explain, refused } from "../refusal.js";
import { isOutage, pairing } from "../service/http.js";
import { inform, t, warn } from "../text.js";
import { atDesk, fallOutOfStep, isBehind, takeCharge } from "./job-queue.js";
import { hasNews } from "./feed.js";
import { giveUp, wasHeld } from "./lease.js";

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

/** @param {() => void} whenBack Called when the service answers again after an outage or a new pairing. */
export function startWatching(whenBack) {
  onReturn = whenBack;
  addEventListener("pagehide", giveUp);
  everyBeat(beat);
  beat();
}

/** Starts afresh, as after a new pairing. */
export function reconnect() {
  fallOutOfStep();
  nextClaim = 0;
  down = false;
  onReturn();
}

/**
 * Browsers slow a hidden tab's timers to one a minute, which would lose the lease. A worker's keep their pace.
 * @param {() => void} callback
 */
function everyBeat(callback) {
  const source = new Blob([`setInterval(() => postMessage(0), ${BEAT});`], { type: "text/javascript" });
  const worker = new Worker(URL.createObjectURL(source));
  worker.onmessage = callback;
  worker.onerror = () => setInterval(callback, BEAT);
}

function beat() {
  if (!pairing()) return;
  if (Date.now() >= nextClaim) renew();
  else poll();
}

/** Apart from polling, so that a long job does not let the lease run out. */
async function renew() {
  if (claiming) return;
  claiming = true;
  nextClaim = Date.now() + RENEWAL;
  await takeCharge().then(noteAnswer, noteFailure);
  claiming = false;
  poll();
}

async function poll() {
  if (polling || down || !wasHeld()) return;
  polling = true;
  try {
    if ((isBehind() || (await hasNews())) && (await takeCharge())) await atDesk(() => {});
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
  fallOutOfStep();
  if (refused(error, "wrong_key")) nextClaim = Date.now() + AFTER_WRONG_KEY;
  if (String(error) !== lastFailure) warn(explain(error));
  lastFailure = String(error);
  down = isOutage(error);
}
